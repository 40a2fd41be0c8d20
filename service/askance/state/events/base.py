"""What every event has."""

from collections.abc import Generator
from dataclasses import dataclass
from typing import ClassVar, TypeVar

Reply = TypeVar("Reply")


@dataclass(slots=True)
class Event:
    kind: ClassVar[str]


Decision = Generator[Event, None, Reply]
"""A use case at work: it yields events, each applied before it goes on, and returns its reply."""
