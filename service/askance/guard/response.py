"""What to do about a flagged annotator, and about their labels."""

from collections.abc import Sequence
from typing import NamedTuple

from askance.guard.observation import Observation
from askance.guard.watch import Watch
from askance.schemas.guard import Standing

SURE_OF_BIAS = 0.9
SURE_OF_INACCURACY = 0.975
"""More is asked here, since an honest person on a hard task looks much the same."""
HARMLESS = 0.3
WORTHLESS = 0.35
"""Labels that judgement gets right less often than this teach a model nothing."""


def swayed(watch: Watch) -> bool:
    """Whether hiding the suggestion would mend their answers."""
    return watch.diagnosis(ordered=True) in ("follows_suggestions", "rejects_suggestions")


def does_harm(watch: Watch) -> bool:
    """Whether they are flagged and their answers are worse than an honest person's slips."""
    inaccurate = watch.diagnosis(ordered=True) == "inaccurate"
    return watch.flagged and watch.belief.harm >= (
        SURE_OF_INACCURACY if inaccurate else SURE_OF_BIAS
    )


def harm_is_open(watch: Watch) -> bool:
    """Whether more checks are needed to tell harm from honest inaccuracy."""
    return watch.belief.harm > HARMLESS and not does_harm(watch)


def standing_for(watch: Watch, *, others: bool) -> Standing:
    """Give the standing that a flagged annotator should have. `others`: someone can take over."""
    match watch.settings.on_flag:
        case "hold":
            return "held"
        case "blind":
            return "blind"
        case "auto" if others and does_harm(watch):
            return "held"
        case "auto" if swayed(watch):
            return "blind"
        case _:
            return "active"


def worthless(watch: Watch) -> bool:
    """Whether their labels hold next to nothing of the truth."""
    return float(watch.belief.moves(0)[0]) < WORTHLESS


class Remedy(NamedTuple):
    """What becomes of suspect labels."""

    weight: float
    ask_again: bool


def remedy(watch: Watch, *, redo: bool, affordable: bool) -> Remedy:
    """Drop labels only if they are worthless or will be replaced: half right beats nothing.

    `redo` says whether anyone can give better ones, and `affordable` whether the session can
    spare them in the meantime.
    """
    return Remedy(0.0 if (redo and affordable) or worthless(watch) else 1.0, redo)


def tainted(watch: Watch, seen: Observation) -> bool:
    """Whether the diagnosed habit could have produced this answer."""
    match watch.diagnosis(ordered=True):
        case "follows_suggestions":
            return seen.agreed
        case "rejects_suggestions":
            return seen.suggestion is not None
        case _:
            return True


def most_harmful_first(answers: Sequence[Observation]) -> list[int]:
    """Order answers by how unlikely the model found each label before it learned from it."""

    def support(index: int) -> float:
        return (answers[index].opinion or {}).get(answers[index].label, 0)

    return sorted(range(len(answers)), key=support)
