"""A study's findings as files."""

import csv
import io
import re
from codecs import BOM_UTF8
from collections.abc import Iterable, Iterator, Sequence
from pathlib import Path

from askance.formulas import defused
from askance.schemas.studies import Mean, Report, ReportFormat, Run, StudyResult
from askance.simulation.arms import word
from askance.simulation.drive import Given

MEDIA_TYPES: dict[ReportFormat, str] = {
    "html": "text/html; charset=utf-8",
    "csv": "text/csv; charset=utf-8",
    "json": "application/json",
}
MEANS = ("loss_points", "loss_percent", "area", "wrong_labels", "unseen_accuracy")
SETTINGS = ("onset", "strength", "error_rate", "model", "strategy", "guard")


def report_file(report: Report, format: ReportFormat) -> bytes:
    if format == "html":
        from askance.simulation.page import report_html

        return report_html(report)
    if format == "csv":
        rows = [result_row(report, arm) for arm in (*report.results, *report.baselines)]
        return csv_file([list(rows[0]), *(list(row.values()) for row in rows)])
    return report.model_dump_json().encode()


def result_row(report: Report, arm: StudyResult) -> dict[str, object]:
    settings = {**report.settings, **arm.settings}
    row: dict[str, object] = arm.model_dump(include={"arm", "oracle", "title", "role"})
    row |= {name: word(arm.settings[name]) if name in arm.settings else None for name in SETTINGS}
    row |= {"model": settings["model"], "strategy": settings["strategy"]}
    row["guard"] = row["guard"] or word(bool(settings["guard"]))
    plain = {"runs", "answers", "start_accuracy", "final_accuracy", "final_low", "final_high"}
    row |= arm.model_dump(include=plain)
    for name in (*MEANS, "guard_gain_points"):
        row |= spread(name, getattr(arm, name))
    biased = [one for one in arm.catches if one.biased]
    return row | {
        "won_back": arm.won_back,
        "caught": sum(o.flagged - o.early for o in biased) / arm.runs / len(biased)
        if biased
        else None,
        "median_delay": biased[0].median_delay if len(biased) == 1 else None,
    }


def spread(name: str, mean: Mean | None) -> dict[str, object]:
    values = (mean.value, mean.low, mean.high) if mean else (None, None, None)
    return dict(zip((name, f"{name}_low", f"{name}_high"), values, strict=True))


def curves_csv(report: Report) -> bytes:
    rows = [
        (arm.arm, arm.title, *point)
        for arm in (*report.results, *report.baselines)
        for band in [report.bands[arm.arm]]
        for point in zip(band.answers, band.accuracy, band.low, band.high, strict=True)
    ]
    return csv_file([("arm", "title", "answers", "accuracy", "low", "high"), *rows])


def runs_csv(report: Report, runs: Iterable[Run]) -> bytes:
    titles = {arm.arm: arm.title for arm in (*report.results, *report.baselines)}
    columns = ("seed", "answers", "final_accuracy", "unseen_accuracy", "area", "wrong_labels")
    rows = [(r.run, r.arm, titles[r.arm], *(getattr(r, name) for name in columns)) for r in runs]
    return csv_file([("run", "arm", "title", *columns), *rows])


def answers_csv(
    runs: Iterable[tuple[int, str, int, Sequence[Sequence[object]]]],
) -> Iterator[bytes]:
    """A header, then the lines of each run, given as its number, title, seed and answers."""
    header = csv_lines([("run", "title", "seed", "order", *Given._fields)])
    parts = (
        csv_lines((run, title, seed, order, *one) for order, one in enumerate(given, 1))
        for run, title, seed, given in runs
    )
    yield marked(header + next(parts, b""))
    yield from parts


def csv_file(rows: Iterable[Sequence[object]]) -> bytes:
    return marked(csv_lines(rows))


def marked(start: bytes) -> bytes:
    """Without a byte-order mark, Excel reads accents in a legacy code page."""
    return start if start.isascii() else BOM_UTF8 + start


def csv_lines(rows: Iterable[Sequence[object]]) -> bytes:
    """CSV in which no text can act as a formula, even where a locale splits at semicolons."""
    out = io.StringIO()
    writer = csv.writer(out, lineterminator="\n", quoting=csv.QUOTE_MINIMAL)
    quoting = csv.writer(out, lineterminator="\n", quoting=csv.QUOTE_ALL)
    for row in rows:
        splits = any(isinstance(cell, str) and re.search("[;\t\r]", cell) for cell in row)
        cells = [defused(cell) if isinstance(cell, str) else cell for cell in row]
        (quoting if splits else writer).writerow(cells)
    return out.getvalue().encode()


def save(report: Report, runs: Iterable[Run], answers: Iterable[bytes], folder: Path) -> None:
    """Write the report in every format, its figures, and each run's scores and answers."""
    from askance.simulation.figures import FIGURES, figure_files

    folder.mkdir(parents=True, exist_ok=True)
    files = {f"report.{format}": report_file(report, format) for format in MEDIA_TYPES}
    files |= {"curves.csv": curves_csv(report), "runs.csv": runs_csv(report, runs)}
    for name in FIGURES:  # an earlier report may have had figures that this one lacks
        (folder / name).unlink(missing_ok=True)
    for name, content in (files | figure_files(report)).items():
        (folder / name).write_bytes(content)
    with (folder / "answers.csv").open("wb") as file:
        file.writelines(answers)
