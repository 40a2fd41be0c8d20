"""Find the header among the first rows of a text file or a sheet."""

import re
from collections import Counter
from collections.abc import Collection, Sequence
from dataclasses import dataclass
from functools import cached_property
from itertools import pairwise

from askance.errors import InvalidInput
from askance.tables.dates import is_date
from askance.tables.exported import is_export
from askance.tables.formats.surveys import survey_header
from askance.tables.grid import column_names
from askance.tables.names import could_be_name, is_usual_name
from askance.tables.numbers import MISSING, is_number
from askance.tables.text import folded, quoted, tidy_cell

SAMPLE_ROWS = 100
_MOST_TITLES = 50


@dataclass(frozen=True)
class OpeningRow:
    """A row of the file's opening, as text."""

    place: int
    cells: list[str]

    @cached_property
    def filled(self) -> set[int]:
        return {column for column, cell in enumerate(self.cells) if cell}

    def __getitem__(self, column: int) -> str:
        return self.cells[column] if column < len(self.cells) else ""

    def __str__(self) -> str:
        return quoted(", ".join(filter(None, self.cells)))


@dataclass(frozen=True)
class FileLayout:
    names: list[str]
    start: int
    """The place of the first row of data."""
    lengths: set[int]
    """How many cells a whole row has: as the header, or as most rows if only blanks differ."""
    notes: list[str]
    named: bool
    """Whether the file has a header."""


def find_layout(
    opening: Sequence[tuple[int, Sequence[str]]],
    header_row: int | None,
    expected: Collection[str],
    unit: str,
) -> FileLayout:
    """Lay out the (place, cells) rows that open a file. `expected` names columns it should have."""
    every = (OpeningRow(place, [tidy_cell(cell) for cell in cells]) for place, cells in opening)
    rows = [row for row in every if row.filled]
    if not rows:
        raise InvalidInput("The file is empty. Send a table with a header and at least one row.")
    told = _given_top(rows, header_row, unit) or _known_top(rows) or _named_top(rows, expected)
    top, named = told or _top(rows)
    if named and not told and any(name.isdigit() or name == "last" for name in expected):
        named = _may_be_names(rows[top], rows[top + 1 :])
    first, body = rows[top], rows[top + named :]
    survey = survey_header([row.cells for row in rows[top : top + 3]])
    notes = []
    if top:
        notes.append(f"Skipped what is above {unit} {first.place} as a title: {rows[0]}.")
    if not named:
        notes.append(
            "The file has no header, so the columns are named column_1, column_2 and so on. "
            f"If {unit} {first.place} does name them, send header_row={first.place}."
        )
    elif survey:
        notes.append(f"Skipped {unit} {body[0].place} as a survey's second header: {body[0]}.")
        first, body = OpeningRow(first.place, survey[0]), rows[top + survey[1] :]
    elif body and not is_export(first.cells) and _holds_units(body[0], body[1:]):
        if not told and body[0].filled >= first.filled and not _bracketed(body[0]):
            raise InvalidInput(
                f"Either {unit} {first.place} or {unit} {body[0].place} could name the columns. "
                f"Send header_row={first.place} or header_row={body[0].place}."
            )
        notes.append(f"Skipped {unit} {body[0].place} as a row of units: {body[0]}.")
        body = body[1:]
    lengths = _lengths(first, body) if named else {_usual_length(body)}
    names = column_names(first.cells[: min(lengths)] if named else [""] * min(lengths), notes)
    return FileLayout(names, body[0].place if body else opening[-1][0] + 1, lengths, notes, named)


def _given_top(
    rows: list[OpeningRow], header_row: int | None, unit: str
) -> tuple[int, bool] | None:
    if not header_row:
        return None if header_row is None else (0, False)
    places = [row.place for row in rows]
    if header_row not in places:
        raise InvalidInput(f"header_row is {header_row}, but no cell starts in that {unit}.")
    return places.index(header_row), True


def _known_top(rows: list[OpeningRow]) -> tuple[int, bool] | None:
    """Our exports and those of survey tools start with their names, whatever follows."""
    known = is_export(rows[0].cells) or survey_header([row.cells for row in rows[:3]])
    return (0, True) if known else None


def _named_top(rows: list[OpeningRow], expected: Collection[str]) -> tuple[int, bool] | None:
    """The fullest row that has a name which the user gave."""
    names = {folded(name) for name in expected if not is_number(name) and name != "last"}
    half = len(_used_columns(rows)) / 2
    tops = [
        top
        for top, row in enumerate(rows[:_MOST_TITLES] if names else [])
        if len(row.filled) > half and not names.isdisjoint(map(folded, row.cells))
    ]
    if len(tops) > 1 and not _is_title(rows, tops[0]):
        return tops[0], True
    return (max(tops, key=lambda top: len(rows[top].filled)), True) if tops else None


def _top(rows: list[OpeningRow]) -> tuple[int, bool]:
    """Where the table starts, and whether it starts with names."""
    top = next((t for t in range(min(len(rows), _MOST_TITLES)) if not _is_title(rows, t)), 0)
    if top and not _only_names(rows[top], rows[top + 1 :]):
        # What looked like titles may be a header with gaps, or rows with empty cells.
        half = len(_used_columns(rows)) / 2
        plain = (t for t in range(top) if len(rows[t].filled) > half or _has_numbers(rows[t]))
        top = next((t for t in plain if not rows[t][0].startswith("#")), top)
    return top, not _is_data(rows[top], rows[top + 1 :])


