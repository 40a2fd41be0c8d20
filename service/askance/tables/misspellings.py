"""Labels that may be misspellings of a class."""

import re
import unicodedata
from collections.abc import Iterable
from difflib import SequenceMatcher

SHORTEST_WORD = 5
"""In a shorter word one letter is often the whole meaning, as in "stage II" and "stage III"."""
LIKENESS = 0.8
DASHES = r"[\u2010-\u2015\u2212]"
WORD = r"[^\W_]+|[+<>=≤≥]|^-|-$"
"""Letters and digits, or a sign that tells "A+" from "A-" and "-1" from "1"."""


def resemblances(labels: Iterable[str], classes: Iterable[str]) -> dict[str, str | None]:
    """For each label, a class that differs from it only in case, accents, punctuation or a typo."""
    known = {name: _words(name) for name in classes}
    found = {}
    for label in labels:
        words = _words(label)
        alike = (name for name in known if name != label and _alike(words, known[name]))
        found[label] = next(alike, None)
    return found


def _words(label: str) -> list[str]:
    decomposed = unicodedata.normalize("NFKD", re.sub(DASHES, "-", label.casefold()))
    return re.findall(WORD, re.sub(r"[\u0300-\u036f]", "", decomposed)) or [label]


def _alike(words: list[str], others: list[str]) -> bool:
    if _joined(words) == _joined(others):
        return True
    if len(words) != len(others):
        return False
    differing = [pair for pair in zip(words, others, strict=True) if pair[0] != pair[1]]
    return len(differing) == 1 and _is_typo(*differing[0])


def _joined(words: list[str]) -> str:
    """Join words, so that "top up" is "topup", but keep "1-2" apart from "12"."""
    return re.sub(r"(?<!\d) | (?!\d)", "", " ".join(words))


def _is_typo(word: str, other: str) -> bool:
    comparable = min(len(word), len(other)) >= SHORTEST_WORD and abs(len(word) - len(other)) <= 1
    spelt = word.isalpha() and other.isalpha()
    return comparable and spelt and SequenceMatcher(None, word, other).ratio() >= LIKENESS
