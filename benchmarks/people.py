"""The default guard, with no trusted rows unless stated: on recorded people, and simulated biases.

    python -m benchmarks.people DATA [--model logistic] [--runs 40] [--parts spammer,careful,...]

No figure depends on the clock.
"""

import argparse
from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property
from pathlib import Path
from statistics import mean
from typing import Any

from askance.cli.local import local_service
from askance.client import Client
from askance.simulation import ORACLES, Oracle
from benchmarks.guard import DIAGNOSES, accuracy, delay, diagnosed, header, points, row
from benchmarks.guard_runs import TABLES, Run, Table, play
from benchmarks.recorded import Careful, Crowd, Guesser, RecordedTable, Spammer

BUDGETS = {"music": 360, "stance": 450}
SLIPS = 0.1


@dataclass
class Bench:
    client: Client
    data: Path
    model: str
    first_seed: int
    count: int

    @cached_property
    def recorded(self) -> dict[str, RecordedTable]:
        return {name: RecordedTable(self.client, Crowd.read(self.data, name)) for name in BUDGETS}

    def tables(self, **changes: Any) -> list[Table]:
        return [Table(self.client, self.data / "clean" / f"{n}.csv", **changes) for n in TABLES]

    def runs(self, tables: Sequence[Any], *team: Oracle, **given: Any) -> list[Run]:
        options = {name: given.pop(name) for name in ("score", "to_alarm") if name in given}
        settings = {"model": self.model, "initial": 0, **given}
        runs = [
            Run(
                table,
                self.first_seed + n,
                team,
                {"budget": BUDGETS.get(table.name, 360)} | settings,
            )
            for n in range(self.count // len(tables))
            for table in tables
        ]
        return play(self.client, runs, **options)


def flagged(runs: Sequence[Run], first_seat: int = 0) -> str:
    hit = sum(any(each.flagged_at for each in run.reports[first_seat:]) for run in runs)
    return f"{hit} of {len(runs)}"


def second_looks(runs: Sequence[Run]) -> str:
    """The share of answers that were for rows that had a label already."""
    return f"{mean(run.second_looks / sum(r.answers for r in run.reports) for run in runs):.1%}"


def labels_right(runs: Sequence[Run]) -> str:
    return f"{mean(run.labels_right for run in runs):.1%}"


def spammer(bench: Bench) -> None:
    header("Music", "Delay", "Caught", "Others flagged", "Second looks", "Labels right", "Accuracy")
    music, careful = [bench.recorded["music"]], (Careful(), Careful())
    for title, first in (("Three careful", Careful()), ("A spammer, two careful", Spammer())):
        both = [bench.runs(music, first, *careful, guard=on, score=True) for on in (True, False)]
        for name, runs in zip((title, "... with no guard"), both, strict=True):
            others = flagged(runs, isinstance(first, Spammer))
            scores = labels_right(runs), f"{accuracy(runs):.1%}"
            row(name, *delay(runs), others, second_looks(runs), *scores)
        row("Points that the guard adds", points(*both))


def caught(bench: Bench) -> None:
    header("Beside two careful people", "Delay", "Caught", "Others flagged", "Second looks")
    for name, first in (("music", Spammer()), ("stance", Guesser())):
        runs = bench.runs([bench.recorded[name]], first, Careful(), Careful(), to_alarm=True)
        row(name, *delay(runs), flagged(runs, 1), second_looks(runs))


def careful(bench: Bench) -> None:
    header("Three careful people", "Trusted rows", "Runs with anyone flagged", "Second looks")
    for name, table in bench.recorded.items():
        for trusted in (0, 60):
            runs = bench.runs([table], *[Careful()] * 3, initial=trusted)
            row(name, trusted, flagged(runs), second_looks(runs))


def expert(bench: Bench) -> None:
    header("Alone, on 60 trusted rows of which 10% are wrong", "Flagged", "Checks")
    runs = bench.runs(bench.tables(wrong=0.1), ORACLES["ideal"](), initial=60, budget=300)
    row("Never errs", flagged(runs), second_looks(runs))


def team_of(name: str) -> list[Oracle]:
    return [ORACLES[each](error_rate=SLIPS) for each in (name, "ideal", "ideal")]


def biases(bench: Bench) -> None:
    header("Beside two who err on 10%", "Delay", "Caught", "Diagnosed", "Others flagged")
    tables = bench.tables()
    for name in DIAGNOSES:
        runs = bench.runs(tables, *team_of(name), to_alarm=True)
        row(name, *delay(runs), diagnosed(runs, name), flagged(runs, 1))


def won_back(bench: Bench) -> None:
    header("Beside two who err on 10%", "Unguarded", "Guarded", "Won back", "Second looks")
    tables, pooled = bench.tables(), ([], [])
    for name in ("ideal", *DIAGNOSES, "pooled"):
        if name == "pooled":
            plain, guarded = pooled
        else:
            plain, guarded = (
                bench.runs(tables, *team_of(name), guard=on, score=True) for on in (False, True)
            )
        if name == "ideal":
            ideal, share = accuracy(plain), f"{flagged(guarded)} flagged"
        else:
            share = f"{(accuracy(guarded) - accuracy(plain)) / (ideal - accuracy(plain)):.0%}"
            pooled = pooled[0] + plain, pooled[1] + guarded
        row(
            name, f"{accuracy(plain):.4f}", f"{accuracy(guarded):.4f}", share, second_looks(guarded)
        )


def alone(bench: Bench) -> None:
    header("Alone", "Trusted rows", "Delay", "Caught")
    tables = bench.tables()
    for name in ("herding", "anchoring", "cognitive", "hot_hand"):
        for trusted in (0, 60):
            settings = {"initial": trusted, "budget": 200}
            row(
                name,
                trusted,
                *delay(bench.runs(tables, ORACLES[name](), **settings, to_alarm=True)),
            )


PARTS = {
    part.__name__: part for part in (caught, spammer, careful, expert, biases, won_back, alone)
}


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("data", type=Path)
    parser.add_argument("--model", default="logistic")
    parser.add_argument("--runs", type=int, default=40, help="for each figure")
    parser.add_argument("--first-seed", type=int, default=0)
    parser.add_argument("--parts", default=",".join(PARTS), help="default: %(default)s")
    given = parser.parse_args()
    with local_service() as (url, key), Client(url, key) as client:
        bench = Bench(client, given.data, given.model, given.first_seed, given.runs)
        for part in given.parts.split(","):
            PARTS[part](bench)


if __name__ == "__main__":
    main()
