"""Reading a session's certificate."""

from askance.errors import Conflict
from askance.quality.goal import deciding
from askance.quality.goal.certificate import certificate
from askance.schemas.goals import Certificate
from askance.service import Service
from askance.sessions import journal
from askance.sessions.runtime.loaded import LoadedSession
from askance.state.events import Decision


def get(service: Service, session_id: str) -> Certificate:
    if (found := journal.decide(service, session_id, current)) is None:
        raise Conflict('This session has no goal. Give it one, such as {"error": 0.05}.')
    return found


def current(session: LoadedSession) -> Decision[Certificate | None]:
    if (goal := session.state.settings.goal) is None:
        return None
    # Rows are added from outside the session, so nothing has yet been decided about them.
    yield from deciding.settle(session.guard, session.readings)
    return certificate(session.state, goal, session.readings)
