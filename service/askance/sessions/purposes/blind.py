"""Blind queries: a random sample of the pool, asked with no suggestion, to score the model on.

The rows are kept from the strategy, so that they stay a fair sample.
"""

import random
from collections.abc import Iterator

import numpy as np

from askance.errors import Conflict
from askance.schemas.sessions import Settings
from askance.sessions.purposes.base import Purpose, Turn
from askance.sessions.runtime.learners import Serving
from askance.state.corpus import Copies, Indices
from askance.state.events import BlindOrdered, Event, ReserveCut, Reserved
from askance.state.session import SessionState

RESERVE_SHARE, LARGEST_RESERVE = 0.25, 5_000
WITH_A_GOAL = 40
"""With a goal only so many are kept, since the audit will measure the table anyway."""


class Blind(Purpose):
    name = "blind"
    shows_suggestion = False
    may_be_replaced = False

    def prepare(self, turn: Turn) -> Iterator[Event]:
        if added := _sample_of_added_rows(turn.session.state):
            yield added
        if surplus := _surplus(turn.session.state):
            yield ReserveCut(surplus)

    def has_rows(self, turn: Turn) -> bool:
        return len(turn.session.state.pool.blind(turn.annotator)) > 0

    def rows(self, turn: Turn, serving: Serving) -> list[int]:
        return list(turn.session.state.pool.blind(turn.annotator)[: turn.count].tolist())

    def is_due(self, turn: Turn, serving: Serving) -> bool:
        """With no model to score yet, a blind query would waste its row."""
        if serving.checkpoint.labels == 0:  # Priors may give one, and then an order holds.
            return turn.session.state.blind_round > 0 and serving.learner.model.is_informed
        return _is_its_turn(turn.session.state)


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


def _sample_of_added_rows(state: SessionState) -> Reserved | None:
    """Give rows that were added the same chance as the others, and shuffle them in."""
    if state.sampled_rows == state.rows or not state.settings.blind_share:
        return None
    draws = np.random.default_rng([2, state.settings.seed, state.rows])
    added = state.pool.unasked(state.sampled_rows)
    chance = min(_share(state.settings), LARGEST_RESERVE / state.rows)
    kept = draws.permutation(added[draws.random(len(added)) < chance])
    places = draws.integers(len(state.pool.reserve) + 1, size=len(kept))
    return Reserved(kept.tolist(), places.tolist())


def _surplus(state: SessionState) -> list[int]:
    reserve = state.pool.reserve
    if not state.settings.goal or len(reserve) <= WITH_A_GOAL or state.blind_round:
        return []
    rows = reserve[WITH_A_GOAL:]
    return list(rows[~state.pool.covered[rows]].tolist())


def _is_its_turn(state: SessionState) -> bool:
    """One query in each run of 1 / blind_share is blind, at a place drawn from the seed."""
    if state.blind_round or not state.settings.blind_share:
        return state.blind_round > 0
    period = round(1 / max(state.settings.blind_share, 1e-9))
    run, place = divmod(len(state.queries), period)
    return place == random.Random(f"{state.settings.seed} blind {run}").randrange(period)


def order_round(state: SessionState, count: int) -> Iterator[Event]:
    """Have the next `count` queries asked blind, as far as the rows kept for that go."""
    if state.basis != "blind_agreement":
        raise Conflict(f"This session is scored on {state.basis}, so it needs no blind round.")
    added = _sample_of_added_rows(state)
    if not (left := state.pool.blind_left + (len(added.rows) if added else 0)):
        raise Conflict(
            "No rows are left of those kept for blind queries. "
            f"A session keeps none if its `blind_share` is 0, and {WITH_A_GOAL} if it has a goal."
        )
    if added:
        yield added
    yield BlindOrdered(min(count, left))
