"""The guard with a tolerance of 0.2: how soon it catches simulated biases, and whom it wrongs.

    python -m benchmarks.guard DATA [--model knn] [--seeds 50] [--parts delays,honest,...]

Each seed is one run on each of four tables in DATA/clean. No figure depends on the clock.
"""

import argparse
import math
from collections.abc import Sequence
from dataclasses import dataclass, replace
from pathlib import Path
from random import Random
from statistics import mean, median, stdev
from typing import Any

from askance.cli.local import local_service
from askance.client import Client
from askance.quality.guard.observation import Observation
from askance.quality.guard.watch import Watch
from askance.schemas.guard import GuardSettings
from askance.simulation import ORACLES, Oracle
from benchmarks.guard_runs import TABLES, Human, RuleRun, Run, Table, play

DIAGNOSES = {
    "herding": "follows_suggestions",
    "anchoring": "follows_suggestions",
    "cognitive": "answers_at_random",
    "representative": "answers_at_random",
    "hot_hand": "answers_at_random",
    "gamblers": "inaccurate",
    "regret_aversion": "leans_severe",
}
# Until the alarm, `on_flag` changes nothing. Holding just ends the run there.
TOLERANCE = {"tolerance": 0.2}
TO_THE_ALARM = {"guard": {"on_flag": "hold", **TOLERANCE}}


@dataclass
class Bench:
    client: Client
    folder: Path
    tables: list[Table]
    model: str
    seeds: range
    rule_seeds: range
    error_rate: float

    def runs(
        self, *team: Oracle, rule: bool = False, score: bool = False, **more: Any
    ) -> list[Run]:
        kind, seeds = (RuleRun, self.rule_seeds) if rule else (Run, self.seeds)
        settings = {"model": self.model, "initial": 60, "budget": 300, "guard": True, **more}
        if settings["guard"] is True:
            settings["guard"] = TOLERANCE
        runs = [kind(table, seed, team, settings) for table in self.tables for seed in seeds]
        return play(self.client, runs, score=score)

    def oracle(self, name: str, **options: float) -> Oracle:
        return ORACLES[name](**{"error_rate": self.error_rate, **options})


def row(*cells: object) -> None:
    print("|", " | ".join(map(str, cells)), "|", flush=True)


def header(*cells: str) -> None:
    print()
    row(*cells)
    row(*["---"] * len(cells))


def delay(runs: Sequence[Run]) -> tuple[str, str]:
    """The median delay and the share caught. An alarm before the onset is a miss."""
    if not runs:
        return "", ""
    after = [(run.flagged_at or 0) - run.onset for run in runs]
    middle = median(answers if answers > 0 else math.inf for answers in after)
    return f"{middle:g}".replace("inf", "never"), f"{mean(each > 0 for each in after):.1%}"


def alarms(runs: Sequence[Run]) -> tuple[str, str]:
    if not runs:
        return "", ""
    flagged = sum(run.flagged_at is not None for run in runs)
    return f"{flagged} of {len(runs)}", f"{mean(run.check_share for run in runs):.1%}"


def diagnosed(runs: Sequence[Run], name: str) -> str:
    found = [run.reports[0].diagnosis for run in runs if run.flagged_at]
    return f"{found.count(DIAGNOSES[name]) / len(found):.0%}" if found else ""


def points(runs: Sequence[Run], others: Sequence[Run]) -> str:
    """The paired difference in accuracy, with its 95% margin."""
    gaps = [100 * (one.accuracy - other.accuracy) for one, other in zip(runs, others, strict=True)]
    return f"{mean(gaps):+.2f} ± {1.96 * stdev(gaps) / len(gaps) ** 0.5:.2f}"


def accuracy(runs: Sequence[Run]) -> float:
    return mean(run.accuracy for run in runs)


def delays(bench: Bench) -> None:
    header("Bias", "Delay", "Caught", "Diagnosed", "Fixed rule: delay", "caught")
    for name in DIAGNOSES:
        runs = bench.runs(bench.oracle(name), **TO_THE_ALARM)
        rule = bench.runs(bench.oracle(name), rule=True)
        row(name, *delay(runs), diagnosed(runs, name), *delay(rule))


def false_alarms(bench: Bench, oracles: dict[str, Oracle]) -> None:
    header("Honest annotator", "Flagged", "Checks", "Fixed rule: flagged", "checks")
    for title, oracle in oracles.items():
        row(title, *alarms(bench.runs(oracle)), *alarms(bench.runs(oracle, rule=True)))


def honest(bench: Bench) -> None:
    false_alarms(bench, {"errs on 10%": bench.oracle("ideal", error_rate=0.1)})


