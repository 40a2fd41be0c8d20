"""A file's label column as classes: lists unwrapped, gaps known for gaps, spellings joined."""

import re
from collections.abc import Sequence

import orjson
import pyarrow as pa
import pyarrow.compute as pc

from askance import limits
from askance.errors import InvalidInput, TooLarge, listed
from askance.tables.grid import Grid
from askance.tables.numbers import MISSING, is_number
from askance.tables.spellings import replaced, unify_labels
from askance.tables.text import as_text, quoted, tidy_cell

_NEVER_CLASSES = frozenset({
    "nan", "null", "<na>", "<null>", "(null)", "(blank)", "\\n", "{}", '""', "''", "undefined",
    "unlabeled", "unlabelled", *(marker.lower() for marker in MISSING if marker.startswith("#")),
})  # fmt: skip
"""What programs write for a gap. `NA`, `none` and `unknown` can also be the names of classes."""
_GAPS = {marker.lower() for marker in MISSING if "inf" not in marker.lower()} | {"tbd", "todo"}
_FLAGS = frozenset({"true", "false"})
_ITEM = r"""\s*(?:"((?:[^"\\]|\\.)*)"|'((?:[^'\\]|\\.)*)'|(-?[\d.]+|[Tt]rue|[Ff]alse)|null|None)"""
_LIST = re.compile(rf"\[(?>{_ITEM}\s*,?)*+\s*\]")
_EXACT = "send exact_labels=true"


def read_labels(grid: Grid, name: str, known: Sequence[str], *, exact: bool) -> pa.ChunkedArray:
    """Each row's class, or null. `known` are the classes that the dataset has already."""
    cells = grid.cells[name]
    if pa.types.is_floating(cells.type):  # NaN is how pandas leaves a number blank
        grid.cells[name] = cells = pc.if_else(pc.is_nan(cells), None, cells)
    labels = as_text(cells)
    if not exact and pc.count_distinct(labels).as_py() <= 10 * limits.CLASSES:
        labels = _without_gaps(grid, name, _unlisted(grid, name, labels, known), known)
        labels = unify_labels(labels, known, grid.notes)
    grid.check_names(name, labels)
    classes = pc.count_distinct(pa.chunked_array([*labels.chunks, known], pa.string())).as_py()
    if classes > limits.CLASSES:
        raise TooLarge(
            f"Column {quoted(name)} makes {classes:,} classes, and the limit is "
            f"{limits.CLASSES:,}. Check that it is the label column, or merge classes."
        )
    return labels


def is_gap(label: str) -> bool:
    """Whether a label is one of the usual ways to write that there is none."""
    return label.lower() in _NEVER_CLASSES or label.lower() in _GAPS - {"none"}


def _distinct(labels: pa.ChunkedArray, known: Sequence[str]) -> list[str]:
    """The labels that are no class yet."""
    return [label for label in pc.unique(labels).drop_null().to_pylist() if label not in known]


def _unlisted(grid: Grid, name: str, labels: pa.ChunkedArray, known: Sequence[str]) -> pa.Array:
    """Take `["billing"]` as billing and `[]` as no label, in JSON's spelling or in Python's."""
    lists = {label: _items(label) for label in _distinct(labels, known) if _LIST.fullmatch(label)}
    if any(re.search(r"^\(|\)$", label) for label in _distinct(labels, ())):
        lists = {label: items for label, items in lists.items() if len(items) != 2}  # intervals
    if several := [label for label, items in lists.items() if len(items) > 1]:
        raise InvalidInput(
            f"{grid.first(name, pc.is_in(labels, pa.array(several)))}, which is more than one "
            f"label. Give each row one, or {_EXACT} to make each list a class."
        )
    return replaced(labels, {label: next(iter(items), None) for label, items in lists.items()})


def _items(label: str) -> set[str]:
    items = (
        orjson.loads(f'"{double}"') if re.search(r'\\["\\u]', double) else double or single or bare
        for double, single, bare in re.findall(_ITEM, label[1:-1])
    )
    return {tidy_cell(item) for item in items} - {""}


def _without_gaps(grid: Grid, name: str, labels: pa.ChunkedArray, known: Sequence[str]) -> pa.Array:
    distinct = _distinct(labels, known)
    gaps = [label for label in distinct if label.lower() in _NEVER_CLASSES]
    doubtful = [label for label in distinct if label.lower() in _GAPS and label not in gaps]
    others = {*known, *distinct} - {*gaps, *doubtful}
    if all(is_number(label) or label.lower() in _FLAGS for label in others):
        gaps += doubtful
    elif all(re.search(r"\w", label) for label in others):  # beside "+", a "-" is a class
        gaps += [label for label in doubtful if not re.search(r"\w", label)]
    if gaps:
        grid.notes.append(
            f"Read {listed(map(quoted, gaps))} in {quoted(name)} as no label. "
            f"To keep every label as a class, {_EXACT}."
        )
    if kept := [label for label in doubtful if label not in gaps and re.search(r"\w", label)]:
        grid.notes.append(
            f"Read {listed(map(quoted, kept))} in {quoted(name)} as a class. "
            "If it stands for no label, empty those cells."
        )
    return replaced(labels, dict.fromkeys(gaps))
