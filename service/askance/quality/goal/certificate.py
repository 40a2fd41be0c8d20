"""The certificate: how a session stands against its goal, in figures and in words."""

from collections import Counter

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
REFERENCES = {
    1: "One blind answer to the row, by an annotator who is not flagged.",
    3: "The majority of three blind answers to the row, by annotators who are not flagged: "
    "different people, as far as there were enough at work.",
}
ENOUGH_READ = 40
"""From so many draws on, the answers needed go by the audit and not by the forecast."""


def certificate(state: SessionState, goal: Goal, readings: Readings) -> Certificate:
    book, forecast, assessment = state.goal, Forecast(state, readings), assess(state, readings)
    limits = assessment.limits if assessment else []
    found = {each.subject: assessment.bound(each) for each in limits if assessment}
    references, audit = readings.references, book.audit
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
        reference=REFERENCES[count],
        readings=count,
        readers=sorted({query.annotator for row in references for query in readings.of(row)}),
        audited=len(references),
        differing=sum(references[row] != label for row, label in began_with.items()),
        audits=book.audits,
        disagreement=Estimate.of(forecast.differing, forecast.pairs),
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
    reply.note = _note(state, reply, readings, forecast)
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
    expected = max((planned or 0) / per_row - read, 0.1 * read)
    if read >= ENOUGH_READ:
        seen = max(_draws_needed(state, assessment, each) for each in assessment.limits)
        expected = (seen + min(expected, 4 * seen)) / 2
    rows = min(expected, audit.groups - read) + len(assessment.uncovered)
    return max(round(rows * per_row), 1)


def _draws_needed(state: SessionState, assessment: Assessment, limit: Limit) -> float:
    """The bound closes in on the estimate, a little faster than the root of the draws."""
    allowance = max(limit.allowance(limit.size(assessment.delivered)), 0.5)
    likely = min(assessment.likely(limit)[0], 0.6 * allowance)
    gap = max(assessment.unread_loss(limit) - likely, 0) / (allowance - likely)
    return assessment.read_in_order * max(float(gap**1.1) - 1, 0)


def percent(share: float) -> str:
    return f"{100 * share:.3g}%"


def _note(state: SessionState, now: Certificate, readings: Readings, forecast: Forecast) -> str:
    if now.state == "met":
        return _promise(now)
    if now.obstacle == "no_reader":
        return (
            "Everyone who has answered is flagged, so nobody's answers can check the table. "
            "Invite someone else, or release an annotator whom you trust."
        )
    if now.obstacle == "unresolved":
        return (
            "The audit has no more rows to ask, and too many were skipped or still differ from "
            "their blind answers. Settle the conflicts, invite someone else, or loosen the goal."
        )
    if now.obstacle == "disagreement":
        return _on_disagreement(state, now, readings, "people's own labels would miss the goal")
    doing = "The model is learning, and people get the rows that it is unsure of."
    if now.state == "auditing":
        doing = f"People are checking a random sample blind: {now.audited:,} rows so far."
    if state.budget_spent:
        doing = "The budget is spent before the goal is met. Raise it to go on."
    if now.answers_needed is None:
        return f"{doing} It is too early to say how many answers it will take."
    note = f"{doing} About {now.answers_needed:,} more answers should do."
    if forecast.slips_are_costly(now.goal):
        return f"{note} {_on_disagreement(state, now, readings, 'it may well take more')}"
    return note


def _promise(now: Certificate) -> str:
    parts = [
        f'at least {percent(_down(1 - bound))} of the "{name}" rows are found'
        for name, bound in now.miss_bounds.items()
    ]
    if now.error_bound is not None:
        most = percent(1 - _down(1 - now.error_bound))
        parts.insert(0, f"at most {most} of the labels differ from people's blind answers")
    sure = f"With {100 * now.confidence:g}% confidence"
    return f"All {now.rows:,} rows have a label. {sure}, {' and '.join(parts)}."


def _down(share: float) -> float:
    """A promise is rounded to the safe side."""
    return int(round(share * 1000, 6)) / 1000


def _on_disagreement(state: SessionState, now: Certificate, readings: Readings, result: str) -> str:
    mixed = Counter(tuple(sorted(pair)) for pair in readings.pairs.values() if pair[0] != pair[1])
    first, second = (state.classes.names[code] for code in mixed.most_common(1)[0][0])
    mends = [f'sharpen the definitions of "{first}" and "{second}", which are confused most']
    if len(state.classes) > 2:
        mends[0] += ", or merge them"
    if state.settings.overlap < 3:
        mends.append("have three people answer each row")
    reachable = next((c.error for c in now.costs if c.error > (now.goal.error or 1)), None)
    mends.append(f"loosen the goal to {percent(reachable)}" if reachable else "loosen the goal")
    return (
        f"Two answers to one row differ on {mixed.total()} of {len(readings.pairs)} rows, so "
        f"{result}. What would help: {'; '.join(mends[:-1])}; or {mends[-1]}."
    )
