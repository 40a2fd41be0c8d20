"""Taking another model's suggestions, and measuring them."""

from collections import Counter
from collections.abc import Callable, Mapping

import numpy as np

from askance.errors import InvalidInput
from askance.learning.priors import NO_SUGGESTION
from askance.schemas.base import Estimate
from askance.schemas.suggestions import (
    ClassReliability,
    Reliability,
    RowSuggestion,
    SuggestionBatch,
    SuggestionReport,
    SuggestionsTaken,
)
from askance.service import Service
from askance.sessions import journal
from askance.sessions.runtime.loaded import LoadedSession
from askance.state.corpus import NO_LABEL, Indices
from askance.state.events import Decision, Suggested
from askance.state.session import SessionState
from askance.tables import Table
from askance.tables.suggestions import as_share, column_of, matching_codes, value_counts

LISTED, LISTED_CHARACTERS = 10, 60


def add(service: Service, session_id: str, batch: SuggestionBatch) -> SuggestionsTaken:
    """All or nothing. Sending a batch twice does no harm."""
    corpus = journal.read(service, session_id, lambda session: session.state.corpus)
    rows = corpus.rows_of([item.row_id for item in batch.suggestions]).tolist()
    by_row: dict[int, RowSuggestion] = {}
    for row, item in zip(rows, batch.suggestions, strict=True):
        if by_row.setdefault(row, item).label != item.label:
            raise InvalidInput(f'Row "{item.row_id}" is given two suggestions. Keep one.')
    labels = [item.label or "" for item in by_row.values()]
    stated = [item.confidence and round(as_share(item.confidence), 6) for item in by_row.values()]

    def work(session: LoadedSession) -> Decision[SuggestionsTaken]:
        classes, counts = session.state.classes, Counter(labels)
        matches = matching_codes(counts, classes.first_codes | classes.codes)
        codes = [matches.get(label, NO_SUGGESTION) for label in labels]
        if by_row:
            yield Suggested(batch.name, list(by_row), codes, stated)
        gaps, strays = codes.count(NO_SUGGESTION), _commonest_strays(counts, matches)
        return SuggestionsTaken(suggested=len(codes) - gaps, gaps=gaps, not_classes=strays)

    return journal.decide(service, session_id, work)


def _commonest_strays(counts: Counter[str], matches: Mapping[str, int]) -> list[str]:
    strays = [label for label, _ in counts.most_common() if label.strip() and label not in matches]
    return [label[:LISTED_CHARACTERS] for label in strays[:LISTED]]


def report(service: Service, session_id: str) -> SuggestionReport:
    return journal.read(service, session_id, lambda session: _reporter(session.state))()


def _reporter(state: SessionState) -> Callable[[], SuggestionReport]:
    """Take what the report needs from the state; the call needs no lock."""
    corpus, name, codes = state.corpus, state.priors.name, dict(state.classes.first_codes)
    read, blind = state.priors.reader(corpus.table), state.blind_answers()
    replaced = state.priors.sent_rows()
    rows = np.array(list(blind), np.int64)
    answers = np.array([label for label, _ in blind.values()], np.int64)
    annotators = np.array([query.annotator for _, query in blind.values()], object)
    predicted = np.array([query.issued.predicted for _, query in blind.values()], float)
    classes = {each: state.classes.codes[each] for each in state.settings.classes}

    def work_out() -> SuggestionReport:
        suggestions = read()
        compared, hits = suggestions.given[rows], suggestions.classes[rows] == answers
        each = {who: _share(hits[compared & (annotators == who)]) for who in sorted({*annotators})}
        return SuggestionReport(
            name=name,
            rows=len(corpus),
            suggested=int(suggestions.given.sum()),
            with_confidence=int(np.isfinite(suggestions.confidences[suggestions.given]).sum()),
            not_classes=_strays_in_column(corpus.table, codes, replaced),
            blind=_reliability(suggestions.classes[rows], answers, classes),
            session_agreement=_share((predicted == answers)[compared & ~np.isnan(predicted)]),
            annotators={who: share for who, share in each.items() if share},
            file=_reliability(suggestions.classes, corpus.label_codes(codes), classes),
        )

    return work_out


def _strays_in_column(
    table: Table, codes: Mapping[str, int], replaced: list[list[int]]
) -> list[str]:
    if (cells := column_of(table, "suggestion")) is None:
        return []
    stands = np.ones(len(table), bool)
    for rows in replaced:
        stands[rows] = False
    counts = value_counts(cells.filter(stands))
    return _commonest_strays(counts, matching_codes(counts, codes))


def _share(hits: np.ndarray) -> Estimate | None:
    return Estimate.of(int(hits.sum()), len(hits))


def _reliability(
    suggested: Indices, labels: Indices, classes: dict[str, int]
) -> Reliability | None:
    both, size = (suggested != NO_SUGGESTION) & (labels != NO_LABEL), len(classes)
    if (agreement := _share(suggested[both] == labels[both])) is None:
        return None
    cells = labels[both].astype(np.int64) * size + suggested[both]
    counts = np.bincount(cells, minlength=size**2).reshape(size, size)
    names, mistakes = (
        {code: name for name, code in classes.items()},
        counts - np.diag(counts.diagonal()),
    )
    by_class = [
        ClassReliability(
            label=name,
            precision=Estimate.of(int(counts[code, code]), int(counts[:, code].sum())),
            recall=Estimate.of(int(counts[code, code]), int(counts[code].sum())),
            mistaken_for=names[int(mistakes[code].argmax())] if mistakes[code].any() else None,
        )
        for name, code in classes.items()
    ]
    return Reliability(agreement=agreement, classes=by_class)
