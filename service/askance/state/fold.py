"""The fold: what each event does to a session's state. It reads no clock and draws nothing."""

from collections.abc import Callable
from itertools import groupby
from operator import itemgetter
from typing import Any

import numpy as np

from askance.schemas.sessions import Settings
from askance.state import events
from askance.state.corpus import NO_LABEL
from askance.state.labelbook import Vote
from askance.state.query_record import QueryRecord
from askance.state.renumbering import renumber_query, renumbered_opinion
from askance.state.session import SessionState

GUIDE_SETTINGS = {"name", "instructions", "classes", "definitions", "aliases"}
RECENT_TURNS = 20


def apply(state: SessionState, event: events.Event) -> None:
    state.position += 1
    if fold := FOLDS.get(type(event)):
        fold(state, event)
    state.checkpoints.note_version(state.labels.version)
    if state.settings.review:
        state.review.note_queries(len(state.queries))
    if state.finish_announced and not state.finished:
        state.finish_announced = False


def _issue(state: SessionState, event: events.Issued) -> None:
    number, position = len(state.queries), state.position
    query = QueryRecord(number, position, event, event.expires, event.annotator, event.suggestion)
    state.queries.append(query)
    state.pool.lease(query)
    if event.guard and (opinion := event.guard.get("opinion")):
        state.opinions[event.row] = opinion
    if event.repeats is not None:
        state.repeats[event.repeats] = query
        undone = state.queries[event.repeats]
        query.note = undone.note if undone.annotator == event.annotator else None
    elif event.shares is not None:
        state.siblings[event.shares, event.annotator] = query
    elif event.purpose == "blind":
        state.blind_round = max(0, state.blind_round - 1)


def _renew(state: SessionState, event: events.Renewed) -> None:
    for number in event.queries:
        state.queries[number].expires = event.expires


def _expire(state: SessionState, event: events.Expired) -> None:
    for number in event.queries:
        state.pool.release(state.queries[number])


def _disagree(state: SessionState, event: events.Disagreed) -> None:
    state.queries[event.query].state = "awaiting_label"


def _answer(state: SessionState, event: events.Answered) -> None:
    if state.is_incremental:
        state.checkpoints.add_point(state.now())
    query = state.queries[event.query]
    query.state, query.annotator = "answered", event.annotator
    query.vote = Vote(event.label, event.annotator, note=event.note, is_check=query.is_check)
    query.vote.is_audit = query.issued.purpose == "audit"
    query.vote.is_echo = not event.suggestion_hidden and _is_echo(state, query, event.label)
    query.disagreed, query.note = event.disagreed, event.note
    query.turn = state.turns[event.annotator]
    state.turns[event.annotator] += 1
    state.untold.discard(event.annotator)
    state.recent_checks[event.annotator] += query.is_check
    if state.turns[event.annotator] % RECENT_TURNS == 0:
        state.recent_checks[event.annotator] = 0
    state.answered[query.number] = query
    _count(state, query, 1)
    query.counts = not (query.is_check and state.labels.is_final(query.row))
    if query.counts:
        state.labels.add(query.row, query.vote)
    state.pool.release(query)
    state.queues.close(query)


def _is_echo(state: SessionState, query: QueryRecord, label: int) -> bool:
    """The suggestion on a trusted row's check is chosen to be right, or to be wrong."""
    is_made_up = query.is_check and bool(state.labels.trusted[query.row])
    return is_made_up and label == query.issued.suggestion


def _skip(state: SessionState, event: events.Skipped) -> None:
    query = state.queries[event.query]
    query.state, query.annotator, query.note = "skipped", event.annotator, event.note
    state.pool.release(query)
    state.queues.close(query)


def _undo(state: SessionState, event: events.Undone) -> None:
    query = state.queries[event.query]
    if query.vote is not None:
        del state.answered[query.number]
        _count(state, query, -1)
        if query.counts:
            state.labels.remove(query.row, query.vote)
    query.state, query.vote = "undone", None
    state.pool.release(query)


def _count(state: SessionState, query: QueryRecord, step: int) -> None:
    state.answers_by[query.annotator] += step
    state.displaced += step * query.issued.displaces


def _revise(state: SessionState, event: events.Revised) -> None:
    query = state.queries[event.query]
    assert query.vote is not None
    if event.label != query.vote.label:
        query.turn, query.revised = state.turns[query.annotator], True
        query.vote.is_echo = _is_echo(state, query, event.label)
    query.vote.label, query.vote.note, query.note = event.label, event.note, event.note
    state.restate(query.row)


