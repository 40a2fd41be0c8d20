"""A session's priors at each of their versions, so that a model of the past can be fitted again."""

from bisect import bisect_right
from collections.abc import Sequence
from dataclasses import replace
from functools import partial
from typing import NamedTuple

import numpy as np

from askance.errors import InvalidInput
from askance.learning.priors import NO_PRIORS, NO_SUGGESTION, Descriptions, Priors, Suggestions
from askance.schemas.sessions import Settings
from askance.state.classes import ClassBook
from askance.state.corpus import Corpus
from askance.state.descriptions import describe_classes
from askance.state.events import Suggested
from askance.tables import Table, suggestions


class Version(NamedTuple):
    labels: int
    """The version of the labels when this one began."""
    sent: int
    """How many batches of suggestions had been sent."""
    codes: dict[str, int]
    """The class that each name in the dataset's suggestion column stands for."""
    descriptions: dict[int, str]
    """By class, the text that serves as its first example."""


class PriorBook:
    def __init__(self, corpus: Corpus, classes: ClassBook, settings: Settings) -> None:
        self._classes, self._are_used = classes, not settings.preset
        # One example of a class would be outvoted by its neighbours.
        self._uses_names = corpus.embed is not None and settings.model != "knn"
        self._column = next((c.name for c in corpus.table.columns if c.role == "suggestion"), None)
        self.name = self._column
        """What the model that made the suggestions is called."""
        self._sent: list[Suggested] = []
        self._versions: list[Version] = []
        self._latest: dict[tuple[int, int], Priors] = {}
        self.change(settings, labels=0)

    @property
    def version(self) -> int:
        return len(self._versions) - 1

    @property
    def has_suggestions(self) -> bool:
        """Whether models are given any."""
        return self._are_used and bool(self._column or self._sent)

    @property
    def were_sent(self) -> bool:
        return bool(self._sent)

    @property
    def nbytes(self) -> int:
        return sum(80 * len(batch.rows) for batch in self._sent)

    def sent_rows(self) -> list[list[int]]:
        """By batch, the rows for which the dataset's column no longer speaks."""
        return [batch.rows for batch in self._sent]

    def version_at(self, labels: int) -> int:
        """The last version that held while the labels were at theirs."""
        return bisect_right(self._versions, labels, key=lambda version: version.labels) - 1

    def change(self, settings: Settings, labels: int) -> None:
        """Begin a version, if the classes or their definitions have changed."""
        codes = dict(self._classes.first_codes) if self._column else {}
        texts = (
            describe_classes(self._classes.names, settings.definitions) if self._uses_names else {}
        )
        present = Version(labels, len(self._sent), codes, texts)
        if not self._versions or present[1:] != self._versions[-1][1:]:
            self._versions.append(present)

    def add(self, batch: Suggested, labels: int) -> None:
        self._sent.append(batch)
        self.name = batch.name or self.name
        self._versions.append(self._versions[-1]._replace(labels=labels, sent=len(self._sent)))

    def renumber(self, codes: list[int]) -> None:
        """Follow a merge or a removal of classes. A gap is -1, and so finds itself at the end."""
        moved = [*codes, NO_SUGGESTION]
        self._sent = [replace(b, labels=[moved[code] for code in b.labels]) for b in self._sent]
        self._versions = [
            old._replace(
                codes={name: moved[code] for name, code in old.codes.items()},
                descriptions={
                    moved[c]: text for c, text in old.descriptions.items() if moved[c] >= 0
                },
            )
            for old in self._versions
        ]
        self._latest = {}

    def at(self, corpus: Corpus, version: int) -> Priors:
        """What models are given. Nothing is read until one is fitted."""
        key, then = (len(corpus), version), self._versions[version]
        if not self._are_used:
            return NO_PRIORS
        if key not in self._latest:
            suggested = partial(read_suggestions, corpus.table, then.codes, self._sent[: then.sent])
            described = partial(read_descriptions, corpus, then.descriptions)
            priors = Priors(
                suggested if self._column or then.sent else None,
                described if len(then.descriptions) > 1 else None,
                [column.name for column in corpus.table.columns if column.type == "text"],
            )
            self._latest = {key: priors}
        return self._latest[key]

    def reader(self, table: Table) -> "partial[Suggestions]":
        """A call that gives the suggestions as they stand, used by models or not."""
        return partial(read_suggestions, table, self._versions[-1].codes, self._sent[:])


def read_suggestions(table: Table, codes: dict[str, int], sent: Sequence[Suggested]) -> Suggestions:
    """The dataset's column, and over it each batch that was sent."""
    classes = np.full(len(table), NO_SUGGESTION, np.int16)
    confidences = np.full(len(table), np.nan, np.float32)
    if (cells := suggestions.column_of(table, "suggestion")) is not None:
        classes = suggestions.suggested_codes(cells, codes, NO_SUGGESTION)
    if (cells := suggestions.column_of(table, "confidence")) is not None:
        confidences = suggestions.confidences(cells)
    for batch in sent:
        classes[batch.rows] = batch.labels
        confidences[batch.rows] = np.array(batch.confidences, np.float32)
    return Suggestions(classes, confidences)


def read_descriptions(corpus: Corpus, texts: dict[int, str]) -> Descriptions | None:
    """None if the text model cannot be had for a new name, which must not stop the labelling."""
    assert corpus.embed is not None
    try:
        return Descriptions(np.array(list(texts)), corpus.embed(list(texts.values())))
    except InvalidInput:
        return None
