"""Making up a test that looks like any other query."""

from collections import deque
from collections.abc import Callable, Iterable, Sequence
from random import Random
from typing import NamedTuple

from askance.quality.guard.evidence import allowed_agreement, stake
from askance.quality.guard.habits import chances_given
from askance.quality.guard.observation import Draw, Opinion
from askance.quality.guard.watch import Watch

WIDEST_DRAW = 6
LARGEST_DRAW_STAKE = 0.9


class Lookalikes:
    """The latest ordinary suggestions and confidences, for checks to imitate."""

    def __init__(self) -> None:
        self.suggestions: deque[int] = deque(maxlen=24)
        self._confidences: deque[float] = deque(maxlen=8)

    def add(self, suggestion: int, confidence: float) -> None:
        self.suggestions.append(suggestion)
        self._confidences.append(confidence)

    def renumber(self, codes: Sequence[int]) -> None:
        """Follow a merge of classes. A negative code is that of a removed class."""
        moved = [codes[each] for each in self.suggestions if codes[each] >= 0]
        self.suggestions.clear()
        self.suggestions.extend(moved)

    def confidence(self, random: Random) -> float:
        """Repeat a recent confidence if the model's do repeat, or else give one near it."""
        recent = self._confidences
        chosen = random.choice(recent)
        if round(chosen, 2) == chosen or recent.count(chosen) > 1:
            return chosen
        others = (each for each in recent if each != chosen)
        nearest = min(others, key=lambda each: abs(each - chosen), default=chosen * 1.02)
        return round(min(chosen + random.random() * (nearest - chosen), 1.0), 4)


class Candidate(NamedTuple):
    """A trusted row that the annotator has not seen."""

    row: int
    truth: int


class Check(NamedTuple):
    row: int
    truth: int
    suggestion: int | None


Plausibility = Callable[[int], Sequence[float]]
"""How likely each class is for a row, going by other rows alone."""


def misleading_check(
    rows: Sequence[Candidate],
    suggestions: Sequence[int],
    classes: int,
    plausibility: Plausibility,
    random: Random,
) -> Check:
    """Pair one of `suggestions` with a row that it does not fit, but might be thought to."""
    suggestion = random.choice(suggestions)
    fitting = [each for each in rows if each.truth != suggestion][:2]
    if not fitting:
        row, truth = rows[0]
        wrong = [each for each in suggestions if each != truth]
        other = random.choice(wrong) if wrong else (truth + random.randrange(1, classes)) % classes
        return Check(row, truth, other)

    def fairness(candidate: Candidate) -> float:
        # Where similar rows side with the suggestion, the trusted label may be the wrong one.
        chances = plausibility(candidate.row)
        lure = chances[suggestion]
        return lure if lure <= chances[candidate.truth] else -lure

    return Check(*max(fitting, key=fairness), suggestion)


def plain_check(rows: Sequence[Candidate], suggestions: Sequence[int], random: Random) -> Check:
    """Pair one of `suggestions` with a row that it fits, if there is one."""
    suggestion = random.choice(suggestions)
    row, truth = next((each for each in rows if each.truth == suggestion), rows[0])
    return Check(row, truth, truth)


def most_telling(
    watch: Watch, checks: Sequence[Check], ranks: Sequence[int], random: Random
) -> Check:
    """Pick the check that they are likeliest to fail if they are biased, with some noise.

    `ranks` gives each class its place in the order of severity.
    """
    moves = watch.belief.moves(checks[0].suggestion, if_biased=True)

    def passing(check: Check) -> float:
        shown = None if check.suggestion is None else ranks[check.suggestion]
        chances = chances_given(
            ranks[check.truth], ranks[check.truth], shown, len(ranks), watch.previous
        )
        return float(moves @ chances) + 0.1 * random.random()

    return min(checks, key=passing)


def lots(watch: Watch, likeliest: Iterable[int], classes: int, random: Random) -> list[int]:
    """Give the classes to draw a suggestion from: the two likeliest, or more under suspicion."""
    among = min(WIDEST_DRAW if watch.belief.following > 0.3 else 2, classes)
    return list(dict.fromkeys([*likeliest, *random.sample(range(classes), among)]))[:among]


def draw_suggestion(
    watch: Watch, opinion: Opinion, classes: int, random: Random
) -> tuple[int, Draw]:
    choices = lots(watch, opinion, classes, random)
    among = len(choices)
    following = watch.belief.following
    expected = following + (1 - following) / among
    staked = stake(expected, allowed_agreement(among, watch.tolerance), LARGEST_DRAW_STAKE)
    return random.choice(choices), Draw(among, staked)
