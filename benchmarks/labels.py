"""How many labels each learner needs, with a simulated oracle that is always right.

    python -m benchmarks.labels DATA [tables|text|staleness|cold] [--seeds 20] [--cache DIR]

Each run draws at most 2,500 rows of a table, holds out 30%, starts from 20 random labels (which
count) and asks in batches of 5 up to 220. Curves are averaged over the seeds before they are read.
"""

import argparse
import io
import warnings
from collections.abc import Callable, Iterator
from dataclasses import dataclass
from functools import cache, partial
from pathlib import Path

import numpy as np
from sklearn.ensemble import RandomForestClassifier
from sklearn.feature_extraction.text import TfidfVectorizer
from sklearn.linear_model import LogisticRegression
from threadpoolctl import threadpool_limits

from askance.learning import (
    Features,
    Labels,
    Recipe,
    Schedule,
    Scoring,
    build,
    default_strategy,
    refit_schedule,
)
from askance.learning.strategies.margin import margin
from askance.pretrained import TextModel
from askance.schemas.datasets import ReadOptions
from askance.tables import Table, demos, read_table

BASELINE_TABLES = ["pancreatic", "fetal-health", "steel-plates", "letter", "dermatology", "digits"]
FURTHER_TABLES = ["wine-quality", "breast-cancer"]
PUBLISHED = {
    "wine-quality": ("winequality-red.csv", "quality"),
}
COUNTS = range(20, 221, 5)
TEXT_COUNTS = range(100, 1001, 100)


@cache
def load(data: Path, name: str) -> Table:
    if name in demos():
        content, label = demos()[name].csv(), "label"
    elif name in PUBLISHED:
        file, label = PUBLISHED[name]
        content = (data / "as-published" / file).read_bytes()
    else:
        content, label = (data / "clean" / f"{name}.csv").read_bytes(), "label"
    return read_table(io.BytesIO(content), f"{name}.csv", ReadOptions(label_column=label))


def codes(table: Table) -> np.ndarray:
    return np.unique(table.labels.to_pylist(), return_inverse=True)[1]


@dataclass
class Run:
    """One seed's split of a table, and the rows labelled so far."""

    features: Features
    truth: np.ndarray
    seed: int
    held_out: np.ndarray
    available: np.ndarray
    labelled: list[int]

    @classmethod
    def start(cls, features: Features, truth: np.ndarray, seed: int, initial: int) -> "Run":
        order = np.random.default_rng(seed).permutation(len(truth))
        held_out, pool = np.split(order, [round(0.3 * len(order))])
        available = np.isin(np.arange(len(order)), pool[initial:])
        return cls(features, truth, seed, held_out, available, pool[:initial].tolist())

    def label(self, rows) -> None:
        self.labelled.extend(rows)
        self.available[rows] = False

    def learner(self, model: str, strategy: str | None = None):
        rows = np.sort(self.labelled).astype(np.int64)
        strategy = strategy or default_strategy(model)
        recipe = Recipe(model, strategy, self.seed, int(self.truth.max()) + 1)
        labels = Labels(rows, self.truth[rows], np.ones(len(rows)))
        scoring = Scoring(self.held_out, self.truth[self.held_out])
        return build(recipe, self.features, labels, scoring)


def table_run(table: Table, seed: int, initial: int = COUNTS.start) -> Run:
    rows = np.random.default_rng([seed, 1]).permutation(len(table))[:2500]
    features = Features.build(table.values.take(rows), table.columns)
    return Run.start(features, codes(table)[rows], seed, initial)


def accuracy(learner) -> float:
    score = learner.score()
    return score.correct / score.total


def ours(run: Run, model: str, strategy: str | None = None, counts=COUNTS) -> Iterator[float]:
    for _ in counts:
        learner = run.learner(model, strategy)
        yield accuracy(learner)
        run.label(learner.choose(run.available, counts.step, []))


def peer(run: Run, estimator, matrix, counts=COUNTS) -> Iterator[float]:
    """Margin sampling with a plain scikit-learn estimator, over the whole pool."""
    for _ in counts:
        estimator.fit(matrix[run.labelled], run.truth[run.labelled])
        probabilities = estimator.predict_proba(matrix)
        predicted = estimator.classes_[probabilities[run.held_out].argmax(axis=1)]
        yield np.mean(predicted == run.truth[run.held_out])
        pool = np.flatnonzero(run.available)
        run.label(pool[np.argsort(-margin(probabilities[pool]), kind="stable")[: counts.step]])


def random_forest(run: Run) -> Iterator[float]:
    return peer(run, RandomForestClassifier(100, random_state=run.seed), run.features.matrix)


def one_by_one(run: Run, team: int | None) -> Iterator[float]:
    """Ask single rows of the fit that would serve a team of this size, or of a fresh one."""

    def schedule(labels: int) -> Schedule:
        return refit_schedule(labels, run.features, team) if team else Schedule(0, 1)

    fits = [(len(run.labelled), run.learner("auto"))]
    while len(run.labelled) <= COUNTS[-1]:
        count = len(run.labelled)
        if count - fits[-1][0] >= schedule(fits[-1][0]).interval:
            fits = [fits[-1], (count, run.learner("auto"))]
        age, learner = fits[0] if count - fits[-1][0] < schedule(fits[-1][0]).delay else fits[-1]
        if count % 20 == 0:
            yield accuracy(fits[-1][1] if fits[-1][0] == count else run.learner("auto"))
        run.label(learner.choose(run.available, 1, run.labelled[age:]))


