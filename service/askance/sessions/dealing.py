"""Issuing new queries: which purpose gets each, and what the model says of its row."""

from askance.jobs import Wait
from askance.learning import Probabilities
from askance.learning.calibration import sharpened
from askance.quality import calibrating
from askance.quality.guard.planner import planner_for
from askance.quality.review_planner import ReviewPlanner
from askance.sessions import pursuing
from askance.sessions.purposes import PURPOSES, Purpose, Turn
from askance.sessions.runtime.learners import Serving
from askance.state.events import Decision, Fit, Issued
from askance.state.query_record import QueryRecord

Prediction = tuple[int, Probabilities] | None
"""A row's likeliest class and its probabilities; None where there is no model yet."""


def issue(turn: Turn, expires: float) -> Decision[list[QueryRecord] | Wait]:
    """Whatever may be slow or may fail comes before the first query is issued."""
    session, state = turn.session, turn.session.state
    if wait := (yield from pursuing.open_audit_if_due(session, turn.annotator)):
        return wait
    if state.goal.certificate and not turn.chosen:
        return []
    for purpose in PURPOSES.values():
        yield from purpose.prepare(turn)
    if not any(purpose.has_rows(turn) for purpose in reversed(PURPOSES.values())):
        return []
    if not state.corpus.has_features:
        return Wait(state.corpus.features)
    every_row = _needs_added_rows(turn)
    if session.learners.fit_is_due(every_row=every_row):
        team = {turn.annotator, *(query.annotator for query in state.pool.leases.values())}
        yield Fit(len(team), calibrating.sharpness(state))
    if isinstance(serving := session.learners.serving(every_row=every_row), Wait):
        return serving
    if wait := (yield from pursuing.estimate_if_due(session, serving)):
        return wait
    for purpose in PURPOSES.values():
        if wait := purpose.wait(turn):
            return wait
    offers = {
        purpose: [row for row in reversed(purpose.rows(turn, serving)) if row < serving.rows]
        for purpose in PURPOSES.values()
    }
    offered = [row for rows in offers.values() for row in rows]
    trained = set(state.trained_among(offered, serving.checkpoint.version))
    judged = trained & {row for each in offers if each.needs_opinion for row in offers[each]}
    if judged and (wait := session.folds.wait_for(list(judged))):
        return wait
    first, asked = len(state.queries), set[int]()
    while len(state.queries) < first + turn.count and (due := _next(turn, serving, offers, asked)):
        purpose, row = due, offers[due][-1]
        query = Issued(turn.annotator, row, purpose.name, expires)
        has_opinion = purpose.needs_opinion or row not in trained
        prediction = _predict(turn, query, serving, row in trained) if has_opinion else None
        query = _shown(turn, purpose, query, prediction)
        if query.purpose == purpose.name or state.labels.under_review[query.row]:
            asked.add(query.row)
        yield query
    return state.queries[first:]


def _next(
    turn: Turn, serving: Serving, offers: dict[Purpose, list[int]], asked: set[int]
) -> Purpose | None:
    """The purpose of the next query, whose row is the last of its offers. No row comes twice."""
    for rows in offers.values():
        while rows and rows[-1] in asked:
            rows.pop()
    able = [purpose for purpose, rows in offers.items() if rows]
    due = (purpose for purpose in able if purpose.is_due(turn, serving))
    return next(due, None) or next((purpose for purpose in able if purpose.fills_in), None)


def _needs_added_rows(turn: Turn) -> bool:
    """Whether the rows that were added since the last two fits cannot wait for the next."""
    state = turn.session.state
    known = min((fit.shape[0] for fit in state.checkpoints.fits), default=state.rows)
    if (
        known == state.rows
        or state.blind_round
        or state.goal.audit
        or any(row >= known for row in turn.chosen)
    ):
        return True
    return bool(state.pool.fresh(turn.annotator)[:known].sum() < turn.count)


def _predict(turn: Turn, query: Issued, serving: Serving, has_trained: bool) -> Prediction:
    """A model that has trained on a row would only repeat somebody's answer."""
    if not has_trained:
        query.model = serving.checkpoint.position
    state = turn.session.state
    if not (state.corpus.can_be_learned_from or state.priors.has_suggestions):
        return None
    return (turn.session.folds.now() if has_trained else serving.learner).opinion(query.row)


def _shown(turn: Turn, purpose: Purpose, query: Issued, prediction: Prediction) -> Issued:
    probabilities = None
    if prediction is not None:
        query.predicted, probabilities = prediction
        is_blind = not purpose.shows_suggestion or turn.session.state.review.is_sampled(query.row)
        if not is_blind and turn.session.guard.sees_suggestions(turn.annotator):
            query.suggestion = query.predicted
            query.confidence = round(
                float(sharpened(probabilities, turn.session.state.sharpness)[query.predicted]), 4
            )
    planner = planner_for(turn.session.guard, query, probabilities)
    if planner is not None and turn.session.state.labels.under_review[query.row]:
        planner = ReviewPlanner(planner.guard, query, planner.opinion)
    if planner is not None and purpose.may_be_replaced:
        for other in PURPOSES.values():
            replacement = other.replace(turn, query, planner)
            if replacement and not turn.session.state.review.is_taken(replacement.row):
                return replacement
    return purpose.present(query, planner)
