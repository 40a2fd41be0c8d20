"""The answers that a session's probabilities are calibrated on."""

import numpy as np

from askance.learning.calibration import fit_sharpness
from askance.quality.guard.planner import LIKELIEST
from askance.state.session import SessionState

FEWEST, MOST = 20, 1_500
AGEING = 1.5
"""An answer counts for its place among the answers, from 0 to 1, to this power."""


def sharpness(state: SessionState) -> float:
    """Go by the later sound answers, whose models were most like today's."""
    if state.answers < FEWEST or state.settings.preset:
        return 1.0
    queries = state.queries[len(state.queries) // 5 :]
    step = -(-len(queries) // MOST)
    likeliest, hits, weights = [], [], []
    for query in queries[::-step]:
        vote, issued = query.vote, query.issued
        opinion = (issued.guard or {}).get("opinion")
        if vote and opinion and not vote.suspect and issued.model is not None:
            chances = [chance for _, chance in opinion] + [0.0] * LIKELIEST
            likeliest.append(chances[:LIKELIEST])
            hits.append(vote.label == opinion[0][0])
            weights.append((query.number / len(state.queries)) ** AGEING)
    if not hits:
        return 1.0
    return fit_sharpness(np.array(likeliest), np.array(hits), np.array(weights), len(state.classes))
