"""Finding a log's columns, under the names that tools and people give them."""

import re
from collections.abc import Mapping
from typing import BinaryIO

import pyarrow as pa
import pyarrow.compute as pc

from askance.errors import InvalidInput, listed
from askance.schemas.datasets import ReadOptions
from askance.tables.formats import label_studio_answers as label_studio
from askance.tables.formats import read_grid
from askance.tables.grid import Grid, find_column
from askance.tables.names import words
from askance.tables.text import as_text, quoted

# For each role, patterns for a name's words joined by `_`, the surest first.
NAMES = {
    "annotator": (
        r"(assignment_)?(annotator|worker|rater|label+er|coder|judge|reader|grader)(_?(id|name))?",
        r"completed_by|(annotated|label+ed|rated)_by|(contributor|participant)(_?id)?",
        r"(user|reviewer|person|author)(_?(id|name))?|who|email",
    ),
    "truth": (
        r"(ground_?)?truth(_label)?|gt|golden(_.+)?|gold(_standard)?",
        r"(gold|true|correct|expected|reference)_?(label|answer|class)",
    ),
    "suggestion": (
        r"suggest(ion|ed)(_label|_answer)?|advice|pre_?(label|annotation)",
        r"predict(ion|ed)(_label|_class)?|model_(label|prediction|answer)",
    ),
    "answer": (
        r"answer|(annotator|worker|given|human)_(answer|label|response)",
        r"annotation|response|choice|judge?ment|vote|decision",
        r"label",
        r"(answer|output)_.+",
        r"rating|class|category|grade",
    ),
    "row_id": (
        r"(assignment_)?(row|task|item|unit|example|instance|question)_?id",
        r"(sample|record|doc|document|case|image|object|text|hit)_?id",
        r"row|task|item|unit|example|instance|question|sample|record|doc|document|case|object",
        r"id",
        r"image|file(_?name)?|url|text",
    ),
    "order": (r"order", r"(created|submitted|answered)(_at)?|timestamp|assignment_submitted"),
}
REQUIRED = ("annotator", "answer")
GROUNDS = ("truth", "row_id", "suggestion")
"""Without one of these, there is nothing to compare an answer with."""


def read_columns(
    file: BinaryIO, filename: str, named: Mapping[str, str]
) -> tuple[Grid, dict[str, str]]:
    """Give a grid with a line for each answer, and its column for each role that it has."""
    grid = read_grid(file, filename, ReadOptions(), [*NAMES, *named.values()])
    if label_studio.has_annotations(grid):
        grid = label_studio.annotations(grid, named)
        return grid, {role: role for role in grid.cells}
    columns = _found(grid, named)
    if grid.typed_by_hand and any(grid.cells[n].type != pa.string() for n in columns.values()):
        # Read as numbers, the ids 007 and 7 would be one.
        grid = read_grid(file, filename, ReadOptions(), list(columns.values()))
    if label_studio.is_flat_export(grid):
        grid.cells[columns["answer"]] = label_studio.flat_answers(grid.cells[columns["answer"]])
    return grid, columns


def _found(grid: Grid, named: Mapping[str, str]) -> dict[str, str]:
    columns = {role: grid.column(name) for role, name in named.items()}
    if label_studio.is_flat_export(grid):
        columns = label_studio.flat_columns(grid) | columns
    for role in NAMES:
        own = find_column(list(grid.cells), role)
        if own and role not in columns and own not in columns.values():
            columns[role] = own
    for role in NAMES:
        if role not in columns and (name := _guessed(grid, role, columns)):
            columns[role] = name
    if missing := [role for role in REQUIRED if role not in columns]:
        raise InvalidInput(
            f"The file has no column {listed(map(quoted, missing))}. A log has a line for each "
            f"answer, and this one has the columns {listed(grid.cells)}. "
            f"Rename one, or name it in {missing[0]}_column."
        )
    if columns.keys().isdisjoint(GROUNDS):
        raise InvalidInput(
            "Nothing can be judged: the log does not say which row each answer is for, or what is "
            f'right. Add a column "row_id" or "truth", or name one of {listed(grid.cells)} in '
            "row_id_column or truth_column."
        )
    return {role: columns[role] for role in NAMES if role in columns}


def _guessed(grid: Grid, role: str, taken: Mapping[str, str]) -> str | None:
    free = {name: "_".join(words(name)) for name in grid.cells if name not in taken.values()}
    tiers = [[name for name in free if re.fullmatch(each, free[name])] for each in NAMES[role]]
    if role == "row_id" and "annotator" in taken:
        return _row_ids(grid, [name for tier in tiers for name in tier], taken["annotator"])
    best = next(filter(None, tiers), [])
    if len(best) > 1 and role != "order":
        raise InvalidInput(
            f"Any of {listed(map(quoted, best))} could be the {role}. Name one in {role}_column."
        )
    return best[0] if best else None


def _row_ids(grid: Grid, names: list[str], annotator: str) -> str | None:
    """A `task` that people meet again and again is a kind of task. An `id` may number the lines."""
    people, unshared = as_text(grid.cells[annotator]), None
    for name in names:
        ids = as_text(grid.cells[name])
        pairs = pc.binary_join_element_wise(ids, people, "\n")
        distinct = pc.count_distinct(pairs).as_py()
        if distinct > pc.count(pairs).as_py() / 3:
            if pc.count_distinct(ids).as_py() < distinct:
                return name
            unshared = unshared or name
    return unshared
