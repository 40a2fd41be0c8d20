"""Which spellings in a log are one class.

Exports write a column with gaps differently from a full one: `1.0` for `1`, or `NA` for a gap.
People type `Cat` for `cat`. Read as typed, each of those would be an error.
"""

import math
import re
from collections import Counter, defaultdict
from collections.abc import Mapping, Sequence

from askance.errors import InvalidInput, listed
from askance.tables.text import folded, quoted

MISSING = frozenset({"na", "n/a", "#n/a", "nan", "null", "none", "<na>", "-", "?", "\\n"})
LEAST_KAPPA, LEAST_MATCHES = 0.4, 3

Pairs = Mapping[tuple[str, str], int]
"""How often two spellings were given for one row."""


def plain(spelling: str) -> str:
    return re.sub(r"^(-?\d+)[.,]0{1,2}$|^(-?\d+)\.0+$", r"\1\2", folded(spelling))


def classes_of(
    answers: Counter[str], others: Counter[str], pairs: Pairs, known: Sequence[str]
) -> dict[str, str]:
    """Map each spelling to its class: a `known` one, or else the commonest spelling.

    `others` are the suggestions and truths. There `NA` is a gap, and is left out, unless it is
    known or someone gave it as an answer.
    """
    groups, within = defaultdict(list), defaultdict[str, dict[tuple[str, str], int]](dict)
    for spelling in dict.fromkeys([*known, *dict(answers.most_common()), *others]):
        groups[plain(spelling)].append(spelling)
    keys = {spelling: key for key, group in groups.items() for spelling in group}
    for (one, other), count in pairs.items():
        if keys[one] == keys[other]:
            within[keys[one]][one, other] = count
    given, listed_names = set(map(plain, known or answers)), set(known)
    classes: dict[str, str] = {}
    for key, group in groups.items():
        if key in given or key not in MISSING:
            named = len(listed_names.intersection(group))
            apart = named > 1 if known else key.islower() and _are_told_apart(within[key])
            classes |= {spelling: spelling if apart else group[0] for spelling in group}
    if known and (unknown := sorted(set(classes.values()) - listed_names)):
        raise InvalidInput(
            f"The log has classes that were not listed: {listed(unknown)}. Add them."
        )
    return classes


def _are_told_apart(pairs: Pairs) -> bool:
    """Whether the spelling goes with the row, as with the genotypes Aa and AA: Cohen's kappa."""
    same = [count for (one, other), count in pairs.items() if one == other]
    if sum(count >= LEAST_MATCHES for count in same) < 2:
        return False
    total, firsts, seconds = sum(pairs.values()), Counter[str](), Counter[str]()
    for (one, other), count in pairs.items():
        firsts[one] += count
        seconds[other] += count
    chance = sum(firsts[each] * seconds[each] for each in firsts) / total**2
    kappa = (sum(same) / total - chance) / (1 - chance)
    return kappa > max(LEAST_KAPPA, 2.3 / math.sqrt(total))


def joined_note(classes: Mapping[str, str]) -> list[str]:
    joined = [f"{quoted(old)} is {quoted(new)}" for old, new in classes.items() if old != new]
    words = f"Joined classes that differ only in spelling: {listed(joined, most=5)}."
    return [f"{words} To keep them apart, list every class in classes."] if joined else []
