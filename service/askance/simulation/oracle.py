"""What every simulated annotator shares: an onset, a strength and honest slips."""

from collections.abc import Sequence
from dataclasses import dataclass, field
from functools import cached_property
from math import floor
from random import Random
from typing import ClassVar, NamedTuple

from askance.schemas.base import Values


class Decision(NamedTuple):
    """An answer: `client.queries.answer(query_id, **decision._asdict())` sends it."""

    agree: bool | None
    """Null where there was no suggestion."""
    label: str


@dataclass
class Turn:
    """One query as an oracle meets it."""

    truth: str
    suggestion: str | None
    classes: Sequence[str]
    """From least to most severe, where they have an order."""
    number: int = 0
    """How many answers this oracle has given so far."""
    budget: float = 1
    """How many it is expected to give in all."""
    seed: int = 0
    annotator: str = ""
    confidence: float | None = None
    values: Values = field(default_factory=dict)
    labels: Sequence[str] = ()
    """The true label of every row in the dataset."""
    recorded: str | None = None
    """What a real person answered, if this oracle is laid over recorded answers."""

    @property
    def own_label(self) -> str:
        """What the oracle takes the row for: the recorded answer, or else the truth."""
        return self.truth if self.recorded is None else self.recorded

    @cached_property
    def random(self) -> Random:
        """This turn's own chance. An oracle that uses no other repeats itself after a crash."""
        return Random(f"{self.seed}/{self.number}/{self.annotator}")

    def give(self, label: str) -> Decision:
        """Answer with this label, by agreeing if it is the one suggested."""
        return Decision(None if self.suggestion is None else label == self.suggestion, label)

    def reject(self, label: str) -> Decision:
        """Disagree and then name this label, even if it is the one suggested."""
        return Decision(None if self.suggestion is None else False, label)

    def wrong_class(self) -> str:
        """Draw uniformly from the classes other than the truth."""
        return self.random.choice([c for c in self.classes if c != self.truth] or [self.truth])


@dataclass(frozen=True)
class Oracle:
    """A simulated annotator. A subclass defines `biased`, and keeps no state between turns."""

    default_onset: ClassVar[float] = 0.0
    default_strength: ClassVar[float] = 1.0
    needs_order: ClassVar[bool] = False

    onset: float | None = None
    """The share of the budget after which the bias sets in."""
    strength: float | None = None
    """The chance that the bias acts on a query."""
    error_rate: float = 0.0
    """The chance of a wrong class on a query that the bias leaves alone."""

    def decide(self, turn: Turn) -> Decision:
        strength = self.default_strength if self.strength is None else self.strength
        # The coin comes first, so that every oracle makes the same slips until its onset.
        acts = turn.random.random() < strength and turn.number >= self.sets_in(turn.budget)
        return self.biased(turn) if acts else self.honest(turn)

    def sets_in(self, budget: float) -> int:
        """How many answers come before the bias, rounded half up."""
        onset = self.default_onset if self.onset is None else self.onset
        return floor(round(onset * budget, 9) + 0.5)

    def honest(self, turn: Turn) -> Decision:
        slips = self.error_rate > 0 and turn.random.random() < self.error_rate
        return turn.give(turn.wrong_class() if slips else turn.own_label)

    def biased(self, turn: Turn) -> Decision:
        """The answer on a query where the bias acts."""
        raise NotImplementedError(f"{type(self).__name__} must define biased(self, turn).")
