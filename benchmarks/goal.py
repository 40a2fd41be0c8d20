"""Labelling a whole table to a stated error: the answers that it takes, and whether it is true.

    python -m benchmarks.goal DATA [--parts answers,validity,boundary,misses,people,calibration]

Sessions have default settings and start with no labels. The annotator is simulated and always
right, except in `people`. No figure depends on the clock.
"""

import argparse
import io
from collections import Counter, defaultdict
from pathlib import Path
from statistics import geometric_mean, mean, median

import numpy as np
import pandas as pd

from askance.cli.local import local_service
from askance.client import Client
from askance.quality.goal import bounds
from askance.quality.goal.readings import majority
from askance.schemas.goals import Certificate
from askance.simulation import ORACLES, Oracle
from benchmarks import pac
from benchmarks.goal_runs import Run, Table
from benchmarks.harness import print_table
from benchmarks.recorded import Careful

BIASES = "herding anchoring cognitive representative hot_hand gamblers regret_aversion"


def seeds(given: argparse.Namespace, usual: int) -> range:
    return range(given.first_seed, given.first_seed + (given.runs or usual))


def answers(client: Client, given: argparse.Namespace) -> None:
    lines, ratios = [], defaultdict(list)
    for name in (given.tables or "letter,banking77,fetal-health,steel-plates").split(","):
        options = {"text_model": given.text_model} if given.text_model else {}
        table = Table(client, given.data, name, **options)
        peer = pac.at_its_best(table.frame, given.errors, seeds=2)
        for error in given.errors:
            runs = [Run(table, s, {"error": error}, batch=given.batch) for s in seeds(given, 5)]
            ends = [run.play(client) for run in runs]
            taken = [end.answers for end in ends]
            assert all(end.state == "met" for end in ends)
            off = [f / n - 1 for run, n in zip(runs, taken, strict=True) for f in run.forecasts]
            ratios[error].append(peer[error] / mean(taken))
            lines.append(
                [
                    *(name, f"{error:.0%}", f"{peer[error]:.0f}"),
                    f"{mean(taken):.0f} ({min(taken)} to {max(taken)})",
                    f"{ratios[error][-1]:.2f}x",
                    f"{mean(end.audited for end in ends):.0f}",
                    f"{mean(run.error(client) for run in runs):.1%}",
                    f"{sum(abs(each) <= 1 / 3 for each in off)} of {len(off)}",
                ]
            )
            print(*lines[-1], flush=True)
    heads = "PAC labelling", "Askance", "Fewer by", "Audited", "Wrong", "Forecasts within a third"
    print_table(["Table", "Goal", *heads], lines)
    for error, each in ratios.items():
        print(f"Geometric mean at {error:.0%}: {geometric_mean(each):.2f}x")


def validity(client: Client, given: argparse.Namespace) -> None:
    tables = [Table(client, given.data, n) for n in (given.tables or "fetal-health").split(",")]
    for error in given.errors:
        outcomes = []
        for seed in seeds(given, 200):
            run = Run(tables[seed % len(tables)], seed, {"error": error}, batch=20)
            outcomes.append((run.play(client).error_bound, run.error(client)))
            client.sessions.delete(run.session_id)
        within = sum(wrong <= bound <= error for bound, wrong in outcomes)
        worst = max(wrong for _, wrong in outcomes)
        print(f"At {error:.0%}: {within} of {len(outcomes)} within the bound. Worst {worst:.1%}")


def boundary(_: Client, given: argparse.Namespace) -> None:
    """Synthetic audits, read to the last row. One fails if its bound is ever below the truth."""
    random, rows, runs = np.random.default_rng(given.first_seed), 2000, given.runs or 5000
    spread = np.exp2(random.integers(0, 9, rows) / 2)
    cases = {
        "Even rates": (np.ones(rows), np.arange(100)),
        "Errors where they are expected": (spread, np.argsort(spread)[-100:]),
        "Errors where they are least expected": (spread, np.argsort(spread)[:100]),
    }
    for title, (rates, wrong) in cases.items():
        losses, failed = np.isin(np.arange(rows), wrong).astype(float), 0
        for _ in range(runs):
            drawn, times = map(np.array, bounds.draw(rates, 0, rows, random))
            most = bounds.unmet_loss(times, rates[drawn], losses[drawn], np.ones(rows), 0.05)
            failed += bool((most <= 100 - losses[drawn].cumsum()).any())
        print(f"{title}: {failed} of {runs} audits failed at alpha 0.05")


def misses(client: Client, given: argparse.Namespace) -> None:
    lines = []
    for name, label in (("fetal-health", "pathologic"), ("breast-cancer", "malignant")):
        table = Table(client, given.data, name)
        runs = [Run(table, s, {"misses": {label: 0.05}}, batch=10) for s in seeds(given, 20)]
        ends, rows = [run.play(client) for run in runs], table.frame.id[table.frame.label == label]
        missed = [(rows.map(run.delivered(client)) != label).mean() for run in runs]
        within = sum(
            m <= end.miss_bounds[label] <= 0.05 for m, end in zip(missed, ends, strict=True)
        )
        taken = f"{mean(end.answers for end in ends):.0f} of {len(table.frame)}"
        lines.append([name, label, taken, f"{within} of {len(runs)}", f"{max(missed):.1%}"])
    print_table(["Table", "95% of", "Answers", "Within the bound", "Most missed"], lines)


