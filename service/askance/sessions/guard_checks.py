"""Deciding whether a query becomes a test, and making it one."""

from dataclasses import replace
from random import Random

import numpy as np

from askance.guard import checks, pacing
from askance.guard.checks import Candidate, Check
from askance.guard.observation import Opinion
from askance.learning.out_of_fold import neighbours_vote
from askance.sessions.state.events import Issued
from askance.sessions.state.oversight import Oversight, Person

ROWS_SAMPLED = 24
CANDIDATES = 3
RIGHT_SHARE = 0.25
"""The share of candidate checks whose suggestion is right."""


class Planner:
    """Plans one query, for whoever may answer under its lease."""

    def __init__(self, oversight: Oversight, query: Issued) -> None:
        self.oversight = oversight
        self.ledger = oversight.ledger
        self.query = query
        self._plausibilities: dict[int, list[float]] = {}
        self.crew = oversight.crew(query.annotator)
        self.may_mislead = query.suggestion is not None and oversight.settings.wrong_suggestions
        self.random = Random(f"{self.ledger.settings.seed} guard {len(self.ledger.queries)}")
        pending = sum(test.annotator == query.annotator for test in oversight.tests.values())
        self._pending = pending / len(self.crew)

    def plan(self, opinion: Opinion) -> Issued:
        """Give a check, the query with a suggestion drawn by lot, or the query as it is."""
        person = self._pick([self._check_rate(person) for person in self.crew])
        if person and (rows := self._unseen(person)):
            return self._check(person, rows)
        if self.may_mislead and self.query.purpose == "learn":
            rates = [pacing.draw_rate(person.watch, self._stock(person)) for person in self.crew]
            if person := self._pick(rates):
                return self._draw(person, opinion)
        return self.query

    def _pick(self, rates: list[float]) -> Person | None:
        highest = max(rates)
        return self.crew[rates.index(highest)] if self.random.random() < highest else None

    def _stock(self, person: Person) -> pacing.Stock:
        total = len(self.oversight.trusted)
        return pacing.Stock(total, total - len(person.met), self._pending)

    def _check_rate(self, person: Person) -> float:
        if self.query.suggestion is not None and not self.oversight.lookalikes.suggestions:
            return 0
        replaceable = (
            person.watch.flagged
            and self.oversight.settings.on_flag == "auto"
            and self.ledger.standing(person.name) == "active"
            and self.oversight.others_can_take_over(person)
        )
        return pacing.check_rate(
            person.watch, self._stock(person), may_mislead=self.may_mislead, replaceable=replaceable
        )

    def _unseen(self, person: Person) -> list[Candidate]:
        """Sample trusted rows that are new to them, and if possible to the rest of the crew."""
        trusted, leased = self.oversight.trusted, {q.row for q in self.oversight.tests.values()}
        size = min(len(trusted), ROWS_SAMPLED + len(leased) + len(person.met))
        sample = trusted[self.random.sample(range(len(trusted)), size)].tolist()
        rows = [row for row in sample if row not in person.met and row not in leased]
        new_to_all = [row for row in rows if not any(row in each.met for each in self.crew)]
        truths = self.ledger.labels.sheet.label
        return [Candidate(row, int(truths[row])) for row in (new_to_all or rows)[:ROWS_SAMPLED]]

    def _check(self, person: Person, rows: list[Candidate]) -> Issued:
        blind_share = self.ledger.settings.blind_share * (self.ledger.basis == "blind_agreement")
        shown = None if self.random.random() < blind_share else self.query.suggestion
        candidates = [self._candidate(rows, shown) for _ in range(CANDIDATES)]
        check = checks.most_telling(person.watch, candidates, self.oversight.ranks, self.random)
        return replace(
            self.query,
            row=check.row,
            purpose="check",
            suggestion=check.suggestion,
            confidence=None if shown is None else self.oversight.lookalikes.confidence(self.random),
            predicted=None,
            guard=None,
        )

    def _candidate(self, rows: list[Candidate], displaced: int | None) -> Check:
        self.random.shuffle(rows)
        if displaced is None:
            return Check(*rows[0], None)
        suggestions = [*self.oversight.lookalikes.suggestions, displaced]
        if not self.may_mislead or self.random.random() < RIGHT_SHARE:
            return checks.plain_check(rows, suggestions, self.random)
        classes = len(self.ledger.classes)
        if not self._plausibilities:
            self._weigh([candidate.row for candidate in rows])
        plausibility = self._plausibilities.__getitem__
        return checks.misleading_check(rows, suggestions, classes, plausibility, self.random)

    def _weigh(self, rows: list[int]) -> None:
        """Go by the nearest other trusted rows: the session's model has trained on these."""
        ledger, trusted = self.ledger, self.oversight.trusted
        features, labels = ledger.corpus.features(), ledger.labels.sheet.label
        shares = neighbours_vote(features, trusted, labels, np.array(rows), len(ledger.classes))
        self._plausibilities = dict(zip(rows, shares.tolist(), strict=True))

    def _draw(self, person: Person, opinion: Opinion) -> Issued:
        classes = len(self.ledger.classes)
        suggestion, draw = checks.draw_suggestion(person.watch, opinion, classes, self.random)
        guard = (self.query.guard or {}) | {"draw": list(draw)}
        return replace(self.query, suggestion=suggestion, guard=guard)
