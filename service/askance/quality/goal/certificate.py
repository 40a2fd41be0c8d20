"""The certificate: how a session stands against its goal, in figures and in words."""

from askance.quality.goal import notes
from askance.quality.goal.assessment import Assessment
from askance.quality.goal.deciding import assess
from askance.quality.goal.forecast import Forecast
from askance.quality.goal.limits import Limit
from askance.quality.goal.readings import Readings
from askance.schemas.base import Estimate
from askance.schemas.goals import Certificate, Cost, Goal, GoalState
from askance.state.goal import ALL_ROWS
from askance.state.session import SessionState

USUAL_GOALS = 0.01, 0.02, 0.05, 0.1, 0.2
ENOUGH_READ = 40
"""From so many draws on, the answers needed go by the audit and not by the forecast."""


def certificate(state: SessionState, goal: Goal, readings: Readings) -> Certificate:
    book, forecast, assessment = state.goal, Forecast(state, readings), assess(state, readings)
    limits = assessment.limits if assessment else []
    found = {each.subject: assessment.bound(each) for each in limits if assessment}
    references, audit = readings.audited, book.audit
    readers = [{query.annotator for query in readings.of(row)} for row in references]
    alone, settled = sum(len(each) == 1 for each in readers), int(state.labels.settled().sum())
    count = audit.readings if audit else forecast.readings
    began_with = {row: audit.labels[row] for row in references if audit and row < audit.rows}
    others = sorted({*USUAL_GOALS, goal.error}) if goal.error else []
    goals = [goal.model_copy(update={"error": error}) for error in others]
    needs = [(each.error, answers_needed(state, each, readings, forecast)) for each in goals]
    reply = Certificate(
        state=stage(state),
        goal=goal,
        error_bound=found.pop(ALL_ROWS, None),
        miss_bounds={name: found.get(state.classes.codes[name], 1.0) for name in goal.misses},
        confidence=goal.confidence,
        reference=notes.reference(count, len(references), alone, settled),
        readings=count,
        readers=sorted({name for each in readers for name in each}),
        audited=len(references),
        differing=sum(references[row] != label for row, label in began_with.items()),
        audits=book.audits,
        disagreement=Estimate.of(sum(pair.differs for pair in readings.pairs), len(readings.pairs)),
        rows=state.rows,
        by_people=state.rows - state.pool.remaining,
        by_model=state.pool.remaining,
        answers=state.answers,
        answers_needed=answers_needed(state, goal, readings, forecast),
        costs=[
            Cost(error=error, answers_needed=n) for error, n in needs if error and n is not None
        ],
        obstacle=book.obstacle,
        note="",
    )
    reply.note = notes.note(state, reply, forecast)
    return reply


def stage(state: SessionState) -> GoalState:
    book = state.goal
    if book.certificate:
        return "met"
    return "out_of_reach" if book.obstacle else "auditing" if book.audit else "learning"


def answers_needed(
    state: SessionState, goal: Goal, readings: Readings, forecast: Forecast
) -> int | None:
    if state.goal.obstacle in ("no_reader", "unresolved") or forecast.is_out_of_reach(goal):
        return None
    audit, plan = state.goal.audit, forecast.plan(goal)
    planned = plan and plan.answers + plan.learning * (state.settings.overlap - 1)
    if audit is None:
        return planned
    assessment = Assessment(state, audit, goal, readings)
    if assessment.is_met:
        return 0
    if plan and goal != state.settings.goal and forecast.should_learn_on(goal):
        return planned
    read, per_row = assessment.read_in_order, forecast.answers_a_row
    per_row *= forecast.unread_share
    expected = max((planned or 0) / per_row - read, 0.1 * read)
    if read >= ENOUGH_READ:
        seen = max(_draws_needed(assessment, each) for each in assessment.limits)
        expected = (seen + min(expected, 4 * seen)) / 2
    rows = min(expected, audit.groups - read) + len(assessment.uncovered)
    return max(round(rows * per_row), 1)


def _draws_needed(assessment: Assessment, limit: Limit) -> float:
    """The bound closes in on the estimate, a little faster than the root of the draws."""
    allowance = max(assessment.allowance(limit), 0.5)
    likely = min(assessment.likely(limit)[0], 0.6 * allowance)
    gap = max(assessment.unread_loss(limit) - likely, 0) / (allowance - likely)
    return assessment.read_in_order * max(float(gap**1.1) - 1, 0)
