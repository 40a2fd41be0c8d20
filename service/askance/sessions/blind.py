"""Blind queries: a random sample of the pool, asked with no suggestion, to score the model on.

The rows are kept from the strategy, so that they stay a fair sample.
"""

import random

import numpy as np

from askance.errors import Conflict
from askance.schemas.sessions import Settings
from askance.sessions.runtime.live import Live
from askance.sessions.state.corpus import Copies, Indices
from askance.sessions.state.events import BlindOrdered, Reserved
from askance.sessions.state.ledger import Ledger

RESERVE_SHARE, LARGEST_RESERVE = 0.25, 5_000


def first_reserve(settings: Settings, copies: Copies, initial: Indices) -> Indices:
    """The rows that a new session keeps, in the order that they will be asked."""
    if not settings.blind_share:
        return initial[:0]
    known = np.zeros(len(copies.leaders), bool)
    known[initial] = True
    pool = copies.leads & ~copies.spread(known) if settings.merge_copies else ~known
    order = np.random.default_rng([2, settings.seed]).permutation(np.flatnonzero(pool))
    return order[: min(LARGEST_RESERVE, round(_share(settings) * len(order)))]


def _share(settings: Settings) -> float:
    return max(RESERVE_SHARE, settings.blind_share)


def sample_added_rows(live: Live) -> None:
    if event := _sample_of_added_rows(live.ledger):
        live.emit(event)


def _sample_of_added_rows(ledger: Ledger) -> Reserved | None:
    """Give rows that were added the same chance as the others, and shuffle them in."""
    if ledger.sampled_rows == ledger.rows or not ledger.settings.blind_share:
        return None
    draws = np.random.default_rng([2, ledger.settings.seed, ledger.rows])
    added = ledger.pool.unasked(ledger.sampled_rows)
    chance = min(_share(ledger.settings), LARGEST_RESERVE / ledger.rows)
    kept = draws.permutation(added[draws.random(len(added)) < chance])
    places = draws.integers(len(ledger.pool.reserve) + 1, size=len(kept))
    return Reserved(kept.tolist(), places.tolist())


def is_due(ledger: Ledger) -> bool:
    """One query in each run of 1 / blind_share is blind, at a place drawn from the seed."""
    if ledger.blind_round or not ledger.settings.blind_share:
        return ledger.blind_round > 0
    period = round(1 / max(ledger.settings.blind_share, 1e-9))
    run, place = divmod(len(ledger.queries), period)
    return place == random.Random(f"{ledger.settings.seed} blind {run}").randrange(period)


def order_round(live: Live, count: int) -> None:
    """Have the next `count` queries asked blind, as far as the rows kept for that go."""
    if live.ledger.basis != "blind_agreement":
        raise Conflict(
            f"This session is scored on {live.ledger.basis}, so it needs no blind round."
        )
    added = _sample_of_added_rows(live.ledger)
    if not (left := live.ledger.pool.blind_left + (len(added.rows) if added else 0)):
        raise Conflict(
            "No rows are left of those kept for blind queries. "
            "A session keeps some unless its `blind_share` is 0."
        )
    sample_added_rows(live)
    live.emit(BlindOrdered(min(count, left)))