def _change(state: SessionState, event: events.Changed) -> None:
    notice, classes = state.settings.notice, len(state.classes)
    kept = {event.rename.get(name, name) for name in state.classes.names}
    state.settings = Settings.model_validate(state.settings.model_dump() | event.settings)
    if has_new_notice := state.settings.notice != notice:
        state.untold = set(state.turns)
    state.guide_version += has_new_notice or not GUIDE_SETTINGS.isdisjoint(event.settings)
    if "guard" in event.settings:
        state.labels.has_new_imports |= state.labels.imports > 0
    if "overlap" in event.settings:
        state.pool.set_overlap(state.settings.overlap)
    if moved := state.classes.change(event.rename, state.settings.classes, state.position):
        state.labels.renumber(moved.codes)
        state.priors.renumber(moved.codes)
        state.checkpoints.renumber(len(state.classes))
        for query in state.queries:
            renumber_query(query, moved.codes)
        for row, opinion in state.opinions.items():
            state.opinions[row] = renumbered_opinion(opinion, moved.codes)
    state.priors.change(state.settings, state.labels.version)
    has_new = not kept.issuperset(state.classes.names)
    if has_new or len(state.classes) < classes:
        state.goal.change_classes(len(state.queries) if has_new else None)
    if has_new or (not event.rename and {"instructions", "definitions"} & event.settings.keys()):
        state.goal.guide_changed_at = len(state.queries)
    if "goal" in event.settings:
        state.goal.change_goal(is_removed=state.settings.goal is None)


def _add_rows(state: SessionState, event: events.RowsAdded) -> None:
    first, state.rows, state.finish_announced = state.rows, event.rows, False
    state.set_interim(event.interim)
    state.goal.lapse()
    if state.hides_labels:
        return
    codes = state.corpus.label_codes(state.classes.first_codes)
    for row in (first + np.flatnonzero(codes[first : state.rows] != NO_LABEL)).tolist():
        state.labels.trust(row, int(codes[row]), "initial", None)
        state.review.start_over(len(state.queries))
        state.pool.refresh(row)


def _reserve(state: SessionState, event: events.Reserved) -> None:
    state.sampled_rows = state.rows
    state.pool.extend_reserve(event.rows, event.places)


def _import(state: SessionState, event: events.LabelsImported) -> None:
    state.trusted_imports += event.trusted
    state.labels.has_new_imports |= event.is_judged
    state.labels.imports += event.is_judged * len(event.rows)
    for row, label in zip(event.rows, event.labels, strict=True):
        if event.trusted:
            state.labels.trust(row, label, event.source, event.annotator)
        elif (vote := state.labels.imported(row, event.annotator)) is not None:
            vote.label = label
            state.labels.restate(row)
        else:
            state.labels.add(row, Vote(label, event.annotator, event.source))
        state.pool.refresh(row)


def _predict(state: SessionState, event: events.Predicted) -> None:
    stated = zip(event.rows, event.labels, event.chances, strict=True)
    for row, opinion in groupby(stated, key=itemgetter(0)):
        state.opinions[row] = tuple((label, chance) for _, label, chance in opinion)
    state.predicted_with, state.labels.has_new_imports = state.labels.imports, True


def _suggest(state: SessionState, event: events.Suggested) -> None:
    state.priors.add(event, state.labels.version)
    state.is_incremental = state.recipe().incremental


def _fit(state: SessionState, event: events.Fit) -> None:
    state.checkpoints.add_fit(state.now(), event.team)
    state.sharpness = event.sharpness


def _order_blind(state: SessionState, event: events.BlindOrdered) -> None:
    state.blind_round = event.count


def _clear_queue(state: SessionState, event: events.QueueCleared) -> None:
    del state.queues.rows[event.annotator]


def _set_standing(state: SessionState, event: events.StandingSet) -> None:
    state.standings[event.annotator] = event.standing


def _finish(state: SessionState, _: events.Finished) -> None:
    state.finish_announced = True


FOLDS: dict[type[events.Event], Callable[[SessionState, Any], None]] = {
    events.Issued: _issue,
    events.Renewed: _renew,
    events.Expired: _expire,
    events.Disagreed: _disagree,
    events.Answered: _answer,
    events.Skipped: _skip,
    events.Undone: _undo,
    events.Revised: _revise,
    events.Changed: _change,
    events.RowsAdded: _add_rows,
    events.Embedded: lambda state, _: state.set_interim(False),
    events.Reserved: _reserve,
    events.LabelsImported: _import,
    events.Predicted: _predict,
    events.Suggested: _suggest,
    events.Weighed: lambda state, event: state.labels.relabel(event.chosen, event.predicted),
    events.Fit: _fit,
    events.BlindOrdered: _order_blind,
    events.Sampled: lambda state, event: state.review.draw(event.rows),
    events.Queued: lambda state, event: state.queues.add(event.annotator, event.rows),
    events.QueueCleared: _clear_queue,
    events.StandingSet: _set_standing,
    events.Doubted: lambda state, event: state.repairs.doubt(event),
    events.Repaired: lambda state, event: state.repairs.repair(event),
    events.RepairUndone: lambda state, event: state.repairs.undo(event),
    events.Estimated: lambda state, event: state.goal.estimates.append(event),
    events.ReserveCut: lambda state, event: state.pool.unreserve(event.rows),
    events.AuditOpened: lambda state, event: state.goal.open(
        event, state.leaders, state.labels.settled()
    ),
    events.Drawn: lambda state, event: state.goal.draw(event),
    events.AuditClosed: lambda state, event: state.goal.close(event.surprise, state.now().labels),
    events.Certified: lambda state, event: state.goal.certify(event),
    events.Withdrawn: lambda state, _: state.goal.certify(None),
    events.Obstructed: lambda state, event: state.goal.obstruct(event),
    events.Finished: _finish,
}
