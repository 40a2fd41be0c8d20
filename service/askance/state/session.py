"""The fold: a session's state as a pure function of its events."""

from collections import Counter
from collections.abc import Callable, Iterator
from typing import Any

import numpy as np

from askance.learning import Recipe, Scoring
from askance.schemas.guard import Standing
from askance.schemas.results import Basis
from askance.schemas.sessions import Settings
from askance.state import events
from askance.state.checkpoints import Checkpoint, Checkpoints
from askance.state.classes import ClassBook
from askance.state.corpus import NO_LABEL, Corpus, Mask
from askance.state.labelbook import LabelBook, StandingLabels, Vote
from askance.state.pool import Pool
from askance.state.query_record import QueryRecord
from askance.state.renumbering import renumber_query
from askance.state.repairs import RepairBook

GUIDE_SETTINGS = {"name", "instructions", "classes", "definitions", "aliases"}
RECENT_TURNS = 20


class SessionState:
    """Everything that a session's events imply. It reads no clock and draws nothing.

    `corpus` has the rows that the session ends up with, so the arrays never grow.
    """

    def __init__(self, corpus: Corpus, started: events.Started) -> None:
        self.corpus = corpus
        self.position = 0
        self.rows = started.rows
        self.settings = Settings.model_validate(started.settings)
        self.classes = ClassBook(self.settings.classes)
        self.held_out: Mask = np.zeros(len(corpus), bool)
        self.held_out[started.holdout] = True
        self._initial, self._hides_labels = started.initial, started.hidden
        self.basis: Basis = (
            "holdout" if started.holdout else "all_rows" if started.hidden else "blind_agreement"
        )
        self.copies = corpus.copies(started.distinguishing_names)
        self.labels = self._first_labels(started)
        self._merged = self.copies if self.copies and self.settings.merge_copies else None
        reserve = np.array(started.reserve, np.int64)
        self.pool = Pool(self.labels, self._merged, self.settings.overlap, reserve)
        self.sampled_rows = started.rows
        """How many of the rows have had their chance of being kept for blind queries."""
        self.queries: list[QueryRecord] = []
        self.answered: dict[int, QueryRecord] = {}
        """The answers that stand, checks included, in the order given."""
        self.answers_by: Counter[str] = Counter()
        self.turns: Counter[str] = Counter()
        """How many answers each annotator has given, undone ones too."""
        self.recent_checks: Counter[str] = Counter()
        """Each annotator's checks since their turns were last a multiple of `RECENT_TURNS`."""
        self.displaced = 0
        """How many rows the answered checks seem to have labelled."""
        self.siblings: dict[tuple[int, str], QueryRecord] = {}
        """Second people's answers, by the query they were sent to and who gave them."""
        self.repeats: dict[int, QueryRecord] = {}
        """The query that asks an undone one again."""
        self.standings: dict[str, Standing] = {}
        self.repairs = RepairBook(self.queries, self._restate)
        self.trusted_imports = 0
        self.guide_version = 0
        self.blind_round = 0
        self.finish_announced = False
        self.checkpoints = Checkpoints(sum(self.labels.class_sizes.values()))

    def _first_labels(self, started: events.Started) -> LabelBook:
        labels = LabelBook(self.copies.spread(self.held_out))
        codes = self.corpus.label_codes(self.classes.first_codes)
        initial, holdout = np.array(started.initial, np.int64), np.array(started.holdout, np.int64)
        labels.start(initial, codes[initial], "initial")
        labels.start(holdout, codes[holdout], "holdout")
        return labels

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
        return self.budget_spent or self.pool.is_drained

    @property
    def is_cross_validated(self) -> bool:
        """Whether the rows that train are among those scored, and so are scored out of fold."""
        return self.basis == "all_rows" and not self.counts_training_rows

    @property
    def counts_training_rows(self) -> bool:
        return self.basis == "all_rows" and self.settings.preset == "paper"

    def standing(self, annotator: str) -> Standing:
        return self.standings.get(annotator, "active")

    def now(self) -> Checkpoint:
        sizes = self.labels.class_sizes
        shape = self.rows, len(self.classes)
        version = self.labels.version
        return Checkpoint(
            self.position, self.answers, version, shape, sum(sizes.values()), len(sizes)
        )

    def recipe(self, classes: int | None = None) -> Recipe:
        given = self.settings
        classes = classes or len(self.classes)
        return Recipe(given.model, given.strategy, given.seed, classes, given.neighbours)

    def scoring(self, rows: int) -> Scoring:
        """What the curve is scored on when the session has `rows` rows: hidden labels included."""
        codes = self.corpus.label_codes(self.classes.first_codes)[:rows]
        scored = codes != NO_LABEL if self.basis == "all_rows" else self.held_out[:rows]
        if self.is_cross_validated and self._merged is not None:
            # The copy of a row that has trained is no test, so one row stands for them all.
            initial = np.zeros(len(self.corpus), bool)
            initial[self._initial] = True
            scored &= (initial | self._merged.leads & ~self._merged.spread(initial))[:rows]
        return Scoring(np.flatnonzero(scored), codes[scored].astype(np.int64))

    def trained_among(self, rows: list[int], version: int) -> list[int]:
        """Those of the rows that were in the training set at `version`, or had a copy in it."""
        untrained, merged = self.labels.untrained_since(version), self._merged
        groups = (merged.of(row).tolist() if merged else [row] for row in rows)
        return [r for r, group in zip(rows, groups, strict=True) if not all(map(untrained, group))]

    def standing_labels(self) -> StandingLabels:
        """A copy of every row's standing label, with those that copies share."""
        standing = self.labels.standing.copy()
        if self._merged is not None:
            standing.lend_to_copies(self._merged)
        return standing

    def finish_if_done(self) -> Iterator[events.Event]:
        if self.finished and not self.finish_announced:
            yield events.Finished("budget_spent" if self.budget_spent else "pool_empty")

    def apply(self, event: events.Event) -> None:
        self.position += 1
        if fold := FOLDS.get(type(event)):
            fold(self, event)
        self.checkpoints.note_version(self.labels.version)
        if self.finish_announced and not self.finished:
            self.finish_announced = False

    def _issue(self, event: events.Issued) -> None:
        number, position = len(self.queries), self.position
        query = QueryRecord(
            number, position, event, event.expires, event.annotator, event.suggestion
        )
        self.queries.append(query)
        self.pool.lease(query)
        if event.repeats is not None:
            self.repeats[event.repeats] = query
            query.note = self.queries[event.repeats].note
        elif event.shares is not None:
            self.siblings[event.shares, event.annotator] = query
        elif event.purpose == "blind":
            self.blind_round = max(0, self.blind_round - 1)

    def _renew(self, event: events.Renewed) -> None:
        for number in event.queries:
            self.queries[number].expires = event.expires

    def _expire(self, event: events.Expired) -> None:
        for number in event.queries:
            self.pool.release(self.queries[number])

    def _disagree(self, event: events.Disagreed) -> None:
        self.queries[event.query].state = "awaiting_label"

    def _answer(self, event: events.Answered) -> None:
        if self.recipe().incremental:
            self.checkpoints.add_point(self.now())
        query = self.queries[event.query]
        query.state, query.annotator = "answered", event.annotator
        query.vote = Vote(event.label, event.annotator, note=event.note)
        query.disagreed, query.note = event.disagreed, event.note
        query.turn = self.turns[event.annotator]
        self.turns[event.annotator] += 1
        self.recent_checks[event.annotator] += query.is_check
        if self.turns[event.annotator] % RECENT_TURNS == 0:
            self.recent_checks[event.annotator] = 0
        self.answered[query.number] = query
        self._count(query, 1)
        if not query.is_check:
            self.labels.add(query.row, query.vote)
        self.pool.release(query)

    def _skip(self, event: events.Skipped) -> None:
        query = self.queries[event.query]
        query.state, query.annotator, query.note = "skipped", event.annotator, event.note
        self.pool.release(query)

    def _undo(self, event: events.Undone) -> None:
        query = self.queries[event.query]
        if query.vote is not None:
            del self.answered[query.number]
            self._count(query, -1)
            if not query.is_check:
                self.labels.remove(query.row, query.vote)
        query.state, query.vote = "undone", None
        self.pool.release(query)

    def _count(self, query: QueryRecord, step: int) -> None:
        self.answers_by[query.annotator] += step
        self.displaced += step * query.issued.displaces

    def _revise(self, event: events.Revised) -> None:
        query = self.queries[event.query]
        assert query.vote is not None
        if event.label != query.vote.label:
            query.turn, query.revised = self.turns[query.annotator], True
        query.vote.label, query.vote.note, query.note = event.label, event.note, event.note
        self._restate(query)

    def _restate(self, query: QueryRecord) -> None:
        if not query.is_check:
            self.labels.restate(query.row)
            self.pool.refresh(query.row)

    def _change(self, event: events.Changed) -> None:
        self.settings = Settings.model_validate(self.settings.model_dump() | event.settings)
        self.guide_version += not GUIDE_SETTINGS.isdisjoint(event.settings)
        if moved := self.classes.change(event.rename, self.settings.classes, self.position):
            self.labels.renumber(moved.codes)
            self.checkpoints.renumber(len(self.classes))
            for query in self.queries:
                renumber_query(query, moved.codes)

    def _add_rows(self, event: events.RowsAdded) -> None:
        first, self.rows = self.rows, event.rows
        if self._hides_labels:
            return
        codes = self.corpus.label_codes(self.classes.first_codes)
        for row in (first + np.flatnonzero(codes[first : self.rows] != NO_LABEL)).tolist():
            self.labels.trust(row, int(codes[row]), "initial", None)
            self.pool.refresh(row)

    def _reserve(self, event: events.Reserved) -> None:
        self.sampled_rows = self.rows
        self.pool.extend_reserve(event.rows, event.places)

    def _import(self, event: events.LabelsImported) -> None:
        self.trusted_imports += event.trusted
        for row, label in zip(event.rows, event.labels, strict=True):
            if event.trusted:
                self.labels.trust(row, label, event.source, event.annotator)
            elif (vote := self.labels.imported(row, event.annotator)) is not None:
                vote.label = label
                self.labels.restate(row)
            else:
                self.labels.add(row, Vote(label, event.annotator, event.source))
            self.pool.refresh(row)

    def _order_blind(self, event: events.BlindOrdered) -> None:
        self.blind_round = event.count

    def _set_standing(self, event: events.StandingSet) -> None:
        self.standings[event.annotator] = event.standing

    def _finish(self, _: events.Finished) -> None:
        self.finish_announced = True


FOLDS: dict[type[events.Event], Callable[[SessionState, Any], None]] = {
    events.Issued: SessionState._issue,
    events.Renewed: SessionState._renew,
    events.Expired: SessionState._expire,
    events.Disagreed: SessionState._disagree,
    events.Answered: SessionState._answer,
    events.Skipped: SessionState._skip,
    events.Undone: SessionState._undo,
    events.Revised: SessionState._revise,
    events.Changed: SessionState._change,
    events.RowsAdded: SessionState._add_rows,
    events.Reserved: SessionState._reserve,
    events.LabelsImported: SessionState._import,
    events.Fit: lambda state, _: state.checkpoints.add_fit(state.now()),
    events.BlindOrdered: SessionState._order_blind,
    events.StandingSet: SessionState._set_standing,
    events.Doubted: lambda state, event: state.repairs.doubt(event),
    events.Repaired: lambda state, event: state.repairs.repair(event),
    events.RepairUndone: lambda state, event: state.repairs.undo(event),
    events.Finished: SessionState._finish,
}
