"""A file that is read in many blocks gives what it would give in one."""

import pytest

from askance.errors import InvalidInput
from askance.tables import original_values
from askance.tables.formats import blocks
from support.files import contents, csv, read

PLAIN = csv("id,x,n,note,label", [[n, n / 8, n % 7, "fine", "ab"[n % 2]] for n in range(1200)])
GERMAN = PLAIN.replace(",", ";").replace(".", ",")
LATE = "1000,125.0,6,fine,a\n"
FILES = {
    "plain": PLAIN,
    "crlf": "\ufeffTitle\r\n\r\n" + PLAIN.replace("\n", "\r\n"),
    "utf-16": PLAIN.encode("utf-16"),
    "late accent": PLAIN.replace(LATE, "1000,125.0,6,Köln süß,a\n").encode("cp1252"),
    "decimal commas": GERMAN,
    "late thousands points": GERMAN.replace("1000;125,0", "1000;1.125"),
    "late decimal comma": GERMAN.replace("1000;125,0;6", "1000;125,0;6,5"),
    "late thousands commas": PLAIN.replace(LATE, '1000,"1,125.5",6,fine,a\n'),
    "late markers": PLAIN.replace(LATE, "1000,NA,inf,NA,\n"),
    "late blank lines": PLAIN.replace(LATE, LATE + "\n,,,,\n  \n"),
    "line breaks in cells": PLAIN.replace("fine", '"one\n\n""two"",\nthree"'),
    "totals": PLAIN + f"Total,{sum(range(1200)) / 8},,,\n",
}


def in_small_blocks(monkeypatch):
    monkeypatch.setattr(blocks, "_OPENING_BYTES", 500)
    monkeypatch.setattr(blocks, "_BLOCK_BYTES", 500)
    monkeypatch.setattr(blocks, "_SPELLING_BYTES", 0)


@pytest.mark.parametrize("name", FILES)
def test_blocks_change_nothing(monkeypatch, name):
    whole = read(FILES[name], label_column="label")
    in_small_blocks(monkeypatch)
    parts = read(FILES[name], label_column="label")
    assert parts.values["n"].num_chunks + parts.values["x"].num_chunks > 2
    assert len(whole) == 1200
    assert contents(parts) == contents(whole)


@pytest.mark.parametrize(
    ("line", "message"),
    [
        ("1000,oops,6,fine,a\n", '"oops" in line 1003'),
        ("1000,125.0,6,a\n", "line 1003 has 4 cells"),
        ('1000,125.0,6,fine,"a\n', "quote in line 1003"),
    ],
)
def test_a_late_fault_names_its_line(monkeypatch, line, message):
    in_small_blocks(monkeypatch)
    with pytest.raises(InvalidInput, match=message):
        read(PLAIN.replace(LATE, line).replace("\n500,", "\n\n500,"), label_column="label")


@pytest.mark.parametrize("cell", ["9007199254740993", "n/a", "inf"])
def test_a_late_cell_that_a_number_cannot_hold_is_kept(monkeypatch, cell):
    in_small_blocks(monkeypatch)
    table = read(PLAIN.replace(LATE, f"1000,125.0,{cell},fine,a\n"))
    assert original_values(table, "csv")["n"][999:1002].to_pylist() == ["5", cell, "0"]
