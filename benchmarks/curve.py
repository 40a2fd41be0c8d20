"""How near the curve's last point is to the truth, and how good its advice is.

    python -m benchmarks.curve DATA [--seeds 10] [--model auto] [--tables ...] [--cache DIR]

A run draws at most 6,000 rows, holds out 30% and starts with no labels. A quarter of the pool is
kept for blind queries, and one answer in eight is the next of those. The learner is refitted three
times for each doubling. The curve is read at 100, 200, 400 and 800 answers, while the pool lasts.
The truth is the model's accuracy on the held-out rows and the kept rows that were not yet asked.

The oracle is simulated and always right, except on `music` and `stance`. There each answer is one
that a person really gave, and the truth is the model's agreement with those answers.
"""

import argparse
import io
import pickle
from collections.abc import Iterator
from dataclasses import dataclass
from itertools import pairwise
from pathlib import Path

import numpy as np
import pyarrow.csv
from threadpoolctl import threadpool_limits

from askance.learning import Features, Labels, outlook
from askance.learning.unseen import Predictions, predict_unseen, spread_sample
from askance.schemas.datasets import ReadOptions
from askance.sessions.samples import FROM_THE_TABLE, MOST_HELD_OUT
from askance.tables import read_table
from benchmarks.labels import Run, codes, load, show

TUNED_ON = [
    "fetal-health",
    "steel-plates",
    "letter",
    "digits",
    "pancreatic",
    "dermatology",
    "music",
]
OTHERS = ["wine-quality", "breast-cancer", "banking77", "stance"]
RECORDED = {"music", "stance"}
STAGES = [50, 100, 200, 400, 800]
REFITS = [6, 12, 18, *(round(25 * 2 ** (step / 3)) for step in range(16))]
EVERY, FEW_KEPT = 8, 40
SAMPLES = {
    "blind": "Blind answers",
    "few": f"{FEW_KEPT} rows kept",
    "holdout": "A holdout of 200",
    "all_rows": "All rows",
}
SEEDS_FOR_ALL = 3
"""Later seeds score the blind answers alone, which takes under half the fits."""


@dataclass
class Stage:
    """All that is needed to judge the curve at one number of answers, with no further fit."""

    predictions: dict[str, Predictions]
    known: dict[str, np.ndarray]
    """By kind of sample, as `predictions` is: the rows whose class may be used."""
    right: np.ndarray
    """For each row, whether the model is right."""
    unseen: np.ndarray


def start(data: Path, name: str, seed: int) -> Run:
    random = np.random.default_rng([seed, 1])
    if name in RECORDED:
        content = io.BytesIO((data / "teams" / f"{name}.csv").read_bytes())
        table = read_table(content, f"{name}.csv", ReadOptions(label_column="label"))
        truth = one_answer_each(data / "teams" / f"{name}-answers.csv", table, random)
    else:
        truth = codes(table := load(data, name))
    rows = random.permutation(np.flatnonzero(truth >= 0))[:6000]
    columns = [column for column in table.columns if not column.name.startswith("llm_")]
    return Run.start(Features.build(table.values.take(rows), columns), truth[rows], seed, 0)


def one_answer_each(file: Path, table, random: np.random.Generator) -> np.ndarray:
    """Draw the class of one recorded answer for each row; -1 where it has none."""
    answers = pyarrow.csv.read_csv(file).to_pylist()
    random.shuffle(answers)
    drawn = {str(each["row_id"]): table.classes.index(each["answer"]) for each in answers}
    return np.array([drawn.get(row_id, -1) for row_id in table.ids.to_pylist()])


