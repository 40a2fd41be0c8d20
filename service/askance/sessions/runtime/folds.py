"""A session's out-of-fold models, as a cache of its ledger. Methods run under its lock."""

from collections.abc import Sequence

import numpy as np

from askance.learning import OutOfFold
from askance.sessions.runtime.learners import NotReady
from askance.sessions.state.ledger import Ledger


class Folds:
    def __init__(self, ledger: Ledger) -> None:
        self._ledger = ledger
        self._latest: dict[tuple[int, int], OutOfFold] = {}

    @property
    def nbytes(self) -> int:
        return sum(each.nbytes for each in self._latest.values())

    def at(self, version: int) -> OutOfFold:
        """The models for the labels at `version`. Nothing is fitted until they are asked."""
        ledger = self._ledger
        if not ledger.corpus.has_features:
            raise NotReady(ledger.corpus.features)
        trained = ledger.marks.fold_version(version)
        key = trained, len(ledger.classes)
        if key in self._latest:
            return self._latest[key]
        labels, groups = ledger.labels.training(trained), ledger.copies.leaders
        models = OutOfFold(ledger.recipe(), ledger.corpus.features(), labels, groups)
        if trained == ledger.marks.fold_version(ledger.labels.version):
            self._latest = {key: models}
        return models

    def ready_for(self, rows: Sequence[int]) -> OutOfFold:
        """The present models, once they can give an opinion of these rows at once."""
        models, some = self.at(self._ledger.labels.version), np.array(rows, np.int64)
        if not models.is_fitted(some):
            raise NotReady(lambda: models.predict(some))
        return models
