"""Rows of a text file that do not fit its table: which are remarks, and which are faults."""

from collections.abc import Sequence

from askance.errors import InvalidInput
from askance.tables.formats.layout import FileLayout
from askance.tables.numbers import is_number
from askance.tables.text import quoted


class OddRows:
    """With a `sample` of the file's lines, it also refuses a quoted cell that swallows rows."""

    def __init__(self, layout: FileLayout, separator: str, sample: Sequence[str]) -> None:
        self._layout, self._separator, self._width = layout, separator, len(layout.names)
        self._sample = [line.strip().split(separator) for line in sample]
        self._noted = False
        self._footnote: tuple[int, list[str]] | None = None

    def keep(self, place: int, cells: list[str], *, apart: bool) -> bool:
        """Whether a row of another length than the header is a row. `apart`: after a blank line."""
        beyond = "".join(cells[self._width :]).strip()
        if len(cells) in self._layout.lengths and not beyond:
            return True
        wrapped = cells[0].count(self._separator) >= self._width - 1
        if len(cells) == 1 and " " in cells[0] and not wrapped and (apart or self._footnote):
            self._footnote = self._footnote or (place, cells)
        elif "".join(cells[: self._width]).strip():
            raise self._ragged(place, cells)
        if not self._noted:
            self._layout.notes.append(
                f"Skipped line {place} as a remark: {quoted(''.join(cells))}."
            )
        self._noted = True
        return False

    def check_end(self, last_place: int) -> None:
        """What was skipped as a footnote is a broken row after all if rows follow it."""
        if self._footnote and last_place > self._footnote[0]:
            raise self._ragged(*self._footnote)

    def _ragged(self, place: int, cells: list[str]) -> InvalidInput:
        if len(cells) == 1 and cells[0].count(self._separator) >= self._width - 1:
            return InvalidInput(
                f"The whole row in line {place} is wrapped in one pair of quotes, which makes it "
                "one cell. Save the table without those quotes."
            )
        lines = " If each line is one text, send separator=none." if len(cells) == 1 else ""
        return InvalidInput(
            f"The row in line {place} has {len(cells)} cells, but the table has {self._width} "
            "columns. Give every row a cell for each column, and put quotes around a cell "
            f"that holds the separator.{lines}"
        )

    def check_span(self, place: int, lines: list[str], cells: list[str]) -> None:
        """Refuse a row of several lines if each of them could be a row as well."""
        if self._swallows_rows(lines, cells):
            raise InvalidInput(
                f"A quote in line {place} is closed only in line {place + len(lines) - 1}, but "
                "those lines look like rows. Send quotes=text if they are, or quotes=wrap if they "
                "are one cell."
            )

    def _swallows_rows(self, lines: list[str], cells: list[str]) -> bool:
        """Whether the lines that a quoted cell spans are also rows, each like the file's others."""
        rows = [line.strip("\n").split(self._separator) for line in lines if line != "\n"]
        if not self._sample or len(cells) != self._width or min(map(len, rows)) < self._width:
            return False
        if self._width == 1:
            return not self._layout.named
        broken = next(column for column, cell in enumerate(cells) if "\n" in cell)
        if rows[-1][broken].startswith(" "):  # the separator is a sentence's comma
            return False
        inside = {c: rows[-1][c] for c in range(broken)}
        inside |= {c: rows[0][c - self._width] for c in range(broken + 1, self._width)}
        plain = [row for row in self._sample if len(row) == self._width and '"' not in "".join(row)]
        return any(
            (is_number(cell) and is_number(cells[c]))
            or (cell and any(cell == row[c] for row in (cells, *plain)))
            for c, cell in inside.items()
        )
