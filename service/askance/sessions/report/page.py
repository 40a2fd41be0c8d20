"""Gathering a session's figures, and writing them into the templates beside this file."""

from datetime import UTC, datetime
from functools import cache
from math import ceil

from jinja2 import Template

from askance import __version__
from askance.datasets import catalogue
from askance.errors import PluginFailed
from askance.intervals import wilson
from askance.learning.agreement import agreement
from askance.plugins import built_in
from askance.quality.goal.notes import percent
from askance.service import Service
from askance.sessions import journal, lifecycle, suggestions
from askance.sessions.report import record
from askance.sessions.report.scores import scores
from askance.store import sessions


def report_html(service: Service, session_id: str) -> bytes:
    from askance.charts import curve_svg
    from askance.charts.document import inline

    now = journal.decide(service, session_id, record.take)
    session = lifecycle.get(service, session_id)
    dataset = catalogue.get(service, session.dataset_id)
    with service.store.read() as db:
        (last,) = sessions.history(db, session_id, now.position - 1, 1)
    learns = any(column.use == "learn" for column in dataset.columns)
    # A score on the labels under review would count their mistakes against the model.
    can_be_scored = learns and not (session.review and not session.holdout)
    try:
        model = scores(service, session_id) if can_be_scored else None
    except PluginFailed:  # Its message may quote a cell.
        model = None
    page = _template().render(
        vars(now),
        session=session,
        dataset=dataset,
        until=datetime.fromtimestamp(last.at, UTC),
        review=now.findings and now.findings.report(),
        agreement=agreement(now.votes, ordered=now.settings.ordered),
        outside=suggestions.report(service, session_id),
        learns=learns,
        can_be_scored=can_be_scored,
        model=model,
        chart=model and model.curve.points and inline(curve_svg(model.curve)),
    )
    return page.encode()


@cache
def _template() -> Template:
    from askance.charts.document import templates

    pages = templates(__package__)
    pages.globals |= {"wilson": wilson, "version": __version__, "titles": built_in.TITLES}
    pages.filters |= {"count": "{:,}".format, "percent": "{:.1%}".format, "counted": _counted}
    pages.filters |= {"stated": lambda share: f"{100 * share:g}%", "at_most": _at_most}
    return pages.get_template("report.html")


def _counted(number: int, one: str, many: str = "") -> str:
    return f"{number:,} {one if number == 1 else many or one + 's'}"


def _at_most(bound: float) -> str:
    """A bound is rounded up."""
    return percent(ceil(round(1000 * bound, 6)) / 1000)
