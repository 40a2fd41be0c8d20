"""How a text file is cut into cells: at which separator, if any, and whether quotes wrap cells."""

import csv
import re
from collections import Counter
from collections.abc import Collection, Iterable, Iterator, Sequence
from contextlib import suppress
from dataclasses import dataclass
from typing import Any

import pyarrow.compute as pc

from askance.errors import InvalidInput
from askance.tables.exported import is_csv_export
from askance.tables.names import could_be_name, is_usual_name
from askance.tables.numbers import is_number
from askance.tables.text import folded

WHOLE_LINES = "\x1f"
"""The separator of a file with one cell a line: a character that no text has."""
SEPARATORS = {
    "tab": "\t", "semicolon": ";", "pipe": "|", "comma": ",", "space": " ", "none": WHOLE_LINES,
}  # fmt: skip
_QUOTED = r'"(?:[^"]|"")*+"'


@dataclass(frozen=True)
class Dialect:
    separator: str
    quoting: bool = True
    """Whether quotes wrap cells, as in RFC 4180. Otherwise they are text."""

    def reader(self, lines: Iterable[str], *, strict: bool = False) -> Any:
        quoting: Any = csv.QUOTE_MINIMAL if self.quoting else csv.QUOTE_NONE
        return csv.reader(
            lines, delimiter=self.separator, quoting=quoting, skipinitialspace=True, strict=strict
        )

    def rows(self, lines: Sequence[str]) -> list[tuple[int, list[str]]]:
        """Split opening lines into rows, with their places. The full reading reports faults."""
        reader, rows, place = self.reader(lines), [], 1
        with suppress(csv.Error):
            for cells in reader:
                if not re.match(r"sep=.$|```\w*[,;\s]*$", lines[place - 1]):
                    rows.append((place, cells))
                place = reader.line_num + 1
        return rows

    def well_quoted(self, lines: bytes, padding: str = "") -> bool:
        """Whether every quote wraps a whole cell on one line."""
        end = rf"\x{ord(self.separator):02x}\r\n"
        cell = rf'(?:{padding}"(?:[^"\r\n]|"")*"{padding}|[^"{end}]*)'
        rule = rf"^(?:{cell}[{end}])*{cell}$"
        return b'"' not in lines or bool(pc.match_substring_regex(lines, rule).as_py())


