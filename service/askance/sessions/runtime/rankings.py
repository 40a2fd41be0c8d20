"""A review's ranking of the file's labels, as a cache of its state. Methods run under its lock."""

from collections.abc import Callable
from functools import partial

import numpy as np

from askance.jobs import Background, Job, Wait
from askance.learning import Labels, OutOfFold
from askance.learning.mistakes import odds_of_mistakes
from askance.learning.types import Floats
from askance.sessions.runtime.folds import Folds
from askance.state.corpus import Indices
from askance.state.review import Round
from askance.state.session import SessionState


class Rankings:
    """Each round's ranking is worked out in the background, while the one before serves."""

    def __init__(self, state: SessionState, folds: Folds, background: Background) -> None:
        self._state, self._folds, self._background = state, folds, background
        self._jobs: dict[tuple[int, int, int], Job[Indices]] = {}

    @property
    def nbytes(self) -> int:
        return 8 * self._state.rows * len(self._jobs)

    def wait(self) -> Wait | None:
        """Start what is due. None if `ranked` would come at once."""
        serving = self._job(self._state.review.serving)
        self._job(self._state.review.rounds[-1])
        return None if serving.is_done else Wait(serving.result)

    def ranked(self) -> Indices:
        """The rows with a label in the file, the likeliest mistake first."""
        return self._job(self._state.review.serving).result()

    def _job(self, moment: Round) -> Job[Indices]:
        key = moment.step, len(self._state.classes), self._state.priors.version
        if key not in self._jobs:
            kept = {(each.step, *key[1:]) for each in self._state.review.rounds}
            self._jobs = {other: job for other, job in self._jobs.items() if other in kept}
            self._jobs[key] = self._background.start(self._ranker(moment))
        return self._jobs[key]

    def _ranker(self, moment: Round) -> Callable[[], Indices]:
        """Take what the ranking needs from the state; the call needs no lock."""
        state = self._state
        corpus, recipe, leaders = state.corpus, state.recipe(), state.copies.leaders
        training = state.labels.training(moment.version)
        is_first = not moment.version and state.priors.version_at(0) == state.priors.version
        unchanged = self._folds.at(0) if is_first else None  # Suggestions need these anyway.
        rows, codes = np.flatnonzero(state.labels.under_review), dict(state.classes.first_codes)

        def rank() -> Indices:
            # Shuffles settle ties, and give each set of models folds of its own.
            random = recipe.random("review", moment.step)
            places, others = (random.permutation(len(corpus)) for _ in range(2))
            odds: Floats = np.zeros(len(rows))
            if corpus.can_be_learned_from:
                given = corpus.label_codes(codes)[rows].astype(np.int64)
                filed = Labels(rows, given, np.ones(len(rows)))
                first = unchanged or OutOfFold(recipe, corpus.features, training, others[leaders])
                refit = partial(OutOfFold, recipe, corpus.features, groups=places[leaders])
                odds = odds_of_mistakes(filed, training, moment.read, first, refit)
            return rows[np.lexsort((places[rows], -odds))]

        return rank
