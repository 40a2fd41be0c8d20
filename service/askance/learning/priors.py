"""What a session knows before anyone has answered."""

from collections.abc import Callable, Collection
from dataclasses import dataclass
from functools import cached_property
from typing import Any

import numpy as np
from numpy.typing import NDArray

NO_SUGGESTION = -1


@dataclass(frozen=True)
class Suggestions:
    """Another model's opinion of each of a dataset's rows."""

    classes: NDArray[np.signedinteger[Any]]
    """(rows,), with `NO_SUGGESTION` for a gap."""
    confidences: NDArray[np.floating[Any]]
    """(rows,), from 0 to 1, or NaN where it did not say."""

    def __getitem__(self, rows: NDArray[Any]) -> "Suggestions":
        return Suggestions(self.classes[rows], self.confidences[rows])

    @property
    def given(self) -> NDArray[np.bool_]:
        given: NDArray[np.bool_] = self.classes != NO_SUGGESTION
        return given


@dataclass(frozen=True)
class Descriptions:
    """The names and definitions of some classes, as a text model has embedded them."""

    classes: NDArray[np.int64]
    vectors: NDArray[np.floating[Any]]
    """(classes, width)"""


@dataclass(frozen=True, eq=False)
class Priors:
    """Each part comes from a call that may be slow, which is made once a model is fitted."""

    read_suggestions: Callable[[], Suggestions] | None = None
    read_descriptions: Callable[[], Descriptions | None] | None = None
    text_columns: Collection[str] = ()
    """The columns that go through the model which embeds the descriptions."""

    def __bool__(self) -> bool:
        return bool(self.read_suggestions or self.read_descriptions)

    @cached_property
    def suggestions(self) -> Suggestions | None:
        found = self.read_suggestions and self.read_suggestions()
        return found if found and found.given.any() else None

    @cached_property
    def descriptions(self) -> Descriptions | None:
        return self.read_descriptions() if self.read_descriptions else None


NO_PRIORS = Priors()
