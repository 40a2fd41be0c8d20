"""A log of answers, read from a file into arrays."""

import math
from collections import Counter
from collections.abc import Collection, Sequence
from dataclasses import dataclass
from datetime import UTC, datetime
from functools import cached_property
from typing import BinaryIO, NamedTuple

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc

from askance import limits
from askance.errors import InvalidInput, TooLarge
from askance.learning.types import Floats, Integers, Mask
from askance.quality.audits import spellings
from askance.quality.audits.columns import NAMES, read_columns
from askance.quality.beliefs import Votes
from askance.quality.guard.batch import UNKNOWN
from askance.schemas.audits import AuditOptions
from askance.tables.formats.own_exports import without_apostrophes
from askance.tables.grid import find_column
from askance.tables.text import as_text, quoted


@dataclass
class Log:
    """The arrays (answers,) are in the order that the answers were given."""

    answers: Votes
    """Unlike `votes`, these may have several by one person for one row."""
    suggestions: Integers
    truths: Integers
    row_truths: Integers
    """(rows,). These three are `UNKNOWN` where there is none."""
    annotators: list[str]
    row_ids: list[str]
    """A line with no id is a row of its own, numbered after these."""
    classes: list[str]
    columns: dict[str, str]
    notes: list[str]

    @cached_property
    def _firsts(self) -> tuple[Integers, Integers]:
        keys = self.answers.rows * len(self.annotators) + self.answers.sources
        return np.unique(keys, return_index=True, return_inverse=True)[1:]

    @cached_property
    def votes(self) -> Votes:
        """Each person's first answer for each row."""
        return Votes(*(column[self._firsts[0]] for column in self.answers))

    @property
    def first_answers(self) -> Integers:
        """(answers,): the place in `votes` of that person's vote on that row."""
        return self._firsts[1]

    @cached_property
    def is_first(self) -> Mask:
        return np.bincount(self._firsts[0], minlength=len(self.truths)) > 0


class Coded(NamedTuple):
    """A column as its distinct cells, and each line's place among them or else `UNKNOWN`."""

    cells: list[str]
    codes: Integers

    @classmethod
    def of(cls, column: pa.ChunkedArray) -> "Coded":
        coded = pc.dictionary_encode(without_apostrophes(as_text(column))).combine_chunks()
        codes = coded.indices.fill_null(UNKNOWN).to_numpy().astype(np.int64)
        return cls(coded.dictionary.to_pylist(), codes)

    def uses(self) -> Counter[str]:
        counts = np.bincount(self.codes + 1)[1:].tolist()
        return Counter(dict(zip(self.cells, counts, strict=True)))

    def as_ids(self, gaps: Collection[str] = ()) -> "Coded":
        """Join 12.0 to 12, as where two exports were put together, and make `gaps` unknown."""
        cells = set(self.cells)
        ids = {
            cell: whole if (whole := cell.removesuffix(".0")).isdigit() and whole in cells else cell
            for cell in self.cells
            if cell not in gaps
        }
        codes = {each: code for code, each in enumerate(dict.fromkeys(ids.values()))}
        return Coded(list(codes), self.recoded({cell: codes[ids[cell]] for cell in ids}))

    def recoded(self, codes: dict[str, int]) -> Integers:
        return np.array([*(codes.get(cell, UNKNOWN) for cell in self.cells), UNKNOWN])[self.codes]


def read_log(file: BinaryIO, filename: str, options: AuditOptions) -> Log:
    named = {role: name for role in NAMES if (name := getattr(options, f"{role}_column"))}
    grid, columns = read_columns(file, filename, named)
    if len(grid) > limits.AUDIT_ANSWERS:
        raise TooLarge(f"The log has over {limits.AUDIT_ANSWERS:,} answers. Audit a part of it.")
    absent, notes = Coded([], np.full(len(grid), UNKNOWN)), grid.notes
    log = {role: Coded.of(grid.cells[columns[role]]) for role in columns}
    log = dict.fromkeys(NAMES, absent) | log
    people = log["annotator"].as_ids()
    if len(people.cells) > limits.AUDIT_ANNOTATORS:
        raise TooLarge(
            f"The log has over {limits.AUDIT_ANNOTATORS:,} annotators. Audit a part of it."
        )
    row_ids, rows = log["row_id"].as_ids(_gaps_among(log["row_id"], people))
    unnamed = rows == UNKNOWN
    rows[unnamed] = len(row_ids) + np.arange(unnamed.sum())
    classes, (labels, suggestions, truths) = _classes(log, rows, options.classes, notes)
    answered = labels != UNKNOWN
    if not answered.any():
        raise InvalidInput(f"Nothing can be judged: {quoted(columns['answer'])} has no answers.")
    if (nameless := answered & (people.codes == UNKNOWN)).any():
        raise InvalidInput(
            f"Row {nameless.argmax() + 1} of the log names no annotator. Fill it in."
        )
    try:
        places = _places(log["order"], answered)
    except InvalidInput:
        if "order" in named or columns["order"] == find_column(list(grid.cells), "order"):
            raise
        unread = quoted(columns.pop("order"))
        notes.append(f"Answers are taken in the file's order, as {unread} is not all ISO times.")
        places = np.zeros(len(rows))
    lines = np.flatnonzero(answered)[np.argsort(places[answered], kind="stable")]
    return Log(
        Votes(rows[lines], people.codes[lines], labels[lines]),
        suggestions[lines],
        truths[lines],
        _row_truths(rows, truths, notes),
        people.cells,
        row_ids,
        classes,
        columns,
        notes,
    )


