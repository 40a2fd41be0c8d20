"""Finding the rows that have some text in their id, their label or a shown cell."""

import re
import unicodedata
from collections.abc import Iterator

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc

from askance.tables.table import Table
from askance.tables.text import as_text

BLOCK_ROWS = 10_000
"""Rows are searched a block at a time, so that a page of common matches comes at once."""
GAP = r"[\s_-]*"
GAP_IN_WORDS = re.compile(r"(?<=[^\W\d_])[\s_-]+(?=[^\W\d_])|\s+")
NUMBER_OR_DATE = re.compile(r"[\d\s.:+eT-]*\d[\d\s.:+eT-]*")


def matching_rows(
    table: Table, text: str, start: int, more: pa.ChunkedArray | None = None
) -> Iterator[int]:
    """The positions from `start` on, in order. `more` is one more column of text to search."""
    if not (text := text.strip()):
        yield from range(start, len(table))
        return
    kinds = {"categorical", "text", "identifier", "image"}
    if NUMBER_OR_DATE.fullmatch(text):
        kinds |= {"numeric", "date"}
    shown = [c for c in table.columns if c.use != "ignore" and c.type in kinds]
    columns = [table.ids, table.labels, *([] if more is None else [more])]
    columns += [table.paths.get(column.name, table.values[column.name]) for column in shown]
    spellings = dict.fromkeys(unicodedata.normalize(form, text) for form in ("NFC", "NFD"))
    pattern = "|".join(map(_pattern, spellings))
    for first in range(start, len(table), BLOCK_ROWS):
        found = [_matches(cells[first : first + BLOCK_ROWS], pattern) for cells in columns]
        yield from (first + np.flatnonzero(np.any(found, axis=0))).tolist()


def _pattern(text: str) -> str:
    """Every character is literal, but spaces, `_` and `-` between letters may come or go."""
    words = GAP_IN_WORDS.split(text)
    return GAP.join("".join(map(_literal, word, word[1:] + " ")) for word in words)


def _literal(character: str, following: str) -> str:
    return rf"\x{{{ord(character):x}}}" + GAP * (character + following).isalpha()


def _matches(cells: pa.ChunkedArray, pattern: str) -> pa.ChunkedArray:
    """The bytes of an image in a `data:` address are not text."""
    text = cells.cast(pa.string()) if pa.types.is_timestamp(cells.type) else as_text(cells)
    if pa.types.is_timestamp(cells.type):
        text = pc.replace_substring_regex(text, r"( 00:00:00)?\.0+$", "")
        text = pc.replace_substring(text, " ", "T")
    found = pc.match_substring_regex(text, pattern, ignore_case=True)
    return pc.and_not(found, pc.starts_with(text, "data:image/")).fill_null(False)
