"""Carrying a merge or a removal of classes into the queries that name them by code."""

from collections.abc import Sequence
from dataclasses import replace
from typing import Any

from askance.state.corpus import NO_LABEL
from askance.state.query_record import QueryRecord

Opinion = Sequence[tuple[int, float]]
"""A model's few likeliest classes for a row, likeliest first, with their probabilities."""


def renumber_query(query: QueryRecord, codes: list[int]) -> None:
    """`codes` has the new code for each old one. A suggestion of a removed class becomes none."""

    def moved(code: int | None) -> int | None:
        return None if code is None or codes[code] == NO_LABEL else codes[code]

    issued, suggestion = query.issued, moved(query.issued.suggestion)
    query.issued = replace(
        issued,
        suggestion=suggestion,
        confidence=None if suggestion is None else issued.confidence,
        predicted=moved(issued.predicted),
        guard=issued.guard and _guard_data(issued.guard, codes),
    )
    if not query.counts and query.vote is not None:  # The label book has every other vote.
        query.vote.label = codes[query.vote.label]


def renumbered_opinion(pairs: Opinion, codes: list[int]) -> Opinion:
    opinion: dict[int, float] = {}
    for code, chance in pairs:
        if codes[code] != NO_LABEL:
            opinion[codes[code]] = opinion.get(codes[code], 0) + chance
    return list(opinion.items())


def _guard_data(stored: dict[str, Any], codes: list[int]) -> dict[str, Any]:
    return stored | {"opinion": renumbered_opinion(stored.get("opinion", []), codes)}
