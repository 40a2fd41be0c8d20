"""A dataset's rows as one matrix, and the way to put new rows in the same space."""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, field
from typing import Any, Self, TypeVar

import numpy as np
import pyarrow as pa

from askance import limits
from askance.learning.encoders import Category, Embedding, Number
from askance.learning.matrices import chunks, nbytes
from askance.learning.text import Terms
from askance.learning.text_models import embed, embedded_columns, resolve
from askance.learning.types import Floats, Matrix
from askance.schemas.datasets import Column

LEVELS = 50
Derived = TypeVar("Derived")


@dataclass(frozen=True)
class Layout:
    """The encoders of a dataset, in the order of their features."""

    names: tuple[str, ...]
    """The columns that are learned from, in the dataset's order."""
    numbers: tuple[Number, ...]
    categories: tuple[Category, ...]
    embeddings: tuple[Embedding, ...]
    terms: tuple[Terms, ...]

    @property
    def plain_width(self) -> int:
        """How many of the leading features stand for numbers, dates and categories."""
        return len(self.numbers) + sum(category.width for category in self.categories)

    def assemble(self, values: pa.Table, term_blocks: Sequence[Matrix]) -> Matrix:
        """Encode rows whose TF-IDF is known. With no feature at all, give one column of zeros."""
        block = self._dense_block(values)
        if not term_blocks:
            return block if block.shape[1] else np.zeros((len(values), 1), np.float32)
        from scipy import sparse

        matrix = sparse.hstack([sparse.csr_array(block), *term_blocks], format="csr")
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
    layout: Layout
    text_model: str | None = None
    revision: str | None = None
    """The commit of `text_model` that made the matrix, and so must embed new rows."""
    embedded: tuple[str, ...] = ()
    """The text columns that go through `text_model`."""
    _derived: dict[Callable[..., Any], Any] = field(default_factory=dict, repr=False)

    @classmethod
    def build(
        cls,
        values: pa.Table,
        columns: Sequence[Column],
        text_model: str | None = None,
        revision: str | None = None,
        vectors: Mapping[str, Floats] | None = None,
    ) -> Self:
        """Fit the encoders of the columns whose use is `learn`, on all rows.

        `vectors` are the text columns' embeddings at `revision`, if they were made before.
        """
        kinds = {column.name: column.type for column in columns if column.use == "learn"}
        embedded = embedded_columns(columns, text_model)
        if text_model and embedded and vectors is None:
            revision = revision or resolve(text_model)
            vectors = {name: embed(text_model, revision, values[name]) for name in embedded}
        values = _with_embeddings(values, vectors or {})
        layout, term_blocks = _fit_layout(values, {**kinds, **dict.fromkeys(embedded, "embedding")})
        return cls(layout.assemble(values, term_blocks), layout, text_model, revision, embedded)

    def encode(self, values: pa.Table) -> Matrix:
        """Encode new rows, which have the dataset's columns and types."""
        if self.text_model and self.revision:
            vectors = {n: embed(self.text_model, self.revision, values[n]) for n in self.embedded}
            values = _with_embeddings(values, vectors)
        term_blocks = [terms.encode(values[terms.name]) for terms in self.layout.terms]
        return self.layout.assemble(values, term_blocks)

    def derive(self, function: Callable[["Features"], Derived]) -> Derived:
        """Remember a pure function's result, which has `nbytes`, so that sessions share it."""
        if function not in self._derived:
            self._derived[function] = function(self)
        result: Derived = self._derived[function]
        return result

    def __len__(self) -> int:
        return int(self.matrix.shape[0])

    @property
    def nbytes(self) -> int:
        """The memory held now: it grows a little as learners derive things from the matrix."""
        derived = sum(each.nbytes for each in list(self._derived.values()))
        vocabularies = sum(150 * len(terms.vectorizer.idf_) for terms in self.layout.terms)
        return nbytes(self.matrix) + vocabularies + derived

    @property
    def step_cost(self) -> int:
        """The number of stored entries, which is what one pass over the rows costs."""
        return int(self.matrix.size)


def _with_embeddings(values: pa.Table, vectors: Mapping[str, Floats]) -> pa.Table:
    for name, each in vectors.items():
        column = pa.FixedSizeListArray.from_arrays(each.ravel(), each.shape[1])
        values = values.set_column(values.schema.get_field_index(name), name, column)
    return values


def _fit_layout(values: pa.Table, kinds: dict[str, str]) -> tuple[Layout, list[Matrix]]:
    def named(*wanted: str) -> list[str]:
        return [name for name, kind in kinds.items() if kind in wanted]

    categorical = named("categorical")
    levels = int(np.clip(limits.CELLS // max(1, len(values) * len(categorical)), 1, LEVELS))
    terms = [fitted for name in named("text") for fitted in Terms.fit(name, values[name])]
    layout = Layout(
        tuple(named("numeric", "date", "categorical", "embedding", "text")),
        tuple(Number.fit(n, values[n], kinds[n] == "date") for n in named("numeric", "date")),
        tuple(Category.fit(name, values[name], levels) for name in categorical),
        tuple(Embedding.fit(name, values[name]) for name in named("embedding")),
        tuple(encoder for encoder, _ in terms),
    )
    return layout, [block for _, block in terms]
