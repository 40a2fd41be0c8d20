"""Looks needed to meet 80% and 90% of a file's wrong labels, beside cleanlab.

    python -m benchmarks.review DATA [--seeds 3] [--tables music,fetal-health,...]

The session has `review: true` and otherwise default settings, so the guard's checks and the random
sample count as looks. The reviewer is simulated and always right. No figure depends on the clock.
A longer table is cut to a random 3,000 rows.
"""

import argparse
from collections.abc import Iterable, Iterator
from math import ceil
from pathlib import Path
from statistics import geometric_mean, mean

import numpy as np
import pandas as pd
from cleanlab.rank import get_label_quality_scores
from sklearn.ensemble import RandomForestClassifier
from sklearn.model_selection import StratifiedKFold, cross_val_predict

from askance.cli.local import local_service
from askance.client import Client
from benchmarks.harness import print_table
from benchmarks.recorded import Crowd

TUNED_ON = "music", "fetal-health", "steel-plates", "pancreatic"
OTHERS = "dermatology", "letter"
MOST_ROWS = 3_000
SHARES = 0.8, 0.9
CHANGED = 0.1


def with_mistakes(data: Path, name: str, seed: int) -> tuple[pd.DataFrame, pd.Series]:
    """Give the table by id, and its true labels. Music has one careful person's answer a row."""
    random = np.random.default_rng(seed)
    if name == "music":
        crowd = Crowd.read(data, name)
        given = {row: random.choice(answers) for row, answers in crowd.by_row(spam=False).items()}
        frame = crowd.frame[crowd.frame.id.isin(given)].set_index("id")
        return frame.assign(label=frame.index.map(given)), frame.label
    frame = pd.read_csv(data / "clean" / f"{name}.csv", dtype={"id": str, "label": str})
    frame = frame.set_index("id").sample(min(len(frame), MOST_ROWS), random_state=0)
    classes, codes = np.unique(frame.label, return_inverse=True)
    steps = random.integers(1, len(classes), len(frame)) * (random.random(len(frame)) < CHANGED)
    return frame.assign(label=classes[(codes + steps) % len(classes)]), frame.label


def by_cleanlab(frame: pd.DataFrame, seed: int) -> Iterable[str]:
    """Rank once, by a forest's out-of-fold confidence in the given label."""
    _, codes = np.unique(frame.label, return_inverse=True)
    features = pd.get_dummies(frame.drop(columns="label")).to_numpy(float)
    folds = StratifiedKFold(5, shuffle=True, random_state=seed)
    forest = RandomForestClassifier(random_state=seed)
    chances = cross_val_predict(forest, features, codes, cv=folds, method="predict_proba")
    quality = get_label_quality_scores(codes, chances, method="self_confidence")
    return list(frame.index[np.argsort(quality, kind="stable")])


def by_review(client: Client, session_id: str, truth: pd.Series) -> Iterator[str]:
    queries = client.queries.next(session_id, "reviewer").queries
    while queries:
        row_id = queries[0].row_id
        receipt = client.queries.answer(queries[0].id, label=truth[row_id], next=True)
        yield row_id
        assert receipt.next is not None
        queries = receipt.next.queries


def looks(order: Iterable[str], wrong: set[str]) -> list[int]:
    """How far into the order each of the `SHARES` of the wrong labels has been met."""
    needed, met, found = [ceil(share * len(wrong)) for share in SHARES], set(), []
    for look, row_id in enumerate(order, 1):
        met |= wrong & {row_id}
        found += [look for count in needed[len(found) :] if len(met) >= count]
        if len(found) == len(SHARES):
            break
    return found


def run(client: Client, data: Path, name: str, seed: int) -> dict[str, float]:
    frame, truth = with_mistakes(data, name, seed)
    wrong = set(frame.index[frame.label != truth])
    dataset = client.datasets.upload(frame.to_csv().encode(), label_column="label", id_column="id")
    session = client.sessions.create(dataset.id, review=True, seed=seed)
    ours = looks(by_review(client, session.id, truth), wrong)
    theirs = looks(by_cleanlab(frame, seed), wrong)
    answers = [event for event in client.sessions.history(session.id) if event.type == "answer"]
    corrected = wrong & {event.row_id for event in answers}
    standing = {each.row_id: each.label for each in client.labels.list(session.id)}
    return {
        "Wrong": len(wrong),
        "cleanlab, 80%": theirs[0],
        "Askance, 80%": ours[0],
        "cleanlab, 90%": theirs[1],
        "Askance, 90%": ours[1],
        "Of them checks": sum(event.details["purpose"] == "check" for event in answers),
        "Corrections that stand, %": 100 * mean(standing[row] == truth[row] for row in corrected),
    }


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("data", type=Path)
    parser.add_argument("--seeds", type=int, default=3)
    parser.add_argument("--tables", default=",".join(TUNED_ON + OTHERS))
    given = parser.parse_args()
    lines, ratios = [], {}
    with local_service() as (url, key), Client(url, key) as client:
        for name in given.tables.split(","):
            runs = pd.DataFrame([run(client, given.data, name, n) for n in range(given.seeds)])
            each = runs["cleanlab, 90%"] / runs["Askance, 90%"]
            ratios[name] = geometric_mean(each)
            fewer = f"{ratios[name]:.2f}x ({each.min():.2f} to {each.max():.2f})"
            lines.append([name, *(f"{figure:.0f}" for figure in runs.mean()), fewer])
    print_table(["Table", *runs.columns, "Fewer at 90%"], lines)
    for title, names in (("tuned on", TUNED_ON), ("others", OTHERS), ("all", ratios)):
        if some := [ratios[name] for name in names if name in ratios]:
            print(f"Geometric mean, {title}: {geometric_mean(some):.2f}x")


if __name__ == "__main__":
    main()
