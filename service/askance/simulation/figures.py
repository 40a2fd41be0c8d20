"""Which curves a report sets side by side."""

import re
from collections import defaultdict
from collections.abc import Iterator, Sequence
from itertools import islice
from textwrap import shorten

from askance.charts.canvas import ImageFormat
from askance.charts.study import LOOKS, Dot, Line, Panel, curves, finals
from askance.schemas.recordings import RECORDED
from askance.schemas.studies import Report, StudyResult
from askance.simulation.biases import GROUPS
from askance.simulation.catalogue import ORACLES

MOST_PANELS = 24
MOST_DOTS = 80
SPELLINGS = {"gamblers": "gambler's"}


def pretty(title: str) -> str:
    """An arm's title as a reader would write it."""
    text = re.sub(r"\w+", lambda word: SPELLINGS.get(word[0], word[0]).replace("_", " "), title)
    return text[0].upper() + text[1:]


def every_arm(report: Report) -> dict[int, StudyResult]:
    return {arm.arm: arm for arm in (*report.results, *report.baselines)}


def line(report: Report, arm: StudyResult, label: str | None = None) -> Line:
    title, strength = pretty(arm.title), arm.members[0].strength
    if arm.title == arm.members[0].name and 0 < strength < 1:
        title += f" (strength {strength:g})"
    return Line(label or shorten(title, 60), report.bands[arm.arm])


def group_of(arm: StudyResult) -> str:
    if arm.role == "random_sampling":
        return "Choosing rows against drawing them"
    if any(member.recorded_model for member in arm.members):
        return "A model's answers"
    if any(member.name == RECORDED for member in arm.members):
        return "Recorded people"
    named = [group for group, oracles in GROUPS.items() if arm.oracle in oracles]
    return (
        named[0]
        if named
        else "Honest slips"
        if arm.oracle in ORACLES
        else "Teams and other oracles"
    )


def bias_panels(report: Report) -> list[Panel]:
    """The paper's groups and then the rest, each against its ideal, for each swept setting."""
    arms = every_arm(report)
    order = {group: place for place, group in enumerate(GROUPS)}
    settings: defaultdict[str, list[StudyResult]] = defaultdict(list)
    for arm in arms.values():
        if arm.arm != arm.ideal and arm.role in ("result", "full_strength"):
            settings[arm.swept].append(arm)
    panels: list[Panel] = []
    for compared in settings.values():
        ranked = sorted(compared, key=lambda arm: order.get(group_of(arm), len(order)))
        panels += islice(grouped(report, ranked, arms), MOST_PANELS - len(panels))
    return panels


def sampling_panels(report: Report) -> list[Panel]:
    drawn = [arm for arm in report.baselines if arm.role == "random_sampling"]
    return list(islice(grouped(report, drawn, every_arm(report)), MOST_PANELS // 4))


def grouped(
    report: Report, compared: Sequence[StudyResult], arms: dict[int, StudyResult]
) -> Iterator[Panel]:
    groups: defaultdict[tuple[str, int], list[StudyResult]] = defaultdict(list)
    for arm in compared:
        groups[group_of(arm), arm.ideal].append(arm)
    room = len(LOOKS) - 1
    for (group, ideal), members in groups.items():
        swept = members[0].swept if members[0].role != "random_sampling" else ""
        for start in range(0, len(members), room):
            shown = [arms[ideal], *members[start : start + room]]
            yield Panel(f"{group}\n{swept}".strip(), [line(report, arm) for arm in shown])


def guard_panels(report: Report) -> list[Panel]:
    """Each biased result with the guard off and on, against the same oracles with no bias."""
    arms = every_arm(report)
    return [
        Panel(
            shorten(pretty(arm.title.removesuffix(", guard on")), 90),
            [
                line(report, arms[arm.unbiased], "No bias, guard off"),
                line(report, arms[arm.unguarded], "Guard off"),
                line(report, arm, "Guard on"),
            ],
        )
        for arm in report.results
        if arm.unguarded is not None and arm.unbiased not in (None, arm.unguarded)
        if arm.unbiased is not None
    ][:MOST_PANELS]


FIGURES = {"biases.pdf": bias_panels, "sampling.pdf": sampling_panels, "guard.pdf": guard_panels}


def draw_panels(report: Report, panels: Sequence[Panel], format: ImageFormat) -> bytes:
    return curves(panels, report.basis, format)


def draw_finals(report: Report, format: ImageFormat) -> bytes:
    dots = [
        Dot(
            shorten(pretty(arm.title), 70),
            arm.final_accuracy,
            arm.final_accuracy if arm.final_low is None else arm.final_low,
            arm.final_accuracy if arm.final_high is None else arm.final_high,
            arm.role != "result",
        )
        for arm in islice(every_arm(report).values(), MOST_DOTS)
    ]
    return finals(dots, report.basis, format)


def figure_files(report: Report) -> dict[str, bytes]:
    """The report's figures as PDF files to put in a paper, by file name."""
    files = {"finals.pdf": draw_finals(report, "pdf")}
    for name, choose in FIGURES.items():
        if panels := choose(report):
            files[name] = draw_panels(report, panels, "pdf")
    return files
