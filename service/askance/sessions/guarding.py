"""Where the guard meets the labelling loop."""

from askance.learning import Learner, Probabilities
from askance.schemas.sessions import Settings
from askance.sessions.runtime.live import Live
from askance.sessions.state.asked import Asked
from askance.sessions.state.events import Issued


def notice(settings: Settings) -> str | None:
    """What annotators must be told."""
    return None


def inspect(
    live: Live, query: Issued, probabilities: Probabilities | None, learner: Learner
) -> Issued:
    """See the query that is about to be issued; return it, altered, or a check in its place."""
    return query


def review(live: Live, query: Asked) -> None:
    """Act on an answer that was just recorded."""
