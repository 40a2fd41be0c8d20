"""Restraining an annotator and repairing their labels, for the guard and the owner alike."""

from collections.abc import Iterator, Sequence
from itertools import takewhile
from typing import Literal

from askance.quality.guard import response
from askance.quality.guard.person import Person
from askance.quality.guard.state import GuardState
from askance.schemas.guard import Repair, Standing
from askance.state.events import Event, Expired, Repaired, RepairUndone, StandingSet
from askance.state.labelbook import Again, Vote
from askance.state.query_record import QueryRecord
from askance.state.repairs import Marked
from askance.state.session import SessionState

DOUBT = 0.1
"""The guard's repair reaches back to the answers that are biased with this chance."""


def set_standing(
    guard: GuardState, person: Person, standing: Standing, by: Literal["guard", "owner"]
) -> Iterator[Event]:
    """Someone who is held gives their rows back."""
    yield StandingSet(person.name, standing, by)
    leases = guard.state.pool.leases
    theirs = [number for number, query in leases.items() if query.annotator == person.name]
    if standing == "held" and theirs:
        yield Expired(theirs)


def since_onset(guard: GuardState, person: Person) -> Repaired:
    """The guard's own repair of someone that it has flagged."""
    assert person.watch.alarm is not None
    onset = min(person.watch.alarm.onset, person.watch.onset(DOUBT))
    return plan(guard, person, onset)


def plan(guard: GuardState, person: Person, onset: int, otherwise: Again = "never") -> Repaired:
    """The event that marks the labels that they gave or revised after `onset` answers.

    `otherwise` is who redoes them if nobody who is at work now can.
    """
    watch, state, own = person.watch, guard.state, {}
    if person.repair is not None:
        onset = min(onset, guard.repairs[person.repair].onset)
        own = state.repairs.in_force[person.repair].queries
    if watch.alarm:
        given = [
            (q, seen) for q, seen in person.given if q.revised or response.tainted(watch, seen)
        ]
        order = response.most_harmful_first([seen for _, seen in given])
        queries = [given[index][0] for index in order]
    else:
        queries = [query for query in state.answered.values() if query.annotator == person.name]
    since = [query for query in queries if query.turn >= onset]
    marked = [query for query in since if query.number in own or _is_sound(state, query)]
    again = _who_redoes(guard, person)
    return _marking(guard, person, onset, marked, otherwise if again == "never" else again)


def of_imports(
    guard: GuardState, person: Person, onto: Repaired | None = None, rows: Sequence[int] = ()
) -> Repaired:
    """The event that marks their imported labels, all or those of `rows`, or adds them to one."""
    book = guard.state.labels
    onset = 0 if person.repair is None else guard.repairs[person.repair].onset
    event = onto or _marking(guard, person, onset, [], "others")
    votes = (
        (row, book.imported(row, person.name)) for row in dict.fromkeys(rows or person.imported)
    )
    event.imported = [row for row, v in votes if v and not v.suspect and not book.is_final(row)]
    return event


def extend(guard: GuardState, person: Person) -> Iterator[Event]:
    """Add their latest answer to their repair, if it is tainted too.

    If the verdict on what their labels are worth has changed, all of them are weighed again.
    """
    query, seen = person.given[-1]
    if not (_is_sound(guard.state, query) and response.tainted(person.watch, seen)):
        return
    again, dropped = _who_redoes(guard, person), person.dropped
    if again == "never" and response.worthless(person.watch, so_far=dropped) != dropped:
        yield since_onset(guard, person)
    else:
        yield from mark(guard, person, query)


def mark(guard: GuardState, person: Person, query: QueryRecord) -> Iterator[Event]:
    """Add one answer to their repair, which starts here if they have none."""
    if not _is_sound(guard.state, query):
        return
    # A tool that cannot route queries would otherwise hand them this row for ever.
    repeated = sum(v.annotator == person.name for v in guard.state.labels.votes[query.row]) > 1
    again = "never" if repeated else _who_redoes(guard, person)
    onset = query.turn if person.repair is None else guard.repairs[person.repair].onset
    yield _marking(guard, person, onset, [query], again)


