"""The guard's part of the fold."""

from collections import deque
from collections.abc import Callable
from dataclasses import dataclass, field
from typing import Any

import numpy as np

from askance.guard.checks import Lookalikes
from askance.guard.evidence import LARGEST_STAKE
from askance.guard.observation import Draw, Observation
from askance.guard.response import does_harm
from askance.guard.watch import Alarm, Watch
from askance.schemas.guard import GuardSettings
from askance.sessions.state import events
from askance.sessions.state.asked import Asked
from askance.sessions.state.corpus import Indices
from askance.sessions.state.ledger import Ledger

PRESENT = 200
"""Someone can take over if they were at work within this many of the session's answers."""
CREW = 30
"""A shared lease holder stands for the people who gave this many of its latest answers."""
PATIENCE = 10
"""An open test holds up an alarm until this many answers in a row are to later batches."""


@dataclass(eq=False)
class Person:
    """One annotator, or a lease holder that asks for several."""

    name: str
    watch: Watch
    given: list[tuple[Asked, Observation]] = field(default_factory=list)
    """Every answer in order, undone ones too."""
    met: set[int] = field(default_factory=set)
    """The trusted rows that they have seen."""
    counted: set[int] = field(default_factory=set)
    """The rows that have been evidence."""
    crew: deque[str] = field(default_factory=lambda: deque(maxlen=CREW))
    """Who answered the latest queries that were leased under this name."""
    has_answered: bool = False
    latest_test: int = -1
    last_present: int = 0
    repair: int | None = None
    """The repair that their further suspect answers join."""
    dropped: bool = False
    """Whether that repair last left their labels out of training."""
    restrained_by_guard: bool = False

    @property
    def asks_for_others(self) -> bool:
        return bool(self.crew) and not self.has_answered


