"""The guard's part of the fold."""

from collections.abc import Callable
from typing import Any, Literal

import numpy as np

from askance.quality.guard.checks import Lookalikes
from askance.quality.guard.evidence import LARGEST_STAKE
from askance.quality.guard.observing import draw_of, observation, reference_of
from askance.quality.guard.person import Person
from askance.quality.guard.references import Comparisons
from askance.quality.guard.response import Finding, does_harm
from askance.quality.guard.watch import Alarm
from askance.schemas.guard import GuardSettings
from askance.state import events
from askance.state.corpus import Indices
from askance.state.query_record import QueryRecord
from askance.state.session import SessionState

PRESENT = 200
"""Someone can take over if they were at work within this many of the session's answers."""
FIRM = 0.75
"""Against a reference that allows less skill than this, proof comes slowly."""
PATIENCE = 10
"""An open test holds up an alarm until this many answers in a row are to later batches."""


class GuardState:
    """What the guard knows of a session's annotators. With the guard off, only who they are."""

    def __init__(self, state: SessionState) -> None:
        self.state = state
        self.enabled = bool(state.settings.guard)
        self.settings = state.settings.guard or GuardSettings()
        self.people: dict[str, Person] = {}
        self.lookalikes = Lookalikes()
        self.tests: dict[int, QueryRecord] = {}
        """Checks and draws that are leased and unanswered, by query number."""
        self.repairs: dict[int, events.Repaired] = {}
        """The latest event of each repair that was ever made."""
        self.flagged: set[str] = set()
        self.comparisons = Comparisons(state, self.flagged)
        self.voted: list[int] = []
        """The rows that have had a vote, oldest first; and again with each further vote."""
        self.corroborated: list[int] = []
        """Those on which two sources have agreed."""
        self.wants_corroboration: tuple[str, int] | None = None
        """Who was last suspected on weak references, and the session's answers at that time."""
        self._trusted: Indices | None = None
        self._rank_classes()

    @property
    def trusted(self) -> Indices:
        """The rows that can be checks: one of each set of copies."""
        if self._trusted is None:
            rows = np.flatnonzero(self.state.labels.trusted)
            _, first = np.unique(self.state.copies.leaders[rows], return_index=True)
            self._trusted = rows[first]
        return self._trusted

    def person(self, name: str) -> Person:
        if name not in self.people:
            self.people[name] = Person.new(name, self.settings)
        return self.people[name]

    def crew(self, holder: str) -> list[Person]:
        """The people who may answer a query that is leased under this name."""
        return [self.people[name] for name in dict.fromkeys(self.people[holder].crew or [holder])]

    def sees_suggestions(self, holder: str) -> bool:
        """Whether a query that is leased under this name may show a suggestion."""
        state = self.state
        if state.settings.suggestions == "never" or state.standing(holder) != "active":
            return False
        crew = self.people[holder].crew if self.enabled and holder in self.people else ()
        return not crew or any(state.standing(name) == "active" for name in crew)

    def others_can_take_over(self, person: Person) -> bool:
        return any(self._can_take_over(other) for other in self.people.values() if other != person)

    def _can_take_over(self, person: Person) -> bool:
        standing = self.state.standing(person.name)
        present = self.state.answers - person.last_present <= PRESENT
        harmful = standing == "active" and does_harm(person.watch)
        return person.has_answered and present and standing != "held" and not harmful

    def stakes_left_behind(self, person: Person) -> list[float]:
        """The stakes on the tests that they answered past and may still come back to.

        Someone who accepts what looks right first and corrects the rest later shows their
        mistakes first. So until the rest comes, the guard counts its bets on it as lost.
        """
        latest = [query for query, _ in person.given[-PATIENCE:]]
        return [
            draw.stake if (draw := draw_of(test)) else LARGEST_STAKE
            for number, test in self.tests.items()
            if test.annotator == person.name
            and number < person.latest_test
            and not all(_dealt_later(query, test) for query in latest)
        ]

    def apply(self, event: events.Event) -> None:
        """Take in an event that the state has just folded."""
        if fold := FOLDS.get(type(event)):
            fold(self, event)

    def _issue(self, event: events.Issued) -> None:
        self.person(event.annotator).last_present = self.state.answers
        if not self.enabled or event.repeats is not None or event.shares is not None:
            return
        query = self.state.queries[-1]
        if query.is_check or draw_of(query):
            self.tests[query.number] = query
        if event.purpose != "check" and event.predicted is not None and event.confidence:
            self.lookalikes.add(event.predicted, event.confidence)

    def _answer(self, event: events.Answered) -> None:
        query, person = self.state.queries[event.query], self.person(event.annotator)
        person.last_present, person.has_answered = self.state.answers, True
        self.people[query.issued.annotator].crew.append(person.name)
        if not self.enabled:
            person.watch.answers += 1
            return
        seen = observation(self.state, self.ranks, event, person)
        is_trusted = self.state.labels.trusted[query.row]
        if seen.truth is not None or (is_trusted and not draw_of(query)):
            person.counted.add(query.row)
        if is_trusted:
            person.met.add(query.row)
        person.given.append((query, seen))
        person.watch.observe(seen, event.stake)
        self._compare(event, query, person)
        if query.number in self.tests:
            person.latest_test = max(person.latest_test, query.number)
        self._close(query, [] if event.suggestion_hidden else [person], agreed=seen.agreed)

    def _compare(self, event: events.Answered, query: QueryRecord, person: Person) -> None:
        self.comparisons.mixes[person.name][event.label] += 1
        reference = reference_of(event)
        if reference:
            self.comparisons.add(person.name, event.label, reference)
        if self.state.labels.trusted[query.row]:
            return
        self.voted.append(query.row)
        if len(self.state.labels.votes[query.row]) == 1:
            person.rows.append(query.row)
        if reference and person.name not in reference.authors:
            if event.label == reference.label:
                self.corroborated.append(query.row)
            suspected = event.label != reference.label or person.watch.evidence.level > 0.1
            if suspected and reference.bar.skill < FIRM and not person.watch.flagged:
                self.wants_corroboration = person.name, self.state.answers

    def _close(self, query: QueryRecord, people: list[Person], *, agreed: bool) -> None:
        """Settle a draw. Passing one over loses the bet, or skipping could pass for following."""
        if self.tests.pop(query.number, None) and (draw := draw_of(query)):
            for person in people:
                if query.row not in person.counted:
                    person.counted.add(query.row)
                    person.watch.settle_draw(draw, agreed=agreed)

    def _skip(self, event: events.Skipped) -> None:
        query, person = self.state.queries[event.query], self.person(event.annotator)
        if query.is_check and self.state.labels.trusted[query.row]:
            person.met.add(query.row)
        self._close(query, [person], agreed=False)

    def _expire(self, event: events.Expired) -> None:
        for query in (self.state.queries[number] for number in event.queries):
            self._close(query, self.crew(query.issued.annotator), agreed=False)

    def _change(self, event: events.Changed) -> None:
        self._rank_classes()
        if moved := self.state.classes.renumbered_at(self.state.position):
            self.lookalikes.renumber(moved.codes)
            self.comparisons.mixes.clear()
        if "guard" in event.settings:
            self._retune(self.state.settings.guard)

    def _retune(self, settings: GuardSettings | Literal[False]) -> None:
        before, self.enabled = self.settings, bool(settings)
        self.settings = now = settings or before
        if not settings or (now.tolerance, now.alpha) != (before.tolerance, before.alpha):
            self.tests.clear()
            for person in self.people.values():
                person.watch.settings = now
                if not person.watch.flagged:
                    person.watch.restart()

    def _rank_classes(self) -> None:
        places = {name: place for place, name in enumerate(self.state.settings.classes)}
        self.ranks = [places[name] for name in self.state.classes.names]
        """Each class code's place in the order of severity."""

    def _add_rows(self, _: events.RowsAdded) -> None:
        self._trusted = None

    def _import(self, event: events.LabelsImported) -> None:
        """A row that the owner settles is no check for those who answered it."""
        if not event.trusted:
            self.person(event.annotator).imported += event.rows
            self.person(event.annotator).is_audited |= event.is_judged
            self.voted += event.rows
            return
        self._trusted = None
        for row in event.rows:
            for vote in self.state.labels.votes.get(row, ()):
                if person := self.people.get(vote.annotator):
                    person.met.add(row)
                    person.counted.add(row)

    def _flag(self, event: events.Flagged) -> None:
        person = self.person(event.annotator)
        person.watch.flag(Alarm(event.answers, event.onset))
        self.flagged.add(person.name)
        person.repair, person.dropped = None, False

    def _diagnose(self, event: events.Diagnosed) -> None:
        self.people[event.annotator].finding = Finding(event.diagnosis, event.harm)

    def _set_standing(self, event: events.StandingSet) -> None:
        person = self.person(event.annotator)
        person.restrained_by_guard = event.by == "guard"
        if event.standing == "active":
            self._overrule(person)

    def _overrule(self, person: Person) -> None:
        person.repair, person.dropped = None, False
        self.flagged.discard(person.name)
        if person.watch.flagged:
            person.watch.restart()

    def _audit(self, event: events.Audited) -> None:
        self.people[event.annotator].audit = event

    def _repair(self, event: events.Repaired) -> None:
        self.repairs[event.repair] = event
        person = self.person(event.annotator)
        person.repair, person.dropped = event.repair, 0 in event.weights
        if alarm := person.watch.alarm:  # So that a report never names a later onset than a repair.
            person.watch.alarm = alarm._replace(onset=min(alarm.onset, event.onset))

    def _undo_repair(self, event: events.RepairUndone) -> None:
        person = self.people[self.repairs[event.repair].annotator]
        if person.repair == event.repair:
            self._overrule(person)


def _dealt_later(query: QueryRecord, other: QueryRecord) -> bool:
    """The queries of one batch are issued with one time of expiry."""
    return query.number > other.number and query.issued.expires != other.issued.expires


FOLDS: dict[type[events.Event], Callable[[GuardState, Any], None]] = {
    events.Issued: GuardState._issue,
    events.Answered: GuardState._answer,
    events.Skipped: GuardState._skip,
    events.Expired: GuardState._expire,
    events.Changed: GuardState._change,
    events.RowsAdded: GuardState._add_rows,
    events.LabelsImported: GuardState._import,
    events.Audited: GuardState._audit,
    events.Flagged: GuardState._flag,
    events.Diagnosed: GuardState._diagnose,
    events.StandingSet: GuardState._set_standing,
    events.Repaired: GuardState._repair,
    events.RepairUndone: GuardState._undo_repair,
}
