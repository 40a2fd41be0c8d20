"""Peers that give each row of a log one label. A log has `row_id`, `annotator` and `answer`."""

import numpy as np
import pandas as pd
from cleanlab.multiannotator import get_label_quality_multiannotator, get_majority_vote_label
from scipy import sparse
from scipy.special import softmax
from sklearn.linear_model import LogisticRegression
from sklearn.model_selection import KFold, cross_val_predict
from sklearn.pipeline import make_pipeline
from sklearn.preprocessing import StandardScaler

SMOOTHING = [(0.01, 0), (0.1, 0), (0.1, 1), (0.3, 0), (0.3, 2), (1, 0), (1, 2), (1, 5)]
"""Counts added to every cell of a confusion matrix, and to its diagonal besides."""
ROUNDS = (3, 10, 50)


def majority(log: pd.DataFrame) -> pd.Series:
    """A tie goes to the answer that comes first."""
    votes = log.groupby(["row_id", "answer"]).annotator.transform("size")
    return (
        log.assign(votes=-votes)
        .sort_values("votes", kind="stable")
        .groupby("row_id")
        .answer.first()
    )


def dawid_skenes(log: pd.DataFrame) -> dict[tuple[float, float, int], pd.Series]:
    """Dawid and Skene (1979), started from the votes' shares, for each smoothing and length."""
    (rows, ids), (people, names), (labels, classes) = (
        pd.factorize(log[column]) for column in ("row_id", "annotator", "answer")
    )
    count, found = len(classes), {}
    cells = rows, people * count + labels
    votes = sparse.csr_array((np.ones(len(log)), cells), (len(ids), len(names) * count))
    shares = pd.get_dummies(labels).groupby(rows).mean().to_numpy()
    for everywhere, diagonal in SMOOTHING:
        chances = shares
        for turn in range(1, max(ROUNDS) + 1):
            confusions = (votes.T @ chances).reshape(-1, count, count)  # person, answer, truth
            confusions += everywhere + diagonal * np.eye(count)
            confusions /= confusions.sum(axis=1, keepdims=True)
            logs = votes @ np.log(confusions).reshape(-1, count) + np.log(chances.sum(axis=0) + 1)
            chances = softmax(logs, axis=1)
            if turn in ROUNDS:
                found[everywhere, diagonal, turn] = pd.Series(classes[chances.argmax(axis=1)], ids)
    return found


def crowdlabs(log: pd.DataFrame, features: pd.DataFrame) -> dict[int, pd.Series]:
    """CROWDLAB with out-of-fold logistic regression, fitted to the majority and then to itself."""
    codes, classes = pd.factorize(log.answer)
    table = log.assign(code=codes).pivot(index="row_id", columns="annotator", values="code")
    model = make_pipeline(StandardScaler(), LogisticRegression(C=0.1, max_iter=1000))
    folds, found = KFold(5, shuffle=True, random_state=0), {}
    best = get_majority_vote_label(table)
    for turn in range(3):
        chances = cross_val_predict(
            model, features.loc[table.index], best, cv=folds, method="predict_proba"
        )
        quality = get_label_quality_multiannotator(
            table,
            chances,
            verbose=False,
            return_detailed_quality=False,
            return_annotator_stats=False,
        )
        best = quality["label_quality"]["consensus_label"].to_numpy()
        found[turn] = pd.Series(classes[best], table.index)
    return found
