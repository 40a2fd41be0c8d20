"""What a row's names, which are its id and its identifier columns, mean to an annotator.

A name can be the task itself: call_0001.wav says which recording to listen to. Or it can be
bookkeeping beside the real content, which makes no difference between rows and need not be shown.
"""

from typing import Any

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc
from numpy.typing import NDArray

from askance.tables.summaries import codes, copy_groups
from askance.tables.table import Table

Integers = NDArray[np.integer[Any]]

ROW_NUMBER = ""
"""Stands for the id column of a file that has none."""
SAMPLE_ROWS = 4_000
BARE = r"^[\pL\pN_#:-]+( ?[\pN]+|(\.[\pN]+)*)$"
"""A number or a code, such as 17, S-17 or "case 17". File names, links and addresses are not."""
LEAST_VARIETY = 0.1
"""With fewer distinct rows than this share, the columns describe groups of rows and not rows."""
FEWEST_DISTINCT = 10
"""Fewer distinct texts may be the stock values of a table that is going to grow."""
LEAST_KAPPA, LEAST_Z = 0.3, 4.0
"""How strong, and how far beyond chance, a pattern in the order of names must be to count."""


def names(table: Table) -> dict[str, pa.ChunkedArray]:
    """The cells of each name that an annotator is shown."""
    shown = [c.name for c in table.columns if c.type == "identifier" and c.use != "ignore"]
    return {table.id_column or ROW_NUMBER: table.ids} | {name: table.values[name] for name in shown}


def distinguishing_names(table: Table) -> list[str]:
    """The names in which rows must be equal to be copies: all but bare ones beside real content."""
    given = {name: cells for name, cells in names(table).items() if name != ROW_NUMBER}
    bare = [name for name, cells in given.items() if _is_bare(cells)]
    content = bare and _has_content(table)
    return [name for name in given if not (content and name in bare)]


def dispensable_names(table: Table) -> list[str]:
    """The names without which an annotator still knows what to judge."""
    every = names(table)
    if _is_rich(table):
        return list(every)
    needed = [name for name, cells in every.items() if not _is_bare(cells)]
    if not needed and not _is_varied(table):
        return []
    return [name for name in every if name not in needed]


def gives_away(cells: pa.ChunkedArray, rows: Integers, kinds: Integers) -> bool:
    """Whether `rows` with neighbouring names tend to be of one kind, as in a sorted file.

    Names are sorted as a person would read them: by their letters, then by their numbers. The
    measure is Cohen's kappa between each row's kind and the next row's.
    """
    shares = np.bincount(kinds) / max(len(kinds), 1)
    chance = float(shares @ shares)
    if not 0 < chance < 1:
        return False
    text = cells.take(rows).fill_null("")
    keys = {
        "letters": pc.replace_substring_regex(text, r"\d+", ""),
        "length": pc.utf8_length(text),
        "text": text,
        # Equal names would otherwise keep the order of the file, which nobody is shown.
        "tie": np.random.default_rng(0).permutation(len(rows)),
    }
    order = pc.sort_indices(pa.table(keys), [(key, "ascending") for key in keys]).to_numpy()
    excess = float(np.mean(kinds[order[1:]] == kinds[order[:-1]])) - chance
    error = np.sqrt((chance + chance**2 - 2 * np.sum(shares**3)) / len(rows))  # if shuffled
    return bool(excess >= LEAST_KAPPA * (1 - chance) and excess >= LEAST_Z * error)


def _sample(table: Table) -> Table:
    """The content of the first rows, without their names."""
    content = [c for c in table.columns if c.type != "identifier" and c.use != "ignore"]
    head = table.head(SAMPLE_ROWS)
    return Table(head.ids, head.labels, head.values, content)


def _is_bare(cells: pa.ChunkedArray) -> bool:
    matches = pc.match_substring_regex(cells[:SAMPLE_ROWS], BARE)
    return bool(pc.all(matches, min_count=0).as_py())


def _has_content(table: Table) -> bool:
    if _is_rich(table):
        return len(np.unique(copy_groups(_sample(table)))) >= FEWEST_DISTINCT
    return _is_varied(table) and not _repeats_by_chance(table)


def _is_rich(table: Table) -> bool:
    return any(c.type in ("text", "image") and c.use != "ignore" for c in table.columns)


def _is_varied(table: Table) -> bool:
    sample = _sample(table)
    distinct = len(np.unique(copy_groups(sample)))
    return bool(sample.columns) and distinct >= LEAST_VARIETY * len(sample)


def _repeats_by_chance(table: Table) -> bool:
    """Whether unrelated rows would be equal in every column about as often as these are.

    One column alone always looks so. It is taken for content if it is a measurement.
    """
    sample, one_pair = _sample(table), 2 / len(table) ** 2
    observed, expected, varying = max(_equal_pairs(copy_groups(sample)), one_pair), 1.0, []
    for column in sample.columns:
        if (share := _equal_pairs(codes(sample.values[column.name]))) < 1:
            expected *= share
            varying.append(column.type)
        if 2 * expected <= observed:
            return False
    return varying not in (["numeric"], ["embedding"])


def _equal_pairs(groups: Integers) -> float:
    """The share of pairs of rows that are in one group."""
    sizes = np.bincount(groups)
    return float(sizes @ (sizes - 1)) / max(len(groups) * (len(groups) - 1), 1)
