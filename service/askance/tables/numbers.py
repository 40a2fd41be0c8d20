"""Numbers as people write them: 1234.5, 1.234,5, 1 234,5, (12), $12 and 12%."""

import re
from collections.abc import Iterable
from dataclasses import dataclass
from itertools import islice

import pyarrow as pa
import pyarrow.compute as pc

from askance.tables.masks import all_match, any_match, count

_MISSING = (
    "", "na", "n/a", "n.a.", "nan", "null", "none", "nil", "missing", "unknown", "?", "-",
    "--", ".", "\N{EN DASH}", "\N{EM DASH}", "<na>", "nat", "\\n", "#n/a", "#div/0!", "#value!",
    "#ref!", "#name?", "#num!", "#null!", "inf", "-inf", "+inf", "infinity", "-infinity",
)  # fmt: skip
MISSING = frozenset(
    spelling for word in _MISSING for spelling in (word, word.upper(), word.title())
) | {"NaN", "NaT"}
"""What stands for "no value" among numbers or dates. Anywhere else it is a value."""
_MISSING_ARRAY = pa.array(MISSING, pa.string())

MARKS = {"point": ".", "comma": ",", None: None}
_SPACES = " '\N{RIGHT SINGLE QUOTATION MARK}\N{NARROW NO-BREAK SPACE}\N{THIN SPACE}"
_UNIT = r"^[+-]?(?P<before>[$€£¥]?) ?[\d.,+-][\d., ]*?(?P<after> ?[%$€£¥]| [\pL°][\pL/]{0,7})?$"


def _pattern(mark: str, grouping: str) -> str:
    whole = rf"\d+|[1-9]\d{{0,2}}([{grouping}{_SPACES}]\d{{3}})+"
    if grouping == ",":
        whole += r"|[1-9]\d?(,\d\d)+,\d{3}"  # lakhs and crores
    return rf"^[+-]?(({whole})([{mark}]\d*)?|[{mark}]\d+)([eE][+-]?\d+)?$"


_PATTERNS = {".": _pattern(".", ","), ",": _pattern(",", ".")}
_ANY_NUMBER = re.compile("|".join(_PATTERNS.values()))


def is_number(cell: str) -> bool:
    return _ANY_NUMBER.match(cell) is not None


def without_missing(text: pa.ChunkedArray) -> pa.ChunkedArray:
    return pc.if_else(pc.is_in(text, _MISSING_ARRAY), None, text)


def finite(numbers: pa.ChunkedArray) -> pa.ChunkedArray:
    """Make NaN and infinity empty."""
    usable = pc.is_finite(numbers)
    return numbers if pc.all(usable).as_py() else pc.if_else(usable, numbers, None)


@dataclass(frozen=True)
class Numerals:
    """A column of text, and which of its cells are numbers under each decimal mark."""

    text: pa.ChunkedArray
    fits: dict[str, pa.ChunkedArray]
    unit: str
    """A symbol or word that stood beside every number."""

    @classmethod
    def of(cls, text: pa.ChunkedArray) -> "Numerals":
        text, unit = without_missing(text), ""
        if any_match(text, r"[^\d.,eE+-]|-$"):
            text, unit = _without_unit(_respelled(text))
        fits = {mark: pc.match_substring_regex(text, rule) for mark, rule in _PATTERNS.items()}
        return cls(text, fits, unit)

    @property
    def numbers(self) -> pa.ChunkedArray:
        """Which cells are numbers under either mark; null where empty."""
        return pc.or_(*self.fits.values())

    @property
    def marked(self) -> pa.ChunkedArray:
        """Which cells are numbers whose value depends on the mark."""
        return pc.and_(self.numbers, pc.match_substring_regex(self.text, "[.,]"))

    @property
    def mark(self) -> str | None:
        """The decimal mark that more cells fit. 1.234 fits both."""
        points, commas = (count(self.fits[mark]) for mark in ".,")
        if points == commas and self.fits["."].equals(self.fits[","]):
            return None
        return "." if points >= commas else ","

    def read(self, mark: str) -> pa.ChunkedArray:
        """The numbers as float64, null where a cell is none."""
        text = pc.if_else(self.fits[mark], self.text, None)
        text = pc.replace_substring_regex(text, rf"[^\deE{mark}+-]", "")
        return finite(pc.replace_substring(text, ",", ".").cast(pa.float64()))


def shared_mark(columns: Iterable[pa.ChunkedArray]) -> str | None:
    """The decimal mark of the columns of numbers, if they show one and agree on it."""
    marked = (text for text in columns if any_match(text, "[.,]"))
    read = map(Numerals.of, islice(marked, 20))
    marks = {numerals.mark for numerals in read if pc.all(numerals.numbers).as_py()} - {None}
    return marks.pop() if len(marks) == 1 else None


def _respelled(text: pa.ChunkedArray) -> pa.ChunkedArray:
    """Respell full-width digits, the typographer's minus and the accountant's (12) and 12-."""
    wide = pc.match_substring_regex(text, r"^[\x{ff0b}-\x{ff19}\d.,+-]+$")
    text = pc.if_else(wide, pc.utf8_normalize(text, "NFKC"), text)
    text = pc.replace_substring_regex(text, "^[\N{MINUS SIGN}\N{EN DASH}]", "-")
    return pc.replace_substring_regex(text, r"^\(([$€£¥]?\d[\d., ]*)\)$|^(\d[\d.,]*)-$", r"-\1\2")


def _without_unit(text: pa.ChunkedArray) -> tuple[pa.ChunkedArray, str]:
    """Take off a unit that every cell has. Mixed units are left, as they do not compare."""
    filled = text.drop_null()
    if not all_match(filled, _UNIT):
        return text, ""
    found = pc.extract_regex(filled, _UNIT).flatten()
    units = pc.unique(pc.utf8_trim_whitespace(pc.binary_join_element_wise(*found, "")))
    if len(units) > 1 or not (unit := units[0].as_py()):
        return text, ""
    return pc.replace_substring_regex(text, f" ?{re.escape(unit)} ?", ""), unit
