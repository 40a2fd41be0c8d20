"""One session's accuracy curve."""

from functools import partial
from textwrap import fill

from matplotlib.figure import Figure

from askance.charts.canvas import frame, render
from askance.schemas.results import Curve

BLUE = "#0072b2"


def curve_svg(curve: Curve) -> bytes:
    """Accuracy against answers, with its 95% band where the score comes from a sample."""
    return render(partial(_draw, curve), (6.4, 3.8), "svg")


def _draw(curve: Curve, figure: Figure) -> None:
    axes, points = figure.subplots(), curve.points
    frame(axes, curve.basis, points[-1].answers if points else 1)
    if not points:
        axes.text(0.5, 0.5, fill(curve.note or "No points yet.", 70), ha="center", va="center")
        return
    line = [p.answers for p in points], [p.accuracy for p in points]
    axes.plot(*line, color=BLUE, marker="o", markevery=[-1], clip_on=False, label="All rows")
    band = [(p.answers, p.low, p.high) for p in points if p.low is not None and p.high is not None]
    if band:
        answers, low, high = zip(*band, strict=True)
        axes.fill_between(answers, low, high, color=BLUE, alpha=0.18, linewidth=0)
    unseen = [(p.answers, p.unseen_accuracy) for p in points if p.unseen_accuracy is not None]
    if unseen and curve.basis == "all_rows":
        answers, accuracy = zip(*unseen, strict=True)
        axes.plot(answers, accuracy, color="#555", linestyle="--", label="Rows never trained on")
        axes.set_ylabel("Accuracy")
        axes.legend(loc="lower right")
