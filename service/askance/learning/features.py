"""A dataset's rows as one matrix, and the way to put new rows in the same space."""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, field, replace
from typing import Any, Self, TypeVar

import numpy as np
import pyarrow as pa

from askance import limits
from askance.learning.encoders import Category, Embedding, Number, Terms, Transformed, encoder_of
from askance.learning.matrices import chunks, is_dense, nbytes, stacked
from askance.learning.types import Floats, Matrix
from askance.schemas.datasets import Column

LEVELS = 50
ColumnVectors = Mapping[str, Floats]
"""By column, an array (rows, width)."""
Derived = TypeVar("Derived")


@dataclass(frozen=True)
class FeatureLayout:
    """The encoders of a dataset, in the order of their features."""

    names: tuple[str, ...]
    """The columns that are learned from, in the dataset's order."""
    numbers: tuple[Number, ...]
    categories: tuple[Category, ...]
    embeddings: tuple[Embedding, ...]
    terms: tuple[Terms, ...]
    transformed: tuple[Transformed, ...]

    @property
    def plain_width(self) -> int:
        """How many of the leading features stand for numbers, dates and categories."""
        return len(self.numbers) + sum(category.width for category in self.categories)

    def assemble(self, values: pa.Table, blocks: Sequence[Matrix]) -> Matrix:
        """Encode rows, given the features of `terms` and `transformed` in `blocks`.

        With no feature at all, give one column of zeros.
        """
        block = self._dense_block(values)
        if not blocks:
            return block if block.shape[1] else np.zeros((len(values), 1), np.float32)
        if all(map(is_dense, blocks)):
            return np.ascontiguousarray(np.hstack([block, *blocks]))
        from scipy import sparse

        matrix = sparse.hstack([sparse.csr_array(each) for each in (block, *blocks)], format="csr")
        matrix.sort_indices()
        return matrix

    def _dense_block(self, values: pa.Table) -> Floats:
        wide: list[Category | Embedding] = [*self.categories, *self.embeddings]
        start = len(self.numbers)
        block = np.zeros((len(values), start + sum(each.width for each in wide)), np.float32)
        self._write_numbers(values, block[:, :start])
        for encoder in wide:
            encoder.write(values[encoder.name], block[:, start : start + encoder.width])
            start += encoder.width
        return block

    def _write_numbers(self, values: pa.Table, out: Floats) -> None:
        # Sixteen columns fill a cache line; writing them one by one is several times slower.
        for group in chunks(len(self.numbers), 1, 16):
            numbers = self.numbers[group]
            columns = np.empty((len(numbers), len(values)), np.float32)
            for number, column in zip(numbers, columns, strict=True):
                number.write(values[number.name], column)
            out[:, group] = columns.T


@dataclass(frozen=True, eq=False)
class Features:
    """One dataset's features, shared by its sessions and their threads."""

    matrix: Matrix
    layout: FeatureLayout
    fitted_rows: int
    """How many of the first rows the encoders were fitted on."""
    embedded: tuple[str, ...] = ()
    """The columns whose cells were given as a pretrained model's vectors."""
    _derived: dict[Callable[..., Any], Any] = field(default_factory=dict, repr=False)
    _shared: dict[Callable[..., Any], Any] = field(default_factory=dict, repr=False)

    @classmethod
    def build(
        cls, values: pa.Table, columns: Sequence[Column], vectors: ColumnVectors | None = None
    ) -> Self:
        """Fit the encoders of the columns whose use is `learn`, on all rows.

        A column that has `vectors` is encoded from those, and not from its cells.
        """
        embedded = tuple(vectors or ())
        values = _with_embeddings(values, vectors or {})
        layout, blocks = _fit_layout(values, columns, embedded)
        return cls(layout.assemble(values, blocks), layout, len(values), embedded)

    def head(self, rows: int) -> Self:
        return self if rows == len(self) else replace(self, matrix=self.matrix[:rows], _derived={})

    def extended(self, values: pa.Table, vectors: ColumnVectors) -> Self:
        """Give these features with more rows below, encoded as these were."""
        return replace(self, matrix=stacked(self.matrix, self.encode(values, vectors)), _derived={})

    def encode(self, values: pa.Table, vectors: ColumnVectors | None = None) -> Matrix:
        """Encode new rows, which have the dataset's columns, and `vectors` for the `embedded`."""
        values = _with_embeddings(values, vectors or {})
        encoders: list[Terms | Transformed] = [*self.layout.terms, *self.layout.transformed]
        return self.layout.assemble(values, [each.encode(values[each.name]) for each in encoders])

    def derive(self, function: Callable[["Features"], Derived]) -> Derived:
        """Remember a pure function's result, which has `nbytes`, so that sessions share it."""
        return _remembered(self._derived, function, self)

    def derive_once(self, function: Callable[["Features"], Derived]) -> Derived:
        """The same for a function of the fitted rows alone, which added rows then share too."""
        return _remembered(self._shared, function, self)

    def __len__(self) -> int:
        return int(self.matrix.shape[0])

    @property
    def nbytes(self) -> int:
        """The memory held now: it grows a little as learners derive things from the matrix."""
        derived = sum(each.nbytes for each in (self._derived | self._shared).values())
        vocabularies = sum(150 * len(terms.vectorizer.idf_) for terms in self.layout.terms)
        return nbytes(self.matrix) + vocabularies + derived

    @property
    def step_cost(self) -> int:
        """The number of stored entries, which is what one pass over the rows costs."""
        return int(self.matrix.size)


def _remembered(
    memory: dict[Callable[..., Any], Any], function: Callable[[Features], Derived], of: Features
) -> Derived:
    if function not in memory:
        memory[function] = function(of)
    result: Derived = memory[function]
    return result


def _with_embeddings(values: pa.Table, vectors: ColumnVectors) -> pa.Table:
    for name, each in vectors.items():
        column = pa.FixedSizeListArray.from_arrays(each.ravel(), each.shape[1])
        values = values.set_column(values.schema.get_field_index(name), name, column)
    return values


def _fit_layout(
    values: pa.Table, columns: Sequence[Column], embedded: Sequence[str]
) -> tuple[FeatureLayout, list[Matrix]]:
    chosen = [(c, Embedding if c.name in embedded else encoder_of(c)) for c in columns]

    def using(wanted: type) -> list[tuple[Column, pa.ChunkedArray]]:
        return [(column, values[column.name]) for column, encoder in chosen if encoder is wanted]

    levels = int(np.clip(limits.CELLS // max(1, len(values) * len(using(Category))), 1, LEVELS))
    terms = [fitted for column, cells in using(Terms) for fitted in Terms.fit(column.name, cells)]
    transformed = [Transformed.fit(column, cells) for column, cells in using(Transformed)]
    layout = FeatureLayout(
        tuple(column.name for column, encoder in chosen if encoder),
        tuple(Number.fit(c.name, cells, c.type == "date") for c, cells in using(Number)),
        tuple(Category.fit(column.name, cells, levels) for column, cells in using(Category)),
        tuple(Embedding.fit(column.name, cells) for column, cells in using(Embedding)),
        tuple(encoder for encoder, _ in terms),
        tuple(encoder for encoder, _ in transformed),
    )
    return layout, [block for _, block in terms] + [block for _, block in transformed]
