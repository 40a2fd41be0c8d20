"""One spelling for labels and categories that differ only in case or spaces."""

from collections import defaultdict
from collections.abc import Mapping, Sequence

import pyarrow as pa
import pyarrow.compute as pc

from askance import limits
from askance.errors import listed
from askance.tables.masks import all_match
from askance.tables.text import folded, quoted


def unify_labels(
    labels: pa.ChunkedArray, known: Sequence[str], notes: list[str]
) -> pa.ChunkedArray:
    """Respell labels as the `known` class that they match, or else as most of them are spelt."""
    changes = _respellings(labels, known)
    if changes:
        notes.append(
            f"Joined labels that differ only in spelling: {_described(changes)}. "
            "To keep them apart, send exact_labels=true."
        )
    return replaced(labels, changes)


def unify_categories(
    name: str, text: pa.ChunkedArray, notes: list[str], known: Sequence[str] = ()
) -> pa.ChunkedArray:
    """The same for a feature. In short codes, such as the genotypes Aa and AA, case counts."""
    if all_match(text, "(?i)^(true|false)$"):
        return pc.utf8_lower(text)
    if pc.count_distinct(text).as_py() > limits.CLASSES:
        return text
    changes = {old: new for old, new in _respellings(text, known).items() if len(old) > 2}
    if changes:
        notes.append(
            f"Joined values of {quoted(name)} that differ only in spelling: {_described(changes)}. "
            f"To keep them apart, send column_types={name}:categorical."
        )
    return replaced(text, changes)


def _respellings(text: pa.ChunkedArray, known: Sequence[str]) -> dict[str, str]:
    values, counts = pc.value_counts(text.drop_null()).flatten()
    uses = dict(zip(values.to_pylist(), counts.to_pylist(), strict=True))
    uses |= dict.fromkeys(known, len(text) + 1)
    groups = defaultdict(list)
    for spelling in uses:
        groups[folded(spelling)].append(spelling)
    changes: dict[str, str] = {}
    for group in groups.values():
        best = min(group, key=lambda one: (-uses[one], len(one), one.isupper(), one.swapcase()))
        changes |= {old: best for old in group if old != best and uses[old] <= len(text)}
    return changes


def replaced(text: pa.ChunkedArray, changes: Mapping[str, str | None]) -> pa.ChunkedArray:
    if not changes:
        return text
    found = pc.index_in(text, pa.array(list(changes)))
    new = pa.chunked_array([list(changes.values())], pa.string()).take(found)
    return pc.if_else(found.is_valid(), new, text)


def _described(changes: dict[str, str]) -> str:
    return listed((f"{quoted(old)} is {quoted(new)}" for old, new in changes.items()), most=5)
