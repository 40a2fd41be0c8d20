"""A session's state: all that its events imply. `fold.py` applies them."""

from collections import Counter
from collections.abc import Iterator

import numpy as np

from askance.learning import Recipe, Scoring
from askance.schemas.guard import Standing
from askance.schemas.results import Basis
from askance.schemas.sessions import Settings
from askance.state import events
from askance.state.checkpoints import Checkpoint, Checkpoints, Shape
from askance.state.classes import ClassBook
from askance.state.corpus import NO_LABEL, Corpus, Indices, Mask, padded
from askance.state.goal import Audit, GoalBook
from askance.state.labelbook import LabelBook
from askance.state.pool import Pool
from askance.state.priors import PriorBook
from askance.state.query_record import QueryRecord
from askance.state.queues import Queues
from askance.state.renumbering import Opinion
from askance.state.repairs import RepairBook
from askance.state.review import ReviewBook
from askance.state.standing import StandingLabels


class SessionState:
    """Labels, queries, leases and counts.

    `corpus` has the rows that the session has after the last event that is to be applied.
    """

    def __init__(self, corpus: Corpus, started: events.Started) -> None:
        self.final_corpus, self.is_interim = corpus, started.interim
        """While it `is_interim`, the session does without the dataset's embeddings."""
        self.position = 0
        self.rows = started.rows
        self.settings = Settings.model_validate(started.settings)
        self.classes = ClassBook(self.settings.classes)
        self.priors = PriorBook(corpus, self.classes, self.settings)
        self.is_incremental = self.recipe().incremental
        """Whether the learner follows every answer, and so the curve has a point for each."""
        self.held_out: Mask = np.zeros(len(corpus), bool)
        self.held_out[started.holdout] = True
        self._initial, self.hides_labels = started.initial, started.hidden
        scores_on_file = started.hidden or self.settings.review
        self.basis: Basis = (
            "holdout" if started.holdout else "all_rows" if scores_on_file else "blind_agreement"
        )
        self._distinguishing_names = started.distinguishing_names
        self._find_copies()
        self.labels = self._first_labels(started)
        reserve = np.array(started.reserve, np.int64)
        self.pool = Pool(self.labels, self._merged, self.settings.overlap, reserve)
        self.queues = Queues(self.pool)
        self.review = ReviewBook(self.labels, self.pool)
        self.goal = GoalBook()
        self.sharpness = 1.0
        """The power that calibrates the model's probabilities."""
        self.sampled_rows = started.rows
        """How many of the rows have had their chance of being kept for blind queries."""
        self.queries: list[QueryRecord] = []
        self.answered: dict[int, QueryRecord] = {}
        """The answers that stand, checks included, in the order given."""
        self.answers_by: Counter[str] = Counter()
        self.turns: Counter[str] = Counter()
        """How many answers each annotator has given, undone ones too."""
        self.recent_checks: Counter[str] = Counter()
        """Each annotator's checks since their turns were last a round number."""
        self.displaced = 0
        """How many rows the answered checks seem to have labelled."""
        self.siblings: dict[tuple[int, str], QueryRecord] = {}
        """Second people's answers, by the query they were sent to and who gave them."""
        self.repeats: dict[int, QueryRecord] = {}
        """The query that asks an undone one again."""
        self.standings: dict[str, Standing] = {}
        self.repairs = RepairBook(self.queries, self.labels, self.restate)
        self.opinions: dict[int, Opinion] = {}
        """By row, the latest opinion of a model that had not trained on it."""
        self.predicted_with = 0
        """How many labels had been imported when their rows last got an opinion."""
        self.trusted_imports = 0
        self.guide_version = 0
        self.untold: set[str] = set()
        """Those who have not answered since the notice about checks changed."""
        self.blind_round = 0
        self.finish_announced = False
        self.checkpoints = Checkpoints(sum(self.labels.class_sizes.values()))

    @property
    def corpus(self) -> Corpus:
        """The rows, with the features that models learn from at this position."""
        return self.corpus_when(self.is_interim)

    def corpus_when(self, is_interim: bool) -> Corpus:
        return self.final_corpus.interim if is_interim else self.final_corpus

    def set_interim(self, is_interim: bool) -> None:
        """No fit on the other features can serve."""
        if is_interim != self.is_interim:
            self.is_interim, self.checkpoints.fits = is_interim, []
            self.goal.estimates = []

    def _find_copies(self) -> None:
        self.copies = self.final_corpus.copies(self._distinguishing_names)
        self._merged = self.copies if self.copies and self.settings.merge_copies else None

    def grow(self, corpus: Corpus) -> None:
        """Make room for more rows, before the events that add them are applied."""
        self.final_corpus, self.held_out = corpus, padded(self.held_out, len(corpus))
        self._find_copies()
        self.labels.grow(self.copies.spread(self.held_out))
        self.pool.grow(self._merged)
        self.review.grow(len(corpus))

    def _first_labels(self, started: events.Started) -> LabelBook:
        barred, given = self.copies.spread(self.held_out), self.settings
        labels = LabelBook(barred, given.label_rule, review=given.review)
        codes = self.corpus.label_codes(self.classes.first_codes)
        initial, holdout = np.array(started.initial, np.int64), np.array(started.holdout, np.int64)
        labels.start(initial, codes[initial], "initial")
        labels.start(holdout, codes[holdout], "holdout")
        return labels

    @property
    def leaders(self) -> Indices:
        """For each row, the one that is asked in its place: its first copy, or itself."""
        return np.arange(self.rows) if self._merged is None else self._merged.leaders[: self.rows]

    @property
    def answers(self) -> int:
        return len(self.answered)

    @property
    def budget_left(self) -> int | None:
        """How many more queries may be issued."""
        budget = self.settings.budget
        return None if budget is None else max(0, budget - self.answers - len(self.pool.leases))

    @property
    def budget_spent(self) -> bool:
        return self.settings.budget is not None and self.answers >= self.settings.budget

    @property
    def finished(self) -> bool:
        if self.budget_spent or self.queues.rows:
            return self.budget_spent
        needs_audit = self.settings.goal is not None and self.goal.obstacle is None
        return self.goal.certificate is not None or (self.pool.is_drained and not needs_audit)

    @property
    def remaining(self) -> int:
        """How many rows have no label."""
        return 0 if self.goal.certificate else self.pool.remaining

    @property
    def is_cross_validated(self) -> bool:
        """Whether the rows that train are among those scored, and so are scored out of fold."""
        return self.basis == "all_rows" and not self.counts_training_rows

    @property
    def counts_training_rows(self) -> bool:
        return self.basis == "all_rows" and self.settings.preset == "paper"

    def left_for(self, annotator: str) -> int:
        """How many rows this annotator holds or could still be given."""
        if self.goal.certificate:
            return len(self.queues.of(annotator))
        return self.pool.left_for(annotator) + self.queues.extra_for(annotator)

    def blind_answers(self) -> dict[int, tuple[int, QueryRecord]]:
        """By row, the first answer to a blind query that is not suspect, and that query."""
        first: dict[int, tuple[int, QueryRecord]] = {}
        for query in self.answered.values():
            if query.issued.purpose == "blind" and query.vote and not query.vote.suspect:
                first.setdefault(query.row, (query.vote.label, query))
        return first

    def standing(self, annotator: str) -> Standing:
        return self.standings.get(annotator, "active")

    @property
    def shape(self) -> Shape:
        return Shape(self.rows, len(self.classes), self.priors.version)

    def now(self) -> Checkpoint:
        sizes = self.labels.class_sizes
        version = self.labels.version
        return Checkpoint(
            self.position,
            self.answers,
            version,
            self.shape,
            sum(sizes.values()),
            len(sizes),
            is_interim=self.is_interim,
        )

    def recipe(self, shape: Shape | None = None) -> Recipe:
        given, shape = self.settings, shape or self.shape
        priors = self.priors.at(self.final_corpus, shape.priors)
        return Recipe(
            given.model, given.strategy, given.seed, shape.classes, given.neighbours, priors
        )

    def scoring(self, rows: int) -> Scoring:
        """What the curve is scored on when the session has `rows` rows: hidden labels included."""
        codes = self.corpus.label_codes(self.classes.first_codes)[:rows]
        scored = codes != NO_LABEL if self.basis == "all_rows" else self.held_out[:rows]
        stand_ins = None
        if self.is_cross_validated and self._merged is not None:
            # The copy of a row that has trained is no test, so one row stands for them all.
            initial = np.zeros(len(self.corpus), bool)
            initial[self._initial] = True
            scored &= (initial | self._merged.leads & ~self._merged.spread(initial))[:rows]
            stand_ins = np.where(scored, np.arange(rows), self._merged.leaders[:rows])
        return Scoring(np.flatnonzero(scored), codes[scored].astype(np.int64), stand_ins)

    def trained_among(self, rows: list[int], version: int) -> list[int]:
        """Those of the rows that were in the training set at `version`, or had a copy in it."""
        untrained, merged = self.labels.untrained_since(version), self._merged
        groups = (merged.of(row).tolist() if merged else [row] for row in rows)
        return [r for r, group in zip(rows, groups, strict=True) if not all(map(untrained, group))]

    def standing_labels(self, audit: Audit | None = None) -> StandingLabels:
        """A copy of every row's standing label, with those that copies share.

        Rows with none get the model's once the goal is met, or as they would if `audit` passed.
        """
        standing = self.labels.standing.copy()
        if self._merged is not None:
            standing.lend_to_copies(self._merged)
        if audit := audit or (self.goal.audit if self.goal.certificate else None):
            standing.fill_from_model(audit.labels)
        return standing

    def finish_if_done(self) -> Iterator[events.Event]:
        if self.finished and not self.finish_announced:
            if self.goal.certificate:
                yield events.Finished("goal_met")
            else:
                yield events.Finished("budget_spent" if self.budget_spent else "pool_empty")

    def restate(self, row: int) -> None:
        """Work out a row's label again, after one of its votes changed."""
        self.labels.restate(row)
        self.pool.refresh(row)
