"""The tasks of a Label Studio export, as rows."""

from collections.abc import Iterator
from typing import Any

from askance.tables.grid import Grid
from askance.tables.text import quoted, spelled

CHOICES = ("choices", "taxonomy", "rating")
FLAT_COLUMNS = {"annotator", "annotation_id", "created_at", "updated_at", "lead_time"}
_ADDED = "Label Studio added it"


def is_task(record: Any) -> bool:
    if not isinstance(record, dict) or not isinstance(record.get("data"), dict):
        return False
    results = record.get("annotations", record.get("predictions"))
    return isinstance(results, list) and all(isinstance(r, dict) and "result" in r for r in results)


def hide_bookkeeping(grid: Grid) -> None:
    """Its CSV and JSON-MIN exports are plain tables, with some columns of its own."""
    if grid.cells.keys() >= FLAT_COLUMNS:
        grid.hidden |= dict.fromkeys(FLAT_COLUMNS, _ADDED)


class Tasks:
    """Makes a row of each task: its id, its data, and a column for each question that was asked."""

    def __init__(self) -> None:
        self._questions: dict[str, None] = {}
        self._asked: dict[str, None] = {}
        self._bookkeeping: set[str] = set()
        self._disputed = 0

    def row(self, task: dict[str, Any]) -> dict[str, Any]:
        data: dict[str, Any] = task["data"]

        def own(name: str, prefix: str) -> str:
            return f"{prefix}.{name}" if name in data else name

        answers = {own(name, "answer"): one for name, one in self._answers(task).items()}
        rest = {own(key, "task"): value for key, value in task.items() if key != "data"}
        self._questions |= dict.fromkeys(answers)
        self._bookkeeping |= rest.keys() - {"id"}
        return data | answers | {key: spelled(value) or None for key, value in rest.items()}

    def _answers(self, task: dict[str, Any]) -> dict[str, Any]:
        """What the annotators agree on. Skips do not count, and a ground truth overrules."""
        given = [one for one in task.get("annotations", []) if not one.get("was_cancelled")]
        answers: dict[str, set[str]] = {}
        for annotation in [one for one in given if one.get("ground_truth")] or given:
            for question, answer in choices(annotation):
                answers.setdefault(question, set()).add(answer)
        self._asked |= dict.fromkeys(answers)
        self._disputed += any(len(said) > 1 for said in answers.values())
        return {name: said.pop() if len(said) == 1 else None for name, said in answers.items()}

    def describe(self, grid: Grid) -> None:
        """Hide all but the tasks' data. If there was one question, its answers are the labels."""
        grid.hidden |= dict.fromkeys(self._bookkeeping, _ADDED)
        grid.hidden |= dict.fromkeys(self._questions, "it holds answers from Label Studio")
        grid.questions = list(self._asked)
        if len(questions := list(self._questions)) == 1:
            grid.label_column = questions[0]
        elif questions:
            grid.notes.append(
                f"The tasks have answers to {len(questions)} questions, such as "
                f"{quoted(questions[0])}. To take one's as the labels, name it in label_column."
            )
        if self._disputed:
            grid.notes.append(f"Tasks whose annotators differ ({self._disputed}) have no label.")


def choices(annotation: dict[str, Any]) -> Iterator[tuple[str, str]]:
    """The questions that an annotation or a prediction answers, each with its answer."""
    for result in annotation.get("result") or []:
        if result.get("type") in CHOICES:
            yield result["from_name"], answer_text(result["value"][result["type"]])


def answer_text(value: Any) -> str:
    """One choice as text, and several as a list. A taxonomy gives each choice as a path."""
    if not isinstance(value, list):
        return spelled(value)
    chosen = sorted(" / ".join(one) if isinstance(one, list) else spelled(one) for one in value)
    return chosen[0] if len(chosen) == 1 else spelled(chosen)
