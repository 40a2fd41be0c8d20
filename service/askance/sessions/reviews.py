"""Reporting on a review of the file's labels, and ordering its random sample."""

from askance.errors import Conflict
from askance.quality.findings import Findings
from askance.schemas.review import Review
from askance.service import Service
from askance.sessions import journal
from askance.sessions.purposes import sample
from askance.sessions.runtime.loaded import LoadedSession
from askance.state.events import Decision
from askance.state.session import SessionState


def report(service: Service, session_id: str) -> Review:
    return journal.read(service, session_id, lambda now: Findings(under_review(now))).report()


def order_sample(service: Service, session_id: str, count: int) -> Review:
    def work(session: LoadedSession) -> Decision[Findings]:
        drawn = sample.draw(under_review(session), count)
        if not drawn.rows:
            raise Conflict("Every label in the file has been read, so there is none to sample.")
        yield drawn
        return Findings(session.state)

    return journal.decide(service, session_id, work).report()


def under_review(session: LoadedSession) -> SessionState:
    if not session.state.settings.review:
        raise Conflict("This session does not review the file's labels. Start one with `review`.")
    return session.state
