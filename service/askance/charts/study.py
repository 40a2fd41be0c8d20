"""A study's figures. Every line has dashes and a marker of its own, so they read in grey."""

from collections.abc import Sequence
from math import ceil
from textwrap import fill
from typing import Any, NamedTuple

import numpy as np
from matplotlib.axes import Axes
from matplotlib.figure import Figure
from matplotlib.ticker import PercentFormatter

from askance.charts.canvas import MEASURES, ImageFormat, frame, render
from askance.schemas.studies import Band

# The colours are Okabe and Ito's, which colour-blind readers can tell apart.
LOOKS: list[dict[str, Any]] = [
    {"color": "#000000", "linestyle": "-", "marker": ""},
    {"color": "#0072b2", "linestyle": (0, (5, 2)), "marker": "o"},
    {"color": "#d55e00", "linestyle": (0, (5, 1.5, 1, 1.5)), "marker": "s"},
    {"color": "#009e73", "linestyle": (0, (1, 1.5)), "marker": "^", "markerfacecolor": "white"},
    {"color": "#cc79a7", "linestyle": (0, (8, 2)), "marker": "D", "markerfacecolor": "white"},
    {"color": "#e69f00", "linestyle": (0, (3, 1, 1, 1, 1, 1)), "marker": "v"},
]
PANEL_INCHES = (4.6, 3.7)


class Line(NamedTuple):
    """A mean curve. The first line of a panel is its reference."""

    label: str
    band: Band


class Panel(NamedTuple):
    """Curves that are compared with each other: at most as many as there are `LOOKS`."""

    title: str
    lines: Sequence[Line]


class Dot(NamedTuple):
    """A final accuracy with its interval."""

    label: str
    value: float
    low: float
    high: float
    baseline: bool


def curves(panels: Sequence[Panel], basis: str, format: ImageFormat, title: str = "") -> bytes:
    """Panels of mean curves with their bands and onsets, two to a row."""
    columns = min(len(panels), 2)
    rows = ceil(len(panels) / columns)

    def draw(figure: Figure) -> None:
        if title:
            figure.suptitle(title)
        for place, panel in enumerate(panels, 1):
            _panel(figure.add_subplot(rows, columns, place), panel, basis)

    return render(draw, (PANEL_INCHES[0] * columns, PANEL_INCHES[1] * rows), format)


def _panel(axes: Axes, panel: Panel, basis: str) -> None:
    frame(axes, basis, max(line.band.answers[-1] for line in panel.lines))
    axes.set_title("\n".join(fill(part, 46) for part in panel.title.splitlines()))
    for place, line in enumerate(panel.lines):
        _line(axes, line, place)
    axes.legend(loc="upper left", bbox_to_anchor=(-0.02, -0.17), handlelength=3.6, borderaxespad=0)


def _line(axes: Axes, line: Line, place: int) -> None:
    band, look = line.band, LOOKS[place]
    label = f"{line.label}, onset at {band.onset}" if band.onset else line.label
    spacing = (0.03 * place, 0.14)
    axes.plot(band.answers, band.accuracy, label=label, markevery=spacing, ms=4, lw=1.4, **look)
    axes.fill_between(band.answers, band.low, band.high, color=look["color"], alpha=0.16, lw=0)
    if band.onset:
        height = np.interp(band.onset, band.answers, band.accuracy)
        axes.vlines(band.onset, 0, height, color=look["color"], linewidth=0.7)
        axes.plot(band.onset, 0, ms=6, clip_on=False, zorder=3, **look)


def finals(dots: Sequence[Dot], basis: str, format: ImageFormat) -> bytes:
    """Final accuracies with their intervals, one to a line; baselines are hollow."""

    def draw(figure: Figure) -> None:
        axes = figure.subplots()
        for place, dot in enumerate(dots):
            axes.plot([dot.low, dot.high], [place, place], color="black", linewidth=1.2)
            face = "white" if dot.baseline else "black"
            axes.plot(dot.value, place, "o", ms=4.5, mec="black", mfc=face, clip_on=False)
        axes.set_yticks(range(len(dots)), [dot.label for dot in dots])
        axes.set(xlabel=f"{MEASURES[basis]}, at the end", xlim=(0, 1), ylim=(len(dots) - 0.4, -0.6))
        axes.xaxis.set_major_formatter(PercentFormatter(1, decimals=0))
        axes.grid()

    return render(draw, (2 * PANEL_INCHES[0], 0.8 + 0.23 * len(dots)), format)
