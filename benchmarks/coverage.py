"""How often the blind curve's 95% interval holds the truth, with simulated oracles.

    python -m benchmarks.coverage DATA [--seeds 50] [--model logistic]

A run starts with no labels. A quarter of the pool is set apart, and every eighth query is the next
of those rows, scored before it trains. After 320 answers comes a blind round of 100. The truth is
the model's accuracy on the held-out 30%, or its expected agreement there with that oracle.
"""

import argparse
from collections.abc import Iterator
from dataclasses import replace
from pathlib import Path

import numpy as np
from threadpoolctl import threadpool_limits

from askance.learning.evaluation import BlindPoint, blind_curve
from benchmarks.labels import Run, accuracy, load, show, table_run

TABLES = ["fetal-health", "steel-plates", "letter", "digits"]
EVERY = 8
STAGES = {80: "80 answers", 320: "320 answers", 420: "and a blind round of 100"}


def fallible(run: Run, error_rate: float) -> Run:
    """Give the run with wrong answers on a share of the pool. Held-out rows keep the truth."""
    random, classes = np.random.default_rng([run.seed, 2]), run.truth.max() + 1
    wrong = (random.random(len(run.truth)) < error_rate) & run.available
    shift = random.integers(1, classes, len(run.truth))
    return replace(run, truth=(run.truth + wrong * shift) % classes)


def stages(run: Run, model: str) -> Iterator[tuple[BlindPoint, float]]:
    """Give the curve's last point, and the model's true accuracy, at the end of each stage."""
    pool = np.random.default_rng([run.seed, 3]).permutation(np.flatnonzero(run.available))
    blind = pool[: len(pool) // 4].tolist()
    run.available[blind] = False
    answers, hits, learner = [], [], run.learner(model)
    for end in STAGES:
        while (count := len(run.labelled)) < end:
            in_round = count >= 320
            for row in [blind.pop() for _ in range(10 if in_round else 1)]:
                if opinion := learner.opinion(row):
                    answers.append(len(run.labelled))
                    hits.append(opinion[0] == run.truth[row])
                run.label([row])
            run.label([] if in_round else learner.choose(run.available, EVERY - 1, [row]))
            learner = run.learner(model)
        yield blind_curve(answers, hits)[-1], accuracy(learner)


def measure(run: Run, model: str, error_rate: float) -> Iterator[list[float]]:
    for point, true in stages(fallible(run, error_rate), model):
        agreement = true * (1 - error_rate) + (1 - true) * error_rate / run.truth.max()
        held = [point.low <= each <= point.high for each in (true, agreement)]
        yield [*held, (point.high - point.low) / 2, point.accuracy - true]


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("data", type=Path, help="the folder with clean/")
    parser.add_argument("--seeds", type=int, default=50, help="runs for each table and oracle")
    parser.add_argument("--model", default="logistic")
    given = parser.parse_args()
    heads = "Holds accuracy, %", "Holds agreement, %", "Half width", "Estimate less accuracy"
    show("Oracle errs on", "After", *heads, header=True)
    for error_rate in (0.0, 0.1):
        runs = (table_run(load(given.data, t), s, 0) for t in TABLES for s in range(given.seeds))
        means = np.mean([list(measure(run, given.model, error_rate)) for run in runs], axis=0)
        for stage, figures in zip(STAGES.values(), means, strict=True):
            show(f"{error_rate:.0%}", stage, *(f"{100 * figure:.1f}" for figure in figures))


if __name__ == "__main__":
    with threadpool_limits(1):
        main()
