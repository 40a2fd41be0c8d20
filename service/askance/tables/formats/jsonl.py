"""JSON Lines, and a JSON array of objects."""

import json
import re
from collections.abc import Iterator
from itertools import islice
from typing import Any, TextIO

import numpy as np
import orjson

from askance import limits
from askance.errors import InvalidInput, TooLarge
from askance.tables.formats import label_studio
from askance.tables.formats.decoding import read_line
from askance.tables.grid import ColumnBuilder, Grid, check_size, column_names
from askance.tables.text import tidy_cell

_BLOCK_ROWS = 2048
_LONG_INTEGER = re.compile(r":\s*-?\d{19}")


def read_json(text: TextIO, *, array: bool) -> Grid:
    unit, records = ("item", _items(text)) if array else ("line", _lines(text))
    columns: dict[str, ColumnBuilder] = {}
    places: list[int] = []
    tasks = label_studio.Tasks()
    while block := list(islice(records, _BLOCK_ROWS)):
        if not array and not places and len(block) == 1 and _holds_a_table(block[0][1]):
            raise InvalidInput(
                "The JSON is one object that holds a whole table. Send an array with an object for "
                "each row, or one object a line."
            )
        rows = [
            _flat(tasks.row(record) if label_studio.is_task(record) else record, f"{unit} {place}")
            for place, record in block
        ]
        for key in {key: None for keys in dict.fromkeys(map(tuple, rows)) for key in keys}:
            if key not in columns:
                columns[key] = ColumnBuilder(blanks=len(places))
                check_size(0, len(columns))
        check_size(len(places) + len(rows), len(columns))
        for key, column in columns.items():
            column.add([row.get(key) for row in rows])
        places += [place for place, _ in block]
    grid = Grid({}, np.array(places, np.int64), unit)
    names = column_names([tidy_cell(key) for key in columns], grid.notes)
    for name, column in zip(names, columns.values(), strict=True):
        column.finish(grid, name)
    tasks.describe(grid)
    return grid


def _holds_a_table(record: Any) -> bool:
    """Whether an object wraps a list of rows, or has a list or numbered cells for each column."""
    if not isinstance(record, dict) or label_studio.is_task(record):
        return False
    several = [v for v in record.values() if isinstance(v, list | dict) and len(v) > 1]
    if any(isinstance(value, list) and isinstance(value[0], dict) for value in several):
        return True
    return 1 < len(several) == len(record) and all(isinstance(v, list) or "0" in v for v in several)


def _lines(text: TextIO) -> Iterator[tuple[int, Any]]:
    for place, whole in enumerate(iter(lambda: read_line(text), ""), 1):
        line = whole.strip().removesuffix(",")
        if line.endswith((",}", ", }")):
            line = line[: line.rindex(",")] + "}"
        if line and not line.startswith(("//", "#", "```")):
            yield place, _parse_line(line, place)


def _parse_line(line: str, place: int) -> Any:
    """orjson is quick, but rounds very long integers and knows no NaN."""
    try:
        return _parse(line, place) if _LONG_INTEGER.search(line) else orjson.loads(line)
    except orjson.JSONDecodeError:
        return _parse(line, place)


def _items(text: TextIO) -> Iterator[tuple[int, Any]]:
    whole = text.read(limits.JSON_BYTES + 1)
    if len(whole) > limits.JSON_BYTES:
        raise TooLarge(
            f"A JSON array may have {limits.JSON_BYTES:,} characters. Send one object a line."
        )
    return enumerate(_parse(re.sub(r"(?m)^[ \t]*(//|#|```).*", "", whole), 1), 1)


def _parse(source: str, line: int) -> Any:
    try:
        return json.loads(source, strict=False)
    except json.JSONDecodeError as error:
        raise InvalidInput(
            f"The JSON in line {line + error.lineno - 1} is broken at character {error.colno}: "
            f"{error.msg}. Send one whole object a line."
        ) from None


def _flat(record: Any, place: str) -> dict[str, Any]:
    """Lift nested objects: {"a": {"b": 1}} has the column a.b."""
    if not isinstance(record, dict):
        raise InvalidInput(f'The JSON in {place} is not an object such as {{"age": 33}}.')
    if dict not in set(map(type, record.values())):
        return record
    flat: dict[str, Any] = {}
    for key, value in record.items():
        if isinstance(value, dict):
            flat |= {f"{key}.{inner}": cell for inner, cell in _flat(value, place).items()}
        else:
            flat[key] = value
    return flat
