"""What an owner can ask of the guard: reports, holds, releases and repairs."""

from askance.errors import NotFound, listed
from askance.guard.report import report
from askance.schemas.base import Page
from askance.schemas.guard import AnnotatorReport, Repair, RepairRequest, Standing
from askance.sessions import guard_repairs
from askance.sessions.runtime.live import Live
from askance.sessions.service import Service
from askance.sessions.state.oversight import Person
from askance.store.paging import Paging

GUARD_OFF = "The guard is off in this session, so nothing was checked."


def annotators(service: Service, session_id: str, paging: Paging) -> Page[AnnotatorReport]:
    def look(live: Live) -> Page[AnnotatorReport]:
        people = [each for each in live.oversight.people.values() if not each.asks_for_others]
        return paging.cut(people, lambda some: [_report(live, person) for person in some])

    return service.journal.read(session_id, look)


def _report(live: Live, person: Person) -> AnnotatorReport:
    found = report(person.name, person.watch, ordered=live.ledger.settings.ordered)
    found.answers = live.ledger.answers_by[person.name]
    found.standing = live.ledger.standing(person.name)
    if not live.oversight.enabled:
        found.explanation = GUARD_OFF
    elif not len(live.oversight.trusted):
        found.explanation += " The session has no trusted labels, so only following can show."
    return found


def _known(live: Live, annotator: str) -> Person:
    people = live.oversight.people
    if annotator not in people:
        known = f"Use one of: {listed(people)}." if people else "Nobody has worked here yet."
        raise NotFound(f'"{annotator}" is not an annotator of this session. {known}')
    return people[annotator]


def set_standing(
    service: Service, session_id: str, annotator: str, standing: Standing
) -> AnnotatorReport:
    def work(live: Live) -> AnnotatorReport:
        person = _known(live, annotator)
        overrules = standing == "active" and person.watch.flagged
        if overrules or live.ledger.standing(annotator) != standing:
            guard_repairs.set_standing(live, person, standing, "owner")
        return _report(live, person)

    return service.journal.write(session_id, work)


def repairs(service: Service, session_id: str, paging: Paging) -> Page[Repair]:
    def look(live: Live) -> Page[Repair]:
        numbers = list(live.oversight.repairs)
        return paging.cut(numbers, lambda some: [guard_repairs.describe(live, n) for n in some])

    return service.journal.read(session_id, look)


def repair(service: Service, session_id: str, request: RepairRequest) -> Repair:
    """Asking twice brings the same repair up to date."""

    def work(live: Live) -> Repair:
        person = _known(live, request.annotator)
        reported = person.watch.alarm.onset if person.watch.alarm else 0
        event = guard_repairs.plan(
            live, person, reported if request.onset is None else request.onset
        )
        if request.dry_run:
            return guard_repairs.describe(live, event.repair, event)
        live.emit(event)
        return guard_repairs.describe(live, event.repair)

    return service.journal.write(session_id, work)


def undo_repair(service: Service, session_id: str, number: int, *, dry_run: bool) -> Repair:
    def work(live: Live) -> Repair:
        if number not in live.oversight.repairs:
            raise NotFound(f"There is no repair {number}. Use an `id` from the list of repairs.")
        if number in live.ledger.repairs.in_force and not dry_run:
            guard_repairs.undo(live, number)
            live.announce_finish()
        return guard_repairs.describe(live, number)

    return service.journal.write(session_id, work)