def against_reference(client: Client, run: Run, end: Certificate) -> float:
    """Rows that the audit did not read get their readings now, from the same readers."""
    read = defaultdict(list)
    for event in client.sessions.history(run.session_id):
        is_reading = event.type == "answer" and event.details["purpose"] == "audit"
        if is_reading and event.annotator in end.readers:
            read[event.row_id].append(event.label)
    seats, wrong = [int(name) for name in end.readers], 0
    for number, (row_id, label) in enumerate(run.delivered(client).items()):
        for more in range(3):
            seat = seats[(number + more) % len(seats)]
            turn = run.turn(seat, row_id, None, 10**6 + 3 * number + more)
            read[row_id].append(run.team[seat].decide(turn).label)
        wrong += majority(read[row_id], end.readings) != label
    return wrong / end.rows


def people(client: Client, given: argparse.Namespace) -> None:
    fetal, slipping = Table(client, given.data, "fetal-health"), ORACLES["ideal"](error_rate=0.02)
    cases: list[tuple[str, Table, list[Oracle], float]] = []
    for name in ("music", "stance"):
        table = Table(client, given.data, name)
        cases += [(f"Recorded, {name}", table, [Careful()] * 3, e) for e in (0.05, 0.3)]
    for rate in (0.02, 0.1, 0.3):
        for size in (1, 3):
            team = [ORACLES["ideal"](error_rate=rate)] * size
            cases.append((f"{size} who slip on {rate:.0%}", fetal, team, 0.05))
    for name in BIASES.split():
        for strength in (None, 0.2):
            biased, title = ORACLES[name](strength=strength), f"{name} {strength or ''}"
            cases.append((f"{title} alone", fetal, [biased], 0.05))
            cases.append((f"{title} beside two", fetal, [biased, slipping, slipping], 0.05))
    lines = []
    for title, table, team, error in cases:
        runs = [Run(table, seed, {"error": error}, team, batch=5) for seed in seeds(given, 5)]
        ends = [run.play(client, to_the_end=False) for run in runs]
        met = [(run, end) for run, end in zip(runs, ends, strict=True) if end.state == "met"]
        true = sum(against_reference(client, run, end) <= end.error_bound for run, end in met)
        refused = [end.answers for end in ends if end.state != "met"]
        lines.append(
            [
                *(title, f"{error:.0%}", len(met), true),
                f"{median(end.answers for _, end in met):.0f}" if met else "",
                f"{max(run.error(client) for run, _ in met):.1%}" if met else "",
                dict(Counter(end.obstacle or end.state for end in ends if end.state != "met")),
                f"{median(refused):.0f}" if refused else "",
            ]
        )
        print(*lines[-1], flush=True)
    heads = "Certified", "True of the reference", "Answers", "Most wrong", "Refused", "After"
    print_table(["Team", "Goal", *heads], lines)


def calibration(client: Client, given: argparse.Namespace) -> None:
    """After 400 answers with no goal: the export's confidence, on the rows with no label."""
    lines = []
    for name in (given.tables or "letter,banking77,fetal-health,steel-plates,digits").split(","):
        table, parts = Table(client, given.data, name), []
        for seed in seeds(given, 3):
            run = Run(table, seed, None, batch=5, budget=400)
            list(run.rounds(client))
            parts.append(pd.read_csv(io.BytesIO(client.labels.export(run.session_id)), dtype=str))
        rows = pd.concat(parts).query("label.isna()")
        said, hits = rows.confidence.astype(float), rows.prediction == rows.id.map(table.truth)
        gaps = (said - hits).groupby((10 * said).astype(int).to_numpy()).sum().abs().sum()
        half = hits[said.between(0.45, 0.55)].mean()
        lines.append(
            [name, *(f"{x:.1%}" for x in (said.mean(), hits.mean(), gaps / len(rows), half))]
        )
    print_table(["Table", "Said", "Right", "Calibration error", "Right near 0.5"], lines)


def main() -> None:
    parts = {f.__name__: f for f in (answers, validity, boundary, misses, people, calibration)}
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("data", type=Path)
    parser.add_argument("--parts", default=",".join(parts))
    parser.add_argument("--tables")
    parser.add_argument("--errors", type=float, nargs="+", default=[0.05, 0.02])
    parser.add_argument("--runs", type=int)
    parser.add_argument("--first-seed", type=int, default=100)
    parser.add_argument("--batch", type=int, default=5, help="queries asked at once, in `answers`")
    parser.add_argument("--text-model")
    given = parser.parse_args()
    with local_service() as (url, key), Client(url, key) as client:
        for name in given.parts.split(","):
            parts[name](client, given)


if __name__ == "__main__":
    main()
