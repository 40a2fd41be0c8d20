"""The label that stands for each row, with where it came from."""

from copy import deepcopy
from dataclasses import dataclass
from typing import get_args

import numpy as np
from numpy.typing import NDArray

from askance.schemas.labels import Source
from askance.state.corpus import NO_LABEL, Copies, Mask

SOURCES: tuple[Source, ...] = get_args(Source)
NOBODY = -1


@dataclass(frozen=True)
class StandingLabels:
    """The standing label of every row, as arrays (rows,)."""

    label: NDArray[np.int16]
    source: NDArray[np.int8]
    """An index into SOURCES."""
    annotator: NDArray[np.int32]
    """An index into `names`, or NOBODY."""
    suspect: Mask
    disputed: Mask
    """The row's sound votes differ, and nobody has settled it."""
    names: list[str]

    def copy(self) -> "StandingLabels":
        return deepcopy(self)

    def lend_to_copies(self, copies: Copies) -> None:
        """Give each row with no label that of its first labelled copy."""
        labelled = np.flatnonzero(self.label != NO_LABEL)
        groups, first = np.unique(copies.leaders[labelled], return_index=True)
        lender = np.full(len(self.label), NO_LABEL)
        lender[groups] = labelled[first]
        lender = lender[copies.leaders]
        rows = np.flatnonzero((self.label == NO_LABEL) & (lender != NO_LABEL))
        for column in (self.label, self.annotator, self.suspect, self.disputed):
            column[rows] = column[lender[rows]]
        self.source[rows] = SOURCES.index("copy")

    def fill_from_model(self, labels: NDArray[np.int16]) -> None:
        """Give each of the first rows that has no label the model's."""
        rows = np.flatnonzero((self.label[: len(labels)] == NO_LABEL) & (labels != NO_LABEL))
        self.label[rows], self.source[rows] = labels[rows], SOURCES.index("model")
