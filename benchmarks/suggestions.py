"""Sessions that have GPT-4o's suggestions for the stance table.

    python -m benchmarks.suggestions DATA ranking [--seeds 10] [--text-model NAME]
    python -m benchmarks.suggestions DATA stamping honest [--seeds 40] [--model logistic]

No figure depends on the clock.
"""

import argparse
import io
from collections.abc import Iterator
from dataclasses import dataclass
from pathlib import Path

import numpy as np
import pandas as pd
from sklearn.metrics import roc_auc_score

from askance.cli.local import local_service
from askance.client import Client
from askance.learning import Features, Labels, Recipe, fit
from askance.learning.priors import Priors, Suggestions
from askance.pretrained import TextModel
from askance.schemas.datasets import ReadOptions
from askance.simulation import Decision, Oracle, Turn
from askance.tables import read_table
from benchmarks.guard import delay, header, row
from benchmarks.guard_runs import Run, play
from benchmarks.people import flagged, second_looks
from benchmarks.recorded import Careful, Crowd

COLUMNS = {"suggestion_column": "llm_label", "confidence_column": "llm_confidence"}
ANSWERS_EACH = 150
ERROR = 0.05


def stance(data: Path) -> pd.DataFrame:
    return pd.read_csv(data / "teams" / "stance.csv")


def ranking(given: argparse.Namespace) -> None:
    """Train on random rows, and see how well the top probability ranks the others' errors."""
    frame = stance(given.data)
    content = io.BytesIO(frame.to_csv(index=False).encode())
    table = read_table(content, "stance.csv", ReadOptions(label_column="label", **COLUMNS))
    vectors = given.text_model and {"text": TextModel.latest(given.text_model).embed(frame.text)}
    features = Features.build(table.values, table.columns, vectors)
    truth, theirs = (
        frame[name].map(table.classes.index).to_numpy() for name in ("label", "llm_label")
    )
    stated = frame.llm_confidence.to_numpy()
    priors = Priors(lambda: Suggestions(theirs, stated))

    def figures(labels: int, seed: int) -> Iterator[float]:
        known, rest = np.split(np.random.default_rng(seed).permutation(len(truth)), [labels])
        training = Labels(np.sort(known), truth[np.sort(known)], np.ones(labels))
        model = fit(Recipe("auto", "coverage", seed, 3, priors=priors), features, training)
        chances = model.row_probabilities(features, rest)
        for predicted, sureness in (
            (theirs[rest], stated[rest]),
            (chances.argmax(1), chances.max(1)),
        ):
            right = predicted == truth[rest]
            errors = np.cumsum(~right[np.argsort(-sureness, kind="stable")])
            yield from (right.mean(), roc_auc_score(right, sureness))
            yield len(truth) - (errors <= ERROR * len(truth)).sum()

    header("Labels", *(f"{who}: {what}" for who in ("GPT-4o", "Session") for what in FIGURES))
    for labels in (0, 100, 300, 600):
        means = np.mean([list(figures(labels, seed)) for seed in range(given.seeds or 10)], axis=0)
        row(labels, *map(format, means, 2 * list(FIGURES.values())))


FIGURES = {"right": ".1%", "AUC": ".3f", "answers for 5% wrong, in hindsight": ",.0f"}


class AdvisedTable:
    """The stance table with no labels, and with GPT-4o's columns."""

    name = "stance"

    def __init__(self, client: Client, data: Path) -> None:
        frame = stance(data)
        self.classes, self.careful = (
            sorted(set(frame.label)),
            Crowd.read(data, "stance").by_row(spam=False),
        )
        self.truth = dict(zip(frame.id, frame.label, strict=True))
        content = frame.drop(columns="label").to_csv(index=False).encode()
        self.id = client.datasets.upload(content, id_column="id", **COLUMNS).id

    def values(self, row_id: str) -> dict[str, object]:
        return {"row_id": row_id, "table": self}


@dataclass(frozen=True)
class Stamper(Careful):
    """A recorded person who is made to take a `share` of the suggestions unread."""

    share: float = 1

    def decide(self, turn: Turn) -> Decision:
        if turn.suggestion is not None and turn.random.random() < self.share:
            return turn.give(turn.suggestion)
        return super().decide(turn)


def played(given: argparse.Namespace, teams: dict[str, list[Oracle]], *, to_alarm: bool):
    with local_service() as (url, key), Client(url, key) as client:
        table = AdvisedTable(client, given.data)
        for name, team in teams.items():
            settings = {"model": given.model, "budget": ANSWERS_EACH * len(team), "ordered": False}
            runs = [Run(table, seed, team, settings) for seed in range(given.seeds or 40)]
            yield name, play(client, runs, to_alarm=to_alarm)


def stamping(given: argparse.Namespace) -> None:
    header("The first seat", "Delay", "Caught", "As a follower", "Honest colleagues flagged")
    teams = {
        "Stamps, alone": [Stamper()],
        "Stamps, beside two who do not": [Stamper(), Careful(), Careful()],
        "Stamps, as both others do": [Stamper()] * 3,
        "Stamps 70%, beside two who do not": [Stamper(share=0.7), Careful(), Careful()],
    }
    for name, runs in played(given, teams, to_alarm=True):
        follows = sum(run.reports[0].diagnosis == "follows_suggestions" for run in runs)
        row(name, *delay(runs), follows, flagged(runs, 1) if "not" in name else "")


def honest(given: argparse.Namespace) -> None:
    header("Recorded answers", "Runs with anyone flagged", "Second looks")
    teams = {"Alone": [Careful()], "Three people": [Careful()] * 3}
    for name, runs in played(given, teams, to_alarm=False):
        row(name, flagged(runs), second_looks(runs))


def main() -> None:
    parts = {part.__name__: part for part in (ranking, stamping, honest)}
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("data", type=Path)
    parser.add_argument("parts", nargs="+", choices=parts)
    parser.add_argument("--seeds", type=int)
    parser.add_argument("--model", default="logistic", help="of the live sessions")
    parser.add_argument("--text-model", help="for the ranking; TF-IDF by default")
    given = parser.parse_args()
    for part in given.parts:
        parts[part](given)


if __name__ == "__main__":
    main()
