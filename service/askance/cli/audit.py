"""`askance audit`: the guard's verdicts on a log of answers, with no server."""

from pathlib import Path
from typing import TYPE_CHECKING, Annotated

import typer

if TYPE_CHECKING:
    from askance.schemas.base import Estimate
    from askance.schemas.guard import AnnotatorReport


def _share(value: float) -> float:
    if not 0.001 <= value < 1:
        raise typer.BadParameter("Give a share from 0.001 to below 1, such as 0.2.")
    return value


def audit(
    file: Annotated[
        Path,
        typer.Argument(
            exists=True,
            dir_okay=False,
            help="A table with the columns annotator, order, suggestion, answer and truth.",
        ),
    ],
    json: Annotated[bool, typer.Option("--json", help="Print what the API returns.")] = False,
    tolerance: Annotated[
        float, typer.Option(callback=_share, help="The acceptable chance of erring on a check.")
    ] = 0.2,
    alpha: Annotated[
        float, typer.Option(callback=_share, help="The most risk of a false alarm, per annotator.")
    ] = 0.05,
    classes: Annotated[
        str, typer.Option(help="Every class, from least to most severe: a,b,c.")
    ] = "",
) -> None:
    """Look for biased annotators in a log of answers from any tool."""
    from askance.quality.audits import audit_file
    from askance.schemas.base import Page
    from askance.schemas.guard import AnnotatorReport, Strictness

    settings = Strictness(tolerance=tolerance, alpha=alpha)
    severity = [name.strip() for name in classes.split(",") if name.strip()]
    with file.open("rb") as log:
        reports = audit_file(log, file.name, settings, severity)
    if json:
        typer.echo(Page[AnnotatorReport](items=reports).model_dump_json())
    else:
        _show(reports, alpha)


def _percent(share: "Estimate | None") -> str:
    return f"{share.value:.0%} of {share.count}" if share else ""


def _show(reports: "list[AnnotatorReport]", alpha: float) -> None:
    from rich.console import Console
    from rich.table import Column, Table

    headings = ["Annotator", "Answers", "Right on checks", "Followed wrong", "Verdict", "Onset"]
    table = Table(*(Column(heading, overflow="fold") for heading in headings), box=None)
    for report in sorted(reports, key=lambda report: report.verdict):
        finding = f"flagged: {report.diagnosis}" if report.diagnosis else report.verdict
        table.add_row(
            report.annotator if report.annotator.isprintable() else repr(report.annotator),
            str(report.answers),
            _percent(report.check_accuracy),
            _percent(report.follows_wrong),
            finding.replace("_", " "),
            "" if report.onset is None else str(report.onset),
        )
    console = Console(markup=False, emoji=False, highlight=False)
    console.print(table)
    flagged = sum(report.verdict == "flagged" for report in reports)
    console.print(
        f"\n{flagged} of {len(reports)} flagged. Someone within the tolerance is flagged with "
        f"chance at most {alpha * 100:g}%. Not flagged does not mean cleared."
    )
