"""What is known about a file because Askance wrote it."""

from itertools import pairwise

import pyarrow as pa
import pyarrow.compute as pc

from askance.formulas import DEFUSED, restored
from askance.tables.exported import exported_columns, unprefixed
from askance.tables.grid import Grid
from askance.tables.masks import any_match
from askance.tables.names import names_a_label, names_an_id
from askance.tables.text import as_text

_ADDED = "an export from Askance added it"


def recognise_export(grid: Grid) -> None:
    """Hide the columns that were added, find the ids and labels, and undo CSV's apostrophes."""
    if grid.separator:
        grid.cells = {restored(name): without_apostrophes(c) for name, c in grid.cells.items()}
        grid.originals = {restored(name): original for name, original in grid.originals.items()}
    else:
        grid.separator = ","  # so that 1,234 means in every format what it means in the CSV
    names = list(grid.cells)
    added = exported_columns(names)
    grid.hidden |= dict.fromkeys(added, _ADDED)
    if names[0] not in added and _could_be_ids(names[0], grid.cells[names[0]]):
        grid.id_column = names[0]
    # A label stands before each `source`. An earlier export's may have moved to the latest.
    for before, name in pairwise(names[1:]):
        if name in added and unprefixed(name) == "source" and before not in added:
            latest = name == added[0] and _filled(grid, before).equals(_filled(grid, name))
            if latest or names_a_label(unprefixed(before)):
                grid.hidden[before], grid.label_column = _ADDED, before


def without_apostrophes(cells: pa.ChunkedArray) -> pa.ChunkedArray:
    """Take off the apostrophes that our CSV files put before what would be a formula."""
    if not pa.types.is_string(cells.type):
        return cells
    return pc.replace_substring_regex(cells, DEFUSED, r"\1", max_replacements=1)


def _could_be_ids(name: str, cells: pa.ChunkedArray) -> bool:
    """An export starts with its ids, unless the user has moved or deleted them."""
    if names_an_id(unprefixed(name)):
        return True
    return not any_match(as_text(cells), r" .* |^-?\d+[.,]\d+$")


def _filled(grid: Grid, name: str) -> pa.ChunkedArray:
    return pc.not_equal(as_text(grid.cells[name]).fill_null(""), "")
