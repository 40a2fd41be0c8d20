"""Working towards a goal as queries are dealt: estimates, and the start of an audit."""

from collections.abc import Callable
from functools import partial

from askance.jobs import Wait
from askance.quality.goal import deciding
from askance.quality.goal.forecast import Forecast
from askance.quality.goal.limits import limits_of
from askance.sessions.runtime.learners import Serving
from askance.sessions.runtime.loaded import LoadedSession
from askance.sessions.runtime.risks import estimator, opener
from askance.state.events import Decision, Event

FEWEST_LABELS = 25
GROWTH, LEAST_GROWTH = 0.05, 8
"""The errors are estimated again when the labels have grown by this share, and this many."""
AFTER_FAILURE = 1.1
"""After a failed audit, the labels must grow by this factor before the next."""


def estimate_if_due(session: LoadedSession, serving: Serving) -> Decision[Wait | None]:
    state, goal = session.state, session.state.settings.goal
    now, last = state.now(), state.goal.estimate
    can = serving.checkpoint.labels >= FEWEST_LABELS and state.corpus.can_be_learned_from
    if goal is None or not can or state.pool.covered[: serving.rows].all():
        return None
    subjects = {each.subject for each in limits_of(goal, state.classes)}
    if last and subjects <= set(last.subjects) and last.unlabelled >= state.pool.unlabelled_groups:
        has_grown = now.labels - last.labels >= max(LEAST_GROWTH, GROWTH * last.labels)
        if state.goal.audit or not has_grown:
            return None
    work = partial(estimator, state, goal, serving.learner.model, serving.rows)
    return (yield from session.estimating.emit((state.shape, goal, last), work))


def open_audit_if_due(session: LoadedSession, annotator: str) -> Decision[Wait | None]:
    state, book, goal = session.state, session.state.goal, session.state.settings.goal
    if goal is None or book.audit or book.obstacle == "disagreement":
        return None
    if not session.readings.may_read(annotator):
        return None
    forecast, labels = Forecast(state, session.readings), state.now().labels
    plan = forecast.plan(goal)
    is_ready = plan and not plan.learning and labels >= AFTER_FAILURE * book.failed_at
    is_ready = is_ready and forecast.knows_disagreement
    has_rows = state.pool.fresh(annotator).any() or len(state.pool.blind(annotator))
    if state.pool.wanted(annotator, 1) or (has_rows and not is_ready):
        return None
    if not is_ready and any(not query.is_check for query in state.pool.leases.values()):
        return None  # The last rows are with colleagues.

    def prepare() -> Callable[[], Event]:
        has_model = state.corpus.can_be_learned_from and (labels or state.recipe().priors)
        model = session.learners.model_now() if has_model and state.pool.remaining else None
        reads_most = not (plan and has_rows) or plan.reads_most
        return opener(state, limits_of(goal, state.classes), model, forecast, reads_most)

    if not (wait := (yield from session.opening.emit((state.shape, goal, book.audits), prepare))):
        yield from deciding.settle(session.guard, session.readings)  # It may need no readings.
    return wait
