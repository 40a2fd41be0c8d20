"""A dataset in memory, with what its sessions share."""

import threading
from collections.abc import Callable, Mapping, Sequence
from functools import cached_property
from typing import Any, TypeVar, cast

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc
from numpy.typing import NDArray

from askance import formulas
from askance.errors import InvalidInput
from askance.learning import Features
from askance.schemas.datasets import ColumnSpread
from askance.tables import Table, copy_groups, identity, spreads
from askance.tables.summaries import can_be_learned_from

Indices = NDArray[np.signedinteger[Any]]
Mask = NDArray[np.bool_]

Array = TypeVar("Array", bound=NDArray[Any])
Encode = Callable[[Table, Features | None], Features]
"""Gives the features of a dataset's first rows, using those of another size where it can."""
Embed = Callable[[Sequence[str]], NDArray[np.float32]]
"""Gives the vectors of a few texts, by the dataset's text model."""

NO_LABEL = -1


def padded(array: Array, rows: int, filling: int = 0) -> Array:
    """An array (rows,) that starts with this one."""
    return cast(Array, np.pad(array, (0, rows - len(array)), constant_values=filling))


class Copies:
    """Which rows are exact copies. The first row of each group leads it."""

    def __init__(self, leaders: Indices) -> None:
        self.leaders = leaders
        self.leads: Mask = leaders == np.arange(len(leaders))
        repeated = np.flatnonzero(np.bincount(leaders)[leaders] > 1)
        self._rows = repeated[np.argsort(leaders[repeated], kind="stable")]
        self._keys = leaders[self._rows]

    def __bool__(self) -> bool:
        return len(self._rows) > 0

    def of(self, row: int) -> Indices:
        """The row's group, itself included."""
        leader = self.leaders[row]
        start, end = np.searchsorted(self._keys, [leader, leader + 1])
        return self._rows[start:end] if end > start else np.array([row])

    def spread(self, marked: Mask) -> Mask:
        """Mark every copy of a marked row as well."""
        groups = np.zeros(len(marked), bool)
        groups[self.leaders[marked]] = True
        return groups[self.leaders]


class Corpus:
    """The first rows of one dataset. It never changes: added rows make a new one."""

    def __init__(
        self,
        dataset_id: str,
        table: Table,
        encode: Encode,
        earlier: "Corpus | None" = None,
        interim: "InterimCorpus | None" = None,
        embed: Embed | None = None,
    ) -> None:
        """`earlier` is the same dataset with fewer rows, whose features need not be made again."""
        self.dataset_id = dataset_id
        self.table = table
        self._encode, self._interim, self.embed = encode, interim, embed
        self._copies: dict[tuple[str, ...], Copies] = {}
        self.labelled: Mask = table.labels.is_valid().to_numpy()
        self._features: Features | None = None
        self._reusable: Features | None = None if earlier is None else earlier._reusable
        self._building = threading.Lock()
        self._table_bytes = table.nbytes + 16 * len(table)

    def __len__(self) -> int:
        return len(self.labelled)

    @property
    def nbytes(self) -> int:
        made = {self._features, self.interim._features}
        return self._table_bytes + sum(each.nbytes for each in made if each is not None)

    @property
    def interim(self) -> "Corpus":
        """The same rows, with the features that serve until they have all been embedded."""
        return self if self._interim is None else self._interim

    def copies(self, names: Sequence[str]) -> Copies:
        """The rows that are equal in their content, and in these id and identifier columns."""
        key = tuple(names)
        if key not in self._copies:
            self._copies[key] = Copies(copy_groups(self.table, key))
        return self._copies[key]

    @cached_property
    def distinguishing_names(self) -> list[str]:
        return identity.distinguishing_names(self.table)

    @cached_property
    def dispensable_names(self) -> list[str]:
        return identity.dispensable_names(self.table)

    @cached_property
    def can_be_learned_from(self) -> bool:
        return can_be_learned_from(self.table)

    def features(self, rows: int | None = None) -> Features:
        """Built on first use. Those of fewer `rows`, for an earlier fit, are not kept."""
        if rows is not None and rows < len(self):
            return self._encode(self.table.head(rows), self._reusable)
        with self._building:
            if self._features is None:
                self._features = self._reusable = self._encode(self.table, self._reusable)
            return self._features

    @property
    def has_features(self) -> bool:
        return self._features is not None

    @cached_property
    def spreads(self) -> list[ColumnSpread]:
        shown = {column.name for column in self.table.columns if column.use != "ignore"}
        return [spread for spread in spreads(self.table) if spread.name in shown]

    def label_codes(self, codes: Mapping[str, int]) -> NDArray[np.int16]:
        """Each row's label in the file as a class code, or NO_LABEL."""
        found = pc.index_in(self.table.labels, pa.array(list(codes), pa.string()))
        lookup = np.array([*codes.values(), NO_LABEL], np.int16)
        return lookup.take(np.asarray(found.fill_null(len(codes)), np.int64))

    def row_id(self, row: int) -> str:
        return str(self.table.ids[row].as_py())

    def rows_of(self, row_ids: Sequence[str]) -> Indices:
        found = pc.index_in(pa.array(row_ids, pa.string()), self.table.ids)
        if found.null_count:  # A CSV export puts an apostrophe before an id such as -a1.
            restored = pa.array(map(formulas.restored, row_ids), pa.string())
            found = pc.coalesce(found, pc.index_in(restored, self.table.ids))
        if found.null_count:
            unknown = row_ids[pc.index(found.is_null(), True).as_py()]
            raise InvalidInput(
                f'The dataset has no row "{unknown}". '
                f"GET /v1/datasets/{self.dataset_id}/rows lists its ids."
            )
        return np.asarray(found, np.int64)


class InterimCorpus(Corpus):
    """Its features need no pretrained model: a text has its TF-IDF, and an image has none."""

    @cached_property
    def can_be_learned_from(self) -> bool:
        return can_be_learned_from(self.table, with_images=False)
