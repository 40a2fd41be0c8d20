"""Which label stands for each row, and with what weight it trains."""

from collections.abc import Callable
from dataclasses import dataclass
from typing import Literal, NamedTuple

import numpy as np

from askance.learning import Labels
from askance.schemas.labels import Source
from askance.schemas.sessions import LabelRule
from askance.state.corpus import NO_LABEL, Indices, Mask, padded
from askance.state.standing import NOBODY, SOURCES, StandingLabels

OF_THE_FILE: tuple[Source, ...] = "initial", "holdout"
Again = Literal["never", "others", "anyone"]


@dataclass(slots=True, eq=False)
class Vote:
    """One annotator's label for a row."""

    label: int
    annotator: str
    source: Source = "answer"
    note: str | None = None
    is_check: bool = False
    is_audit: bool = False
    weight: float = 1.0
    suspect: bool = False
    again: Again = "never"
    rank: int = 0
    """Among the votes to be asked again, lower goes first."""
    superseded: bool = False
    """The row was answered again while this vote was suspect, and that answer stands over it."""
    is_echo: bool = False
    """It repeats a suggestion that the guard made up. It can start a dispute, but not win one."""


class LabelChange(NamedTuple):
    """A change to the training set. A weight of 0 is no label."""

    row: int
    label: int
    weight: float
    old_label: int
    old_weight: float

    def renumbered(self, codes: list[int]) -> "LabelChange":
        """A label whose class was removed is no label."""
        new, old = codes[self.label], codes[self.old_label]
        weight, old_weight = self.weight * (new != NO_LABEL), self.old_weight * (old != NO_LABEL)
        return LabelChange(self.row, new, weight, old, old_weight)


