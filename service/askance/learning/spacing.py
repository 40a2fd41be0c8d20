"""Greedy ways to pick points that are not alike. Each gives positions, the best first."""

import numpy as np

from askance.learning.matrices import squared_distances, squared_norms
from askance.learning.types import Floats

NEAR = 0.25
"""Points count as alike within this share of the typical squared distance."""
REACH = 0.7
"""A label informs the points within this share of the usual squared gap to the nearest label."""


def apart(points: Floats, scores: Floats, gaps: Floats, spread: float, count: int) -> list[int]:
    """Pick by score, marked down by nearness to earlier picks and by a small squared gap."""
    scores, picks = scores.astype(np.float64), []
    for _ in range(min(count, len(points))):
        picks.append(best := int((scores * (1e-9 - np.expm1(-gaps / (NEAR * spread)))).argmax()))
        scores[best] = -1
        gaps = np.minimum(gaps, squared_norms(points - points[best]))
    return picks


def medoids(points: Floats, gaps: Floats, count: int) -> list[int]:
    """Pick the points that most shrink the squared gaps of all: typical of a region with none."""
    return _serve(-squared_distances(points, points), -gaps, np.ones(len(points)), count)


def covering(points: Floats, scores: Floats, gaps: Floats, spread: float, count: int) -> list[int]:
    """Pick high-scoring points that stand for many others which no label is near.

    This is uncertainty herding (Bae, Sutherland and Oliveira 2025), with a Gaussian kernel.
    """
    width = REACH * float(np.sort(gaps)[len(gaps) // 2]) + 0.01 * spread
    likeness = squared_distances(points, points)
    likeness *= -1 / width
    np.exp(np.maximum(likeness, -30, out=likeness), out=likeness)
    return _serve(likeness, np.exp(-gaps / width), scores / scores.max(), count)


def _serve(service: Floats, served: Floats, worth: Floats, count: int) -> list[int]:
    """Greedy facility location: point i would serve point j as well as `service[i, j]`."""
    demand = np.square(worth, dtype=np.float64)
    gains, picks = np.maximum(service - served, 0) @ demand, []
    for _ in range(min(count, len(gains))):
        picks.append(best := int((gains * worth).argmax()))
        gains[best] = -np.inf
        better = np.flatnonzero(service[best] > served)
        before, after = served[better], service[best, better]
        gains -= (np.clip(service[:, better], before, after) - before) @ demand[better]
        served[better] = after
    return picks
