"""Greedy ways to pick points that are not alike. Each gives positions, the best first.

`gaps` are squared distances to the nearest row already known, and `spread` is the typical squared
distance between two rows. `apart` and `covering` stop short rather than pick two near-copies.
"""

import numpy as np

from askance.learning.matrices import squared_distances, squared_norms
from askance.learning.types import Floats, Mask

COPY = 3e-3
"""Points are near-copies within this share of the spread."""
NEAR = 0.25
"""Points are alike within this share of the spread."""
REACH = 0.7
"""A label informs the points within this share of the median gap."""


def apart(points: Floats, scores: Floats, gaps: Floats, spread: float, count: int) -> list[int]:
    """Pick by score, marked down by nearness to known rows and to earlier picks."""
    picks: list[int] = []
    while len(picks) < count and (distinct := gaps > COPY * spread).any():
        picks.append(best := int((-scores * np.expm1(-gaps / (NEAR * spread)) * distinct).argmax()))
        gaps = np.minimum(gaps, squared_norms(points - points[best]))
    return picks


def medoids(points: Floats, gaps: Floats, count: int) -> list[int]:
    """Pick the points that most shrink the gaps of all: those typical of an unknown region."""
    itself = np.eye(len(points), dtype=bool)
    return _serve(-squared_distances(points, points), -gaps, np.ones(len(points)), itself, count)


def covering(points: Floats, scores: Floats, gaps: Floats, spread: float, count: int) -> list[int]:
    """Pick high-scoring points that stand for many others which no known row is near.

    This is greedy coverage under a Gaussian kernel (herding), with points weighted by score.
    """
    width = REACH * float(np.sort(gaps)[len(gaps) // 2]) + 0.01 * spread
    distances = squared_distances(points, points)
    np.fill_diagonal(distances, 0)
    likeness = np.exp(np.maximum(distances * (-1 / width), -30))
    copies = distances <= COPY * spread
    return _serve(likeness, np.exp(-gaps / width), scores / scores.max(), copies, count)


def _serve(service: Floats, served: Floats, worth: Floats, rivals: Mask, count: int) -> list[int]:
    """Greedy facility location: point i would serve point j as well as `service[i, j]`.

    `served` is how well each is served already, and `worth` is how much each counts.
    Picking point i rules out the points of `rivals[i]`, itself among them.
    """
    demand = np.square(worth, dtype=np.float64)
    gains = np.maximum(service - served, 0) @ demand
    picks: list[int] = []
    while len(picks) < count and gains.max(initial=-np.inf) > -np.inf:
        picks.append(best := int((gains * worth).argmax()))
        gains[rivals[best]] = -np.inf
        better = np.flatnonzero(service[best] > served)
        before, after = served[better], service[best, better]
        gains -= (np.clip(service[:, better], before, after) - before) @ demand[better]
        served[better] = after
    return picks
