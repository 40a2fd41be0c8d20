"""The look that all figures share, and turning one into a file."""

import io
import threading
import warnings
from collections.abc import Callable
from typing import Any, Literal

import matplotlib
from matplotlib.axes import Axes
from matplotlib.figure import Figure
from matplotlib.ticker import MaxNLocator, PercentFormatter

ImageFormat = Literal["svg", "pdf", "png"]

STYLE: dict[Any, Any] = {
    "text.parse_math": False,  # text with wrap=True is parsed all the same
    "font.size": 9,
    "axes.titlesize": 10,
    "axes.titleweight": "bold",
    "axes.titlelocation": "left",
    "axes.spines.top": False,
    "axes.spines.right": False,
    "axes.axisbelow": True,
    "grid.color": "#e4e4e4",
    "grid.linewidth": 0.6,
    "legend.frameon": False,
    "legend.fontsize": 8,
    "svg.hashsalt": "askance",
    "pdf.fonttype": 42,
}
UNDATED: dict[ImageFormat, dict[str, None]] = {
    "svg": dict.fromkeys(("Date", "Creator", "Format", "Type")),
    "pdf": {"CreationDate": None},
    "png": {},
}
MEASURES = {
    "all_rows": "Accuracy on all rows",
    "holdout": "Accuracy on held-out rows",
    "blind_agreement": "Agreement with blind answers",
}

# matplotlib's settings and font cache belong to the whole process.
_drawing = threading.Lock()


def render(draw: Callable[[Figure], None], size: tuple[float, float], format: ImageFormat) -> bytes:
    """Draw on a figure of `size` inches. The same drawing gives the same bytes."""
    out = io.BytesIO()
    with _drawing, matplotlib.rc_context(STYLE), warnings.catch_warnings():
        warnings.filterwarnings("ignore", "Glyph .* missing from font")
        figure = Figure(figsize=size, layout="constrained")
        draw(figure)
        figure.savefig(out, format=format, dpi=160, metadata=UNDATED[format])
    return out.getvalue()


def frame(axes: Axes, basis: str, last_answer: int) -> None:
    """Lay out accuracy against answers."""
    axes.set(
        xlabel="Answers", ylabel=MEASURES[basis], xlim=(0, max(last_answer, 1)), ylim=(0, 1.02)
    )
    axes.xaxis.set_major_locator(MaxNLocator(nbins=8, integer=True, steps=[1, 2, 5, 10]))
    axes.yaxis.set_major_formatter(PercentFormatter(1, decimals=0))
    axes.grid(axis="y")
