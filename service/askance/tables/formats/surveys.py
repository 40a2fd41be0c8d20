"""The extra header rows that survey tools write below the names of the columns."""

import re
from collections.abc import Sequence

_QUALTRICS_IDS = '{"ImportId"'
_QUALTRICS_PAIRS = {("startdate", "startdate"), ("responseid", "responseid"), ("v1", "responseid")}
_SURVEYMONKEY_KINDS = {"Response", "Open-Ended Response"}


def survey_header(rows: Sequence[Sequence[str]]) -> tuple[list[str], int] | None:
    """The names and the height of the header that the first row starts, if it is a survey's."""
    names, *below = rows[:3]
    for height, row in enumerate(below, 2):
        if any(cell.replace(" ", "").startswith(_QUALTRICS_IDS) for cell in row):
            return list(names), height
    if not below:
        return None
    second = below[0]
    if not second[0] and _letters(names[0]).endswith("id"):
        kinds = not _SURVEYMONKEY_KINDS.isdisjoint(second)
        if kinds or _letters(names[0]) == "respondentid":
            return _joined(names, second), 2
    # Qualtrics' sheets have no row of ids. Their second row restates StartDate as Start Date.
    pairs = set(zip(map(_letters, names), map(_letters, second), strict=False))
    if not _QUALTRICS_PAIRS.isdisjoint(pairs) and list(names) != second:
        return list(names), 2
    return None


def _letters(name: str) -> str:
    return re.sub(r"[\W_]", "", name.lower())


def _joined(questions: Sequence[str], choices: Sequence[str]) -> list[str]:
    """SurveyMonkey names a question once, above the columns of all its choices."""
    names, question = [], ""
    for named, choice in zip(questions, choices, strict=False):
        question = named or question
        names.append(f"{question}: {choice}" if choice not in ("", *_SURVEYMONKEY_KINDS) else named)
    return names
