"""Time the paper's experiment over HTTP, stored, beside the same loops on scikit-activeml.

    python -m benchmarks.study [--seeds 30]

Both sides run the same eight oracles on the synthetic stand-in: 16 initial rows, then 80 times
choose a row, suggest, take the answer, update the model and score it on all 159 rows.
"""

import argparse
import time
import warnings

import numpy as np
from skactiveml.classifier import SklearnClassifier
from skactiveml.pool import UncertaintySampling
from sklearn.neighbors import KNeighborsClassifier
from sklearn.preprocessing import scale

from askance.cli.local import local_service
from askance.client import Client
from askance.simulation import ORACLES, Oracle, Turn

DEMO = "synthetic-enzymes"
INITIAL, BUDGET = 16, 80


def peer_run(
    features: np.ndarray, truth: np.ndarray, classes: list[str], oracle: Oracle, seed: int
) -> float:
    """One run's final accuracy. One fit a step serves the score, the choice and the suggestion."""
    known = np.full(len(truth), np.nan)
    initial = np.random.default_rng(seed).choice(len(truth), INITIAL, replace=False)
    known[initial] = truth[initial]
    model = SklearnClassifier(
        KNeighborsClassifier(5), classes=range(len(classes)), random_state=seed
    )
    strategy = UncertaintySampling("least_confident", random_state=seed)
    curve = []
    for number in range(BUDGET + 1):
        predicted = model.fit(features, known).predict(features)
        curve.append(float((predicted == truth).mean()))
        if number < BUDGET:
            (row,) = strategy.query(features, known, model, fit_clf=False)
            turn = Turn(
                classes[truth[row]], classes[int(predicted[row])], classes, number, BUDGET, seed
            )
            known[row] = classes.index(oracle.decide(turn).label)
    return curve[-1]


def time_peer(rows: list, classes: list[str], seeds: int) -> tuple[float, float]:
    """Seconds, and the mean final accuracy over all runs."""
    features = scale([list(row.values.values()) for row in rows])
    truth = np.array([classes.index(row.label) for row in rows])
    start = time.perf_counter()
    with warnings.catch_warnings(action="ignore"):
        finals = [
            peer_run(features, truth, classes, oracle(), seed)
            for oracle in ORACLES.values()
            for seed in range(seeds)
        ]
    return time.perf_counter() - start, float(np.mean(finals))


def time_askance(client: Client, dataset_id: str, **settings: object) -> tuple[float, float]:
    """From the request to the stored results, with the start of the job engine."""
    start = time.perf_counter()
    study = client.studies.wait(client.studies.create(dataset_id, **settings).id)
    seconds = time.perf_counter() - start
    assert {result.answers for result in study.results} == {BUDGET}
    return seconds, float(np.mean([result.final_accuracy for result in study.results]))


def person_steps(client: Client, dataset_id: str) -> str:
    """The median and the 95th percentile of one person's answer and next query, in ms."""
    session = client.sessions.create(dataset_id, preset="paper")
    told, times = client.queries.next(session.id, "person"), []
    while told.queries:
        time.sleep(0.02)
        start = time.perf_counter()
        told = client.queries.answer(told.queries[0].id, agree=True, next=True).next
        times.append(1000 * (time.perf_counter() - start))
    return "{:.1f} | {:.1f}".format(*np.percentile(times, [50, 95]))


def person_beside_study(client: Client, dataset_id: str) -> tuple[str, str]:
    alone, study = person_steps(client, dataset_id), client.studies.create(dataset_id, seeds=1000)
    while client.studies.get(study.id).progress == 0:
        time.sleep(0.05)
    return alone, person_steps(client, dataset_id)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--seeds", type=int, default=30)
    seeds = parser.parse_args().seeds
    with local_service() as (url, key), Client(url, key) as client:
        dataset = client.datasets.load_demo(DEMO)
        classes = next(demo.severity for demo in client.datasets.demos() if demo.name == DEMO)
        rows = list(client.datasets.rows(dataset.id))
        ours = time_askance(client, dataset.id, seeds=seeds, classes=classes, baselines=False)
        alone, beside = person_beside_study(client, dataset.id)
    peer = time_peer(rows, classes, seeds)
    answers = len(ORACLES) * seeds * BUDGET
    experiment = f"{len(ORACLES)} oracles x {seeds} seeds x {BUDGET} queries"
    print(f"| {experiment} | Seconds | ms an answer | Mean final accuracy | Speed |")
    print("|---|---|---|---|---|")
    sides = {"scikit-activeml, in process": peer, "Askance, over HTTP, on SQLite": ours}
    for name, (seconds, accuracy) in sides.items():
        each, ratio = 1000 * seconds / answers, peer[0] / seconds
        print(f"| {name} | {seconds:.1f} | {each:.2f} | {accuracy:.3f} | {ratio:.1f}x |")
    print("\n| A person's step, ms | Median | 95th percentile |\n|---|---|---|")
    print(f"| No study running | {alone} |\n| Beside a study | {beside} |")


if __name__ == "__main__":
    main()
