"""Decide the type and the use of each column that is neither the id nor the label."""

from dataclasses import dataclass
from typing import cast, get_args

import pyarrow as pa

from askance.errors import InvalidInput, listed
from askance.schemas.datasets import Column, ColumnType, ColumnUse, ReadOptions
from askance.tables.conversion import Converter
from askance.tables.grid import Grid
from askance.tables.guessing import looks_like_id
from askance.tables.leaks import LeakFinder, exported_columns
from askance.tables.text import as_text, quoted

_SHOWN_ONLY = {"identifier": "it looks like an id", "image": "it holds image addresses"}


@dataclass
class _Draft:
    """A typed column whose use is still open."""

    name: str
    type: ColumnType
    cells: pa.ChunkedArray
    use: ColumnUse
    doubt: str | None = None
    """Why it is not learned from, where that is our guess and not the owner's word."""
    spare: bool = False
    """Whether it could be learned from all the same."""


def given_types(options: ReadOptions) -> dict[str, ColumnType]:
    """The owner's `column:type` overrides."""
    types = {}
    for item in options.column_types:
        name, _, kind = item.rpartition(":")
        if not name or (kind := kind.strip().lower()) not in get_args(ColumnType):
            raise InvalidInput(
                f"column_types has {quoted(item)}. Write column:type, with one of these types: "
                f"{listed(get_args(ColumnType))}."
            )
        types[name] = cast(ColumnType, kind)
    return types


def describe_columns(
    grid: Grid, options: ReadOptions, taken: set[str | None], leaks: LeakFinder
) -> tuple[list[Column], pa.Table]:
    """The columns of the grid other than those `taken`, and their typed values."""
    types = {grid.column(name): kind for name, kind in given_types(options).items()}
    uses = _given_uses(grid, options)
    converter, drafts, exported = Converter(grid, options), [], exported_columns(grid.cells)
    for name in [name for name in grid.cells if name not in taken]:
        use = uses.get(name, "learn")
        if name in types:
            drafts.append(_Draft(name, types[name], converter.convert(name, types[name]), use))
        else:
            drafts.append(_Draft(name, *converter.guess(name, learned=use == "learn"), use))
        if name in exported and name not in uses:
            drafts[-1].use, drafts[-1].doubt = "ignore", "an export from Askance added it"
        elif name not in uses:
            _question(drafts[-1], leaks, typed=name in types)
    grid.notes += converter.notes
    _keep_one_to_learn(drafts, grid.notes)
    columns = [_settle(draft, grid) for draft in drafts]
    return columns, pa.table({draft.name: draft.cells for draft in drafts})


def _given_uses(grid: Grid, options: ReadOptions) -> dict[str, ColumnUse]:
    lists: dict[ColumnUse, list[str]] = {
        "learn": options.learn_columns,
        "show": options.show_columns,
        "ignore": options.ignore_columns,
    }
    uses: dict[str, ColumnUse] = {}
    for use, wanted in lists.items():
        for name in map(grid.column, wanted):
            if uses.setdefault(name, use) != use:
                raise InvalidInput(
                    f"Column {quoted(name)} is in both {uses[name]}_columns and {use}_columns. "
                    "Name it in one."
                )
    return uses


def _question(draft: _Draft, leaks: LeakFinder, *, typed: bool) -> None:
    """Set a column aside if it is empty, restates the label, or only names or pictures a row."""
    if not typed and draft.cells.null_count == len(draft.cells):
        draft.use, draft.doubt = "show", "it is empty"
    elif reason := leaks.reason(draft.name, draft.type, draft.cells):
        draft.use, draft.doubt, draft.spare = "ignore", reason, True
    elif draft.type in _SHOWN_ONLY:
        draft.use, draft.doubt = "show", _SHOWN_ONLY[draft.type]
    elif not typed and looks_like_id(draft.name, draft.type, draft.cells):
        draft.use, draft.doubt, draft.spare = "show", _SHOWN_ONLY["identifier"], True


def _keep_one_to_learn(drafts: list[_Draft], notes: list[str]) -> None:
    """A guess never takes away the last column to learn from. A leak is the last resort."""
    spares = [draft for draft in reversed(drafts) if draft.spare]
    if spares and all(draft.use != "learn" for draft in drafts):
        kept = min(spares, key=lambda draft: draft.use == "ignore")
        notes.append(
            f"Column {quoted(kept.name)} is learned from although {kept.doubt}: no other can be."
        )
        kept.use, kept.doubt = "learn", None


def _settle(draft: _Draft, grid: Grid) -> Column:
    if draft.doubt:
        fate = "neither shown nor" if draft.use == "ignore" else "shown but not"
        grid.notes.append(
            f"Column {quoted(draft.name)} is {fate} learned from, as {draft.doubt}. "
            "To learn from it, name it in learn_columns."
        )
    if draft.doubt == _SHOWN_ONLY["identifier"]:
        draft.type, draft.cells = "identifier", as_text(grid.cells[draft.name])
    if draft.use == "learn" and draft.type in _SHOWN_ONLY:
        draft.type = "categorical"
    dimensions = getattr(draft.cells.type, "list_size", None)
    return Column(name=draft.name, type=draft.type, use=draft.use, dimensions=dimensions)
