"""The datasets that come with Askance."""

from askance.schemas.base import Reply


class Demo(Reply):
    """A table to try things on, which needs no download."""

    name: str
    description: str
    severity: list[str] | None
    """Its classes from least to most severe, where they have such an order."""
