"""What to do about a flagged annotator, and about their labels."""

from collections.abc import Sequence
from typing import NamedTuple

from askance.quality.guard.observation import Observation
from askance.quality.guard.watch import Watch
from askance.schemas.guard import Diagnosis, Harm, OnFlag, Standing

SURE_OF_BIAS = 0.9
SURE_OF_INACCURACY = 0.96
"""More is asked here, since an honest person on a hard task looks much the same."""
LIKELY_HARMFUL = 0.8
HARMLESS = 0.3
WORTHLESS, WORTH_KEEPING = 0.08, 0.3
"""The chances of a label coming from sound judgement at which to drop it, and to take it back."""
DOUBTFUL = 0.25


class Finding(NamedTuple):
    diagnosis: Diagnosis
    harm: Harm
    """How probable it is that their answers are worse than an honest person's slips."""


def swayed(watch: Watch) -> bool:
    """Whether hiding the suggestion would mend their answers."""
    return watch.diagnosis(ordered=True) in ("follows_suggestions", "rejects_suggestions")


def does_harm(watch: Watch) -> bool:
    """Whether they are flagged and their answers are worse than an honest person's slips."""
    inaccurate = watch.diagnosis(ordered=True) == "inaccurate"
    return watch.flagged and watch.belief.harm >= (
        SURE_OF_INACCURACY if inaccurate else SURE_OF_BIAS
    )


def finding(watch: Watch, *, ordered: bool) -> Finding:
    """What to tell the owner about someone who has been flagged."""
    harm: Harm = "sure" if does_harm(watch) else "likely" if watch.belief.harm > 0.5 else "unlikely"
    return Finding(watch.diagnosis(ordered=ordered), harm)


def harm_is_open(watch: Watch) -> bool:
    """Whether more checks are needed to tell harm from honest inaccuracy."""
    return watch.belief.harm > HARMLESS and not does_harm(watch)


def needs_repair(watch: Watch, *, others: bool) -> bool:
    """Whether to mark their labels.

    A lone annotator's are marked at a lower threshold, since marking them costs no answers.
    """
    return does_harm(watch) or (not others and watch.belief.harm >= LIKELY_HARMFUL)


def standing_for(watch: Watch, on_flag: OnFlag, *, others: bool) -> Standing:
    """Give the standing that a flagged annotator should have. `others`: someone can take over."""
    match on_flag:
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


def worthless(watch: Watch, *, so_far: bool) -> bool:
    """Whether their labels should be dropped even if nobody replaces them.

    That takes near certainty, since half-right labels teach a model more than none.
    """
    return watch.flagged and watch.belief.knowing < (WORTH_KEEPING if so_far else WORTHLESS)


def may_be_an_echo(watch: Watch, seen: Observation) -> bool:
    """Whether agreeing with a drawn suggestion, against the model, may have made a wrong label."""
    if not (seen.agreed and seen.opinion) or seen.label == next(iter(seen.opinion)):
        return False
    true = 0.8 * seen.opinion.get(seen.label, 0) + 0.2 / seen.classes
    echoed = watch.belief.following * (1 - true)
    return echoed / (echoed + true) > DOUBTFUL


def tainted(watch: Watch, seen: Observation) -> bool:
    """Whether the diagnosed habit could have produced this answer."""
    return seen.suggestion is not None or not swayed(watch)


def most_harmful_first(answers: Sequence[Observation]) -> list[int]:
    """Order answers by how unlikely the model found each label before it learned from it."""

    def support(index: int) -> float:
        return (answers[index].opinion or {}).get(answers[index].label, 0)

    return sorted(range(len(answers)), key=support)
