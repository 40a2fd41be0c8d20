"""A session's out-of-fold models, as a cache of its state. Methods run under its lock."""

from collections.abc import Sequence

import numpy as np

from askance.jobs import Wait
from askance.learning import OutOfFold
from askance.state.session import SessionState


class Folds:
    def __init__(self, state: SessionState) -> None:
        self._state = state
        self._latest: dict[tuple[int, int, int], OutOfFold] = {}

    @property
    def nbytes(self) -> int:
        return sum(each.nbytes for each in self._latest.values())

    def at(self, version: int) -> OutOfFold:
        """The models for the labels at `version`. Nothing is fitted until they are asked."""
        state = self._state
        trained = state.checkpoints.fold_version(version)
        shape = state.shape._replace(priors=state.priors.version_at(version))
        key = trained, shape.classes, shape.priors
        if key in self._latest:
            return self._latest[key]
        labels, groups = state.labels.training(trained), state.copies.leaders
        models = OutOfFold(state.recipe(shape), state.corpus.features, labels, groups)
        if trained == state.checkpoints.fold_version(state.labels.version):
            self._latest = {key: models}
        return models

    def now(self) -> OutOfFold:
        return self.at(self._state.labels.version)

    def wait_for(self, rows: Sequence[int]) -> Wait | None:
        """None if the present models can give an opinion of these rows at once."""
        models, some = self.now(), np.array(rows, np.int64)
        return None if models.is_fitted(some) else Wait(lambda: models.predict(some))
