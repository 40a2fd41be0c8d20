"""Where each person of a log stands beside their colleagues: counted, not fitted."""

import math

import numpy as np

from askance.quality.audits.log import Log
from askance.quality.guard.batch import BatchGuard
from askance.schemas.audits import Comparison, PersonStanding
from askance.schemas.base import Estimate

RANK_PRIOR = 10
"""For their rank, everyone starts with so many answers at the overall share."""
LEAST_COMPARED = 5


def standings(log: Log, guard: BatchGuard) -> list[PersonStanding]:
    sources, people = log.answers.sources, len(log.annotators)
    hits, counts = (
        np.bincount(sources[each], minlength=people) for each in (guard.matched, guard.compared)
    )
    typical = guard.typical(guard.compared, guard.matched, 1)
    shrunk = (hits + RANK_PRIOR * hits.sum() / max(counts.sum(), 1)) / (counts + RANK_PRIOR)
    found = []
    for rank, source in enumerate(np.lexsort((-shrunk, counts == 0)).tolist(), 1):
        matches = Estimate.of(int(hits[source]), int(counts[source]))
        usual = None if not matches or math.isnan(typical[source]) else float(typical[source])
        found.append(
            PersonStanding(
                annotator=log.annotators[source],
                rank=rank if matches else None,
                matches=matches,
                colleagues=usual,
                comparison=_comparison(matches, usual),
            )
        )
    return found


def _comparison(matches: Estimate | None, usual: float | None) -> Comparison:
    if matches is None or usual is None or matches.count < LEAST_COMPARED:
        return "unknown"
    return "above" if matches.low > usual else "below" if matches.high < usual else "level"
