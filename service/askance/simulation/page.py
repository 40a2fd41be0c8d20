"""A report as one HTML file that loads nothing else."""

from markupsafe import Markup

from askance.charts.canvas import MEASURES
from askance.charts.document import inline, templates
from askance.charts.study import Panel
from askance.schemas.recordings import RECORDED
from askance.schemas.studies import Report
from askance.simulation import figures

MOST_MATRIX_CELLS = 40_000


def report_html(report: Report) -> bytes:
    def panel(one: Panel) -> Markup:
        return inline(figures.draw_panels(report, [one], "svg"))

    pages = templates("askance.simulation")
    pages.filters |= {"pretty": figures.pretty, "drawn": panel}
    page = pages.get_template("report.html").render(
        report=report,
        recorded=any(one.name == RECORDED for arm in report.results for one in arm.members),
        by_model=any(one.recorded_model for arm in report.results for one in arm.members),
        measure=MEASURES[report.basis],
        biases=figures.bias_panels(report),
        sampling=figures.sampling_panels(report),
        guard=figures.guard_panels(report),
        finals=inline(figures.draw_finals(report, "svg")),
        matrices=report.results[: MOST_MATRIX_CELLS // len(report.classes) ** 2],
        most_panels=figures.MOST_PANELS,
        most_dots=figures.MOST_DOTS,
    )
    return page.encode()
