"""Restraining an annotator and repairing their labels, for the guard and the owner alike."""

from collections.abc import Sequence
from typing import Literal

from askance.guard import response
from askance.schemas.guard import Repair, Standing
from askance.sessions.runtime.live import Live
from askance.sessions.state.asked import Asked
from askance.sessions.state.events import Expired, Repaired, StandingSet
from askance.sessions.state.labelbook import Again
from askance.sessions.state.ledger import Ledger
from askance.sessions.state.oversight import Person

DOUBT = 0.1
"""A repair reaches back to the answers that are biased with this chance."""


def set_standing(
    live: Live, person: Person, standing: Standing, by: Literal["guard", "owner"]
) -> None:
    """Someone who is held gives their rows back. An answer that is on its way still counts."""
    live.emit(StandingSet(person.name, standing, by))
    leases = live.ledger.pool.leases
    theirs = [number for number, query in leases.items() if query.annotator == person.name]
    if standing == "held" and theirs:
        live.emit(Expired(theirs))


def repair(live: Live, person: Person) -> None:
    """Mark their answers since the onset as suspect; all of them, if the guard has no alarm."""
    watch, ledger = person.watch, live.ledger
    if watch.flagged and watch.alarm:
        onset = min(watch.alarm.onset, watch.onset(DOUBT))
        if person.repair is not None:
            onset = min(onset, live.oversight.repairs[person.repair].onset)
        given = [each for each in person.given[onset:] if response.tainted(watch, each[1])]
        order = response.most_harmful_first([seen for _, seen in given])
        queries = [given[index][0] for index in order]
    else:
        onset, queries = 0, [q for q in ledger.answered.values() if q.annotator == person.name]
    own = {} if person.repair is None else ledger.repairs[person.repair]
    queries = [query for query in queries if query.number in own or _is_sound(ledger, query)]
    _mark(live, person, onset, queries, _who_redoes(live, person))


def extend(live: Live, person: Person) -> None:
    """Add their latest answer to their repair, if it is tainted too.

    If the verdict on what their labels are worth has changed, all of them are weighed again.
    """
    assert person.repair is not None
    query, seen = person.given[-1]
    if not (_is_sound(live.ledger, query) and response.tainted(person.watch, seen)):
        return
    again, dropped = _who_redoes(live, person), person.dropped
    if again == "never" and response.worthless(person.watch, so_far=dropped) != dropped:
        repair(live, person)
    else:
        # A tool that cannot route queries would otherwise hand them this row for ever.
        repeated = sum(v.annotator == person.name for v in live.ledger.labels.votes[query.row]) > 1
        onset = live.oversight.repairs[person.repair].onset
        _mark(live, person, onset, [query], "never" if repeated else again)


def _is_sound(ledger: Ledger, query: Asked) -> bool:
    """Whether the answer stands as a label that nothing has marked or overruled."""
    return bool(query.vote and not query.vote.suspect and not ledger.labels.trusted[query.row])


def _who_redoes(live: Live, person: Person) -> Again:
    standing = live.ledger.standing(person.name)
    if standing == "held" or live.oversight.others_can_take_over(person):
        return "others"
    return "anyone" if standing == "blind" and response.swayed(person.watch) else "never"


def _mark(live: Live, person: Person, onset: int, queries: Sequence[Asked], again: Again) -> None:
    ledger, count = live.ledger, len(queries)
    someone = again == "anyone" or live.oversight.others_can_take_over(person)
    in_budget = ledger.budget_left is None or count <= ledger.budget_left
    spared = 4 * count <= sum(ledger.labels.class_sizes.values())
    replaced = someone and (in_budget or spared)
    weight = 0.0 if replaced or response.worthless(person.watch, so_far=person.dropped) else 1.0
    number = len(live.oversight.repairs) + 1 if person.repair is None else person.repair
    numbers = [query.number for query in queries]
    live.emit(Repaired(number, person.name, onset, numbers, [weight] * count, again))


def describe(live: Live, number: int) -> Repair:
    latest, ledger = live.oversight.repairs[number], live.ledger
    marked = [query for query in ledger.repairs.get(number, {}).values() if query.vote]
    weights = [query.vote.weight for query in marked if query.vote]
    return Repair(
        id=number,
        annotator=latest.annotator,
        onset=latest.onset,
        suspect=len(marked),
        relabelled=sum(not ledger.labels.sheet.suspect[query.row] for query in marked),
        weight=sum(weights) / len(weights) if weights else 1,
        undone=number not in ledger.repairs,
    )
