"""Restraining an annotator and repairing their labels, for the guard and the owner alike."""

from collections.abc import Sequence
from typing import Literal

from askance.guard import response
from askance.schemas.guard import Repair, Standing
from askance.sessions.runtime.live import Live
from askance.sessions.state.asked import Asked
from askance.sessions.state.events import Expired, Repaired, RepairUndone, StandingSet
from askance.sessions.state.labelbook import Again
from askance.sessions.state.ledger import Ledger
from askance.sessions.state.oversight import Person

DOUBT = 0.1
"""The guard's repair reaches back to the answers that are biased with this chance."""


def set_standing(
    live: Live, person: Person, standing: Standing, by: Literal["guard", "owner"]
) -> None:
    """Someone who is held gives their rows back."""
    live.emit(StandingSet(person.name, standing, by))
    leases = live.ledger.pool.leases
    theirs = [number for number, query in leases.items() if query.annotator == person.name]
    if standing == "held" and theirs:
        live.emit(Expired(theirs))


def repair(live: Live, person: Person) -> None:
    """The guard's own repair of someone that it has flagged."""
    assert person.watch.alarm is not None
    onset = min(person.watch.alarm.onset, person.watch.onset(DOUBT))
    live.emit(plan(live, person, onset))


def plan(live: Live, person: Person, onset: int) -> Repaired:
    """The event that marks the labels that they gave or revised after `onset` answers."""
    watch, ledger, own = person.watch, live.ledger, {}
    if person.repair is not None:
        onset = min(onset, live.oversight.repairs[person.repair].onset)
        own = ledger.repairs.in_force[person.repair]
    if watch.alarm:
        given = [
            (q, seen) for q, seen in person.given if q.revised or response.tainted(watch, seen)
        ]
        order = response.most_harmful_first([seen for _, seen in given])
        queries = [given[index][0] for index in order]
    else:
        queries = [query for query in ledger.answered.values() if query.annotator == person.name]
    since = [query for query in queries if query.turn >= onset]
    marked = [query for query in since if query.number in own or _is_sound(ledger, query)]
    return _marking(live, person, onset, marked, _who_redoes(live, person))


def extend(live: Live, person: Person) -> None:
    """Add their latest answer to their repair, if it is tainted too.

    If the verdict on what their labels are worth has changed, all of them are weighed again.
    """
    query, seen = person.given[-1]
    if not (_is_sound(live.ledger, query) and response.tainted(person.watch, seen)):
        return
    again, dropped = _who_redoes(live, person), person.dropped
    if again == "never" and response.worthless(person.watch, so_far=dropped) != dropped:
        repair(live, person)
    else:
        mark(live, person, query)


def mark(live: Live, person: Person, query: Asked) -> None:
    """Add one answer to their repair, which starts here if they have none."""
    if not _is_sound(live.ledger, query):
        return
    # A tool that cannot route queries would otherwise hand them this row for ever.
    repeated = sum(v.annotator == person.name for v in live.ledger.labels.votes[query.row]) > 1
    again = "never" if repeated else _who_redoes(live, person)
    onset = query.turn if person.repair is None else live.oversight.repairs[person.repair].onset
    live.emit(_marking(live, person, onset, [query], again))


def _is_sound(ledger: Ledger, query: Asked) -> bool:
    """Whether the answer stands as a label that nothing has marked or overruled."""
    return bool(query.vote and not query.vote.suspect and not ledger.labels.trusted[query.row])


def _who_redoes(live: Live, person: Person) -> Again:
    standing = live.ledger.standing(person.name)
    if standing == "held" or live.oversight.others_can_take_over(person):
        return "others"
    return "anyone" if standing == "blind" and response.swayed(person.watch) else "never"


def _marking(
    live: Live, person: Person, onset: int, queries: Sequence[Asked], again: Again
) -> Repaired:
    ledger, count = live.ledger, len(queries)
    someone = again == "anyone" or live.oversight.others_can_take_over(person)
    in_budget = ledger.budget_left is None or count <= ledger.budget_left
    spared = 4 * count <= sum(ledger.labels.class_sizes.values())
    replaced = someone and (in_budget or spared)
    weight = 0.0 if replaced or response.worthless(person.watch, so_far=person.dropped) else 1.0
    number = len(live.oversight.repairs) + 1 if person.repair is None else person.repair
    numbers = [query.number for query in queries]
    return Repaired(number, person.name, onset, numbers, [weight] * count, again)


def undo(live: Live, number: int) -> None:
    """Take back the marks, and any restraint that the guard added. Newer answers go on standing."""
    person, lifts = _subject(live, number), _releases(live, number)
    marked = live.ledger.repairs.in_force[number].values()
    live.emit(RepairUndone(number, [q.number for q in marked if _is_relabelled(live.ledger, q)]))
    if lifts:
        set_standing(live, person, "active", "owner")


def _subject(live: Live, number: int) -> Person:
    return live.oversight.people[live.oversight.repairs[number].annotator]


def _releases(live: Live, number: int) -> bool:
    person = _subject(live, number)
    return person.repair == number and person.restrained_by_guard


def _is_relabelled(ledger: Ledger, query: Asked) -> bool:
    """Whether another sound answer, or a trusted label, stands for the row."""
    others = (vote for vote in ledger.labels.votes.get(query.row, ()) if vote is not query.vote)
    return bool(ledger.labels.trusted[query.row]) or any(not vote.suspect for vote in others)


def describe(live: Live, number: int, planned: Repaired | None = None) -> Repair:
    """A repair as it is, or as it would be after the `planned` event."""
    ledger = live.ledger
    latest, in_force = planned or live.oversight.repairs[number], ledger.repairs.in_force
    weights = {q: q.vote.weight for q in in_force.get(number, {}).values() if q.vote}
    if planned:
        queries = (ledger.queries[each] for each in planned.queries)
        weights |= {q: w for q, w in zip(queries, planned.weights, strict=True) if q.vote}
    return Repair(
        id=number,
        annotator=latest.annotator,
        onset=latest.onset,
        suspect=len(weights),
        relabelled=sum(_is_relabelled(ledger, query) for query in weights),
        weight=sum(weights.values()) / len(weights) if weights else 1,
        undone=not planned and number not in in_force,
        releases=number in in_force and _releases(live, number),
    )
