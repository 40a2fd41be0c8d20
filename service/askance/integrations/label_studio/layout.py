"""How a session looks in Label Studio: the project's settings, and a task for each query.

The label config holds no text of the user's. Column names, values and classes travel in each
task's data, so none is read as markup or as a `$variable`, and a new class needs no new config.
"""

import base64
import io
from html import escape
from typing import Any

from PIL import Image

from askance.schemas.base import Values
from askance.schemas.datasets import Column
from askance.schemas.queries import Query
from askance.schemas.sessions import Guide

MODEL_VERSION = "askance"
"""Constant, because Label Studio hides the predictions of any version but the project's."""
QUERY_FIELD = "askance_query"
LABEL, NOTE, TARGET = "label", "note", "prompt"
TAGS = {"text": "Text", "image": "Image"}
ROW_TAG = '<Text name="row" value="$row"/>'
"""Not a `Table` tag, which sorts the columns by name and shows ten a page."""
TITLE_CHARACTERS = 50
IMAGE_PIXELS = 1_600
"""The longer side of a stored image in a task."""
FEW_CLASSES = 9
"""More classes than this get a search box."""


def mark(session_id: str) -> str:
    """The words in a project's description by which the bridge finds it again."""
    return f"Askance session {session_id}."


def project(session_id: str, guide: Guide) -> dict[str, Any]:
    return {
        "title": f"Askance: {guide.name}"[:TITLE_CHARACTERS],
        "description": f"{mark(session_id)} Keep these words: the bridge looks for them.",
        "label_config": label_config(guide),
        "model_version": MODEL_VERSION,
        # A skip ends the task; whom to ask next about that row is for the session to say.
        "skip_queue": "IGNORE_SKIPPED",
        "enable_empty_annotation": False,
        **instructions(guide),
    }


def instructions(guide: Guide) -> dict[str, Any]:
    """The settings that show the notice about checks, the instructions and the definitions."""
    meanings = [f"{name}: {meaning}" for name, meaning in guide.definitions.items()]
    lines = [guide.notice or "", *guide.instructions.splitlines(), *meanings]
    html = "".join(f"<p>{escape(line)}</p>" for line in lines if line)
    return {"expert_instruction": html, "show_instruction": bool(html)}


def label_config(guide: Guide) -> str:
    tags = [
        f'<Header value="$name_{n}" size="5"/><{TAGS[column.type]} name="c{n}" value="$value_{n}"/>'
        for n, column in enumerate(shown_apart(guide))
    ]
    if shown_as_lines(guide):
        tags.append(ROW_TAG)
    tags.append(f'<Text name="{TARGET}" value="$prompt"/>')
    if len(guide.classes) > FEW_CLASSES:
        tags.append(f'<Filter name="find" toName="{LABEL}" minlength="1" placeholder="Find"/>')
    tags += [
        f'<Choices name="{LABEL}" toName="{TARGET}" value="$choices" choice="single-radio" '
        'required="true" layout="inline"/>',
        f'<TextArea name="{NOTE}" toName="{TARGET}" placeholder="Note" maxSubmissions="1"/>',
    ]
    return "<View>\n" + "".join(f"  {tag}\n" for tag in tags) + "</View>"


def shown_apart(guide: Guide) -> list[Column]:
    """The columns that get a tag of their own instead of a line."""
    return [column for column in guide.columns if column.type in TAGS and column.use != "ignore"]


def shown_as_lines(guide: Guide) -> list[Column]:
    return [each for each in guide.columns if each.type not in TAGS and each.use != "ignore"]


def lines(values: Values, guide: Guide) -> str:
    """A line for each column, in the file's order."""
    names = [column.name for column in shown_as_lines(guide) if column.name in values]
    return "\n".join(" ".join(f"{name}: {cell(values, name)}".splitlines()) for name in names)


def cell(values: Values, name: str) -> str:
    return "" if values.get(name) is None else str(values[name])


def task(query: Query, classes: list[str], guide: Guide) -> dict[str, Any]:
    """Annotators can read all of a task, so it holds only the guide's columns.

    The query itself was sent to an owner, and may also have an id that gives the class away.
    """
    data: dict[str, Any] = {}
    for n, column in enumerate(shown_apart(guide)):
        data |= {f"name_{n}": column.name, f"value_{n}": cell(query.values, column.name)}
    data |= {
        "row": lines(query.values, guide),
        "prompt": f"Suggestion: {query.suggestion}" if query.suggestion else "Choose a class.",
        "classes": classes,
        "choices": [choice(n, name) for n, name in enumerate(classes)],
    }
    return {"data": data, "meta": {QUERY_FIELD: query.id}, "predictions": predictions(query)}


def inline(image: bytes) -> str:
    """An image as an address that holds it."""
    kind = str(Image.open(io.BytesIO(image)).format).replace("MPO", "JPEG").lower()
    return f"data:image/{kind};base64,{base64.b64encode(image).decode()}"


def choice(index: int, name: str) -> dict[str, str]:
    """Label Studio fills in `$variables` once, so a name with a dollar sign goes in as one."""
    return {"value": f"$classes[{index}]" if "$" in name else name}


def predictions(query: Query) -> list[dict[str, Any]]:
    if query.suggestion is None:
        return []
    value = {"choices": [query.suggestion]}
    result = {"from_name": LABEL, "to_name": TARGET, "type": "choices", "value": value}
    return [{"model_version": MODEL_VERSION, "score": query.confidence, "result": [result]}]


def entered(result: list[dict[str, Any]] | None, control: str, field: str) -> list[str]:
    """What an annotation holds under one control of the config."""
    parts = [part.get("value") for part in result or [] if part.get("from_name") == control]
    lists = [part.get(field) for part in parts if isinstance(part, dict)]
    return [str(each) for values in lists if isinstance(values, list) for each in values]
