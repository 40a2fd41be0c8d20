"""What an owner can ask of the guard: reports, holds, releases and repairs."""

from askance.errors import NotFound, listed
from askance.quality.guard import repairs
from askance.quality.guard.person import Person
from askance.quality.guard.report import report
from askance.schemas.base import Page
from askance.schemas.guard import AnnotatorReport, Repair, RepairRequest, Standing
from askance.service import Service
from askance.sessions import journal
from askance.sessions.runtime.loaded import LoadedSession
from askance.state.events import Decision
from askance.store.paging import Paging

GUARD_OFF = "The guard is off in this session, so nothing was checked."


def page(service: Service, session_id: str, paging: Paging) -> Page[AnnotatorReport]:
    def look(session: LoadedSession) -> Page[AnnotatorReport]:
        return paging.cut(_people(session), lambda some: [_report(session, each) for each in some])

    return journal.read(service, session_id, look)


def everyone(session: LoadedSession) -> list[AnnotatorReport]:
    return [_report(session, person) for person in _people(session)]


def _people(session: LoadedSession) -> list[Person]:
    return [each for each in session.guard.people.values() if not each.asks_for_others]


def _report(session: LoadedSession, person: Person) -> AnnotatorReport:
    ordered = session.state.settings.ordered
    found = report(person.name, person.watch, ordered=ordered, recorded=person.finding)
    if person.audit and (not person.given or person.audit.report["diagnosis"]):
        found = AnnotatorReport.model_validate(person.audit.report)
        if found.diagnosis and not person.watch.flagged:
            found.explanation += " The owner has since overruled the alarm."
    found.answers, found.imported = session.state.answers_by[person.name], len(set(person.imported))
    found.standing = session.state.standing(person.name)
    if not session.guard.enabled and not person.watch.alarm:
        found.explanation = GUARD_OFF
    elif session.guard.settings.tolerance is not None and not len(session.guard.trusted):
        found.explanation += " The session has no trusted labels, so only following can show."
    return found


def _known(session: LoadedSession, annotator: str) -> Person:
    people = session.guard.people
    if annotator not in people:
        known = f"Use one of: {listed(people)}." if people else "Nobody has worked here yet."
        raise NotFound(f'"{annotator}" is not an annotator of this session. {known}')
    return people[annotator]


def set_standing(
    service: Service, session_id: str, annotator: str, standing: Standing
) -> AnnotatorReport:
    def work(session: LoadedSession) -> Decision[AnnotatorReport]:
        person = _known(session, annotator)
        overrules = standing == "active" and person.watch.flagged
        if overrules or session.state.standing(annotator) != standing:
            yield from repairs.set_standing(session.guard, person, standing, "owner")
        return _report(session, person)

    return journal.decide(service, session_id, work)


def list_repairs(service: Service, session_id: str, paging: Paging) -> Page[Repair]:
    def look(session: LoadedSession) -> Page[Repair]:
        numbers = list(session.guard.repairs)
        return paging.cut(numbers, lambda some: [repairs.describe(session.guard, n) for n in some])

    return journal.read(service, session_id, look)


def repair(service: Service, session_id: str, request: RepairRequest) -> Repair:
    """Asking twice brings the same repair up to date."""

    def work(session: LoadedSession) -> Decision[Repair]:
        person = _known(session, request.annotator)
        reported = person.watch.alarm.onset if person.watch.alarm else 0
        onset = reported if request.onset is None else request.onset
        event = repairs.plan(session.guard, person, onset, otherwise="others")
        if event.onset == 0:
            repairs.of_imports(session.guard, person, onto=event)
        if request.dry_run:
            return repairs.describe(session.guard, event.repair, event)
        yield event
        return repairs.describe(session.guard, event.repair)

    return journal.decide(service, session_id, work)


def undo_repair(service: Service, session_id: str, number: int, *, dry_run: bool) -> Repair:
    def work(session: LoadedSession) -> Decision[Repair]:
        if number not in session.guard.repairs:
            raise NotFound(f"There is no repair {number}. Use an `id` from the list of repairs.")
        if number in session.state.repairs.in_force and not dry_run:
            yield from repairs.undo(session.guard, number)
            yield from session.state.finish_if_done()
        return repairs.describe(session.guard, number)

    return journal.decide(service, session_id, work)
