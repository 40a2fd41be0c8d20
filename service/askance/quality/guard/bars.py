"""What a sound annotator should achieve where the owner has set no tolerance.

Skill is agreement with a reference label beyond chance, as in Cohen's kappa: 0 for guessing, and
1 for always agreeing. A control, such as colleagues, says what skill the task allows.
"""

import math
from collections.abc import Iterable
from dataclasses import dataclass
from typing import NamedTuple, Self

REQUIRED_SHARE = 0.75
"""The bar is this share of the control's skill."""
LEAST_MARGIN, WIDEST_MARGIN = 0.05, 0.13
"""In agreement, the bar is at least and at most this far below the control."""
PRESUMED_SKILL = 0.4
"""The control for a trusted label, until colleagues show what the task allows."""
REPEATED_SKILL = 0.6
"""The control for agreeing with one's own earlier answer."""
PRIOR_ROOM = 4.0
"""A presumed skill counts for about six comparisons."""
LEAST_OWN, MOST_CHANCE = 8, 0.8


class Bar(NamedTuple):
    """Three chances of giving the reference label."""

    chance: float
    """By guessing, with their own mix of classes."""
    expected: float
    """For a sound annotator."""
    required: float
    """The least that is acceptable. At 0 nothing is asked, since there is no control."""

    @classmethod
    def of(cls, chance: float, skill: float, *, has_control: bool = True) -> Self:
        chance, skill = min(chance, MOST_CHANCE), min(max(skill, 0), 0.98)
        expected = chance + skill * (1 - chance)
        margin = max((1 - REQUIRED_SHARE) * (expected - chance), LEAST_MARGIN)
        required = max(expected - min(margin, WIDEST_MARGIN), 0) * has_control
        return cls(round(chance, 4), round(expected, 4), round(required, 4))

    @property
    def skill(self) -> float:
        return (self.expected - self.chance) / (1 - self.chance)


@dataclass(slots=True)
class Matches:
    """A count of comparisons with reference labels."""

    count: int = 0
    beyond_chance: float = 0
    room: float = 0
    """What `beyond_chance` would be for someone who is always right."""

    def add(self, hit: bool, chance: float, firmness: float = 1) -> None:
        """`firmness` is the chance that the reference label is right."""
        self.count += 1
        self.beyond_chance += hit - chance
        self.room += firmness - chance

    def less(self, *others: "Matches") -> "Matches":
        part = pooled(others)
        return Matches(
            self.count - part.count, self.beyond_chance - part.beyond_chance, self.room - part.room
        )

    def skill(self, presumed: float = PRESUMED_SKILL, caution: float = 0.25) -> float:
        """Give the posterior mean, less `caution` standard errors."""
        room = self.room + PRIOR_ROOM
        error = 0.45 * math.sqrt(self.count) / room
        return (self.beyond_chance + PRIOR_ROOM * presumed) / room - caution * error

    @property
    def proved_skill(self) -> float:
        """What someone has surely shown. The best that this has been is their own control."""
        return self.skill(caution=2.5) if self.count >= LEAST_OWN else 0


def pooled(some: Iterable[Matches]) -> Matches:
    total = Matches()
    for each in some:
        total.count += each.count
        total.beyond_chance += each.beyond_chance
        total.room += each.room
    return total
