"""What a review has found, what its sample says is left, and whether to go on.

All of it is counted from answers. No model's belief enters.
"""

from bisect import bisect_left
from itertools import islice

import numpy as np

from askance.schemas.base import Estimate
from askance.schemas.review import Advice, MistakesLeft, Review, SampleProgress
from askance.state.review import Sample
from askance.state.session import SessionState

WINDOW = 50
"""The yield is the share of so many latest looks that differ from the file."""
LOW_YIELD = 0.03
HIGH_YIELD = 0.5
"""A yield that stays level under this is no better than the reviewers' own rate of dissent."""
LOOKED_BACK = 20 * WINDOW
TAIL = 0.025

NOTES: dict[str, tuple[Advice, str]] = {
    "done": ("stop", "Every label in the file has been read."),
    "early": ("go_on", "It is too early to say how many mistakes there are. Go on."),
    "finding": ("go_on", "Mistakes are still turning up. Go on."),
    "sampling": ("unsure", "A random sample is being read, to measure how many mistakes are left."),
    "few": ("stop", "Few mistakes turn up now, among the likeliest or at random. You can stop."),
    "hidden": (
        "unsure",
        "Answers still differ from the file, at random rows too. Either mistakes are left that "
        "the model cannot find, or the task leaves room to disagree. Look through the conflicts.",
    ),
}


def latest(state: SessionState) -> list[bool]:
    """Whether each sound answer to a doubted label differs from the file, the latest first."""
    answers = islice(reversed(state.answered.values()), LOOKED_BACK)
    found = (
        query.vote.label != state.labels.trusted_label(query.row)
        for query in answers
        if query.issued.purpose == "review" and query.number >= state.review.first_query
        if query.vote and not query.vote.suspect and not state.labels.is_final(query.row)
    )
    return list(islice(found, 4 * WINDOW))


def has_fallen(found: list[bool]) -> bool:
    """Whether the yield is low, or has stopped falling."""
    if _is_low(found):
        return True
    later, earlier = sum(found[: 2 * WINDOW]), sum(found[2 * WINDOW :])
    return len(found) == 4 * WINDOW and earlier <= later < HIGH_YIELD * 2 * WINDOW


def _is_low(found: list[bool]) -> bool:
    if len(found) >= WINDOW and not any(found[:WINDOW]):
        return True
    return len(found) >= 2 * WINDOW and sum(found[: 2 * WINDOW]) <= LOW_YIELD * 2 * WINDOW


def interval(population: int, drawn: int, least: int, most: int) -> tuple[int, int]:
    """Give the exact 95% interval of a population's mistakes, by the hypergeometric distribution.

    Between `least` and `most` of the `drawn` rows were mistakes.
    """
    from scipy.stats import hypergeom

    counts = range(population + 1)
    low = bisect_left(
        counts, True, key=lambda n: hypergeom.sf(least - 1, population, n, drawn) > TAIL
    )
    high = bisect_left(
        counts, True, key=lambda n: hypergeom.cdf(most, population, n, drawn) <= TAIL
    )
    return low, high - 1


class Findings:
    """The counts, taken under the session's lock. `report` needs none."""

    def __init__(self, state: SessionState) -> None:
        book = state.labels
        self._given = state.corpus.label_codes(state.classes.first_codes)
        self._looks, self._latest = state.answers, latest(state)
        self._filed, self._read = book.under_review.copy(), state.review.read()
        self._changed = book.under_review & (book.standing.label != self._given)
        self._sample = state.review.sample
        self._blind: dict[int, bool] = {}
        """For the sampled rows, whether the first sound, unaided answer differs from the file."""
        skipped = []
        for query in state.queries if self._sample else ():
            if not state.review.is_sampled(query.row):
                continue
            if query.state == "skipped":
                skipped.append(query.row)
            elif query.vote and not query.vote.suspect and query.issued.suggestion is None:
                self._blind.setdefault(query.row, bool(query.vote.label != self._given[query.row]))
        self._closed = self._read.copy()
        self._closed[skipped] = True

    def report(self) -> Review:
        recent = self._latest[:WINDOW]
        sample = self._sample and SampleProgress(
            rows=len(self._sample.rows),
            waiting=int((~self._closed[self._sample.rows]).sum()),
            read=len(self._blind),
            differing=sum(self._blind.values()),
        )
        is_measured = sample and sample.read and not sample.waiting
        advice, note = NOTES[self._situation(sample)]
        return Review(
            labels=int(self._filed.sum()),
            looks=self._looks,
            read=int(self._read.sum()),
            changed=int(self._changed.sum()),
            recent_yield=Estimate.of(sum(recent), len(recent)),
            sample=sample,
            mistakes_left=self._left(self._sample) if self._sample and is_measured else None,
            advice=advice,
            note=note,
        )

    def _left(self, sample: Sample) -> MistakesLeft:
        """The mistakes that the population had, less those that have been found in it since.

        A sampled row with no unaided answer counts as right for `low`, and as wrong for `high`.
        """
        size, drawn, hits = (
            int(sample.population.sum()),
            len(sample.rows),
            sum(self._blind.values()),
        )
        low, high = interval(size, drawn, hits, hits + drawn - len(self._blind))
        found = self._changed & sample.population
        found[list(self._blind)] = list(self._blind.values())
        unread = int((sample.population > self._read).sum())
        at_first = np.array([round(size * hits / len(self._blind)), low, high])
        value, low, high = np.clip(at_first - found.sum(), 0, unread).tolist()
        return MistakesLeft(value=value, low=low, high=high, among=unread)

    def _situation(self, sample: SampleProgress | None) -> str:
        if self._read.sum() == self._filed.sum():
            return "done"
        if sample and sample.waiting:
            return "sampling"
        if not has_fallen(self._latest):
            return "finding" if any(self._latest[:WINDOW]) else "early"
        if sample is None:
            return "sampling"
        unknown = sample.rows - sample.read
        is_low = _is_low(self._latest)
        return (
            "few" if is_low and sample.differing + unknown <= LOW_YIELD * sample.rows else "hidden"
        )
