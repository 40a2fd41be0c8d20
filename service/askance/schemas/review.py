"""How a review of the file's labels stands."""

from typing import Annotated, Literal

from pydantic import Field

from askance import limits
from askance.schemas.base import Estimate, Reply, Request

Advice = Literal["go_on", "stop", "unsure"]


class SampleProgress(Reply):
    """The latest random sample of the unread labels."""

    rows: int
    waiting: int
    """Its rows that have been neither answered nor skipped."""
    read: int
    """Those with a sound answer that was given with no suggestion."""
    differing: int
    """Those of them whose answer differs from the file."""


class MistakesLeft(Reply):
    """How many unread labels a reviewer would differ from, with the 95% interval."""

    value: int
    low: int
    high: int
    among: int
    """The labels that the sample was drawn from and that are still unread."""


class Review(Reply):
    """What a review has found, and whether to go on."""

    labels: int
    """The file's labels that are under review."""
    looks: int
    """All answers, checks included."""
    read: int
    """The labels that have a sound answer or were settled."""
    changed: int
    """The rows whose standing label is not the file's."""
    recent_yield: Estimate | None
    """The share of the latest 50 looks at doubted labels that differ from the file."""
    sample: SampleProgress | None
    mistakes_left: MistakesLeft | None
    """Null until a random sample has been read."""
    advice: Advice
    note: str
    """The advice in words."""


class SampleOrder(Request):
    """An order for a new random sample, which replaces any earlier one."""

    count: Annotated[int, Field(ge=1, le=limits.ROWS, examples=[300])]
