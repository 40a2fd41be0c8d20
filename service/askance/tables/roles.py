"""Decide the type and the use of each column that is neither the id nor the label."""

from dataclasses import dataclass
from typing import cast, get_args

import pyarrow as pa

from askance.errors import InvalidInput, listed
from askance.schemas.datasets import Column, ColumnRole, ColumnType, ColumnUse, ReadOptions
from askance.tables.conversion import Converter
from askance.tables.grid import Grid
from askance.tables.guessing import are_addresses, looks_like_id
from askance.tables.leaks import LeakFinder
from askance.tables.names import names_a_guess
from askance.tables.suggestions import describe_role
from askance.tables.text import as_text, quoted

NOTHING_LEARNED = "No column is learned from, so sessions will give no suggestions."
_ID, _ADDRESSES = "it looks like an id", "it holds file names or links"
_SHOWN_ONLY = {"identifier": _ID, "image": "it holds image addresses"}


@dataclass
class _ColumnDraft:
    """A typed column whose use is still open."""

    name: str
    type: ColumnType
    cells: pa.ChunkedArray
    use: ColumnUse
    doubt: str | None = None
    """Why it is not learned from, where that is our guess and not the owner's word."""
    leak: bool = False
    """Whether the doubt is that it gives the label away."""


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
    grid: Grid,
    options: ReadOptions,
    taken: set[str | None],
    leaks: LeakFinder,
    converter: Converter,
) -> tuple[list[Column], pa.Table]:
    """The columns of the grid other than those `taken`, and their typed values."""
    types = {grid.column(name): kind for name, kind in given_types(options).items()}
    uses = _given_uses(grid, options)
    in_use = {*taken, *grid.image_columns, *(name for name in uses if uses[name] != "ignore")}
    roles = _given_roles(grid, options, in_use)
    for name in roles:  # As text, so that no odd cell is refused or lost.
        types[name], uses[name] = "categorical", "ignore"
    drafts = []
    for name in [name for name in grid.cells if name not in taken]:
        use = uses.get(name, "ignore" if name in grid.hidden else "learn")
        if name in grid.image_columns:
            shown: ColumnUse = "ignore" if use == "ignore" else "show"
            drafts.append(_ColumnDraft(name, "image", grid.cells[name], shown))
            continue
        if name in types:
            drafts.append(
                _ColumnDraft(name, types[name], converter.convert(name, types[name]), use)
            )
        else:
            drafts.append(_ColumnDraft(name, *converter.guess(name, learned=use == "learn"), use))
        if name not in uses and name not in grid.hidden:
            _set_aside_if_unfit(drafts[-1], leaks, typed=name in types)
    grid.notes += converter.notes
    _note_hidden([d.name for d in drafts if d.name in grid.hidden and d.name not in uses], grid)
    _keep_one_to_show(drafts, grid.notes)
    columns = [_settle(draft, grid) for draft in drafts]
    for column in columns:
        if column.name in roles:
            grid.notes += describe_role(
                column, roles[column.name], as_text(grid.cells[column.name])
            )
    if not roles and all(column.use != "learn" for column in columns):
        grid.notes.append(NOTHING_LEARNED)
    if not roles:
        _note_guesses(columns, grid)
    return columns, pa.table({draft.name: draft.cells for draft in drafts})


def _note_guesses(columns: list[Column], grid: Grid) -> None:
    """As a plain column they would be in sight on blind queries and checks too."""
    for column in columns:
        if column.use != "ignore" and column.type == "categorical" and names_a_guess(column.name):
            grid.notes.append(
                f"Annotators will see column {quoted(column.name)}. If it holds a model's "
                f"guesses, send suggestion_column={column.name}."
            )


def _given_roles(grid: Grid, options: ReadOptions, taken: set[str | None]) -> dict[str, ColumnRole]:
    if options.confidence_column and not options.suggestion_column:
        raise InvalidInput("A confidence_column needs a suggestion_column. Name that too.")
    wanted: dict[ColumnRole, str | None] = {
        "suggestion": options.suggestion_column,
        "confidence": options.confidence_column,
    }
    roles: dict[str, ColumnRole] = {}
    for role, given in wanted.items():
        if given and ((name := grid.column(given)) in taken or name in roles):
            raise InvalidInput(
                f"Column {quoted(name)} is the {role}_column, so it can have no other use, such "
                "as being the label or being shown. Name it once."
            )
        if given:
            roles[name] = role
    return roles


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


def _set_aside_if_unfit(draft: _ColumnDraft, leaks: LeakFinder, *, typed: bool) -> None:
    """Set a column aside if it is empty, restates the label, or only names or pictures a row."""
    if not typed and draft.cells.null_count == len(draft.cells):
        draft.use, draft.doubt = "show", "it is empty"
    elif reason := leaks.reason(draft.name, draft.type, draft.cells):
        draft.use, draft.doubt, draft.leak = "ignore", reason, True
    elif draft.type in _SHOWN_ONLY:
        draft.use, draft.doubt = "show", _SHOWN_ONLY[draft.type]
    elif not typed and are_addresses(draft.cells):
        draft.use, draft.doubt = "show", _ADDRESSES
    elif not typed and looks_like_id(draft.name, draft.type, draft.cells):
        draft.use, draft.doubt = "show", _ID


def _note_hidden(names: list[str], grid: Grid) -> None:
    for reason in dict.fromkeys(grid.hidden[name] for name in names):
        alike = listed(name for name in names if grid.hidden[name] == reason)
        grid.notes.append(f"Neither shown nor learned from, as {reason}: {alike}.")


def _keep_one_to_show(drafts: list[_ColumnDraft], notes: list[str]) -> None:
    """A guess never hides the last column that says anything about a row."""
    leaks = [draft for draft in drafts if draft.leak]
    if leaks and all(d.use == "ignore" or d.doubt in (_ID, "it is empty") for d in drafts):
        kept = leaks[-1]
        if kept.type == "image" or are_addresses(kept.cells):
            kept.use, kept.doubt, kept.leak = "show", _ADDRESSES, False
            return
        notes.append(
            f"Column {quoted(kept.name)} is learned from although {kept.doubt}: no other can be."
        )
        kept.use, kept.doubt = "learn", None


def _settle(draft: _ColumnDraft, grid: Grid) -> Column:
    if draft.doubt and draft.leak:
        grid.notes.append(
            f"Column {quoted(draft.name)} is neither shown nor learned from, as {draft.doubt}. "
            "To learn from it, name it in learn_columns."
        )
    elif draft.doubt:
        grid.notes.append(
            f"Column {quoted(draft.name)} is shown but not learned from, as {draft.doubt}."
        )
    if draft.doubt in (_ID, _ADDRESSES) and draft.type != "image":
        draft.type, draft.cells = "identifier", as_text(grid.cells[draft.name])
    if draft.use == "learn" and draft.type in _SHOWN_ONLY:
        draft.type = "categorical"
    dimensions = getattr(draft.cells.type, "list_size", None)
    column = Column(name=draft.name, type=draft.type, use=draft.use, dimensions=dimensions)
    column.stored = draft.name in grid.image_columns
    return column