class LabelBook:
    """A final label stands. Otherwise a vote does that is not suspect, if there is one.

    Under the rule `first` that is the first vote, and every trusted label is final. Under
    `likeliest` it is the one that `relabel` chose, and a label in the file is one more vote.
    """

    def __init__(self, barred: Mask, rule: LabelRule, *, review: bool = False) -> None:
        rows = len(barred)
        self.barred = barred
        """Held-out rows and their copies, which never train."""
        self.trusted: Mask = np.zeros(rows, bool)
        self.review = review
        self.under_review: Mask = np.zeros(rows, bool)
        """In a review: the rows that came with a label in the file, and are not held out."""
        self.votes: dict[int, list[Vote]] = {}
        self.likeliest_stands = rule == "likeliest"
        self.unweighed: set[int] = set()
        """The rows whose votes have changed, in a way that may matter, since the last `relabel`."""
        self.imports, self.has_new_imports = 0, False
        self._filed: dict[int, tuple[int, Source]] = {}
        """The file's label and its source, for the rows where it has been put to a vote."""
        self._ruled: set[int] = set()
        """The rows that were settled, or whose trusted label was imported."""
        self._chosen: dict[int, int] = {}
        self._predicted: dict[int, int] = {}
        self.changes: list[LabelChange] = []
        self.standing = StandingLabels(
            np.full(rows, NO_LABEL, np.int16),
            np.zeros(rows, np.int8),
            np.full(rows, NOBODY, np.int32),
            np.zeros(rows, bool),
            np.zeros(rows, bool),
            [],
        )
        self._weights = np.zeros(rows, np.float32)
        self._name_indices: dict[str, int] = {}
        self.class_sizes: dict[int, int] = {}
        """How many rows of each class train; no entry is 0."""

    @property
    def version(self) -> int:
        return len(self.changes)

    def grow(self, barred: Mask) -> None:
        rows, old = len(barred), self.standing
        self.barred, self.trusted = barred, padded(self.trusted, rows)
        self._weights = padded(self._weights, rows)
        self.under_review = padded(self.under_review, rows)
        self.standing = StandingLabels(
            padded(old.label, rows, NO_LABEL),
            padded(old.source, rows),
            padded(old.annotator, rows, NOBODY),
            padded(old.suspect, rows),
            padded(old.disputed, rows),
            old.names,
        )

    def start(self, rows: Indices, labels: Indices, source: Source) -> None:
        """Take labels from the file, before any change."""
        self.trusted[rows] = True
        self.under_review[rows] = self.review and source == "initial"
        self.standing.label[rows] = labels
        self.standing.source[rows] = SOURCES.index(source)
        self._weights[rows] = ~self.barred[rows]
        self._count_classes()

    def _count_classes(self) -> None:
        sizes = np.bincount(self.standing.label[self._weights > 0])
        self.class_sizes = {label: int(size) for label, size in enumerate(sizes) if size}

    def trust(self, row: int, label: int, source: Source, annotator: str | None) -> None:
        self.trusted[row], self.standing.disputed[row] = True, False
        self._predicted.pop(row, None)
        if source not in OF_THE_FILE:
            self._ruled.add(row)
        self.under_review[row] |= self.review and source == "initial"
        self._set(row, label, 1.0, source, annotator, suspect=False)

    def is_final(self, row: int) -> bool:
        """Whether no vote can change the row's label."""
        return bool(self.trusted[row]) and (row in self._ruled or not self.likeliest_stands)

    def trusted_label(self, row: int) -> int:
        """A trusted row's label as it was given, even if votes have since overturned it."""
        filed = None if row in self._ruled else self.filed_label(row)
        return int(self.standing.label[row]) if filed is None else filed

    def filed_label(self, row: int) -> int | None:
        """The file's label, if it has been put to a vote."""
        return self._filed[row][0] if row in self._filed else None

    def sound_answers(self, row: int) -> list[Vote]:
        return [v for v in self.votes.get(row, ()) if v.source == "answer" and not v.suspect]

    def settled(self) -> Mask:
        settled: Mask = self.standing.source == SOURCES.index("settled")
        return settled

    def given_as_trusted(self) -> Mask:
        """The trusted rows that came from the file or an import."""
        return self.trusted & ~self.settled()

    def add(self, row: int, vote: Vote) -> None:
        self.votes.setdefault(row, []).append(vote)
        self._predicted.pop(row, None)
        self.restate(row)

    def remove(self, row: int, vote: Vote) -> None:
        self.votes[row].remove(vote)
        if not self.votes[row]:
            del self.votes[row]
        self.restate(row)

    def imported(self, row: int, annotator: str) -> Vote | None:
        """The vote that an earlier import under this name gave the row."""
        votes = self.votes.get(row, ())
        return next((v for v in votes if (v.source, v.annotator) == ("imported", annotator)), None)

    def has_only_imports(self, row: int) -> bool:
        """Only then may a model's label stand. No answer that was given here gives way to one."""
        return not self.trusted[row] and all(v.source == "imported" for v in self.votes[row])

    def relabel(self, chosen: list[tuple[int, int]], predicted: list[tuple[int, int]]) -> None:
        self._chosen.update(chosen)
        for row, _ in chosen:
            self._predicted.pop(row, None)
        self._predicted.update(predicted)
        for row, _ in chosen + predicted:
            self.restate(row)
        self.unweighed, self.has_new_imports = set(), False

    def restate(self, row: int) -> None:
        """Work out the row's label again after its votes changed."""
        votes = self.votes.get(row, [])
        sound, chosen = {vote.label for vote in votes if not vote.suspect}, self._chosen.get(row)
        if self.trusted[row]:
            if self.is_final(row):
                return
            given = int(self.standing.label[row]), SOURCES[self.standing.source[row]]
            sound.add(self._filed.setdefault(row, given)[0])
        self.standing.disputed[row] = len(sound) > 1
        if len(sound) > 1 or row in self._predicted:
            self.unweighed.add(row)
        if self.under_review[row] and not all(v.is_check for v in self.sound_answers(row)):
            votes = self.sound_answers(row)  # A reviewer's answer stands over the file.
            chosen = min(votes, key=lambda v: (v.superseded, v.label != chosen)).label
        if (filed := self._filed.get(row)) and (chosen not in sound or chosen == filed[0]):
            self._set(row, filed[0], 1.0, filed[1], None, suspect=False)
        elif row in self._predicted:
            self._set(row, self._predicted[row], 0.0, "model", None, suspect=True)
        elif votes:
            vote = min(votes, key=lambda v: (v.suspect, v.superseded, -v.weight, v.label != chosen))
            self._set(row, vote.label, vote.weight, vote.source, vote.annotator, vote.suspect)
        else:
            self._set(row, NO_LABEL, 0.0, "answer", None, suspect=False)

    def _set(
        self, row: int, label: int, weight: float, source: Source, by: str | None, suspect: bool
    ) -> None:
        old_label, old_weight = int(self.standing.label[row]), float(self._weights[row])
        self.standing.label[row] = label
        self.standing.source[row] = SOURCES.index(source)
        self.standing.annotator[row] = NOBODY if by is None else self._name_index(by)
        self.standing.suspect[row] = suspect
        self._weights[row] = 0 if self.barred[row] else weight
        weight = float(self._weights[row])
        if weight != old_weight or (weight and label != old_label):
            self.changes.append(LabelChange(row, label, weight, old_label, old_weight))
            self._count(old_label, -(old_weight > 0))
            self._count(label, weight > 0)

    def _count(self, label: int, step: int) -> None:
        if size := self.class_sizes.pop(label, 0) + step:
            self.class_sizes[label] = size

    def _name_index(self, name: str) -> int:
        if name not in self._name_indices:
            self._name_indices[name] = len(self.standing.names)
            self.standing.names.append(name)
        return self._name_indices[name]

    def training(self, version: int) -> Labels:
        """The training set as it was after `version` changes."""
        labels, weights = self.standing.label.copy(), self._weights.copy()
        for change in reversed(self.changes[version:]):
            labels[change.row], weights[change.row] = change.old_label, change.old_weight
        rows = np.flatnonzero(weights)
        return Labels(rows, labels[rows].astype(np.int64), weights[rows].astype(np.float64))

    def untrained_since(self, version: int) -> Callable[[int], bool]:
        """Give a test of whether a row was outside the training set after `version` changes."""
        then = {change.row: change.old_weight for change in reversed(self.changes[version:])}
        return lambda row: not then.get(row, self._weights[row])

    def renumber(self, codes: list[int]) -> None:
        """Give every label, past and present, its class's new code."""
        codes = [*codes, NO_LABEL]  # NO_LABEL is -1, and so finds itself at the end.
        self.standing.label[:] = np.take(codes, self.standing.label)
        self.changes = [change.renumbered(codes) for change in self.changes]
        for votes in self.votes.values():
            for vote in votes:
                vote.label = codes[vote.label]
        self._filed = {row: (codes[label], by) for row, (label, by) in self._filed.items()}
        self._chosen = {row: codes[label] for row, label in self._chosen.items()}
        predicted = {row: codes[label] for row, label in self._predicted.items()}
        self._predicted = {
            row: c
            for row, c in predicted.items()
            if all(vote.label != c for vote in self.votes[row])
        }
        for row in [*np.flatnonzero(self.standing.disputed).tolist(), *predicted]:
            self.restate(row)
        self._count_classes()
