"""A session's out-of-fold models, as a cache of its state. Methods run under its lock."""

from collections.abc import Sequence

import numpy as np

from askance.jobs import Wait
from askance.learning import OutOfFold
from askance.state.session import SessionState


class Folds:
    def __init__(self, state: SessionState) -> None:
        self._state = state
        self._latest: dict[tuple[int, int, int, bool], OutOfFold] = {}

    @property
    def nbytes(self) -> int:
        return sum(each.nbytes for each in self._latest.values())

    def at(self, version: int, is_interim: bool | None = None) -> OutOfFold:
        """The models for the labels at `version`. Nothing is fitted until they are asked.

        They learn from the present features, unless `is_interim` says which.
        """
        state = self._state
        is_interim = state.is_interim if is_interim is None else is_interim
        trained = state.checkpoints.fold_version(version)
        shape = state.shape._replace(priors=state.priors.version_at(version))
        key = trained, shape.classes, shape.priors, is_interim
        if key in self._latest:
            return self._latest[key]
        labels, groups = state.labels.training(trained), state.copies.leaders
        models = OutOfFold(
            state.recipe(shape), state.corpus_when(is_interim).features, labels, groups
        )
        if trained == state.checkpoints.fold_version(state.labels.version):
            self._latest = {key: models}
        return models

    def now(self) -> OutOfFold:
        return self.at(self._state.labels.version)

    def wait_for(self, rows: Sequence[int]) -> Wait | None:
        """None if the present models can give an opinion of these rows at once."""
        models, some = self.now(), np.array(rows, np.int64)
        return None if models.is_fitted(some) else Wait(lambda: models.predict(some))
