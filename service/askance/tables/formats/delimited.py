"""CSV, TSV and their kin: which separator, and where the table starts."""

import csv
import re
from collections import Counter
from collections.abc import Collection
from contextlib import suppress
from typing import TextIO

from askance.schemas.datasets import ReadOptions
from askance.tables.formats.blocks import BlockReader, long_cell, split
from askance.tables.formats.decoding import read_line, utf8_blocks
from askance.tables.formats.layout import SAMPLE_ROWS, find_layout
from askance.tables.grid import Grid, check_size
from askance.tables.names import is_usual_name
from askance.tables.numbers import is_number

# In order of preference: a comma that splits as evenly as a semicolon is a decimal mark.
_SEPARATORS = {"tab": "\t", "semicolon": ";", "pipe": "|", "comma": ",", "space": " "}
_OPENING_CHARACTERS = 2 * 1024**2


def read_delimited(text: TextIO, options: ReadOptions, verbatim: Collection[str]) -> Grid:
    lines = _opening(text, SAMPLE_ROWS + (options.header_row or 0))
    separator = _SEPARATORS[options.separator] if options.separator else _separator(lines)
    layout = find_layout(_rows(lines, separator), options.header_row, verbatim, "line")
    if separator != "," and len(layout.names) > 1:
        name = next(name for name, mark in _SEPARATORS.items() if mark == separator)
        layout.notes.insert(0, f"Cells are separated by {name}s.")
    return BlockReader(utf8_blocks(text, layout.start), separator, layout).read(options, verbatim)


def _opening(text: TextIO, count: int) -> list[str]:
    """The first lines: enough that are not blank, or fewer if they are very long."""
    lines: list[str] = []
    size = 0
    while count and (size < _OPENING_CHARACTERS or len(lines) < 5) and (line := read_line(text)):
        lines.append(line)
        size += max(len(line), 100)
        count -= bool(line.strip(",; \t\n"))
    return lines


def _rows(lines: list[str], separator: str) -> list[tuple[int, list[str]]]:
    """Split the opening lines. Faults are left for the full reading to report."""
    reader, rows, place = split(lines, separator), [], 1
    with suppress(csv.Error):
        for cells in reader:
            if not re.match(r"sep=.$|```", lines[place - 1]):
                rows.append((place, cells))
            place = reader.line_num + 1
    if not rows and len(lines) >= place:
        check_size(0, max(lines[place - 1].count(mark) for mark in ",;\t"))
        raise long_cell(place)
    return rows


def _separator(lines: list[str]) -> str:
    """The separator that gives the most lines the same number of cells."""
    lines = [line for line in lines if line.strip()]
    if not lines or (said := re.match(r'"?sep=([,;|\t])"?$', lines[0])):
        return said[1] if lines and said else ","
    shares = {mark: _evenness(lines, mark) for mark in "\t;|,"}
    best = max(shares, key=shares.__getitem__)
    words = lines[len(lines) // 2].split()
    if shares[best] < 0.5 and len(words) > 2 and sum(map(is_number, words)) > len(words) / 2:
        return " " if _evenness(lines, " ") > 0.9 else best
    if name := re.fullmatch(r'"?([^\W\d]\w*)"?', lines[0].strip()):
        numbers = all(is_number(line.strip()) for line in lines[1:])
        if numbers or is_usual_name(name[1]) or _evenness(lines[1:], best) < 0.9:
            return "\t"  # a single column, whose commas belong to its cells
    return best if shares[best] else "\t"


def _evenness(lines: list[str], separator: str) -> float:
    lengths = [len(cells) for _, cells in _rows(lines, separator)]
    split = Counter(length for length in lengths if length > 1)
    return max(split.values()) / len(lengths) if split else 0
