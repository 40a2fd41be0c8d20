"""The guard's verdicts on a finished log of answers, from any tool."""

import math
import re
from collections.abc import Mapping, Sequence
from datetime import UTC, datetime

import numpy as np

from askance import limits
from askance.errors import InvalidInput, TooLarge, listed
from askance.quality.beliefs import Votes, weigh
from askance.quality.guard.batch import UNKNOWN, Answers, BatchGuard
from askance.quality.guard.report import report
from askance.schemas.guard import AnnotatorReport, Strictness

REQUIRED = ("annotator", "order", "answer", "truth")
OPTIONAL = ("suggestion", "row_id")
MISSING = frozenset({"na", "n/a", "#n/a", "nan", "null", "none", "<na>", "-", "?", "\\n"})

Cells = Sequence[str | None]
Log = Mapping[str, Cells]


def audit(log: Log, settings: Strictness, classes: Sequence[str] = ()) -> list[AnnotatorReport]:
    """Judge each annotator of a log, given by column. `classes` run from least to most severe."""
    (labels, suggestions, truths), count = _coded(log, classes)
    by_annotator = _lines_by_annotator(log)
    row_ids, rows, found = log.get("row_id") or [None] * len(labels), dict[object, int](), []
    for source, lines in enumerate(by_annotator.values()):
        met = set()
        for line in lines:
            row = rows.setdefault(row_ids[line] or line, len(rows))
            if labels[line] is not None and row not in met:
                met.add(row)
                known = (
                    UNKNOWN if each is None else each for each in (suggestions[line], truths[line])
                )
                found.append((row, source, labels[line], *known))
    *columns, shown, true = np.array(found, np.int64).reshape(-1, 5).T
    votes = Votes(*columns)
    beliefs = weigh(votes, len(rows), count, {}, {})
    answers = Answers(votes, shown, true, np.bincount(votes.rows)[votes.rows] > 1)
    watches = BatchGuard(answers, beliefs, count, settings).watches(range(len(by_annotator)))
    return [
        report(annotator, watch, ordered=bool(classes))
        for annotator, watch in zip(by_annotator, watches, strict=True)
    ]


def _lines_by_annotator(log: Log) -> dict[str, list[int]]:
    lines: dict[str, list[int]] = {}
    for line, annotator in enumerate(log["annotator"]):
        if annotator is None:
            raise InvalidInput(f"Row {line + 1} of the log names no annotator. Fill it in.")
        lines.setdefault(annotator, []).append(line)
    places = [_place(cell, line) for line, cell in enumerate(log["order"])]
    return {annotator: sorted(own, key=places.__getitem__) for annotator, own in lines.items()}


def _place(cell: str | None, line: int) -> float:
    """Read a cell of `order` as a number or a moment."""
    text = (cell or "").strip()
    try:
        if math.isfinite(number := float(text)):
            return number
    except ValueError:
        pass
    try:
        moment = datetime.fromisoformat(text)
    except ValueError:
        raise InvalidInput(
            f'Row {line + 1} of the log has the order "{text[:50]}". '
            "Use a plain number such as 1250, or a time such as 2025-03-01T09:30:00."
        ) from None
    return moment.replace(tzinfo=moment.tzinfo or UTC).timestamp()


def _plain(name: str) -> str:
    return re.sub(r"^(-?\d+)\.0+$", r"\1", name.strip().casefold())


def _spellings(columns: Sequence[Cells], classes: Sequence[str]) -> dict[str, str]:
    """Map each spelling to its class.

    Exports write a column with gaps differently from a full one: `1.0` for `1`, or `NA` for a gap.
    Read as typed, that would make every answer an error. Spellings that one column tells apart
    stay apart, and `NA` is a class if anyone gave it as an answer.
    """
    found = [{cell for cell in cells if cell is not None} for cells in (classes, *columns)]
    if max(map(len, found)) > limits.CLASSES:
        raise TooLarge(f"The log has over {limits.CLASSES:,} classes. Audit one task at a time.")
    distinct = all(len(set(map(_plain, names))) == len(names) for names in found)
    given = set(map(_plain, classes or found[1]))
    return {
        name: _plain(name) if distinct else name
        for name in set().union(*found)
        if _plain(name) in given or _plain(name) not in MISSING
    }


def _coded(log: Log, classes: Sequence[str]) -> tuple[list[list[int | None]], int]:
    """Give the answers, suggestions and truths as codes, and the number of classes."""
    answers = log["answer"]
    columns = [answers, log.get("suggestion") or [None] * len(answers), log["truth"]]
    spellings = _spellings(columns, classes)
    names = dict.fromkeys([spellings[name] for name in classes] or sorted(spellings.values()))
    if unknown := sorted(name for name, plain in spellings.items() if plain not in names):
        raise InvalidInput(
            f"The log has classes that were not listed: {listed(unknown)}. Add them."
        )
    by_name = {name: code for code, name in enumerate(names)}
    codes: dict[str | None, int] = {name: by_name[plain] for name, plain in spellings.items()}
    coded = [[codes.get(cell) for cell in cells] for cells in columns]
    given, true = set(coded[0]) - {None}, set(coded[2]) - {None}
    if len(given) > 1 and len(true) > 1 and not given & true:
        raise InvalidInput('"answer" and "truth" share no class. Name the classes alike in both.')
    return coded, max(len(names), 2)