class Oversight:
    """What the guard knows of a session's annotators. With the guard off, only who they are."""

    def __init__(self, ledger: Ledger) -> None:
        self.ledger = ledger
        self.enabled = bool(ledger.settings.guard)
        self.settings = ledger.settings.guard or GuardSettings()
        self.people: dict[str, Person] = {}
        self.lookalikes = Lookalikes()
        self.tests: dict[int, Asked] = {}
        """Checks and draws that are leased and unanswered, by query number."""
        self.repairs: dict[int, events.Repaired] = {}
        """The latest event of each repair that was ever made."""
        self._trusted: Indices | None = None
        self._rank_classes()

    @property
    def trusted(self) -> Indices:
        """The rows that can be checks: one of each set of copies."""
        if self._trusted is None:
            rows = np.flatnonzero(self.ledger.labels.trusted)
            _, first = np.unique(self.ledger.copies.leaders[rows], return_index=True)
            self._trusted = rows[first]
        return self._trusted

    def person(self, name: str) -> Person:
        if name not in self.people:
            self.people[name] = Person(name, Watch(self.settings))
        return self.people[name]

    def crew(self, holder: str) -> list[Person]:
        """The people who may answer a query that is leased under this name."""
        return [self.people[name] for name in dict.fromkeys(self.people[holder].crew or [holder])]

    def others_can_take_over(self, person: Person) -> bool:
        return any(self._can_take_over(other) for other in self.people.values() if other != person)

    def _can_take_over(self, person: Person) -> bool:
        standing = self.ledger.standing(person.name)
        present = self.ledger.answers - person.last_present <= PRESENT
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
        """Take in an event that the ledger has just folded."""
        if fold := FOLDS.get(type(event)):
            fold(self, event)

    def _issue(self, event: events.Issued) -> None:
        self.person(event.annotator).last_present = self.ledger.answers
        if not self.enabled or event.repeats is not None or event.shares is not None:
            return
        query = self.ledger.queries[-1]
        if query.is_check or draw_of(query):
            self.tests[query.number] = query
        if event.purpose != "check" and event.predicted is not None and event.confidence:
            self.lookalikes.add(event.predicted, event.confidence)

    def _answer(self, event: events.Answered) -> None:
        query, person = self.ledger.queries[event.query], self.person(event.annotator)
        person.last_present, person.has_answered = self.ledger.answers, True
        self.people[query.issued.annotator].crew.append(person.name)
        if not self.enabled:
            return
        seen = self._observation(query, event, person)
        person.given.append((query, seen))
        person.watch.observe(seen)
        if query.number in self.tests:
            person.latest_test = max(person.latest_test, query.number)
        self._close(query, [] if event.suggestion_hidden else [person], agreed=seen.agreed)

    def _observation(self, query: Asked, event: events.Answered, person: Person) -> Observation:
        ranks, shown, truth = self.ranks, query.issued.suggestion, None
        if query.is_check and query.row not in person.counted:
            truth = ranks[self.ledger.labels.sheet.label[query.row]]
            person.counted.add(query.row)
            person.met.add(query.row)
        suggestion = None if shown is None or event.suggestion_hidden else ranks[shown]
        stored = (query.issued.guard or {}).get("opinion", ())
        opinion = {ranks[code]: chance for code, chance in stored}
        balked = event.disagreed and event.label == shown
        return Observation(ranks[event.label], suggestion, len(ranks), truth, opinion, balked)

    def _close(self, query: Asked, people: list[Person], *, agreed: bool) -> None:
        """Settle a draw. Passing one over loses the bet, or skipping could pass for following."""
        if self.tests.pop(query.number, None) and (draw := draw_of(query)):
            for person in people:
                if query.row not in person.counted:
                    person.counted.add(query.row)
                    person.watch.settle_draw(draw, agreed=agreed)

    def _skip(self, event: events.Skipped) -> None:
        query, person = self.ledger.queries[event.query], self.person(event.annotator)
        if query.is_check:
            person.met.add(query.row)
        self._close(query, [person], agreed=False)

    def _expire(self, event: events.Expired) -> None:
        for query in (self.ledger.queries[number] for number in event.queries):
            self._close(query, self.crew(query.issued.annotator), agreed=False)

    def _change(self, _: events.Changed) -> None:
        self._rank_classes()
        if moved := self.ledger.classes.renumbered_at(self.ledger.position):
            self.lookalikes.renumber(moved.codes)

    def _rank_classes(self) -> None:
        places = {name: place for place, name in enumerate(self.ledger.settings.classes)}
        self.ranks = [places[name] for name in self.ledger.classes.names]
        """Each class code's place in the order of severity."""

    def _add_rows(self, _: events.RowsAdded) -> None:
        self._trusted = None

    def _import(self, event: events.LabelsImported) -> None:
        """A row that the owner settles is no check for those who answered it."""
        if not event.trusted:
            return
        self._trusted = None
        for row in event.rows:
            for vote in self.ledger.labels.votes.get(row, ()):
                if person := self.people.get(vote.annotator):
                    person.met.add(row)
                    person.counted.add(row)

    def _flag(self, event: events.Flagged) -> None:
        person = self.person(event.annotator)
        person.watch.flag(Alarm(event.answers, event.onset))
        person.repair, person.dropped = None, False

    def _set_standing(self, event: events.StandingSet) -> None:
        person = self.person(event.annotator)
        person.restrained_by_guard = event.by == "guard"
        if event.standing == "active":
            self._overrule(person)

    def _overrule(self, person: Person) -> None:
        person.repair, person.dropped = None, False
        if person.watch.flagged:
            person.watch.restart()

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


def _dealt_later(query: Asked, other: Asked) -> bool:
    """The queries of one batch are issued with one time of expiry."""
    return query.number > other.number and query.issued.expires != other.issued.expires


def draw_of(query: Asked) -> Draw | None:
    stored = (query.issued.guard or {}).get("draw")
    return Draw(*stored) if stored else None


FOLDS: dict[type[events.Event], Callable[[Oversight, Any], None]] = {
    events.Issued: Oversight._issue,
    events.Answered: Oversight._answer,
    events.Skipped: Oversight._skip,
    events.Expired: Oversight._expire,
    events.Changed: Oversight._change,
    events.RowsAdded: Oversight._add_rows,
    events.LabelsImported: Oversight._import,
    events.Flagged: Oversight._flag,
    events.StandingSet: Oversight._set_standing,
    events.Repaired: Oversight._repair,
    events.RepairUndone: Oversight._undo_repair,
}