def _is_sound(state: SessionState, query: QueryRecord) -> bool:
    """Whether the answer stands as a label that nothing has marked or overruled."""
    stands = query.counts and not state.labels.is_final(query.row)
    return bool(query.vote and not query.vote.suspect and stands)


def _who_redoes(guard: GuardState, person: Person) -> Again:
    standing = guard.state.standing(person.name)
    if standing == "held" or guard.others_can_take_over(person):
        return "others"
    return "anyone" if standing == "blind" and response.swayed(person.watch) else "never"


def _marking(
    guard: GuardState, person: Person, onset: int, queries: Sequence[QueryRecord], again: Again
) -> Repaired:
    state, count = guard.state, len(queries)
    someone = again == "anyone" or guard.others_can_take_over(person)
    in_budget = state.budget_left is None or count <= state.budget_left
    spared = 4 * count <= sum(state.labels.class_sizes.values())
    replaced = someone and (in_budget or spared)
    weight = 0.0 if replaced or response.worthless(person.watch, so_far=person.dropped) else 1.0
    number = len(guard.repairs) + 1 if person.repair is None else person.repair
    numbers = [query.number for query in queries]
    return Repaired(number, person.name, onset, numbers, [weight] * count, again)


def undo(guard: GuardState, number: int) -> Iterator[Event]:
    """Take back the marks, and any restraint that the guard added. Newer answers go on standing."""
    person, lifts = _subject(guard, number), _releases(guard, number)
    state, marked = guard.state, guard.state.repairs.in_force[number]
    yield RepairUndone(
        number,
        [n for n, q in marked.queries.items() if _is_superseded(state, q.row, q.vote)],
        [row for row, vote in marked.imported.items() if _is_superseded(state, row, vote)],
    )
    if lifts:
        yield from set_standing(guard, person, "active", "owner")


def _subject(guard: GuardState, number: int) -> Person:
    return guard.people[guard.repairs[number].annotator]


def _releases(guard: GuardState, number: int) -> bool:
    person = _subject(guard, number)
    return person.repair == number and person.restrained_by_guard


def _is_relabelled(state: SessionState, row: int, marked: Vote | None) -> bool:
    """Whether another sound answer, or a trusted label, stands for the row."""
    others = (vote for vote in state.labels.votes.get(row, ()) if vote is not marked)
    return bool(state.labels.trusted[row]) or any(not vote.suspect for vote in others)


def _is_superseded(state: SessionState, row: int, marked: Vote | None) -> bool:
    """Whether a later sound answer is to go on standing over a vote that is sound again."""
    later = takewhile(lambda vote: vote is not marked, reversed(state.labels.votes.get(row, [])))
    return any(not vote.suspect for vote in later)


def describe(guard: GuardState, number: int, planned: Repaired | None = None) -> Repair:
    """A repair as it is, or as it would be after the `planned` event. Checks are not counted."""
    state = guard.state
    latest, in_force = planned or guard.repairs[number], state.repairs.in_force
    marked = in_force.get(number, Marked())
    queries = {query: query.vote.weight for query in marked.queries.values() if query.vote}
    imported = set(marked.imported)
    if planned:
        added = (state.queries[each] for each in planned.queries)
        queries |= dict(zip(added, planned.weights, strict=True))
        imported.update(planned.imported)
    weights = {
        (q.row, q.vote): weight for q, weight in queries.items() if q.vote and not q.is_check
    }
    weights |= {
        (row, v): 0 for row in imported if (v := state.labels.imported(row, latest.annotator))
    }
    return Repair(
        id=number,
        annotator=latest.annotator,
        onset=latest.onset,
        suspect=len(weights),
        relabelled=sum(_is_relabelled(state, *each) for each in weights),
        weight=sum(weights.values()) / len(weights) if weights else 1,
        undone=not planned and number not in in_force,
        releases=number in in_force and _releases(guard, number),
    )
