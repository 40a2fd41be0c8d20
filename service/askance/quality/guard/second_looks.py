"""Choosing a row that someone has answered already, to learn most about a person or a label."""

from collections.abc import Iterator
from itertools import islice
from random import Random
from typing import Literal

from askance.quality.guard.person import Person
from askance.quality.guard.references import Reference
from askance.quality.guard.state import GuardState

SAMPLED, RECENT = 8, 300
FORGOTTEN = 10
"""Nobody is asked one of their own latest so many rows again."""
SUSPECTED = 0.5
SURPRISING = 0.1
"""An answer is doubtful if the model gave it under this share of its own choice's probability."""
MOSTLY_GIVEN = 0.65
"""A reference tells little if they give its class this often anyway."""
NOISE = 0.1


def fallback_for(guard: GuardState, person: Person) -> Literal["colleagues", "own"] | None:
    theirs = guard.state.turns[person.name] + len(person.imported)
    if len(guard.voted) > theirs - len(person.met):
        return "colleagues"
    return "own" if len(person.rows) > FORGOTTEN else None


class SecondLooks:
    """The rows that one person could be asked, under a lease in the name of `holder`."""

    def __init__(self, guard: GuardState, person: Person, holder: str, random: Random) -> None:
        self._guard, self._person, self._random = guard, person, random
        self._seen = [guard.state.pool.seen(name) for name in {person.name, holder}]
        self._leased = {query.row for query in guard.tests.values()}

    def most_telling(self) -> int | None:
        """Give the row whose reference a sound annotator most surely matches; or else their own."""

        def worth(found: tuple[int, Reference]) -> float:
            bar = found[1].bar
            if bar.chance > MOSTLY_GIVEN:
                return NOISE * self._random.random()
            return bar.skill + NOISE * (
                bool(bar.required) + found[1].backed + self._random.random()
            )

        guard = self._guard
        offers = [*self._references(guard.voted)]
        if self._person.watch.belief.suspicion > SUSPECTED:
            offers += self._references(guard.corroborated)
        else:  # Their answer then measures a pair's agreement, and may make a firmer reference.
            offers = [each for each in offers if len(each[1].authors) == 1] or offers
        best = max(offers, key=worth, default=None)
        if best is None or (not best[1].bar.required and best[1].bar.skill < 2 * NOISE):
            own = [
                row for row in self._sample(self._person.rows[:-FORGOTTEN]) if self._is_free(row)
            ]
            if own and (best is None or self._random.random() < 0.5):
                return own[0]
        return best and best[0]

    def to_corroborate(self, suspect: str) -> int | None:
        """Give a row that one third party has answered, and the suspect has not."""
        theirs = self._guard.state.pool.seen(suspect)
        offers = self._references(self._guard.voted)
        single = (row for row, reference in offers if len(reference.authors) == 1)
        return next((row for row in single if not theirs[row]), None)

    def most_doubtful(self) -> int | None:
        """Give a row whose answers are tied, or else the one that most surprised the model."""
        state, recent = self._guard.state, self._guard.voted[-RECENT:]

        def support(row: int) -> float:
            votes = [vote for vote in state.labels.votes.get(row, ()) if not vote.suspect]
            if len(votes) == 2 and state.labels.standing.disputed[row]:
                return -1
            opinion = dict(state.opinions.get(row, ()))
            if len(votes) != 1 or not opinion:
                return 1
            rest = (1 - sum(opinion.values())) / max(len(state.classes) - len(opinion), 1)
            return opinion.get(votes[0].label, rest) / max(opinion.values())

        best = min(filter(self._is_new, recent), key=support, default=None)
        return best if best is not None and support(best) < SURPRISING else None

    def _sample(self, rows: list[int], count: int = SAMPLED) -> list[int]:
        return self._random.sample(rows[-RECENT:], min(len(rows), count))

    def _is_free(self, row: int) -> bool:
        state = self._guard.state
        taken = row in self._leased or row in self._person.counted or state.pool.is_wanted(row)
        return not (taken or state.labels.trusted[row])

    def _is_new(self, row: int) -> bool:
        """Whether the row is free, and they have not met it."""
        return not any(seen[row] for seen in self._seen) and self._is_free(row)

    def _references(self, rows: list[int]) -> Iterator[tuple[int, Reference]]:
        for row in islice(filter(self._is_new, self._sample(rows, 5 * SAMPLED)), SAMPLED):
            if reference := self._guard.comparisons.colleagues(self._person.name, row):
                yield row, reference
