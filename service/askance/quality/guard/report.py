"""What the guard can say about an annotator, in figures and in plain words."""

import math

from askance.quality.guard.response import Finding, finding
from askance.quality.guard.watch import Watch
from askance.schemas.base import Estimate
from askance.schemas.guard import AnnotatorReport, Diagnosis, EvidencePoint, Verdict

ENOUGH_CHECKS = 5
STALE = 300
"""After this many answers without a check, earlier checks no longer speak for someone."""
POINTS = 200

NO_CONTROL = (
    "They seldom agree with their colleague, and nothing shows which of the two is right. "
    "A third person, or some trusted labels, would tell."
)
WORDS: dict[Diagnosis, str] = {
    "follows_suggestions": "They follow the suggestion even when it is wrong.",
    "rejects_suggestions": "They reject the suggestion even when it is right.",
    "answers_at_random": "Their answers look random: they bear little relation to the truth.",
    "leans_severe": "They lean to a more severe class than the true one.",
    "inaccurate": "They are inaccurate, with no pattern that points to a cause.",
}


def fitting_biases(diagnosis: Diagnosis, *, late: bool, harmful: bool) -> list[str]:
    """Name the paper's biases that would give such answers. Some differ only in their onset."""
    match diagnosis:
        case "follows_suggestions":
            return ["anchoring", "herding"] if late else ["herding", "anchoring"]
        case "answers_at_random" if late:
            return ["hot_hand", "representative", "cognitive"]
        case "answers_at_random":
            return ["cognitive", "hot_hand", "representative"]
        case "rejects_suggestions":
            return ["hot_hand", "cognitive"] if late else ["cognitive", "hot_hand"]
        case "leans_severe":
            return ["regret_aversion"]
        case _:
            return ["gamblers"] if harmful else []


def _grounds(watch: Watch) -> list[str]:
    right, control = watch.right, watch.control
    counted = [
        (watch.misled, "They agreed with {} of {} wrong suggestions."),
        (watch.drawn, "They agreed with {} of {} suggestions drawn by lot."),
    ]
    if watch.settings.tolerance is not None:
        counted.insert(0, (right, "They got {} of {} checks right."))
    elif right.count:
        guessed, expected = round(watch.by_chance), round(watch.expected)
        words = "On rows that had a label already, they gave the same one {} times in {}. "
        careful = f", and careful work about {expected}" if watch.unset < right.count / 2 else ""
        figures = f"Guessing would get about {guessed}{careful}."
        counted = [(right, words + figures), *counted[not control :]]
    if control and not control.only_misleading:
        counted.append((control.theirs, "They agreed with {} of all {} suggestions."))
    if control and control.theirs.count:
        counted.append((control.theirs, f"The usual share here is {control.usual:.0%}."))
    return [words.format(tally.hits, tally.count) for tally, words in counted if tally.count]


def _unflagged(watch: Watch) -> tuple[Verdict, str]:
    unchecked = watch.answers - watch.last_check
    right, misled, tolerance = watch.right, watch.misled, watch.tolerance
    if right.count < ENOUGH_CHECKS:
        return "too_little_evidence", "They have had too few checks to judge their accuracy."
    if watch.unset > right.count / 2 and right.hits < 0.85 * watch.by_chance + 0.25 * right.count:
        return "too_little_evidence", NO_CONTROL
    erring = right.hits + 1 < round(watch.required, 6)
    follows = watch.settings.tolerance is not None and misled.hits > 1 + tolerance * misled.count
    if erring or follows or watch.evidence.level > 0.5:
        return "too_little_evidence", "There are signs of trouble, but too few to flag them."
    if unchecked > STALE:
        return "too_little_evidence", f"None of their last {unchecked} answers was a check."
    untested = watch.agreed.count and not watch.misled.count + watch.drawn.count
    caveat = " They have met no wrong suggestion, so following would not show." if untested else ""
    return "no_sign", "No bias has shown so far, which does not clear them." + caveat


def _flagged(watch: Watch, found: Finding, at: int, onset: int) -> str:
    diagnosis = found.diagnosis
    words = [WORDS[diagnosis]]
    fixed_bar = watch.settings.tolerance is not None
    if diagnosis == "inaccurate" and watch.flagged and found.harm != "sure" and fixed_bar:
        words.append("An honest person on a hard task would look like this.")
    if diagnosis == "answers_at_random" and watch.history and watch.history[-1].classes == 2:
        words.append("With two classes, that is the same as being wrong half the time.")
    if watch.is_in_order:
        began = f"after their answer {onset}" if onset else "at the start"
        words.append(f"It likely began {began}, and was flagged at their answer {at}.")
    if not watch.flagged:
        words.append("The owner has since overruled that, and the guard has started afresh.")
    return " ".join(words)


def _thinned(trail: list[tuple[int, float]], keep: int | None) -> list[EvidencePoint]:
    stride = max(math.ceil(len(trail) / (POINTS - 2)), 1)
    levels = dict(trail)
    kept = {answers for answers, _ in trail[::stride] + trail[-1:]} | ({keep} & levels.keys())
    return [EvidencePoint(answers=at, evidence=levels[at]) for at in levels if at in kept]


def report(
    annotator: str, watch: Watch, *, ordered: bool, recorded: Finding | None = None
) -> AnnotatorReport:
    """Sum up a watch, going by the finding on record if there is one.

    `ordered` says whether the classes run from least to most severe.
    """
    verdict, words = _unflagged(watch)
    found = AnnotatorReport(
        annotator=annotator,
        answers=watch.answers,
        checks=watch.right.count,
        verdict=verdict,
        check_accuracy=Estimate.of(watch.right.hits, watch.right.count),
        check_bar=watch.required / watch.right.count if watch.right.count else None,
        follows_wrong=Estimate.of(watch.misled.hits, watch.misled.count),
        follows_drawn=Estimate.of(watch.drawn.hits, watch.drawn.count),
        agreement=Estimate.of(watch.agreed.hits, watch.agreed.count),
        evidence=_thinned(watch.trail, watch.alarm.at if watch.alarm else None),
    )
    if watch.alarm:
        found.verdict = "flagged"
        found.flagged_at, found.onset = watch.alarm
        said = recorded or finding(watch, ordered=ordered)
        found.diagnosis, late = said.diagnosis, watch.alarm.onset > 0
        biases = fitting_biases(said.diagnosis, late=late, harmful=said.harm != "unlikely")
        found.biases = biases if watch.is_in_order else []
        words = _flagged(watch, said, *watch.alarm)
    found.explanation = " ".join([words, *_grounds(watch)])
    return found
