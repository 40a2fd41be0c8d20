"""The guard's part of the fold."""

from askance.sessions.state.events import Event
from askance.sessions.state.ledger import Ledger


class Oversight:
    """What the guard knows of a session's annotators."""

    def __init__(self, ledger: Ledger) -> None:
        self.ledger = ledger

    def apply(self, event: Event) -> None:
        """Take in an event that the ledger has just folded."""
