"""Whether more labels are worth giving, in words."""

from typing import NamedTuple

from askance.learning.outlook import FEWEST_LABELS, Gain
from askance.schemas.results import Advice

SMALLEST_ROUND = 20


class Verdict(NamedTuple):
    advice: Advice
    note: str
    expected_gain: float | None = None


def advise(gain: Gain, labels: int, blind_left: int) -> Verdict:
    """`blind_left` is the size of the largest blind round that can be ordered."""
    advice, expected = gain.advice(labels), max(gain.mean, 0)
    outcome = f"twice as many would add {_points(expected)}"
    if advice == "go_on":
        return Verdict(advice, f"More labels are still helping: {outcome}.", expected)
    if advice == "stop":
        return Verdict(advice, f"More labels have almost stopped helping: {outcome}.", expected)
    if labels < FEWEST_LABELS:
        wanted = f"{_rounded_up(FEWEST_LABELS - labels)} more labels"
        return Verdict(advice, f"It is too early to tell. Look again after {wanted}.")
    size = max(SMALLEST_ROUND, _rounded_up(gain.answers_to_settle))
    if size <= min(blind_left, labels // 2):
        remedy = f"A blind round of {size:,} should settle it."
    else:
        remedy = f"About {_rounded_up(labels // 2):,} more labels should settle it."
    note = f"It is not clear whether more labels are worth it: {outcome}, give or take "
    return Verdict(advice, f"{note}{max(1, round(200 * gain.deviation))}. {remedy}", expected)


def too_few_blind(answers: int, needed: int, blind_left: int) -> Verdict:
    remedy = f"Go on labelling, or order a blind round of {min(SMALLEST_ROUND, blind_left)}."
    if answers + blind_left < needed:
        remedy = "Too few rows are kept for more: that takes more rows, or a larger `blind_share`."
    note = f"Too few blind answers ({answers} of {needed}) to say how good the model is. {remedy}"
    return Verdict("unsure", note)


def _points(gain: float) -> str:
    points = round(100 * gain)
    return {0: "under 1 point", 1: "about 1 point"}.get(points, f"about {points} points")


def _rounded_up(count: int) -> int:
    return count + -count % 10
