"""Playing a session with a goal to its end, through the HTTP API."""

import io
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field
from itertools import count
from pathlib import Path
from typing import Any

import pandas as pd

from askance.client import Client
from askance.schemas.goals import Certificate
from askance.schemas.queries import BulkItem
from askance.simulation import ORACLES, Oracle, Turn
from askance.tables import demos
from benchmarks.recorded import Crowd

WATCHED_FROM, WATCHED_EVERY = 200, 100
USUAL_ANSWERS = 500
"""A bias with a late onset sets in after a share of these, and so before the audit."""


class Table:
    """A labelled table, uploaded without its labels."""

    def __init__(self, client: Client, data: Path, name: str, **options: Any) -> None:
        self.name, self.careful = name, {}
        if name in ("music", "stance"):
            self.careful = Crowd.read(data, name).by_row(spam=False)
            frame = pd.read_csv(data / "teams" / f"{name}.csv", dtype={"id": str})
            frame = frame[frame.id.isin(self.careful)]
        elif name in demos():
            frame = pd.read_csv(io.BytesIO(demos()[name].csv()), dtype={"label": str})
            frame["id"] = [f"r{row}" for row in range(len(frame))]
        else:
            frame = pd.read_csv(data / "clean" / f"{name}.csv", dtype={"id": str, "label": str})
        if "llm_label" in frame:
            options |= {"suggestion_column": "llm_label", "confidence_column": "llm_confidence"}
        self.frame, self.truth = frame, dict(zip(frame.id, frame.label, strict=True))
        self.classes, self.labels = sorted(set(frame.label)), list(frame.label)
        if name == "fetal-health":
            self.classes = ["normal", "suspect", "pathologic"]
        content = frame.drop(columns="label").to_csv(index=False).encode()
        self.id = client.datasets.upload(content, id_column="id", **options).id
        client.datasets.wait(self.id)


@dataclass
class Run:
    table: Table
    seed: int
    goal: dict[str, Any] | None
    team: Sequence[Oracle] = (ORACLES["ideal"](),)
    batch: int = 1
    budget: int | None = None
    session_id: str = ""
    forecasts: list[int] = field(default_factory=list)
    """The answers that were expected in all, at each look before the end."""

    def turn(self, seat: int, row_id: str, suggestion: str | None, number: int) -> Turn:
        table, budget = self.table, USUAL_ANSWERS / len(self.team)
        given = table.truth[row_id], suggestion, table.classes, number, budget, self.seed, str(seat)
        return Turn(*given, values={"row_id": row_id, "table": table}, labels=table.labels)

    def play(self, client: Client, *, to_the_end: bool = True) -> Certificate:
        """Unless it goes `to_the_end`, it stops when the goal is said to be out of reach."""
        look_at = WATCHED_FROM if to_the_end else 0
        for answers in self.rounds(client):
            if answers >= look_at:
                look_at += WATCHED_EVERY if to_the_end else 10
                now = client.results.certificate(self.session_id)
                if now.state == "out_of_reach" and not to_the_end:
                    return now
                if now.answers_needed:
                    self.forecasts.append(answers + now.answers_needed)
        return client.results.certificate(self.session_id)

    def rounds(self, client: Client) -> Iterator[int]:
        """Let each seat answer a batch in turn, and give the answers so far after each round."""
        given = {"goal": self.goal, "seed": self.seed, "budget": self.budget}
        self.session_id = client.sessions.create(
            self.table.id, classes=self.table.classes, **given
        ).id
        numbers, answers, before = [count() for _ in self.team], 0, -1
        while answers > before:
            before = answers
            for seat, oracle in enumerate(self.team):
                items = []
                for query in client.queries.next(self.session_id, str(seat), self.batch).queries:
                    turn = self.turn(seat, query.row_id, query.suggestion, next(numbers[seat]))
                    items.append(BulkItem(query_id=query.id, **oracle.decide(turn)._asdict()))
                answers += len(client.queries.answer_many(items))
            yield answers

    def delivered(self, client: Client) -> dict[str, str]:
        return {each.row_id: each.label for each in client.labels.list(self.session_id)}

    def error(self, client: Client) -> float:
        """The share of the table that is wrong, or has no label."""
        labels, truth = self.delivered(client), self.table.truth
        return sum(labels.get(row) != label for row, label in truth.items()) / len(truth)