def borderline(bench: Bench) -> None:
    false_alarms(bench, {"errs on 20%": bench.oracle("ideal", error_rate=0.2)})


def bound(_: Bench) -> None:
    """The guarantee at its limit, with no server: every answer is a check."""
    header("1,000 runs of 300 checks", "Flagged")
    for error in (0.1, 0.2):
        flagged = 0
        for seed in range(1000):
            random, watch = Random(seed), Watch(GuardSettings(**TOLERANCE))
            while watch.answers < 300 and not watch.due:
                label = random.randrange(1, 4) if random.random() < error else 0
                watch.observe(Observation(label, random.randrange(4), classes=4, truth=0))
            flagged += watch.due
        row(f"errs on {error:.0%}", flagged)


def untrusted(bench: Bench) -> None:
    header("No trusted rows", "Flagged", "Delay")
    for name, error in (("ideal", 0.2), ("herding", 0), ("anchoring", 0)):
        runs = bench.runs(bench.oracle(name, error_rate=error), initial=0, **TO_THE_ALARM)
        row(f"{name}, errs on {error:.0%}", alarms(runs)[0], delay(runs)[0])


def alone(bench: Bench) -> None:
    header("Alone", "Flagged", "Checks", "Locked out", "Points against unguarded")
    oracle = bench.oracle("ideal", error_rate=0.3)
    guarded, plain = (bench.runs(oracle, guard=guard, score=True) for guard in (True, False))
    locked = sum(run.reports[0].standing == "held" for run in guarded)
    row("honest, errs on 30%", *alarms(guarded), locked, points(guarded, plain))


def repair(bench: Bench) -> None:
    header("Beside an honest annotator", "Unguarded", "Guarded", "Won back")
    colleague = bench.oracle("ideal")

    def both(name: str) -> list[list[Run]]:
        team = bench.oracle(name), colleague
        return [bench.runs(*team, guard=guard, score=True) for guard in (False, True)]

    def show(name: str, plain: list[Run], guarded: list[Run]) -> None:
        share = (accuracy(guarded) - accuracy(plain)) / (accuracy(ideal) - accuracy(plain))
        row(name, f"{accuracy(plain):.4f}", f"{accuracy(guarded):.4f}", f"{share:.1%}")

    ideal, watched = both("ideal")
    row("honest", f"{accuracy(ideal):.4f}", f"{accuracy(watched):.4f}", points(watched, ideal))
    pooled: tuple[list[Run], list[Run]] = [], []
    for name in DIAGNOSES:
        plain, guarded = both(name)
        show(name, plain, guarded)
        pooled = pooled[0] + plain, pooled[1] + guarded
    show("pooled", *pooled)


def harder(bench: Bench) -> None:
    halved = [Table(bench.client, bench.folder / f"{n}.csv", two_classes=True) for n in TABLES]
    cases = {
        "16 trusted rows, 80 answers": (bench, {}, {"initial": 16, "budget": 80}),
        "Two classes": (replace(bench, tables=halved), {}, {}),
        "Strength 0.5": (bench, {"strength": 0.5}, {}),
        "Errs on 10% besides": (bench, {"error_rate": 0.1}, {}),
    }
    header("Delay (caught)", *DIAGNOSES)
    for title, (each, options, settings) in cases.items():
        runs = (each.runs(each.oracle(n, **options), **settings, **TO_THE_ALARM) for n in DIAGNOSES)
        row(title, *("{} ({})".format(*delay(some)) for some in runs))


def swayed(bench: Bench) -> None:
    false_alarms(bench, {"errs on hard rows, a little swayed": Human()})


PARTS = {
    part.__name__: part
    for part in (delays, honest, borderline, bound, untrusted, alone, repair, harder, swayed)
}


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("data", type=Path)
    parser.add_argument("--model", default="knn")
    parser.add_argument("--seeds", type=int, default=50, help="runs per table")
    parser.add_argument("--rule-seeds", type=int, help="the same, for the fixed rule")
    parser.add_argument("--first-seed", type=int, default=0)
    parser.add_argument("--error-rate", type=float, default=0, help="slips beside the bias")
    parser.add_argument("--parts", default=",".join(PARTS), help="default: %(default)s")
    given = parser.parse_args()
    counts = given.seeds, given.seeds if given.rule_seeds is None else given.rule_seeds
    seeds, rule_seeds = (range(given.first_seed, given.first_seed + count) for count in counts)
    with local_service() as (url, key), Client(url, key) as client:
        folder = given.data / "clean"
        tables = [Table(client, folder / f"{name}.csv") for name in TABLES]
        bench = Bench(client, folder, tables, given.model, seeds, rule_seeds, given.error_rate)
        for part in given.parts.split(","):
            PARTS[part](bench)


if __name__ == "__main__":
    main()
