"""An upper bound on the errors that an audit has not met, valid at every moment at once.

Each row has a clock that rings after an exponential time, at a rate of at least 1, and is read
when it rings. For a stake s below 1, a row with the loss x and the rate r is worth exp(s x t) at
the time t until it is read, and from then on 1 - s x / r of what it had reached. That is a
martingale, and so are the product over all rows and its average over stakes. By Ville's inequality
the average ever reaches 1 / alpha with probability at most alpha, which bounds the summed loss of
the unread rows. Rates only decide how soon the bound is tight. For audits by betting, see
Waudby-Smith and Ramdas 2020, and Shekhar et al. 2023.
"""

import numpy as np

from askance.learning.types import Floats

STAKES = np.array([0.2, 0.5, 0.7, 0.85, 0.95])
STAKE_WEIGHTS = np.array([0.05, 0.15, 0.25, 0.3, 0.25])
FIRST_AUDIT = 0.8
"""The first audit's share of alpha."""


def alpha_for(confidence: float, audit: int) -> float:
    """Share 1 - confidence among audits 1, 2, 3 and so on without end."""
    share = FIRST_AUDIT if audit == 1 else (1 - FIRST_AUDIT) / (audit * (audit - 1))
    return (1 - confidence) * share


def unmet_loss(times: Floats, rates: Floats, losses: Floats, worst: Floats, alpha: float) -> Floats:
    """After each draw, a number that the summed loss of the rows not yet drawn is below.

    All arrays are (draws,). A loss is NaN where it is not known. It is then taken as 0 or as
    `worst`, whichever is worse for the bound. No loss may exceed its row's rate.
    """
    unknown = np.isnan(losses)
    staked = STAKES * np.where(unknown, worst, losses)[:, None]
    gains = staked * times[:, None] + np.log1p(-staked / rates[:, None])
    gains[unknown] = np.minimum(gains[unknown], 0)
    logs = gains.cumsum(axis=0) + np.log(STAKE_WEIGHTS * alpha)
    slopes = STAKES * times[:, None]
    # One stake alone gives a valid bound. Newton's method lowers it, and never passes the root.
    bounds: Floats = (-logs / slopes).min(axis=1)
    for _ in range(4):
        terms = np.exp(logs + slopes * bounds[:, None])
        total = terms.sum(axis=1)
        bounds -= np.log(total) * total / (terms * slopes).sum(axis=1)
    return bounds


def likely_loss(times: Floats, rates: Floats, losses: Floats) -> tuple[float, float]:
    """Estimate the loss not yet drawn, with its standard error (Horvitz and Thompson 1952)."""
    if not len(times):
        return 0.0, 0.0
    met = -np.expm1(-rates * times[-1])
    scaled = np.nan_to_num(losses) / met
    return float(scaled @ (1 - met)), float(np.sqrt(scaled**2 @ (1 - met)))


def draw(
    rates: Floats, after: float, count: int, random: np.random.Generator
) -> tuple[list[int], list[float]]:
    """The next rows to ring, and when. A clock has no memory, and one at the rate 0 never rings."""
    rows = np.flatnonzero(rates)
    waits = random.standard_exponential(len(rows)) / rates[rows]
    first = np.argpartition(waits, min(count, len(rows) - 1))[:count]
    first = first[np.argsort(waits[first])]
    return rows[first].tolist(), (after + waits[first]).tolist()