def discover(run: Run, model: str, strategy: str | None) -> int:
    """Count the labels, from none and in pairs, until every class has one."""
    while len(set(run.truth[run.labelled])) <= run.truth.max() and run.available.any():
        run.label(run.learner(model, strategy).choose(run.available, 2, []))
    return len(run.labelled)


@dataclass
class Bench:
    data: Path
    seeds: int
    kept: Path | None

    def curves(self, name: str, start: Callable, method: Callable) -> np.ndarray:
        """Give (seeds, points) accuracies, reusing those that an earlier call kept."""
        return np.array([self._curve(name, start, method, seed) for seed in range(self.seeds)])

    def _curve(self, name: str, start: Callable, method: Callable, seed: int) -> np.ndarray:
        file = self.kept and self.kept / f"{name}.{seed}.npy"
        if file and file.exists():
            return np.load(file)
        curve = np.array(list(method(start(seed))))
        if file:
            file.parent.mkdir(parents=True, exist_ok=True)
            np.save(file, curve)
        return curve

    def on_table(self, table: str, name: str, method: Callable) -> np.ndarray:
        return self.curves(f"{table}.{name}", partial(table_run, load(self.data, table)), method)


LEARNERS = {
    "paper": partial(ours, model="knn", strategy="least_confidence"),
    "forest": random_forest,
    "auto": partial(ours, model="auto"),
}


def needed(curve: np.ndarray, target: float) -> float:
    """Give the first label count at which a curve reaches the target; NaN if it never does."""
    return next((n for n, reached in zip(COUNTS, curve, strict=True) if reached >= target), np.nan)


def show(*cells: object, header: bool = False) -> None:
    print("| " + " | ".join(map(str, cells)) + " |", flush=True)
    if header:
        print("|" + "---|" * len(cells))


def tables(bench: Bench) -> None:
    for group in (BASELINE_TABLES, FURTHER_TABLES):
        heads = [f"{what}: {name}" for what in ("Labels", "Final %") for name in LEARNERS]
        show("Table", *heads, header=True)
        counts = []
        for table in group:
            means = [bench.on_table(table, *learner).mean(axis=0) for learner in LEARNERS.items()]
            counts.append([needed(mean, means[0][-1]) for mean in means])
            show(table, *counts[-1], *(f"{100 * mean[-1]:.1f}" for mean in means))
        paper, forest, auto = np.exp(np.log(counts).mean(axis=0))
        print(
            f"\nauto needs {paper / auto:.2f}x fewer than paper, {forest / auto:.2f}x than forest\n"
        )


def text(bench: Bench, text_model: str | None) -> None:
    table = load(bench.data, "banking77")
    matrix = TfidfVectorizer(sublinear_tf=True).fit_transform(table.values["text"].to_pylist())
    baseline = partial(peer, estimator=LogisticRegression(C=10, max_iter=300), matrix=matrix)
    methods = [
        ("TF-IDF and logistic", None, baseline),
        ("auto", None, partial(ours, model="auto")),
        *(
            [("auto with embeddings", text_model, partial(ours, model="auto"))]
            if text_model
            else []
        ),
    ]
    shown = [100, 200, 400, 700, 1000]
    show("Learner", *(f"{count} labels" for count in shown), header=True)
    for name, model, method in methods:
        texts = table.values["text"].to_pylist()
        vectors = {"text": TextModel.latest(model).embed(texts, background=True)} if model else {}
        features = Features.build(table.values, table.columns, vectors)
        start = partial(Run.start, features, codes(table), initial=TEXT_COUNTS.start)
        mean = bench.curves(f"banking77.{name}", start, partial(method, counts=TEXT_COUNTS)).mean(0)
        show(name, *(f"{100 * mean[TEXT_COUNTS.index(count)]:.1f}" for count in shown))


def staleness(bench: Bench) -> None:
    show("Table", "Refit every answer, %", "One annotator", "A team of 4", header=True)
    for table in ("fetal-health", "steel-plates", "digits"):
        fresh, *scheduled = (
            100 * bench.on_table(table, f"team {team}", partial(one_by_one, team=team))[:, 1:]
            for team in (None, 1, 4)
        )
        gaps = [(each - fresh).mean(axis=1) for each in scheduled]
        losses = (f"{gap.mean():+.2f} ± {gap.std(ddof=1) / len(gap) ** 0.5:.2f}" for gap in gaps)
        show(table, f"{fresh.mean():.2f}", *losses)


def cold(bench: Bench) -> None:
    show("Table", "Classes", "Labels to meet them all: auto", "kNN", "random", header=True)
    for name in BASELINE_TABLES:
        table = load(bench.data, name)
        means = [
            np.mean([discover(table_run(table, seed, 0), *learner) for seed in range(bench.seeds)])
            for learner in (("auto", None), ("knn", None), ("knn", "random"))
        ]
        show(name, len(table.classes), *(f"{mean:.1f}" for mean in means))


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("data", type=Path, help="the folder with clean/ and as-published/")
    parser.add_argument(
        "part", nargs="?", default="tables", choices=["tables", "text", "staleness", "cold"]
    )
    parser.add_argument("--seeds", type=int, default=20)
    parser.add_argument("--cache", type=Path, help="keep each run's curve here, and reuse it")
    parser.add_argument("--text-model", help="also run banking77 with this embedding model")
    given = parser.parse_args()
    parts = {"tables": tables, "staleness": staleness, "cold": cold}
    parts["text"] = partial(text, text_model=given.text_model)
    warnings.filterwarnings("ignore", "The number of unique classes")  # from the peers
    with threadpool_limits(1):
        parts[given.part](Bench(given.data, given.seeds, given.cache))


if __name__ == "__main__":
    main()
