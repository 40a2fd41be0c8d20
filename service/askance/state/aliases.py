"""Other names for rows, where an id would tell an annotator the class, or that it is a check."""

import hashlib

import numpy as np

from askance.state.corpus import NO_LABEL, Indices
from askance.state.session import SessionState
from askance.tables import identity

SAMPLE_ROWS = 1_000
OTHERS_FOR_EACH = 4
"""How many rows of the larger kind are compared with each of the smaller."""


class Aliases:
    """Which of a session's id and identifier columns annotators are not shown."""

    def __init__(self, state: SessionState) -> None:
        self._state = state
        self._id_column = state.corpus.table.id_column or identity.ROW_NUMBER
        self._judged_at: tuple[str, int] | None = None
        self._hidden: frozenset[str] = frozenset()

    @property
    def hidden(self) -> frozenset[str]:
        now = self._state.settings.aliases, self._state.trusted_imports
        if self._judged_at != now:
            self._judged_at, self._hidden = now, frozenset(self._telling_names())
        return self._hidden

    def row_name(self, row: int) -> str:
        """The row's id, or an alias. Its key is the dataset's id, which annotators never see."""
        corpus = self._state.corpus
        if self._id_column not in self.hidden:
            return corpus.row_id(row)
        key = corpus.dataset_id.encode()
        return hashlib.blake2b(str(row).encode(), key=key, digest_size=6).hexdigest()

    def _telling_names(self) -> list[str]:
        state, corpus = self._state, self._state.corpus
        if state.settings.aliases == "never":
            return []
        # Images are numbered in the order of their paths, which may tell what no label shows yet.
        if state.settings.aliases == "always" or any(c.stored for c in corpus.table.columns):
            return [self._id_column, *corpus.dispensable_names]
        secrets = [self._classes(), *([self._checks()] if state.settings.guard else [])]
        return [
            name
            for name, cells in identity.names(corpus.table).items()
            if any(identity.gives_away(cells, *secret) for secret in secrets)
            and name in corpus.dispensable_names
        ]

    def _classes(self) -> tuple[Indices, Indices]:
        """Some rows that have a label in the file or a trusted one, and their classes."""
        state = self._state
        labels = state.corpus.label_codes(state.classes.first_codes)
        labels = np.where(state.labels.given_as_trusted(), state.labels.standing.label, labels)
        rows = _some(np.flatnonzero(labels != NO_LABEL), SAMPLE_ROWS)
        return rows, labels[rows]

    def _checks(self) -> tuple[Indices, Indices]:
        """Some rows, and whether each can be a check."""
        trusted = self._state.labels.given_as_trusted()
        fewer, more = sorted([np.flatnonzero(trusted), np.flatnonzero(~trusted)], key=len)
        rare = _some(fewer, SAMPLE_ROWS // OTHERS_FOR_EACH)
        rows = np.concatenate([rare, _some(more, OTHERS_FOR_EACH * len(rare))])
        return rows, trusted[rows].astype(np.int64)


def _some(rows: Indices, most: int) -> Indices:
    return np.random.default_rng(0).choice(rows, min(most, len(rows)), replace=False)
