"""Another model's label for each row, and how sure it is, as people and models write them."""

import math
import re
from collections import Counter
from collections.abc import Callable, Iterable, Mapping

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc
from numpy.typing import NDArray

from askance import limits
from askance.errors import InvalidInput, listed
from askance.formulas import restored
from askance.schemas.datasets import Column, ColumnRole
from askance.tables.labels import is_gap
from askance.tables.table import Table, natural
from askance.tables.text import as_text, folded, quoted

WORDS = {"very low": 0.3, "low": 0.5, "medium": 0.7, "moderate": 0.7, "high": 0.9, "very high": 1}
RARE = 0.05
"""Values that stand once are no classes, unless they make up more than this share of a column."""
ROUNDED_ONE = 1.001
_NUMBER = re.compile(r"(-?(?:\d+[.,]?\d*|[.,]\d+)(?:e[-+]?\d+)?) ?(%?)")
_WRAPPING = " \"'`*[]“”‘’"  # noqa: RUF001


def describe_role(column: Column, role: ColumnRole, cells: pa.ChunkedArray) -> list[str]:
    """Give a column its role, and give notes on how its cells were read."""
    column.role, name, filled = role, quoted(column.name), len(cells) - cells.null_count
    if role == "confidence":
        odd = pc.unique(cells.filter(np.isnan(confidences(cells)))).drop_null()[:5].to_pylist()
        return [f"Read {listed(map(quoted, odd))} in {name} as no confidence."] if odd else []
    if pc.count_distinct(cells).as_py() > max(10 * limits.CLASSES, filled // 2):
        raise InvalidInput(
            f"Most cells of {name} differ, so they are not classes. "
            "As the suggestion_column, name the one that has a label for each row."
        )
    column.classes = _likely_classes(value_counts(cells))
    return [f"Column {name} gives suggestions. Annotators do not see it, and it labels no row."]


def value_counts(cells: pa.ChunkedArray) -> Counter[str]:
    values, counts = pc.value_counts(cells.drop_null()).flatten()
    return Counter(dict(zip(values.to_pylist(), counts.to_pylist(), strict=True)))


def _likely_classes(counts: Counter[str]) -> list[str]:
    """The commonest spelling of each value, less gaps and a model's stray remarks."""
    spellings: dict[str, str] = {}
    totals: Counter[str] = Counter()
    for value, count in counts.most_common():
        if not is_gap(value) and len(value) <= limits.NAME_CHARACTERS:
            totals[spellings.setdefault(_plain(value), value)] += count
    once = {value for value, count in totals.items() if count == 1}
    strays = once if len(once) <= RARE * totals.total() else set()
    kept = [value for value, _ in totals.most_common(limits.CLASSES) if value not in strays]
    return sorted(kept, key=natural)


def column_of(table: Table, role: ColumnRole) -> pa.ChunkedArray | None:
    names = [column.name for column in table.columns if column.role == role]
    return as_text(table.values[names[0]]) if names else None


def matching_codes(labels: Iterable[str], codes: Mapping[str, int]) -> dict[str, int]:
    """The code of each label that is a class, in any spelling that fits only one."""
    alike: dict[str, set[int]] = {}
    for name, code in codes.items():
        alike.setdefault(_plain(name), set()).add(code)
    found = {
        label: {codes[label]} if label in codes else alike.get(_plain(label)) for label in labels
    }
    return {label: min(fits) for label, fits in found.items() if fits and len(fits) == 1}


def _plain(label: str) -> str:
    """Without case, quotes or a full stop; `a_b` and `a-b` are `a b`, and `1.0` is `1`."""
    bare = folded(restored(label)).lstrip(_WRAPPING).rstrip(f"{_WRAPPING}.") or label
    return re.sub(r"^(-?\d+)\.0+$", r"\1", re.sub(r"(?<=\w)[_-](?=\w)", " ", bare))


def suggested_codes(
    cells: pa.ChunkedArray, codes: Mapping[str, int], gap: int
) -> NDArray[np.int16]:
    """Each cell as a class's code, or `gap` if it is empty or no class."""
    matches = matching_codes(pc.unique(cells).drop_null().to_pylist(), codes)
    return _looked_up(cells, matches, gap).astype(np.int16)


def confidences(cells: pa.ChunkedArray) -> NDArray[np.float32]:
    """Each cell as a chance from 0 to 1, or NaN if it is none.

    Numbers up to 5 or 10 are marks out of that, and those up to 100 percentages. A column with
    no number above 0 holds log-probabilities.
    """
    counts = value_counts(cells)
    spellings = {cell: folded(cell) for cell in counts}
    chances = {cell: WORDS[word] for cell, word in spellings.items() if word in WORDS}
    numbers: dict[str, float] = {}
    for cell, spelling in spellings.items():
        if match := _NUMBER.fullmatch(spelling):
            number = float(match[1].replace(",", "."))
            (chances if match[2] else numbers)[cell] = number / 100 if match[2] else number
    if numbers:
        as_chance = _scale_of(np.repeat([*numbers.values()], [counts[cell] for cell in numbers]))
        chances |= {cell: as_chance(number) for cell, number in numbers.items()}
    sound = {cell: chance for cell, chance in chances.items() if 0 <= chance <= 1}
    return _looked_up(cells, sound, math.nan).astype(np.float32)


def _scale_of(numbers: NDArray[np.float64]) -> Callable[[float], float]:
    """How a column's numbers become chances. A few odd ones do not change that for the others."""
    middle, top = np.quantile(numbers, [0.5, 1 - RARE], method="higher")
    if top <= 0 and numbers.min() < 0:
        return lambda number: math.exp(min(number, 1))
    marks = numbers[(numbers >= 0) & (numbers <= 10)]
    if 1 < top <= 10 and (middle > ROUNDED_ONE or not (marks % 1).any()):
        full = 5 if marks.max() <= 5 else 10
        return lambda number: number / full
    return as_share


def as_share(confidence: float) -> float:
    """A number above 1 is a percentage, unless only rounding took it there."""
    return confidence / 100 if confidence > ROUNDED_ONE else min(confidence, 1)


def _looked_up(
    cells: pa.ChunkedArray, values: Mapping[str, float], gap: float
) -> NDArray[np.float64]:
    places = pc.index_in(cells, pa.array(list(values), pa.string())).fill_null(len(values))
    return np.array([*values.values(), gap], np.float64).take(np.asarray(places, np.int64))
