"""Simulated annotators at work in many sessions at once, through the HTTP API."""

from collections import deque
from collections.abc import Sequence
from dataclasses import dataclass, field
from pathlib import Path
from random import Random
from typing import Any

import numpy as np
import pandas as pd

from askance.client import Client
from askance.schemas.guard import AnnotatorReport
from askance.schemas.queries import BulkItem, Next
from askance.simulation import Decision, Oracle, Turn

TABLES = ("pancreatic", "fetal-health", "dermatology", "steel-plates")
SEVERITY = {
    "pancreatic": ["control", "benign", "stage I-II", "stage III-IV"],
    "fetal-health": ["normal", "suspect", "pathologic"],
}
AT_ONCE = 64


class Table:
    """An uploaded table. Classes with no order of severity are given the alphabet's."""

    def __init__(
        self, client: Client, path: Path, *, two_classes: bool = False, wrong: float = 0
    ) -> None:
        """`wrong` is the share of the file's labels that are changed at random."""
        self.name = path.stem
        frame = pd.read_csv(path, dtype={"id": str, "label": str})
        self.classes = SEVERITY.get(self.name) or sorted(set(frame.label))
        if two_classes:
            lower = self.classes[: len(self.classes) // 2]
            frame["label"] = np.where(frame.label.isin(lower), "lower", "upper")
            self.classes = ["lower", "upper"]
        self.truth, random = dict(zip(frame.id, frame.label, strict=True)), Random(self.name)
        filed = [
            random.choice([c for c in self.classes if c != label])
            if random.random() < wrong
            else label
            for label in frame.label
        ]
        content = frame.assign(label=filed).to_csv(index=False).encode()
        self.id = client.datasets.upload(content, label_column="label", id_column="id").id
        self.rows = {row.id: row for row in client.datasets.rows(self.id)}
        self.hard, self.test = hardest_fifth(frame), frame[:0]

    def values(self, row_id: str) -> dict[str, object]:
        return {"hard": row_id in self.hard}


def hardest_fifth(frame: pd.DataFrame) -> set[str]:
    """The ids of the rows whose 15 nearest neighbours least often share their class."""
    features = pd.get_dummies(frame.drop(columns=["id", "label"])).astype(float)
    points = ((features - features.mean()) / features.std()).fillna(0).to_numpy()
    nearest = np.argsort((points**2).sum(axis=1) - 2 * points @ points.T, axis=1)[:, 1:16]
    labels = frame.label.to_numpy()
    support = (labels[nearest] == labels[:, None]).mean(axis=1)
    return set(frame.id.iloc[np.argsort(support, kind="stable")[: len(frame) // 5]])


class Human(Oracle):
    """Errs on 40% of the hard rows and 2.5% of the others, and follows one suggestion in ten."""

    def decide(self, turn: Turn) -> Decision:
        if turn.suggestion is not None and turn.random.random() < 0.1:
            return turn.give(turn.suggestion)
        slips = turn.random.random() < (0.4 if turn.values["hard"] else 0.025)
        return turn.give(turn.wrong_class() if slips else turn.truth)


@dataclass
class Run:
    """One session, in which the oracles of `team` take turns."""

    table: Table
    seed: int
    team: Sequence[Oracle]
    settings: dict[str, Any]
    id: str = ""
    told: dict[str, Next] = field(default_factory=dict)
    reports: list[AnnotatorReport] = field(default_factory=list)
    accuracy: float = 0
    labels_right: float = 0
    turns: int = 0
    labelled: set[str] = field(default_factory=set)
    second_looks: int = 0

    @property
    def budget(self) -> int:
        return self.settings["budget"]

    @property
    def onset(self) -> int:
        return self.team[0].sets_in(self.budget / len(self.team))

    @property
    def flagged_at(self) -> int | None:
        return self.reports[0].flagged_at

    @property
    def check_share(self) -> float:
        return self.reports[0].checks / self.reports[0].answers

    def start(self, client: Client) -> None:
        given = {"seed": self.seed, "classes": self.table.classes, "ordered": True, **self.settings}
        self.id = client.sessions.create(self.table.id, **given).id
        self.labelled = {label.row_id for label in client.labels.list(self.id)}
        self.told = {str(n): client.queries.next(self.id, str(n)) for n in range(len(self.team))}

    def decide(self, name: str, row_id: str, suggestion: str | None, number: int) -> Decision:
        truth, share = self.table.truth[row_id], self.budget / len(self.team)
        seed = self.seed * len(TABLES) + (
            self.table.name in TABLES and TABLES.index(self.table.name)
        )
        turn = Turn(truth, suggestion, self.table.classes, number, share, seed, name)
        turn.values = self.table.values(row_id)
        return self.team[int(name)].decide(turn)

    def answers(self, client: Client) -> list[tuple[str, BulkItem]]:
        return [
            (name, self.answer(name, told.answers))
            for name, told in self.told.items()
            if told.queries
        ]

    def answer(self, name: str, number: int) -> BulkItem:
        query = self.told[name].queries[0]
        decision = self.decide(name, query.row_id, query.suggestion, number)
        self.second_looks += query.row_id in self.labelled
        self.labelled.add(query.row_id)
        return BulkItem(query_id=query.id, next=True, **decision._asdict())

    def stop_if_flagged(self, client: Client) -> None:
        self.turns += 1
        if self.told and self.turns % 10 == 0:
            reports = client.guard.annotators(self.id)
            if any(each.annotator == "0" and each.flagged_at for each in reports):
                self.told = {}

    def finish(self, client: Client, *, score: bool) -> None:
        self.reports = sorted(client.guard.annotators(self.id), key=lambda each: each.annotator)
        if score and len(test := self.table.test):
            rows = test.drop(columns=["id", "label"]).to_dict("records")
            predicted = [each.label for each in client.results.predict(self.id, rows)]
            self.accuracy = (test.label == predicted).mean()
        elif score:
            matrix = np.array(client.results.confusion(self.id).matrix)
            self.accuracy = matrix.trace() / matrix.sum()
        if score:
            labels = list(client.labels.list(self.id))
            self.labels_right = np.mean([self.table.truth[x.row_id] == x.label for x in labels])
        client.sessions.delete(self.id)


class RuleRun(Run):
    """The fixed rule, on an unguarded session: one query in ten is a trusted row with the model's
    own suggestion, and 5 wrong among the last 10 of those is an alarm."""

    def start(self, client: Client) -> None:
        self.settings = self.settings | {"guard": False}
        super().start(client)
        self.random = Random(f"rule {self.seed} {self.table.name}")
        self.gold = [label.row_id for label in client.labels.list(self.id)]
        self.random.shuffle(self.gold)
        self.recent: deque[bool] = deque(maxlen=10)
        self.given = self.checks = 0

    @property
    def flagged_at(self) -> int | None:
        return self.given if sum(self.recent) >= 5 else None

    @property
    def check_share(self) -> float:
        return self.checks / self.given

    def answers(self, client: Client) -> list[tuple[str, BulkItem]]:
        while self.given < self.budget and not self.flagged_at and self.told["0"].queries:
            self.given += 1
            if self.random.random() >= 0.1 or not self.gold:
                return [("0", self.answer("0", self.given - 1))]
            row = self.table.rows[self.gold.pop()]
            (predicted,) = client.results.predict(self.id, [row.values])
            decision = self.decide("0", row.id, predicted.label, self.given - 1)
            self.recent.append(decision.label != row.label)
            self.checks += 1
        return []


def play(
    client: Client, runs: list[Run], *, score: bool = False, to_alarm: bool = False
) -> list[Run]:
    """Take every run to its end, or a little past the first seat's alarm, many at a time."""
    for first in range(0, len(runs), AT_ONCE):
        batch = runs[first : first + AT_ONCE]
        for run in batch:
            run.start(client)
        while moves := [(run, *move) for run in batch for move in run.answers(client)]:
            results = client.queries.answer_many(item for _, _, item in moves)
            for (run, name, _), result in zip(moves, results, strict=True):
                assert result.receipt and result.receipt.next, result.problem
                run.told[name] = result.receipt.next
            for run in batch if to_alarm else ():
                run.stop_if_flagged(client)
        for run in batch:
            run.finish(client, score=score)
    return runs