def _may_be_names(row: OpeningRow, below: list[OpeningRow]) -> bool:
    """Where the user counts the columns, a first row with a sentence in it is seldom a header."""
    if _figure_columns(below) or any(map(is_usual_name, row.cells)):
        return True
    return all(could_be_name(cell) and cell.count(" ") < 2 for cell in row.cells)


def _is_title(rows: list[OpeningRow], top: int) -> bool:
    """Whether a row is too sparse to name the columns below it. An index needs no name."""
    row, below = rows[top], rows[top + 1 :]
    if not below:
        return False
    apart = below[0].place > row.place + 1 or row[0].startswith(("#", "```"))
    narrower = len(row.filled) < len(below[0].filled) and bool(row[0])
    if apart and _only_names(below[0], below[1:]) and _figure_columns(below[1:]):
        return len(row.filled) <= len(below[0].filled) or row[0].startswith("#")
    return (apart and narrower) or not _used_columns(below) - {0} <= row.filled


def _used_columns(rows: list[OpeningRow]) -> set[int]:
    later = rows[len(rows) // 2 :][:20]
    counts = Counter(column for row in later for column in row.filled)
    return {column for column, count in counts.items() if count > len(later) / 2}


def _is_figure(cell: str) -> bool:
    return is_number(cell) or is_date(cell)


def _has_numbers(row: OpeningRow) -> bool:
    return any(map(is_number, row.cells))


def _figure_columns(rows: list[OpeningRow]) -> set[int]:
    """The columns in which most values are numbers or dates."""
    votes: Counter[int] = Counter()
    for row in rows[:10]:
        for column in row.filled:
            if row[column] not in MISSING:
                votes[column] += 1 if _is_figure(row[column]) else -1
    return {column for column, vote in votes.items() if vote > 0}


def _recurring(row: OpeningRow, below: list[OpeningRow], columns: set[int]) -> set[int]:
    return {c for c in columns if any(other[c] == row[c] for other in below)}


def _only_names(row: OpeningRow, below: list[OpeningRow]) -> bool:
    if not below or _is_data(row, below):
        return False
    return bool(_figure_columns(below)) or not _recurring(row, below, row.filled)


def _is_data(row: OpeningRow, below: list[OpeningRow]) -> bool:
    """Whether a first row is like the rest. Years and 0, 1, 2 can be names."""
    if not below:
        return _has_numbers(row) or (len(row.cells) == 1 and not could_be_name(row[0]))
    figures = _figure_columns(below) & row.filled
    words = row.filled - figures
    if not figures:
        if any(map(is_usual_name, row.cells)):
            return False
        if len(row.filled) == 1 and _used_columns(below) == row.filled:
            return _is_value(row[min(words)], [other[min(words)] for other in below])
        names = all(could_be_name(row[column]) for column in words)
        # A header can come again, where files were joined.
        others = [other for other in below if not names or other.cells != row.cells] or below
        recurring = len(_recurring(row, others, words))
        return 2 * recurring >= len(words) if names else recurring > 0
    if not all(_is_figure(row[c]) or row[c] in MISSING for c in figures):
        return False
    if _recurring(row, below, words):
        return True
    return any(_is_figure(row[c]) for c in figures) and not _counts_up(row, below, figures)


def _is_value(first: str, below: list[str]) -> bool:
    """Whether a single column of words starts with a text, a file name or a code like the rest."""
    shapes = [re.sub(r"\d+", "0", cell) for cell in (first, below[0])]
    return not could_be_name(first) or first in below or shapes[0] == shapes[1]


def _counts_up(row: OpeningRow, below: list[OpeningRow], figures: set[int]) -> bool:
    def steps(cells: OpeningRow) -> set[int | None]:
        whole = [int(c) if re.fullmatch("[0-9]{1,4}", c := cells[f]) else None for f in ordered]
        return {None if a is None or b is None else b - a for a, b in pairwise(whole)}

    ordered = sorted(figures)
    years = all(re.fullmatch(r"(19|20)\d\d", row[column]) for column in ordered)
    plausible = years or (row[ordered[0]] == "0" and len(ordered) > 2)
    return plausible and steps(row) == {1} and steps(below[0]) != {1}


def _holds_units(row: OpeningRow, below: list[OpeningRow]) -> bool:
    figures = _figure_columns(below) & row.filled
    if not figures or any(_is_figure(cell) or cell in MISSING - {"", "-"} for cell in row.cells):
        return False
    if _recurring(row, below, row.filled - figures):
        return False
    units = {column for column in figures if re.search(r"^\D+[23]?\W?$|^\D\S* \S+ ", row[column])}
    words = {row[column] for column in units} - {"-"}
    return units == row.filled or (units == figures and len(words) > 1)


def _bracketed(row: OpeningRow) -> bool:
    return any(cell.startswith(("(", "[")) for cell in row.cells)


def _usual_length(rows: list[OpeningRow]) -> int:
    return Counter(len(row.cells) for row in rows).most_common(1)[0][0]


def _lengths(header: OpeningRow, body: list[OpeningRow]) -> set[int]:
    usual = _usual_length(body or [header])
    width = min(usual, len(header.cells))
    spare = all(max(row.filled) < width or min(row.filled) >= width for row in (header, *body))
    return {len(header.cells), usual} if spare else {len(header.cells)}
