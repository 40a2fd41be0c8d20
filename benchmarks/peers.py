"""The same work in scikit-activeml: in process, with nothing stored."""

import numpy as np
from numpy.typing import NDArray
from skactiveml.classifier import SklearnClassifier
from skactiveml.pool import UncertaintySampling
from sklearn.base import BaseEstimator
from sklearn.neighbors import KNeighborsClassifier


class Peer:
    """An active learner that starts with the first `labelled` rows, and fits once a step."""

    def __init__(
        self,
        features: NDArray[np.floating],
        truth: NDArray[np.int64],
        labelled: int,
        model: BaseEstimator | None = None,
        method: str = "least_confident",
    ) -> None:
        self.features, self.truth = features, truth
        self.known = np.where(np.arange(len(truth)) < labelled, truth, np.nan)
        model = KNeighborsClassifier(5) if model is None else model
        self.classifier = SklearnClassifier(model, classes=np.unique(truth), random_state=0)
        self.strategy = UncertaintySampling(method, random_state=0)
        self.classifier.fit(features, self.known)

    def query(self) -> int:
        return int(self.strategy.query(self.features, self.known, self.classifier, False)[0])

    def step(self) -> float:
        """Choose a row, take its label, update the model, and score it on all rows."""
        row = self.query()
        self.known[row] = self.truth[row]
        self.classifier.fit(self.features, self.known)
        return float((self.classifier.predict(self.features) == self.truth).mean())
