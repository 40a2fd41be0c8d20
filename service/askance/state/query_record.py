"""A query as the fold knows it."""

from dataclasses import dataclass

from askance.schemas.queries import QueryState
from askance.state.events import Issued
from askance.state.labelbook import Vote


@dataclass(slots=True, eq=False)
class QueryRecord:
    number: int
    position: int
    issued: Issued
    expires: float
    annotator: str
    """Who holds the lease, and from the answer on who gave it."""
    first_suggestion: int | None
    """The suggestion's code when it was issued, which a merge of classes leaves as it is."""
    state: QueryState = "open"
    vote: Vote | None = None
    """The answer while it stands."""
    counts: bool = True
    """Whether the vote is in the label book. That of a check on a final label is not."""
    disagreed: bool = False
    note: str | None = None
    """An undone query hands its note on to the one that asks it again."""
    turn: int = 0
    """How many answers its annotator had given when they last set its label."""
    revised: bool = False

    @property
    def row(self) -> int:
        return self.issued.row

    @property
    def is_check(self) -> bool:
        return self.issued.purpose == "check"

    @property
    def is_open(self) -> bool:
        return self.state in ("open", "awaiting_label")
