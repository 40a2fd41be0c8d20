"""CSV, TSV and their kin, and files of one text a line."""

import csv
import re
from collections.abc import Collection
from typing import TextIO

from askance.schemas.datasets import ReadOptions
from askance.tables.exported import is_export
from askance.tables.formats.blocks import BlockReader, long_cell
from askance.tables.formats.decoding import read_line, utf8_blocks
from askance.tables.formats.dialects import (
    SEPARATORS,
    WHOLE_LINES,
    Dialect,
    find_separator,
    has_quoted_breaks,
    quotes_are_text,
)
from askance.tables.formats.layout import SAMPLE_ROWS, FileLayout, find_layout
from askance.tables.formats.odd_rows import OddRows
from askance.tables.grid import Grid, check_size
from askance.tables.names import names_a_column
from askance.tables.text import folded

_OPENING_CHARACTERS = 2 * 1024**2


def read_delimited(
    text: TextIO, filename: str, options: ReadOptions, verbatim: Collection[str]
) -> Grid:
    lines = _opening(text, SAMPLE_ROWS + (options.header_row or 0))
    if options.separator:
        separator = SEPARATORS[options.separator]
    else:
        named = [name for name in (options.label_column, options.id_column) if name]
        separator = find_separator(lines, named)
    header_row = options.header_row
    undecided = separator == WHOLE_LINES and header_row is None
    if undecided and _starts_with_a_text(lines, filename, verbatim):
        header_row = 0
    dialect = Dialect(separator, quoting=options.quotes != "text")
    layout = _layout(lines, dialect, header_row, verbatim)
    if not options.quotes and _may_quote_nothing(lines, separator):
        take = utf8_blocks(text, 1)
        if quotes_are_text(lines, iter(lambda: take(2**20), b""), separator):
            dialect = Dialect(separator, quoting=False)
            layout = _layout(lines, dialect, header_row, verbatim)
            layout.notes.append("Quotes are read as part of the text, as some wrap no cell.")
    if separator not in (",", WHOLE_LINES):
        name = next(name for name, mark in SEPARATORS.items() if mark == separator)
        layout.notes.insert(0, f"Cells are separated by {name}s.")
    elif separator == WHOLE_LINES and not options.separator and any("," in x for x in lines):
        layout.notes.insert(0, "Each line is read as one cell. To split it, send a separator.")
    sure = bool(options.quotes) or is_export(layout.names)
    odd_rows = OddRows(layout, separator, [] if sure else lines)
    reader = BlockReader(utf8_blocks(text, layout.start), dialect, layout, odd_rows)
    grid = reader.read(options, verbatim)
    grid.space_after_separator = all(
        line.count(f"{separator} ") == line.count(separator) for line in lines[-5:]
    )
    return grid


def _layout(
    lines: list[str], dialect: Dialect, header_row: int | None, verbatim: Collection[str]
) -> FileLayout:
    rows = dialect.rows(lines)
    if not rows and sum(map(len, lines)) > csv.field_size_limit():
        check_size(0, max(lines[0].count(mark) for mark in ",;\t"))
        raise long_cell(1)
    return find_layout(rows, header_row, verbatim, "line")


def _may_quote_nothing(lines: list[str], separator: str) -> bool:
    if separator == WHOLE_LINES:
        return not has_quoted_breaks(lines)
    return separator in "\t|"


def _starts_with_a_text(lines: list[str], filename: str, verbatim: Collection[str]) -> bool:
    """Whether the first of some texts is a text too, even if it is as short as a name."""
    first, *rest = [line.strip().strip('"') for line in lines if line.strip()] or [""]
    named = names_a_column(first) or folded(first) in map(folded, verbatim)
    if named or re.search(r"(?i)\.[ct]sv\b", filename):
        return False
    text = r"[^\W\d]{2}" if re.search(r"(?i)\.txt\b", filename) else r"[^\W\d]\W* \W*[^\W\d]"
    return 2 * sum(bool(re.search(text, line)) for line in rest) > len(rest)


def _opening(text: TextIO, count: int) -> list[str]:
    """The first lines: enough that are not blank, or fewer if they are very long."""
    lines: list[str] = []
    size = 0
    while count and (size < _OPENING_CHARACTERS or len(lines) < 5) and (line := read_line(text)):
        lines.append(line)
        size += max(len(line), 100)
        count -= bool(line.strip(",; \t\n"))
    return lines
