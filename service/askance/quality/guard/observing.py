"""From a query and its answer to what the guard weighs."""

from askance.quality.guard.bars import Bar
from askance.quality.guard.observation import Draw, Observation
from askance.quality.guard.person import Person
from askance.quality.guard.references import Comparisons, Reference
from askance.state import events
from askance.state.query_record import QueryRecord
from askance.state.session import SessionState

DOUBTFUL = {"doubtful": True}
"""Stored with a query whose row was picked for its doubtful label."""
HAND_PICKED = "chosen", "review"
"""Purposes whose rows are likewise in doubt, so that to differ on one is no fault."""


def reference_for(
    state: SessionState, comparisons: Comparisons, query: QueryRecord, person: Person
) -> Reference | None:
    """What their answer is to be compared with, where no tolerance is set."""
    name, row, book = person.name, query.row, state.labels
    if person.watch.settings.tolerance is not None or row in person.counted or draw_of(query):
        return None
    if (query.issued.guard or {}).get("doubtful") or query.issued.purpose in HAND_PICKED:
        return None
    if book.trusted[row]:
        return comparisons.trusted(name, row) if query.is_check else None
    if own := comparisons.own(name, row):
        return own if query.is_check else None
    return comparisons.colleagues(name, row)


def observation(
    state: SessionState, ranks: list[int], event: events.Answered, person: Person
) -> Observation:
    """`ranks` gives each class its place in the order of severity."""
    query, book = state.queries[event.query], state.labels
    shown, truth, bar = query.issued.suggestion, None, None
    is_new_check = query.is_check and query.row not in person.counted
    if reference := reference_of(event):
        truth, bar = ranks[reference.label], reference.bar
    elif is_new_check and person.watch.settings.tolerance is not None and book.trusted[query.row]:
        truth = ranks[book.trusted_label(query.row)]
    suggestion = None if shown is None or event.suggestion_hidden else ranks[shown]
    stored = (query.issued.guard or {}).get("opinion", ())
    opinion = {ranks[code]: chance for code, chance in stored}
    balked = event.disagreed and event.label == shown
    return Observation(ranks[event.label], suggestion, len(ranks), truth, opinion, balked, bar)


def reference_of(answer: events.Answered) -> Reference | None:
    if not answer.reference:
        return None
    label, authors, backed, bar = answer.reference
    return Reference(label, authors, backed, Bar(*bar))


def draw_of(query: QueryRecord) -> Draw | None:
    stored = (query.issued.guard or {}).get("draw")
    return Draw(*stored) if stored else None