def record(run: Run, model: str) -> Iterator[Stage]:
    pool = np.random.default_rng([run.seed, 3]).permutation(np.flatnonzero(run.available))
    reserve = pool[: len(pool) // 4]
    run.available[reserve] = False
    learner, asked = run.learner(model), 0
    for end in REFITS:
        blind = reserve[asked : end // EVERY].tolist()
        if (count := end - len(run.labelled) - len(blind)) > run.available.sum():
            return
        run.label([*blind, *learner.choose(run.available, count, [])])
        learner, asked = run.learner(model), end // EVERY
        if end in STAGES:
            yield stage(run, learner.model, pool, reserve, asked)


def stage(run: Run, model, pool: np.ndarray, reserve: np.ndarray, asked: int) -> Stage:
    rows, every_row = np.sort(run.labelled), np.arange(len(run.truth))
    labels = Labels(rows, run.truth[rows], np.ones(len(rows)))
    from_table = spread_sample(pool, FROM_THE_TABLE)
    samples = {
        "blind": np.sort(reserve),
        "few": np.union1d(reserve[:FEW_KEPT], from_table),
        "holdout": spread_sample(run.held_out[:200], MOST_HELD_OUT),
        "all_rows": from_table,
    }
    predictions = {
        kind: predict_unseen(model.recipe, run.features, labels, sample, every_row)
        for kind, sample in samples.items()
        if kind == "blind" or run.seed < SEEDS_FOR_ALL
    }
    blind = {"blind": np.sort(reserve[:asked]), "few": np.sort(reserve[: min(asked, FEW_KEPT)])}
    right = model.decide(model.row_probabilities(run.features, every_row)) == run.truth
    return Stage(predictions, samples | blind, right, np.append(run.held_out, reserve[asked:]))


def recorded(given: argparse.Namespace, name: str, seed: int) -> tuple[np.ndarray, list[Stage]]:
    file = given.cache and given.cache / f"{name}.{given.model}.{seed}.pickle"
    if file and file.exists():
        return pickle.loads(file.read_bytes())
    run = start(given.data, name, seed)
    result = run.truth, list(record(run, given.model))
    if file:
        file.parent.mkdir(parents=True, exist_ok=True)
        file.write_bytes(pickle.dumps(result))
    return result


def readings(truth: np.ndarray, stages: list[Stage], kind: str) -> Iterator[dict]:
    """Judge each stage but the first. `gained` is what the next doubling really added."""
    for place, (before, now) in enumerate(pairwise(stages), 1):
        if kind not in now.predictions:
            return
        known, gained = now.known[kind], np.nan
        evidence = outlook.Evidence(
            now.predictions[kind], before.predictions[kind], known, truth[known]
        )
        true, estimate = now.right[now.unseen].mean(), outlook.accuracy(evidence)
        for later in stages[place + 1 : place + 2]:
            gained = later.right[later.unseen].mean() - now.right[later.unseen].mean()
        yield {
            "answers": STAGES[place],
            "error": estimate.value - true,
            "plain error": np.mean(now.predictions[kind].of(known).classes == truth[known]) - true,
            "covered": estimate.low <= true <= estimate.high,
            "half width": (estimate.high - estimate.low) / 2,
            "gained": gained,
            "advice": outlook.gain(evidence).advice(STAGES[place]),
        }


def show_accuracy(name: str, found: list[dict]) -> None:
    error, plain, covered, width = (
        100 * np.array([each[key] for each in found], float)
        for key in ("error", "plain error", "covered", "half width")
    )
    figures = abs(error).mean(), error.mean(), covered.mean(), width.mean(), abs(plain).mean()
    show(name, len(found), *(f"{figure:.1f}" for figure in figures))


def show_advice(name: str, found: list[dict]) -> None:
    def counts(advice: list[str]) -> str:
        return " / ".join(str(advice.count(each)) for each in ("stop", "unsure", "go_on"))

    large = [each["advice"] for each in found if each["gained"] > 0.03]
    show(name, counts(large), counts([each["advice"] for each in found if each["gained"] < 0.01]))


def report(runs: dict[str, list]) -> None:
    groups = {"tuned on": TUNED_ON, "others": OTHERS}
    by_table = {
        (kind, name): [each for run in some for each in readings(*run, kind)]
        for kind in SAMPLES
        for name, some in runs.items()
    }
    pooled = {
        f"{title}, {group}": found
        for kind, title in SAMPLES.items()
        for group, names in groups.items()
        if (found := [each for name in names for each in by_table.get((kind, name), [])])
    }
    blind = {name: by_table["blind", name] for name in runs}
    every = [each for found in blind.values() for each in found]
    by_size = {f"{n} answers": [each for each in every if each["answers"] == n] for n in STAGES}
    heads = "Mean absolute error", "Bias", "Covered, %", "Half width", "Error of the hit rate"
    show("Sample", "Readings", *heads, header=True)
    for name, found in (pooled | by_size | blind).items():
        if found and not name.startswith((SAMPLES["holdout"], SAMPLES["all_rows"])):
            show_accuracy(name, found)
    print("\nstop / unsure / go_on")
    show("Sample", "Doubling gained over 3 points", "Doubling gained under 1", header=True)
    for name, found in (pooled | blind).items():
        show_advice(name, found)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("data", type=Path, help="the folder with clean/, as-published/ and teams/")
    parser.add_argument("--seeds", type=int, default=10, help="runs for each table")
    parser.add_argument("--model", default="auto")
    parser.add_argument("--tables", nargs="+", default=TUNED_ON + OTHERS)
    parser.add_argument("--cache", type=Path, help="keep each run's predictions here, for reuse")
    given = parser.parse_args()
    report({t: [recorded(given, t, seed) for seed in range(given.seeds)] for t in given.tables})


if __name__ == "__main__":
    with threadpool_limits(1):
        main()
