"""A query as the fold knows it."""

from dataclasses import dataclass

from askance.schemas.queries import QueryState
from askance.sessions.state.events import Issued
from askance.sessions.state.labelbook import Vote


@dataclass(slots=True, eq=False)
class Asked:
    number: int
    position: int
    issued: Issued
    expires: float
    annotator: str
    """Who holds the lease, and from the answer on who gave it."""
    state: QueryState = "open"
    vote: Vote | None = None
    """The answer while it stands. That of a check is not in the label book."""
    disagreed: bool = False

    @property
    def row(self) -> int:
        return self.issued.row

    @property
    def is_check(self) -> bool:
        return self.issued.purpose == "check"

    @property
    def is_open(self) -> bool:
        return self.state in ("open", "awaiting_label")
