"""Cells as text."""

import json
import unicodedata
from datetime import date, datetime, time

import orjson
import pyarrow as pa
import pyarrow.compute as pc

from askance.tables.floats import widened
from askance.tables.masks import any_match
from askance.tables.table import EXACT_INTEGERS, iso


def spelled(value: object) -> str:
    """One value as a person would type it. An empty cell gives the empty string."""
    match value:
        case str():
            return value
        case None:
            return ""
        case float() if value.is_integer() and abs(value) < EXACT_INTEGERS:
            return str(int(value))
        case bool() | list() | dict():
            return _json(value)
        case datetime():
            return iso(value)
        case date() | time():
            return value.isoformat()
    return str(value)


def _json(value: object) -> str:
    try:
        return orjson.dumps(value, default=str, option=orjson.OPT_NON_STR_KEYS).decode()
    except TypeError:  # a whole number past 64 bits
        return json.dumps(value, default=str, separators=(",", ":"))


def as_text(cells: pa.ChunkedArray) -> pa.ChunkedArray:
    """A column of any type as strings, with nulls kept."""
    cells = widened(cells)
    if pa.types.is_floating(cells.type):
        whole = whole_numbers(cells)
        if pc.any(whole).as_py():
            digits = cells.cast(pa.int64(), safe=False).cast(pa.string())
            return pc.if_else(whole, digits, cells.cast(pa.string()))
    elif pa.types.is_nested(cells.type) or pa.types.is_timestamp(cells.type):
        try:
            values = cells.to_pylist(
                maps_as_pydicts="strict" if "map<" in str(cells.type) else None
            )
        except KeyError:  # a map that repeats a key stays a list of pairs
            values = cells.to_pylist()
        text = pa.array([spelled(value) or None for value in values], pa.string())
        if getattr(cells.type, "value_type", None) == pa.float64():
            text = pc.replace_substring(pc.replace_substring(text, ".0,", ","), ".0]", "]")
        return pa.chunked_array([text]) if isinstance(cells, pa.ChunkedArray) else text
    return cells.cast(pa.string())


def whole_numbers(numbers: pa.ChunkedArray) -> pa.ChunkedArray:
    """Which floats are whole, and small enough to be exact."""
    small = pc.less(pc.abs(numbers), float(EXACT_INTEGERS))
    return pc.and_(small, pc.equal(pc.floor(numbers), numbers))


def tidy(text: pa.ChunkedArray) -> pa.ChunkedArray:
    """Trim cells, compose their accents, drop NULs, unify line ends and make blank ones null."""
    if any_match(text, r"[^\x01-\x0c\x0e-\x7f]"):
        text = pc.replace_substring_regex(text, r"[\x00\x{feff}]", "")
        if any_match(text, "\r"):
            text = pc.replace_substring_regex(text, "\r\n?", "\n")
        text = _composed(pc.replace_substring(text, "\N{NO-BREAK SPACE}", " "))
    text = pc.utf8_trim_whitespace(text)
    return pc.if_else(pc.equal(text, ""), None, text)


def tidy_cell(cell: str) -> str:
    """What `tidy` does, for one cell."""
    if not cell.isprintable():
        cell = cell.replace("\0", "").replace("\ufeff", "").replace("\N{NO-BREAK SPACE}", " ")
        cell = cell.replace("\r\n", "\n").replace("\r", "\n")
    return unicodedata.normalize("NFC", cell).strip()


def _composed(text: pa.ChunkedArray) -> pa.ChunkedArray:
    if not any_match(text, r"[\p{M}\x{1100}-\x{11ff}]"):
        return text
    chunks = ([cell and tidy_cell(cell) for cell in chunk.to_pylist()] for chunk in text.chunks)
    return pa.chunked_array(chunks, pa.string())


def folded(name: str) -> str:
    """What is left of a name or label without its case, width, spare spaces and full stop."""
    plain = " ".join(unicodedata.normalize("NFKC", name).casefold().split())
    return plain.removesuffix(".") if plain[-3:-1].isalpha() else plain


def quoted(cell: str) -> str:
    """A cell for a message, cut short."""
    return f'"{cell[:60]}..."' if len(cell) > 60 else f'"{cell}"'
