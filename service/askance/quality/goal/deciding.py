"""What follows from the answers so far: a certificate, its withdrawal, a failed audit."""

from collections.abc import Iterator

from askance.quality.goal.assessment import Assessment
from askance.quality.goal.forecast import Forecast
from askance.quality.goal.readings import Readings
from askance.quality.guard.state import GuardState
from askance.schemas.goals import Goal, Obstacle
from askance.state.events import (
    AuditClosed,
    Certified,
    Decision,
    Event,
    Expired,
    Obstructed,
    Withdrawn,
)
from askance.state.goal import ALL_ROWS, Audit
from askance.state.session import SessionState

FEWEST_TO_FAIL = 5
SURE_TO_FAIL = 1.5
"""An audit is given up when its errors exceed the allowance by so many standard errors."""
SLIPS_TO_REOPEN = 3
"""An audit by single readings is given up after so many of a reader's answers have differed."""


def assess(state: SessionState, readings: Readings) -> Assessment | None:
    goal, audit = state.settings.goal, state.goal.audit
    return None if goal is None or audit is None else Assessment(state, audit, goal, readings)


def awaits_others(state: SessionState, readings: Readings, annotator: str) -> bool:
    """Whether an audit that has no row for this annotator now may have one later."""
    is_open = state.goal.audit is not None and state.goal.obstacle is None
    return is_open and readings.may_read(annotator) and not set(readings.present()) <= {annotator}


def settle(guard: GuardState, readings: Readings) -> Decision[None]:
    """Bring the certificate into line with the state. It is called after every change."""
    state, book = guard.state, guard.state.goal
    if (goal := state.settings.goal) is None:
        return
    assessment = assess(state, readings)
    if book.has_lapsed:
        yield Withdrawn()
    if assessment and assessment.is_met:
        yield from _certify(state, assessment, readings)
        return
    if book.certificate:
        yield Withdrawn()
    forecast = Forecast(state, readings)
    if (obstacle := _obstacle(guard, goal, readings, forecast, assessment)) != book.obstacle:
        yield Obstructed(obstacle)
    if assessment and book.audit and (failure := _failure(state, book.audit, assessment, forecast)):
        yield failure
    yield from state.finish_if_done()


def _certify(state: SessionState, assessment: Assessment, readings: Readings) -> Iterator[Event]:
    found = {each.subject: assessment.bound(each) for each in assessment.limits}
    error = found.pop(ALL_ROWS, None)
    misses = {state.classes.names[code]: bound for code, bound in found.items()}
    certificate, is_new = (
        Certified(error, misses, len(readings.audited)),
        not state.goal.certificate,
    )
    if certificate != state.goal.certificate:
        yield certificate
    leases = state.pool.leases.values()
    unneeded = [
        query.number for query in leases if query.row not in state.queues.of(query.annotator)
    ]
    if is_new and unneeded:
        yield Expired(unneeded)
    yield from state.finish_if_done()


def _obstacle(
    guard: GuardState,
    goal: Goal,
    readings: Readings,
    forecast: Forecast,
    assessment: Assessment | None,
) -> Obstacle | None:
    if guard.flagged & (askers := _askers(guard)) and not any(map(readings.may_read, askers)):
        return "no_reader"
    if forecast.is_out_of_reach(goal):
        return "disagreement"
    if assessment and (_is_exhausted(guard, readings, assessment) or _stays_wrong(assessment)):
        return "unresolved"
    return None


def _stays_wrong(assessment: Assessment) -> bool:
    """Whether labels that their readings did not mend, such as final ones, use up an allowance."""
    return any(
        assessment.known_loss(each) > assessment.allowance(each) + 2
        for each in assessment.limits
        if assessment.found(each) > assessment.allowance(each)
    )


def _askers(guard: GuardState) -> set[str]:
    """Those who have answered or hold a query. A source of imported labels reads nothing."""
    holders = {query.annotator for query in guard.state.pool.leases.values()}
    return holders | {person.name for person in guard.people.values() if person.has_answered}


def _is_exhausted(guard: GuardState, readings: Readings, assessment: Assessment) -> bool:
    """Whether every row has been read, or else skipped by all who are present."""
    audit = guard.state.goal.audit
    assert audit is not None
    if len(audit.drawn) < audit.groups:
        return False
    present = set(readings.present())
    for row in {*assessment.waiting, *guard.state.leaders[assessment.uncovered].tolist()}:
        skippers = {query.annotator for query in readings.queries(row) if query.state == "skipped"}
        if not skippers or present - skippers:
            return False
    return True


def _failure(
    state: SessionState, audit: Audit, assessment: Assessment, forecast: Forecast
) -> AuditClosed | None:
    """Giving up early only saves answers. The bound holds however an audit ends."""
    if state.goal.obstacle == "disagreement":
        return AuditClosed("out_of_reach")
    if audit.readings == 1 and forecast.differing >= SLIPS_TO_REOPEN:
        return AuditClosed("slips")
    if assessment.has_added_rows and len(assessment.uncovered) > 2 * len(audit.drawn):
        return AuditClosed("rows_added")
    if audit.expected is None or not state.pool.unlabelled_groups:
        return None
    for limit in assessment.limits:
        if assessment.found(limit) >= FEWEST_TO_FAIL:
            likely, spread = assessment.likely(limit)
            allowance = assessment.allowance(limit)
            if likely - SURE_TO_FAIL * spread > allowance:
                surprise = likely / max(allowance * audit.expected, 1)
                return AuditClosed("too_many_errors", round(min(max(surprise, 1.5), 2.5), 2))
    return None
