"""The moments of a session at which models are fitted or scored."""

from bisect import bisect_right
from typing import NamedTuple

FOLD_GROWTH = 1.3
"""Out-of-fold models are refitted each time the labels grow by this factor."""
RECENT_GROWTH = 1.05
"""The models behind the blind curve's last point, and behind advice, likewise."""


class Shape(NamedTuple):
    """What fixes a learner, besides the labels."""

    rows: int
    classes: int
    priors: int
    """Their version."""


class Checkpoint(NamedTuple):
    """A moment of a session, with all that fixes its learner."""

    position: int
    answers: int
    version: int
    """How many changes the training set had seen."""
    shape: Shape
    labels: int
    classes_seen: int
    team: int = 1
    is_interim: bool = False


class Checkpoints:
    def __init__(self, first_labels: int) -> None:
        self.curve: list[Checkpoint] = []
        """The moments that the curve has a point for, apart from the present."""
        self.fits: list[Checkpoint] = []
        """The last two fits of a slow model."""
        self._first_labels = first_labels
        self._fold_versions = [0]
        self.recent_version = 0
        """A version of the labels that is never far behind the present one."""

    def add_point(self, now: Checkpoint) -> None:
        """Points that an undo left ahead of this one give way to it."""
        while self.curve and self.curve[-1].answers >= now.answers:
            self.curve.pop()
        self.curve.append(now)

    def add_fit(self, now: Checkpoint, team: int) -> None:
        self.add_point(now)
        self.fits = [*self.fits[-1:], now._replace(team=team)]

    def note_version(self, version: int) -> None:
        """Called after each event, so that out-of-fold models never see half of an import."""
        first = self._first_labels
        if first + version > FOLD_GROWTH * (first + self._fold_versions[-1]):
            self._fold_versions.append(version)
        if first + version > RECENT_GROWTH * (first + self.recent_version):
            self.recent_version = version

    def fold_version(self, version: int) -> int:
        """The version that out-of-fold models train on while the labels are at `version`."""
        return self._fold_versions[bisect_right(self._fold_versions, version) - 1]

    def renumber(self, classes: int) -> None:
        """After a merge or a removal of classes, no earlier fit can serve."""
        self.curve = [
            checkpoint._replace(shape=checkpoint.shape._replace(classes=classes))
            for checkpoint in self.curve
        ]
        self.fits = []
