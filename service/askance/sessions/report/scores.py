"""What a report says of the model."""

from dataclasses import dataclass
from typing import NamedTuple

import numpy as np

from askance.schemas.base import Estimate
from askance.schemas.results import Confusion, Curve
from askance.service import Service
from askance.sessions import breakdowns, curves

MOST_CONFUSIONS = 15


class ClassShares(NamedTuple):
    precision: Estimate | None
    recall: Estimate | None


@dataclass(frozen=True)
class Scores:
    curve: Curve
    confusion: Confusion
    by_class: dict[str, ClassShares]
    commonest: list[tuple[str, str, int]]
    """The largest confusions: the reference's class, the model's, and how many rows."""


def scores(service: Service, session_id: str) -> Scores:
    curve, confusion = curves.curve(service, session_id), breakdowns.confusion(service, session_id)
    matrix, names = np.array(confusion.matrix), confusion.classes
    totals = (each.tolist() for each in (matrix.diagonal(), matrix.sum(axis=0), matrix.sum(axis=1)))
    by_class = {
        name: ClassShares(Estimate.of(right, named), Estimate.of(right, present))
        for name, right, named, present in zip(names, *totals, strict=True)
    }
    np.fill_diagonal(matrix, 0)
    errors = [(names[i], names[j], int(matrix[i, j])) for i, j in np.argwhere(matrix)]
    commonest = sorted(errors, key=lambda each: -each[2])[:MOST_CONFUSIONS]
    return Scores(curve, confusion, by_class, commonest)