def find_separator(opening: Sequence[str], named: Collection[str] = ()) -> str:
    """The separator that gives the most lines the same number of cells, unless they are prose.

    `named` are the label and id columns, which a file of one text a line cannot have.
    """
    lines = [line for line in opening if line.strip()]
    if not lines or (said := re.match(r'"?sep=([,;|\t])"?$', lines[0])):
        return said[1] if lines and said else ","
    if is_csv_export(lines[0]) and not re.fullmatch(_QUOTED, lines[0].strip()):
        return ","
    _refuse_wrapped(lines)
    # In order of preference: a comma that splits as evenly as a semicolon is a decimal mark.
    shares = {mark: _evenness(lines, mark) for mark in "\t;|,"}
    best = max(shares, key=shares.__getitem__)
    words = lines[len(lines) // 2].split()
    numeric = len(words) > 2 and sum(map(is_number, words)) > len(words) / 2
    if shares[best] < 0.5 and numeric and _evenness(lines, " ") > 0.9:
        return " "
    if not shares[best]:
        return WHOLE_LINES
    if best != "\t" and (name := re.fullmatch(r'"?([^\W\d]\w*)"?', lines[0].strip())):
        numbers = all(is_number(line.strip()) for line in lines[1:])
        if numbers or is_usual_name(name[1]):
            return WHOLE_LINES  # a single column, whose commas belong to its cells
    if named and (best in lines[0] or _has_names(lines, best, named)):
        return best
    return WHOLE_LINES if _are_prose(lines, best) else best


def _has_names(lines: Sequence[str], separator: str, names: Collection[str]) -> bool:
    """Whether a row of several cells, such as a header below a title, has one of the names."""
    rows = (cells for _, cells in Dialect(separator).rows(lines) if len(cells) > 1)
    return not {folded(cell) for cells in rows for cell in cells}.isdisjoint(map(folded, names))


def _evenness(lines: Sequence[str], separator: str) -> float:
    shares = [0.0]
    for quoting in (True, False) if separator == "\t" else (True,):
        lengths = [len(cells) for _, cells in Dialect(separator, quoting).rows(lines)]
        split = Counter(length for length in lengths if length > 1)
        shares += [count / len(lengths) for count in split.values()]
    return max(shares)


def _are_prose(lines: Sequence[str], separator: str) -> bool:
    """Whether the separator is only the punctuation of texts that take a line each."""
    rows = [cells for _, cells in Dialect(separator).rows(lines)]
    if not (widths := Counter(len(row) for row in rows if len(row) > 1)):
        return False  # only a quote that is text hides it
    width = widths.most_common(1)[0][0]
    whole, even = [row for row in rows if len(row) == width], _evenness(lines, separator)
    if _are_names(rows[0]) and (any(map(is_usual_name, rows[0])) or rows[0] is whole[0]):
        return even < 0.5 and _is_punctuation(lines[:1], separator)
    if even < 0.9 and not _are_names(whole[0]) and _are_sentences(lines):
        return True
    if not _is_punctuation(lines, separator):
        lower = _evenness(lines[len(lines) // 2 :], separator)
        return not _are_names(rows[0]) and even < 0.5 and lower < 0.9
    terse = _are_names(whole[0]) and (width > 2 or " " not in "".join(whole[0]))
    titled = terse and len(whole) > 1 and rows[-len(whole) :] == whole
    columns = list(zip(*whole, strict=True))
    figures = len(whole) > 1 and any(
        2 * sum(map(is_number, column)) > len(column) for column in columns
    )
    categories = any(2 * len(set(column)) <= len(column) for column in columns)
    return not (even >= 0.5 and (figures or titled or (categories and even >= 0.9)))


def _are_sentences(lines: Sequence[str]) -> bool:
    """Whether most lines end as sentences do, and start with several words."""
    sentences = [line for line in lines if re.match(r"[^,;|\t]+ .*[.!?]$", line.strip())]
    return 2 * len(sentences) > len(lines)


def _are_names(row: Sequence[str]) -> bool:
    return len(row) > 1 and all(map(could_be_name, row))


def _is_punctuation(lines: Sequence[str], separator: str) -> bool:
    """Whether it mostly stands as in a sentence: before a space, or within `1,000 euros`."""
    text = re.sub(rf"(?m)(^|(?<=[{separator}])) ?{_QUOTED}", "cell", "".join(lines))
    marks = text.count(separator)
    return len(re.findall(rf"(?m)[{separator}](?! |\d+ [^\W\d]|\d{{3}}\.$)", text)) <= 0.3 * marks


def _refuse_wrapped(lines: Sequence[str]) -> None:
    """A spreadsheet that did not split a table's lines saves each of them as one quoted cell."""
    if len(lines) < 2 or not re.fullmatch(rf"{_QUOTED}[,;]*", lines[0].strip()):
        return
    wrapped = [re.fullmatch(r'"(.*)"[,;]*', line.strip()) for line in lines]
    inner = [f"{match[1]}\n".replace('""', '"') for match in wrapped if match]
    if len(inner) < 0.9 * len(lines):
        return
    separator = find_separator(inner)
    if separator != WHOLE_LINES and separator in inner[0] and _evenness(inner, separator) >= 0.9:
        raise InvalidInput(
            "Every line is wrapped in one pair of quotes, so a whole row is one cell. Save the "
            "table without those quotes, or send separator=none if each line is one text."
        )


def quotes_are_text(opening: Sequence[str], blocks: Iterator[bytes], separator: str) -> bool:
    """Whether a file has quotes that wrap no cell, all in lines that are whole rows as they stand.

    Programs that separate cells with tabs or pipes often quote nothing.
    """
    dialect, stray = Dialect(separator), False
    counts = Counter(line.count(separator) for line in opening if line.strip())
    if not counts or re.fullmatch(rf"({_QUOTED}[{separator}])+{_QUOTED}\s*", opening[0]):
        return False
    usual = max(counts, key=lambda count: (bool(count) or separator == WHOLE_LINES, counts[count]))
    for block in blocks:
        if not dialect.well_quoted(block, padding=" *"):
            quoted = (line for line in block.splitlines() if b'"' in line)
            if any(line.count(separator.encode()) != usual for line in quoted):
                return False
            stray = True
    return stray


def has_quoted_breaks(opening: Sequence[str]) -> bool:
    """Whether lines without a separator could be a CSV column with line breaks in its cells."""
    text = "".join(opening)
    cells = re.findall(rf"(?m)^{_QUOTED}$", text)
    return any("\n" in cell for cell in cells) and text.count(",") == "".join(cells).count(",")
