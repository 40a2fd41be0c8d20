"""When an audit does better to read its riskiest rows out of turn than to draw more.

A row may be read at any time: the bound goes by the clocks, and takes off the errors that were met.
"""

import numpy as np

from askance.quality.goal.assessment import UNREAD, Assessment
from askance.state.goal import ALL_ROWS, Audit

FEWEST_DRAWS = 60
NARROWING = 0.6
"""The gap between the bound and the estimate falls with about this power of the draws."""
PRIOR_ERRORS = 3


def worth_mending(audit: Audit, assessment: Assessment, count: int) -> list[int]:
    """Up to `count` rows whose reading should lower the bound by more than a draw would."""
    (limit, *others), end = assessment.limits, assessment.read_in_order
    drawn = audit.drawn[:end]
    drawn = drawn[assessment.is_newly_read[drawn]]
    if others or limit.subject != ALL_ROWS or len(drawn) < FEWEST_DRAWS:
        return []
    doubts = 1 - audit.thousandths / 1000
    read = np.flatnonzero(assessment.is_newly_read)
    is_wrong = assessment.references[: audit.rows] != audit.labels
    surprise = (is_wrong[read].sum() + PRIOR_ERRORS) / (doubts[read].sum() + PRIOR_ERRORS)
    gap = assessment.unread_loss(limit) - assessment.likely(limit)[0]
    by_drawing = (NARROWING * gap + is_wrong[drawn].sum()) / len(drawn)
    rows = audit.riskiest[assessment.references[audit.riskiest] == UNREAD][:count]
    # A surprise shows most among the rows that seemed safe, so the riskiest get only a part of it.
    gains = audit.sizes[rows] * np.minimum(doubts[rows] * np.sqrt(surprise), 0.7)
    return list(rows[gains > by_drawing].tolist())
