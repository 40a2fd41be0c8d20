"""PAC labelling (Candès, Ilyas and Zrnic 2025), the peer for labelling a table to a stated error.

A model is fitted once on a random share of the rows. One random sample then bounds the errors
below each level of doubt, and people label every row from the first level that fails. It gets an
exact binomial bound, and whichever of its settings turns out best.
"""

from collections.abc import Iterator
from statistics import mean

import numpy as np
import pandas as pd
from scipy.stats import beta
from sklearn.ensemble import RandomForestClassifier
from sklearn.feature_extraction.text import TfidfVectorizer
from sklearn.linear_model import LogisticRegression
from sklearn.pipeline import make_pipeline, make_union

TRAINING_SHARES = 0.05, 0.1, 0.2, 0.3
DRAWS = 200, 500, 1000
SAMPLES = 50


def models(frame: pd.DataFrame, seed: int) -> Iterator[tuple[int, np.ndarray, np.ndarray]]:
    """For each setting: the labels spent on training, and the other rows' doubts and errors."""
    if "llm_label" in frame:
        yield 0, 1 - frame.llm_confidence.to_numpy(), (frame.llm_label != frame.label).to_numpy()
        return
    frame = frame.sample(frac=1, random_state=seed)
    if "text" in frame:
        words = TfidfVectorizer(ngram_range=(1, 2), sublinear_tf=True)
        letters = TfidfVectorizer(analyzer="char_wb", ngram_range=(3, 4), sublinear_tf=True)
        features = make_pipeline(make_union(words, letters)).fit_transform(frame.text)
        model = LogisticRegression(C=30, max_iter=60, tol=1e-3)
    else:
        features = pd.get_dummies(frame.drop(columns=["id", "label"])).to_numpy(float)
        model = RandomForestClassifier(random_state=seed)
    truth = frame.label.to_numpy(str)
    for share in TRAINING_SHARES:
        count = round(share * len(frame))
        chances = model.fit(features[:count], truth[:count]).predict_proba(features[count:])
        yield count, 1 - chances.max(axis=1), model.classes_[chances.argmax(1)] != truth[count:]


def answers(doubts: np.ndarray, errors: np.ndarray, allowed: float, draws: int, seed: int) -> int:
    random = np.random.default_rng([seed, draws])
    errors = errors[np.lexsort((random.random(len(doubts)), doubts))]
    drawn = np.sort(random.integers(len(errors), size=draws))
    counts = np.arange(draws)
    bearable = int((beta.ppf(0.95, counts + 1, draws - counts) <= allowed / len(errors)).sum())
    met = drawn[errors[drawn]]
    kept = 0 if not bearable else met[bearable - 1] if len(met) >= bearable else len(errors)
    return len(errors) - kept + len(np.unique(drawn[drawn < kept]))


def at_its_best(frame: pd.DataFrame, goals: list[float], seeds: int) -> dict[float, float]:
    """The mean answers that it needs for each goal."""
    fitted = [list(models(frame, seed)) for seed in range(seeds)]
    return {
        goal: min(
            mean(
                spent + answers(doubts, errors, goal * len(frame), draws, seed)
                for spent, doubts, errors in setting
                for seed in range(SAMPLES)
            )
            for setting in zip(*fitted, strict=True)
            for draws in DRAWS
        )
        for goal in goals
    }
