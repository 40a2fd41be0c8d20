"""An audit's findings, for a terminal."""

from collections.abc import Iterable, Sequence
from pathlib import Path

from rich.console import Console
from rich.table import Column, Table

from askance.schemas.audits import Audit, AuditOptions, PersonStanding
from askance.schemas.base import Estimate
from askance.schemas.guard import AnnotatorReport

MOST_PEOPLE, MOST_EXPLAINED, MOST_ROWS = 50, 5, 10
REFERENCES = {
    "truth": "the truth",
    "colleagues": "their colleagues' likeliest label, which is agreement and not accuracy",
    "both": "the truth or, on rows without one, their colleagues' likeliest label",
}
DOUBTS = {
    "truth_contradicted": "everyone contradicts the truth",
    "only_flagged": "only flagged people gave it",
    "answers_differ": "answers differ",
    "little_support": "little support",
}


def show(audit: Audit, options: AuditOptions, out: Path | None) -> None:
    console = Console(markup=False, emoji=False, highlight=False, soft_wrap=False)
    renamed = [f'"{name}" as {role}' for role, name in audit.columns.items() if name != role]
    for note in [f"Read {', '.join(renamed)}."] * bool(renamed) + audit.notes:
        console.print(_printable(note))
    if renamed or audit.notes:
        console.print()
    _show_people(console, audit, options)
    if audit.rows:
        _show_rows(console, audit)
    if out:
        console.print(_printable(f"Wrote {len(audit.rows):,} rows to {out}."))
    elif audit.rows:
        console.print("To save every row's best label, add --out labels.csv.")


def _show_people(console: Console, audit: Audit, options: AuditOptions) -> None:
    reports = {report.annotator: report for report in audit.items}
    worst_first = sorted(
        audit.people, key=lambda one: (not reports[one.annotator].diagnosis, -(one.rank or 0))
    )
    flagged = [reports[one.annotator] for one in worst_first if reports[one.annotator].diagnosis]
    shown = worst_first[: max(MOST_PEOPLE, len(flagged))]
    headings = ["Annotator", "Answers", "Matches", "Beside colleagues", "Verdict"]
    console.print(_table(headings, (_person(one, reports[one.annotator]) for one in shown)))
    if rest := len(worst_first) - len(shown):
        console.print(f" and {rest:,} more, none of them flagged. --json lists everyone.")
    if audit.reference:
        console.print(f"\nMatches are with {REFERENCES[audit.reference]}.")
    bound = (
        f"Someone within the tolerance is flagged with chance at most {options.alpha * 100:g}%. "
    )
    console.print(
        f"{len(flagged):,} of {len(reports):,} flagged. {bound if options.tolerance else ''}"
        "Not flagged does not mean cleared."
    )
    for report in flagged[:MOST_EXPLAINED]:
        console.print(f"\n{_printable(report.annotator)}: {report.explanation}")


def _person(standing: PersonStanding, report: AnnotatorReport) -> list[str]:
    finding = f"flagged: {report.diagnosis}" if report.diagnosis else report.verdict
    known = standing.comparison != "unknown"
    return [
        report.annotator,
        f"{report.answers:,}",
        _percent(standing.matches),
        f"{standing.comparison} ({standing.colleagues:.0%})" if known else "",
        finding.replace("_", " "),
    ]


def _show_rows(console: Console, audit: Audit) -> None:
    disputed, first = sum(row.disputed for row in audit.rows), audit.check_again[:MOST_ROWS]
    console.print(
        f"\nRows: {len(audit.rows):,} labelled, {disputed:,} disputed, "
        f"{len(audit.check_again):,} to check again.{' Start with these:' if first else ''}\n"
    )
    if first:
        rows = {row.row_id: row for row in audit.rows if row.doubt}
        lines = (
            [r.row_id, r.label, f"{r.agreeing} of {r.answers}", r.runner_up or "", DOUBTS[r.doubt]]
            for r in map(rows.__getitem__, first)
            if r.doubt
        )
        console.print(_table(["Row", "Best label", "Given by", "Runner-up", "Why"], lines), "")


def _table(headings: Sequence[str], lines: Iterable[Sequence[str]]) -> Table:
    table = Table(*(Column(heading, overflow="fold") for heading in headings), box=None)
    for line in lines:
        table.add_row(*map(_printable, line))
    return table


def _percent(share: Estimate | None) -> str:
    return f"{share.value:.0%} of {share.count:,}" if share else ""


def _printable(text: str) -> str:
    """Users' text must not reach the terminal as control codes."""
    return text if text.isprintable() else repr(text)
