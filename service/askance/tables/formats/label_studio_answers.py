"""A Label Studio export as a log, with a line for each annotation."""

from collections.abc import Iterator, Mapping
from typing import Any

import numpy as np
import orjson
import pyarrow as pa
import pyarrow.compute as pc

from askance.errors import InvalidInput, listed
from askance.tables.formats.label_studio import CHOICES, FLAT_COLUMNS, answer_text, choices
from askance.tables.grid import Grid, find_column
from askance.tables.text import as_text, quoted, spelled, tidy

Record = dict[str, Any]


def has_annotations(grid: Grid) -> bool:
    """Whether the grid was read from the JSON export, which leaves annotations in a column."""
    return _own(grid, "annotations") in grid.hidden


def _own(grid: Grid, field: str) -> str:
    """The column of a task's own field, which gives way to its data's field of that name."""
    return f"task.{field}" if f"task.{field}" in grid.cells else field


def _cells(grid: Grid, field: str) -> list[Any]:
    name = _own(grid, field)
    is_tasks = name in (grid.cells if field == "id" else grid.hidden)
    return as_text(grid.cells[name]).to_pylist() if is_tasks else [None] * len(grid)


def annotations(tasks: Grid, named: Mapping[str, str]) -> Grid:
    """Give the columns of a log. `named` may give the question, and fields of the tasks' data."""
    try:
        return _annotations(tasks, named)
    except (AttributeError, KeyError, TypeError, orjson.JSONDecodeError) as error:
        raise InvalidInput(
            "Some annotations or predictions are not as Label Studio writes them. Export again."
        ) from error


def _annotations(tasks: Grid, named: Mapping[str, str]) -> Grid:
    question, skipped = _question(tasks, named.get("answer")), 0
    lines: list[tuple[Any, ...]] = []
    fields = (_cells(tasks, field) for field in ("id", "annotations", "predictions"))
    owners = []
    for task, (task_id, made, predicted) in enumerate(zip(*fields, strict=True)):
        every = orjson.loads(made or "[]")
        kept = [one for one in every if not one.get("was_cancelled")]
        skipped += len(every) - len(kept)
        truths = {_said(one, question) for one in kept if one.get("ground_truth")} - {None}
        truth = truths.pop() if len(truths) == 1 else None
        # An export may list only the ids of predictions, with a copy in each annotation.
        offered = [*orjson.loads(predicted or "[]"), *(one.get("prediction") for one in every)]
        offered = [one for one in offered if isinstance(one, dict) and _said(one, question)]
        for one in kept:
            if not one.get("ground_truth"):
                shown = _said(_on_screen(one, offered), question)
                said = _who(one), _said(one, question), one.get("created_at")
                lines.append((task_id or str(task + 1), truth, shown, *said))
                owners.append(task)
    if not lines:
        raise InvalidInput("Nothing can be judged: every annotation is a skip or a ground truth.")
    roles = "row_id", "truth", "suggestion", "annotator", "answer", "order"
    cells = {
        role: tidy(pa.chunked_array([[spelled(cell) for cell in column]], pa.string()))
        for role, column in zip(roles, zip(*lines, strict=True), strict=True)
    }
    if cells["order"].null_count:
        del cells["order"]
    for role in named.keys() - {"answer"}:
        cells[role] = tasks.cells[tasks.column(named[role])].take(owners)
    notes = [f"Read as a Label Studio export, for the question {quoted(question)}."]
    notes += [f"Skipped annotations ({skipped:,}) are left out."] if skipped else []
    return Grid(cells, np.arange(1, len(lines) + 1), "annotation", notes)


def _question(tasks: Grid, wanted: str | None) -> str:
    if not tasks.questions:
        raise InvalidInput(
            "Nothing can be judged: no annotation has a choice, a taxonomy or a rating. "
            "Boxes, spans and free text cannot be audited."
        )
    only = tasks.questions[0] if len(tasks.questions) == 1 else None
    if question := find_column(tasks.questions, wanted) if wanted else only:
        return question
    raise InvalidInput(
        f"The tasks have answers to {listed(map(quoted, tasks.questions))}. "
        "Name the question to audit in answer_column."
    )


def _said(annotation: Record, question: str) -> str | None:
    """Choices for several regions of one task are no single answer."""
    said = {answer for name, answer in choices(annotation) if name == question}
    return said.pop() if len(said) == 1 else None


def _who(annotation: Record) -> Any:
    who = annotation.get("completed_by")
    return who.get("email") or who.get("id") if isinstance(who, dict) else who


def _on_screen(annotation: Record, predictions: list[Record]) -> Record:
    """The prediction that an annotation began from, or else the latest one made before it."""
    parent, made = annotation.get("parent_prediction"), annotation.get("created_at")
    if own := [one for one in predictions if parent and one.get("id") == parent]:
        return own[0]
    earlier = [one for one in predictions if not made or _created(one) <= spelled(made)]
    return max(earlier, key=_created, default={})


def _created(prediction: Record) -> str:
    return spelled(prediction.get("created_at"))


def is_flat_export(grid: Grid) -> bool:
    """Whether this is the CSV or JSON-MIN export, which has a line for each annotation."""
    return grid.cells.keys() >= {"id", *FLAT_COLUMNS}


def flat_columns(grid: Grid) -> dict[str, str]:
    """Nothing marks the question's column, but a task's data is the same on all of its lines."""
    columns = {"annotator": "annotator", "row_id": "id", "order": "created_at"}
    varying = list(_varying(grid))
    return columns | {"answer": varying[0]} if len(varying) == 1 else columns


def _varying(grid: Grid) -> Iterator[str]:
    ids = as_text(grid.cells["id"])
    for name in grid.cells.keys() - {"id", *FLAT_COLUMNS}:
        pairs = pc.binary_join_element_wise(ids, as_text(grid.cells[name]), "\n")
        if (
            pc.count_distinct(pairs).as_py()
            > pc.count_distinct(ids.filter(pairs.is_valid())).as_py()
        ):
            yield name


def flat_answers(cells: pa.ChunkedArray) -> pa.ChunkedArray:
    """These exports write a rating, a taxonomy or several choices as JSON."""
    text = as_text(cells)
    distinct = pc.unique(text.drop_null())
    answers = pa.chunked_array([list(map(_unwrapped, distinct.to_pylist()))], pa.string())
    return answers.take(pc.index_in(text, distinct))


def _unwrapped(cell: str) -> str:
    try:
        value = orjson.loads(cell)
    except orjson.JSONDecodeError:
        return cell
    value = value[0] if isinstance(value, list) and len(value) == 1 else value
    kinds = [kind for kind in CHOICES if kind in value] if isinstance(value, dict) else []
    return answer_text(value[kinds[0]]) if kinds else cell
