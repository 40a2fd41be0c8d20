"""What a report says of the labels and the people. All of it is from one moment of the session."""

from collections import Counter
from dataclasses import dataclass

import numpy as np

from askance.learning.agreement import Votes
from askance.quality.findings import Findings
from askance.quality.guard import repairs
from askance.schemas.base import Estimate
from askance.schemas.goals import Certificate
from askance.schemas.guard import AnnotatorReport, Repair
from askance.schemas.sessions import Progress, Settings
from askance.sessions import annotators, certificates, labels, lifecycle
from askance.sessions.runtime.loaded import LoadedSession
from askance.state.corpus import NO_LABEL, Indices
from askance.state.events import Decision
from askance.state.session import SessionState
from askance.state.standing import SOURCES, StandingLabels


@dataclass(frozen=True)
class Record:
    position: int
    settings: Settings
    progress: Progress
    certificate: Certificate | None
    findings: Findings | None
    hidden: int
    """How many rows have no label but one in the file, which the session does not use."""
    sources: Counter[str]
    """How many labels each source gave."""
    by_model: Counter[str]
    """How many of each class's labels are the model's."""
    purposes: Counter[str]
    """How many answers each purpose asked for."""
    unaided: int
    """How many answers were given to a query with no suggestion."""
    annotators: list[AnnotatorReport]
    labels_by: Counter[str]
    settled_by: Counter[str]
    like_the_file: dict[str, Estimate | None]
    """By annotator, the share of their answers that match the label in the file."""
    repairs: list[Repair]
    votes: Votes


def take(session: LoadedSession) -> Decision[Record]:
    certificate = yield from certificates.current(session)
    state, standing = session.state, session.state.standing_labels()
    in_file = state.corpus.label_codes(state.classes.first_codes)[: state.rows]
    has_label, answers = standing.label != NO_LABEL, state.answered.values()
    return Record(
        position=state.position,
        settings=state.settings,
        progress=lifecycle.progress_of(session),
        certificate=certificate,
        findings=Findings(state) if state.settings.review else None,
        hidden=int(((in_file != NO_LABEL) > has_label[: state.rows]).sum()),
        sources=_tally(standing.source[has_label], list(SOURCES)),
        by_model=_tally(standing.label[_from(standing, "model")], state.classes.names),
        purposes=Counter(query.issued.purpose for query in answers),
        unaided=sum(query.issued.suggestion is None for query in answers),
        annotators=annotators.everyone(session),
        labels_by=_tally(standing.annotator[_from(standing, "answer", "imported")], standing.names),
        settled_by=_tally(standing.annotator[_from(standing, "settled")], standing.names),
        like_the_file=_like_the_file(state, in_file),
        repairs=[repairs.describe(session.guard, number) for number in session.guard.repairs],
        votes=labels.shared_votes(session),
    )


def _from(standing: StandingLabels, *sources: str) -> Indices:
    codes = [code for code, source in enumerate(SOURCES) if source in sources]
    return np.flatnonzero(np.isin(standing.source, codes) & (standing.label != NO_LABEL))


def _tally(codes: np.ndarray, names: list[str]) -> Counter[str]:
    found, counts = np.unique(codes[codes >= 0], return_counts=True)
    return Counter({names[code]: int(count) for code, count in zip(found, counts, strict=True)})


def _like_the_file(state: SessionState, in_file: Indices) -> dict[str, Estimate | None]:
    """Checks are left out: their suggestions are made to be right or wrong."""
    tried: Counter[str] = Counter()
    hits: Counter[str] = Counter()
    filed = in_file.tolist()
    for query in state.answered.values():
        if query.vote and not query.is_check and filed[query.row] != NO_LABEL:
            tried[query.annotator] += 1
            hits[query.annotator] += query.vote.label == filed[query.row]
    return {name: Estimate.of(hits[name], count) for name, count in tried.items()}
