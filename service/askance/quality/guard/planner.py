"""Deciding whether a query becomes a test, and making it one."""

from dataclasses import replace
from random import Random

import numpy as np

from askance.learning import Probabilities
from askance.learning.out_of_fold import neighbours_vote
from askance.quality.guard import checks, pacing
from askance.quality.guard.checks import Candidate, Check
from askance.quality.guard.observation import Opinion
from askance.quality.guard.observing import DOUBTFUL
from askance.quality.guard.person import Person
from askance.quality.guard.second_looks import SUSPECTED, SecondLooks, fallback_for
from askance.quality.guard.state import GuardState
from askance.state.events import Issued

ROWS_SAMPLED = 24
CANDIDATES = 3
RIGHT_SHARE = 0.25
"""The share of candidate checks whose suggestion is right."""
FRESH = 12
"""A call for corroboration lapses after so many of the session's answers."""
LIKELIEST = 4
"""How many of the model's probabilities are stored with a query."""


def opinion_of(predicted: int, probabilities: Probabilities) -> dict[int, float]:
    codes = [predicted, *(-probabilities).argsort(kind="stable")[:LIKELIEST].tolist()]
    chances = probabilities.tolist()
    return {code: round(chances[code], 4) for code in codes if chances[code] > 0}


def planner_for(
    guard: GuardState, query: Issued, probabilities: Probabilities | None
) -> "Planner | None":
    """Keep the model's opinion with a query. Gives None if the query is not to be a test."""
    if not (guard.enabled or guard.state.labels.likeliest_stands) or len(guard.state.classes) < 2:
        return None
    opinion = {}
    if query.predicted is not None and probabilities is not None:
        opinion = opinion_of(query.predicted, probabilities)
    query.guard = {"opinion": list(opinion.items())}
    is_known = guard.enabled and query.annotator in guard.people
    return Planner(guard, query, opinion) if is_known else None