def _gaps_among(rows: Coded, people: Coded) -> list[str]:
    """An id such as `NA` is a gap if someone has it more than once."""
    return [
        cell
        for code, cell in enumerate(rows.cells)
        if cell.lower() in spellings.MISSING
        and np.bincount(people.codes[rows.codes == code] + 1).max() > 1
    ]


def _classes(
    log: dict[str, Coded], rows: Integers, known: Sequence[str], notes: list[str]
) -> tuple[list[str], list[Integers]]:
    """Give the classes, and the answers, suggestions and truths as their codes."""
    answers, suggestions, truths = columns = [log[n] for n in ("answer", "suggestion", "truth")]
    if max(len(column.cells) for column in columns) > limits.CLASSES:
        raise TooLarge(f"The log has over {limits.CLASSES:,} classes. Audit one task at a time.")
    others = truths.uses() + suggestions.uses()
    by_spelling = spellings.classes_of(answers.uses(), others, _pairs(answers, truths, rows), known)
    notes += spellings.joined_note(by_spelling)
    names = sorted(dict.fromkeys(by_spelling.values()), key=spellings.plain)
    codes = {name: code for code, name in enumerate(dict.fromkeys(known or names))}
    coded = [
        each.recoded({old: codes[new] for old, new in by_spelling.items()}) for each in columns
    ]
    given, true = (set(np.unique(each).tolist()) - {UNKNOWN} for each in (coded[0], coded[2]))
    if len(given) > 1 and len(true) > 1 and not given & true:
        raise InvalidInput('"answer" and "truth" share no class. Name the classes alike in both.')
    return list(codes), coded


def _pairs(answers: Coded, truths: Coded, rows: Integers) -> spellings.Pairs:
    """Pair each answer with its truth, and with the next answer for its row."""
    order = np.argsort(rows, kind="stable")
    by_row, same_row = answers.codes[order], np.diff(rows[order]) == 0
    pairs = Counter[tuple[str, str]]()
    for firsts, seconds, cells in (
        (answers.codes, truths.codes, truths.cells),
        (by_row[:-1][same_row], by_row[1:][same_row], answers.cells),
    ):
        keys = (firsts * len(cells) + seconds)[np.minimum(firsts, seconds) != UNKNOWN]
        for key, count in np.column_stack(np.unique(keys, return_counts=True)).tolist():
            pairs[answers.cells[key // len(cells)], cells[key % len(cells)]] += count
    return pairs


def _row_truths(rows: Integers, truths: Integers, notes: list[str]) -> Integers:
    by_row, known = np.full(rows.max() + 1, UNKNOWN), truths != UNKNOWN
    by_row[rows[known]] = truths[known]
    if len(unsure := np.unique(rows[known & (by_row[rows] != truths)])):
        by_row[unsure] = UNKNOWN
        notes.append(
            f"Rows whose lines give different truths ({len(unsure):,}) are labelled from their "
            "answers. Check that a row id means the same row for everyone."
        )
    return by_row


def _places(order: Coded, answered: Mask) -> Floats:
    if not order.cells:
        return np.zeros(len(answered))
    places: Floats = np.array([*map(_place, order.cells), math.nan])[order.codes]
    if (unread := answered & ~np.isfinite(places)).any():
        cell = [*order.cells, ""][order.codes[unread.argmax()]]
        raise InvalidInput(
            f"Row {unread.argmax() + 1} of the log has the order {quoted(cell)}. "
            "Use a plain number such as 1250, or a time such as 2025-03-01T09:30:00."
        )
    return places


def _place(cell: str) -> float:
    """Read a cell as a number or a moment, or else give NaN."""
    try:
        return float(cell)
    except ValueError:
        try:
            moment = datetime.fromisoformat(cell)
        except ValueError:
            return math.nan
    return moment.replace(tzinfo=moment.tzinfo or UTC).timestamp()
