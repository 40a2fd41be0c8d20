"""Tables with real people's answers, and seats that replay them in a live session."""

from collections import defaultdict
from dataclasses import dataclass
from pathlib import Path
from random import Random

import pandas as pd

from askance.client import Client
from askance.simulation import Decision, Oracle, Turn

SPAMMER_ACCURACY = 0.3


@dataclass(frozen=True)
class Crowd:
    """A table of `teams/` and its answers. Spammers are those who are under 30% right."""

    name: str
    frame: pd.DataFrame
    answers: pd.DataFrame

    @classmethod
    def read(cls, data: Path, name: str) -> "Crowd":
        frame = pd.read_csv(data / "teams" / f"{name}.csv", dtype={"id": str})
        frame = frame.drop(columns=["llm_label", "llm_confidence"], errors="ignore")
        answers = pd.read_csv(data / "teams" / f"{name}-answers.csv")
        answers["truth"] = answers.row_id.map(frame.set_index("id").label)
        accuracy = (answers.answer == answers.truth).groupby(answers.annotator).transform("mean")
        return cls(name, frame, answers.assign(spam=accuracy < SPAMMER_ACCURACY))

    def by_row(self, *, spam: bool) -> dict[str, list[str]]:
        found = defaultdict(list)
        for line in self.answers[self.answers.spam == spam].itertuples():
            found[line.row_id].append(line.answer)
        return dict(found)


class RecordedTable:
    """The rows that careful people answered, uploaded. The others are kept to test the model on."""

    def __init__(self, client: Client, crowd: Crowd) -> None:
        self.name, self.classes = crowd.name, sorted(set(crowd.frame.label))
        self.careful, self.spam = crowd.by_row(spam=False), crowd.by_row(spam=True)
        pool = crowd.frame[crowd.frame.id.isin(self.careful)]
        self.test = crowd.frame[~crowd.frame.id.isin(crowd.answers.row_id)]
        content = pool.to_csv(index=False).encode()
        self.id = client.datasets.upload(content, label_column="label", id_column="id").id
        self.truth = dict(zip(pool.id, pool.label, strict=True))
        self.spam_answers = [answer for answers in self.spam.values() for answer in answers]

    def values(self, row_id: str) -> dict[str, object]:
        return {"row_id": row_id, "table": self}


class Careful(Oracle):
    """Each seat gives another recorded answer for a row, wrapping round where there are too few."""

    def decide(self, turn: Turn) -> Decision:
        row_id, table = turn.values["row_id"], turn.values["table"]
        answers = self.answers(table, row_id)
        order = Random(f"{turn.seed} {row_id}").sample(answers, len(answers))
        return turn.give(order[int(turn.annotator) % len(order)])

    def answers(self, table: RecordedTable, row_id: str) -> list[str]:
        return table.careful[row_id]


class Spammer(Careful):
    """A spammer's answer for the row; where none answered it, one that they gave elsewhere."""

    def answers(self, table: RecordedTable, row_id: str) -> list[str]:
        return table.spam.get(row_id) or [Random(row_id).choice(table.spam_answers)]


class Guesser(Oracle):
    """Simulated: any class, and the same one whenever it meets a row again."""

    def decide(self, turn: Turn) -> Decision:
        return turn.give(Random(f"{turn.seed} {turn.values['row_id']}").choice(turn.classes))
