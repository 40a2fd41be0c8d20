"""What class names are worth on banking77, with a simulated oracle that is always right.

    python -m benchmarks.text DATA [--seeds 3] [--text-model NAME]

A fifth of the texts is never uploaded, and the session's model file is scored on it. The rest is
uploaded with no labels, and sessions have default settings. Blind queries and checks count as
answers. No figure depends on the clock.
"""

import argparse
from collections.abc import Iterator
from dataclasses import dataclass
from pathlib import Path

import numpy as np
import pandas as pd
import skops.io

from askance.cli.local import local_service
from askance.client import Client
from askance.errors import Conflict
from askance.pretrained import TextModel
from benchmarks.guard import header, row

ANSWERS = 0, 100, 300, 1000


@dataclass
class Bench:
    client: Client
    dataset_id: str
    truth: dict[str, str]
    test: pd.DataFrame
    test_vectors: np.ndarray

    def accuracy(self, session_id: str, names: dict[str, str]) -> float:
        """NaN if the session has no model."""
        try:
            content = self.client.results.model(session_id)
        except Conflict:
            return np.nan
        model = skops.io.loads(content, trusted=skops.io.get_untrusted_types(data=content))
        predicted = model.predict(pd.DataFrame({"text": list(self.test_vectors)}))
        return np.mean(predicted == self.test.label.map(names))

    def curve(self, names: dict[str, str], seed: int, most: int) -> Iterator[float]:
        """`names` says what each class is called in this session."""
        queries = self.client.queries
        session = self.client.sessions.create(self.dataset_id, classes=[*names.values()], seed=seed)
        yield self.accuracy(session.id, names)
        told = queries.next(session.id, "ideal")
        for answers in range(1, most + 1):
            (query,) = told.queries
            told = queries.answer(query.id, label=names[self.truth[query.row_id]], next=True).next
            if answers in ANSWERS:
                yield self.accuracy(session.id, names)
        self.client.sessions.delete(session.id)


def namings(classes: list[str]) -> dict[str, list[str]]:
    shuffled = np.random.default_rng(0).permutation(classes).tolist()
    colours = [
        "red",
        "orange",
        "yellow",
        "green",
        "blue",
        "purple",
        "pink",
        "brown",
        "black",
        "white",
        "grey",
    ]
    animals = ["fox", "owl", "bear", "frog", "whale", "horse", "moth"]
    return {
        "Their own": classes,
        "0, 1, 2, ...": [str(number) for number in range(len(classes))],
        "Red fox, red owl, ...": [f"{colour} {animal}" for colour in colours for animal in animals],
        "Each other's": shuffled,
    }


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("data", type=Path)
    parser.add_argument("--seeds", type=int, default=3)
    parser.add_argument("--text-model", default="Xenova/all-MiniLM-L6-v2")
    given = parser.parse_args()
    frame = pd.read_csv(given.data / "clean" / "banking77.csv", dtype={"id": str})
    test = frame.sample(frac=0.2, random_state=0)
    pool, classes = frame.drop(test.index), sorted(set(frame.label))
    with local_service() as (url, key), Client(url, key) as client:
        content = pool.drop(columns="label").to_csv(index=False).encode()
        dataset = client.datasets.upload(content, id_column="id", text_model=given.text_model)
        vectors = TextModel.latest(given.text_model).embed(test.text)
        truth = dict(zip(pool.id, pool.label, strict=True))
        bench = Bench(client, dataset.id, truth, test, vectors)
        header("Class names", *(f"{count:,} answers" for count in ANSWERS))
        for title, names in namings(classes).items():
            called = dict(zip(classes, names, strict=True))
            most = ANSWERS[-1] if names is classes else ANSWERS[-2]
            curves = np.array([[*bench.curve(called, seed, most)] for seed in range(given.seeds)])
            cells = [f"{x.mean():.1f} ({x.min():.1f} to {x.max():.1f})" for x in 100 * curves.T]
            row(title, *("no model" if "nan" in cell else cell for cell in cells))


if __name__ == "__main__":
    main()