class Planner:
    """Plans one query, for whoever may answer under its lease."""

    def __init__(self, guard: GuardState, query: Issued, opinion: Opinion) -> None:
        self.opinion = opinion
        self.guard = guard
        self.state = guard.state
        self.query = query
        self._plausibilities: dict[int, list[float]] = {}
        self.crew = guard.crew(query.annotator)
        self.may_mislead = query.suggestion is not None and guard.settings.wrong_suggestions
        self.random = Random(f"{self.state.settings.seed} guard {len(self.state.queries)}")
        pending = sum(test.annotator == query.annotator for test in guard.tests.values())
        self._pending = pending / len(self.crew)

    def check(self) -> Issued | None:
        """Give a check to ask in the query's place, if one is called for."""
        if self.query.suggestion is not None and not self.guard.lookalikes.suggestions:
            return None
        person = self._pick([self._check_rate(person) for person in self.crew])
        if person is None:
            return self._corroboration() or self._doubt()
        is_low = self._stock(person).low
        if is_low and (row := self._second_look(person)) is not None:
            return self._asking_again(person, row)
        if rows := self._unseen(person):
            return self._check(person, rows)
        row = None if is_low else self._second_look(person)  # All are disputed.
        return None if row is None else self._asking_again(person, row)

    def _corroboration(self) -> Issued | None:
        """While someone is suspected on weak references, their colleagues make firmer ones."""
        suspect, since = self.guard.wants_corroboration or ("", 0)
        people, person = self.guard.people, self.random.choice(self.crew)
        if suspect not in people or self.state.answers - since > FRESH or person.name == suspect:
            return None
        if self.random.random() >= pacing.corroboration_rate(people[suspect].watch, person.watch):
            return None
        row = self._looks(person).to_corroborate(suspect)
        return None if row is None else self._asking_again(person, row)

    def _doubt(self) -> Issued | None:
        """Have a doubtful label looked at. Since it is doubtful, the answer is no evidence."""
        person, book = self.random.choice(self.crew), self.state.labels
        if self._stock(person).fallback != "colleagues" or not book.likeliest_stands:
            return None
        if self.random.random() >= pacing.DOUBT_RATE or person.watch.belief.suspicion > SUSPECTED:
            return None
        row = self._looks(person).most_doubtful()
        return None if row is None else replace(self._asking_again(person, row), guard=DOUBTFUL)

    def _looks(self, person: Person) -> SecondLooks:
        return SecondLooks(self.guard, person, self.query.annotator, self.random)

    def _second_look(self, person: Person) -> int | None:
        return self._looks(person).most_telling() if self._stock(person).fallback else None

    def _asking_again(self, person: Person, row: int) -> Issued:
        """The suggestion goes by what the model thought before anyone answered, and by lot."""
        likeliest = [code for code, _ in self.state.opinions.get(row, ())]
        if self.may_mislead:
            choices = checks.lots(person.watch, likeliest, len(self.state.classes), self.random)
            likeliest = [self.random.choice(choices)]
        shows = likeliest and self._displaced_suggestion() is not None
        return self._as_check(row, likeliest[0] if shows else None)

    def drawn(self) -> Issued:
        """Give the query with a suggestion drawn by lot if that is called for, or as it is."""
        if not self.may_mislead:
            return self.query
        rates = [pacing.draw_rate(person.watch, self._stock(person)) for person in self.crew]
        return self._draw(person, self.opinion) if (person := self._pick(rates)) else self.query

    def _pick(self, rates: list[float]) -> Person | None:
        highest = max(rates)
        return self.crew[rates.index(highest)] if self.random.random() < highest else None

    def _stock(self, person: Person) -> pacing.Stock:
        total = len(self.guard.trusted)
        relative = self.guard.settings.tolerance is None
        fallback = fallback_for(self.guard, person) if relative else None
        return pacing.Stock(total, total - len(person.met), self._pending, fallback)

    def _check_rate(self, person: Person) -> float:
        replaceable = (
            person.watch.flagged
            and self.guard.settings.on_flag == "auto"
            and self.state.standing(person.name) == "active"
            and self.guard.others_can_take_over(person)
        )
        return pacing.check_rate(
            person.watch, self._stock(person), may_mislead=self.may_mislead, replaceable=replaceable
        )

    def _unseen(self, person: Person) -> list[Candidate]:
        """Sample trusted rows that are new to them, and if possible to the rest of the crew."""
        trusted, leased = self.guard.trusted, {q.row for q in self.guard.tests.values()}
        size = min(len(trusted), ROWS_SAMPLED + len(leased) + len(person.met))
        sample = trusted[self.random.sample(range(len(trusted)), size)].tolist()
        book = self.state.labels
        rows = [row for row in sample if not (row in person.met or row in leased)]
        if self.guard.settings.tolerance is None:
            rows = [row for row in rows if not book.standing.disputed[row]]
        new_to_all = [row for row in rows if not any(row in each.met for each in self.crew)]
        return [
            Candidate(row, book.trusted_label(row)) for row in (new_to_all or rows)[:ROWS_SAMPLED]
        ]

    def _displaced_suggestion(self) -> int | None:
        """Some checks pass for blind queries."""
        blind_share = self.state.settings.blind_share * (self.state.basis == "blind_agreement")
        return None if self.random.random() < blind_share else self.query.suggestion

    def _check(self, person: Person, rows: list[Candidate]) -> Issued:
        shown = self._displaced_suggestion()
        candidates = [self._candidate(rows, shown) for _ in range(CANDIDATES)]
        check = checks.most_telling(person.watch, candidates, self.guard.ranks, self.random)
        return self._as_check(check.row, check.suggestion)

    def _as_check(self, row: int, shown: int | None) -> Issued:
        return replace(
            self.query,
            row=row,
            purpose="check",
            suggestion=shown,
            confidence=None if shown is None else self.guard.lookalikes.confidence(self.random),
            predicted=None,
            guard=None,
        )

    def _candidate(self, rows: list[Candidate], displaced: int | None) -> Check:
        self.random.shuffle(rows)
        if displaced is None:
            return Check(*rows[0], None)
        suggestions = [*self.guard.lookalikes.suggestions, displaced]
        if not self.may_mislead or self.random.random() < RIGHT_SHARE:
            return checks.plain_check(rows, suggestions, self.random)
        classes = len(self.state.classes)
        if not self._plausibilities:
            self._weigh([candidate.row for candidate in rows])
        plausibility = self._plausibilities.__getitem__
        return checks.misleading_check(rows, suggestions, classes, plausibility, self.random)

    def _weigh(self, rows: list[int]) -> None:
        """Go by the nearest other trusted rows: the session's model has trained on these."""
        state, trusted = self.state, self.guard.trusted
        features, labels = state.corpus.features(), state.labels.standing.label
        shares = neighbours_vote(features, trusted, labels, np.array(rows), len(state.classes))
        self._plausibilities = dict(zip(rows, shares.tolist(), strict=True))

    def _draw(self, person: Person, opinion: Opinion) -> Issued:
        classes = len(self.state.classes)
        suggestion, draw = checks.draw_suggestion(person.watch, opinion, classes, self.random)
        guard = (self.query.guard or {}) | {"draw": list(draw)}
        return replace(self.query, suggestion=suggestion, guard=guard)
