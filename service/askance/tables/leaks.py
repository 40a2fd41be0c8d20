"""Find columns that restate the label. A good predictor, even a perfect one, is not enough."""

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc
from numpy.typing import NDArray

from askance.schemas.datasets import ColumnType
from askance.tables.names import names_a_recoding
from askance.tables.numbers import is_number, without_missing
from askance.tables.summaries import codes
from askance.tables.text import folded, quoted, spelled

_CHANCE = 1e-4
"""A pattern counts only if a column unrelated to the label would show it less often than this."""
_MOST_ROWS = 20_000
_FEWEST_UNLABELLED = 5
"""Fewer rows than this, with no label and a gap, are stray rows and not a pattern."""


class LeakFinder:
    """Compares columns with the labels, over the rows that have one."""

    def __init__(self, labels: pa.ChunkedArray, label_column: str) -> None:
        self._labelled = np.asarray(labels.is_valid())
        labelled = np.flatnonzero(self._labelled)
        if len(labelled) > _MOST_ROWS:
            labelled = np.sort(np.random.default_rng(0).choice(labelled, _MOST_ROWS, replace=False))
        self._rows, self._label_column = labelled, label_column
        self._labels = labels.take(labelled)
        self._classes = codes(self._labels)
        self._sizes = np.bincount(self._classes)

    def reason(self, name: str, kind: ColumnType, cells: pa.ChunkedArray) -> str | None:
        """How the column gives the label away, if it does."""
        if cells.null_count and self._marks_labelled_rows(np.asarray(cells.is_valid())):
            return "whether it is filled in tells which rows have a label"
        if len(self._sizes) < 2:
            return None
        if not cells.null_count and kind == "numeric" and self._varied(cells):
            return None
        cells = cells.take(self._rows)
        said = without_missing(cells) if pa.types.is_string(cells.type) else cells
        reason = self._by_presence(np.asarray(said.is_valid()))
        if reason or kind in ("embedding", "date") or self._varied(cells):
            return reason
        return self._by_value(name, kind, cells)

    def _marks_labelled_rows(self, filled: NDArray[np.bool_]) -> bool:
        """Such a column would mislead the model, and show an annotator which rows are checks."""
        sides = filled[self._labelled], filled[~self._labelled]
        fewer = min(map(len, sides))
        if len(sides[1]) < _FEWEST_UNLABELLED or (fewer / len(filled)) ** fewer > _CHANCE:
            return False
        return bool(abs(sides[0].mean() - sides[1].mean()) >= 0.9)

    def _varied(self, cells: pa.ChunkedArray) -> bool:
        many = 4 * len(self._sizes)
        return any(len(pc.unique(cells[:rows])) > many for rows in (min(2 * many, 2000), 2000))

    def _by_presence(self, filled: NDArray[np.bool_]) -> str | None:
        counts = np.bincount(self._classes[filled], minlength=len(self._sizes))
        present = counts > 0
        share = self._sizes[present].sum() / len(filled)
        if not present.any() or share ** counts.sum() > _CHANCE:
            return None
        if present.sum() == 1:
            label = self._labels[int(filled.argmax())].as_py()
            return f"it is filled in only for the class {quoted(label)}"
        if (counts[present] >= 0.95 * self._sizes[present]).all():
            return "it is filled in for some classes and never for the others"
        return None

    def _by_value(self, name: str, kind: ColumnType, cells: pa.ChunkedArray) -> str | None:
        """Whether each value belongs to one class, and the values or the name say why."""
        filled = np.flatnonzero(np.asarray(cells.is_valid()))
        values, classes = codes(cells.take(filled)), self._classes[filled]
        rows = filled[np.unique(values * len(self._sizes) + classes, return_index=True)[1]]
        if len(rows) < 2 or len(rows) != values.max() + 1 or len(filled) < 2 * len(rows):
            return None
        pairs = zip(cells.take(rows).to_pylist(), self._labels.take(rows).to_pylist(), strict=True)
        said = [(folded(spelled(value)), folded(label)) for value, label in pairs]
        one_to_one, many = len(rows) == len(self._sizes), len(filled) >= 20
        if all(value == label and (many or not is_number(label)) for value, label in said):
            return "it repeats the label"
        if many and kind == "categorical" and all(_spells(*pair) for pair in said):
            return "it spells out the label"
        numbered = kind == "numeric" and len(rows) > 2 and _are_class_numbers(said)
        if many and one_to_one and (numbered or names_a_recoding(name, self._label_column)):
            return "it is the label under other names"
        return None


def _spells(value: str, label: str) -> bool:
    return (len(label) > 2 and label in value) or label.startswith(value)


def _are_class_numbers(pairs: list[tuple[str, str]]) -> bool:
    values = {value for value, _ in pairs}
    return any(values == {str(first + n) for n in range(len(pairs))} for first in (0, 1))
