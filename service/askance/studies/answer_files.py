"""Reading a file of real people's answers against a dataset. Nothing is stored."""

import os
from collections import Counter
from collections.abc import Mapping, Sequence
from typing import BinaryIO

import pyarrow as pa
from pydantic import ValidationError

from askance import limits
from askance.datasets import catalogue, loading
from askance.errors import InvalidInput, TooLarge, listed
from askance.schemas.recordings import AnswerFile, RecordedAnswer, RecordedPerson
from askance.service import Service
from askance.simulation.planning import check_labels
from askance.simulation.recording import Recording
from askance.tables import read_text_columns
from askance.tables.numbers import MISSING
from askance.tables.spellings import unify_labels

COLUMNS = tuple(RecordedAnswer.model_fields)


def read(service: Service, dataset_id: str, file: BinaryIO, filename: str) -> AnswerFile:
    dataset = catalogue.get(service, dataset_id)
    check_labels(dataset)
    table = loading.corpus(service, dataset_id, dataset.rows).table
    answers, notes = read_answers(file, filename, dataset.classes)
    truth = dict(zip(table.ids.to_pylist(), table.labels.to_pylist(), strict=True))
    recording = Recording(answers)
    recording.check_rows(truth)
    if dataset.id_column is None:
        notes.append("The dataset has no id column, so `row_id` is a row's number, from 1.")
    return AnswerFile(answers=answers, people=people(recording, truth), notes=notes)


def read_answers(
    file: BinaryIO, filename: str, classes: Sequence[str]
) -> tuple[list[RecordedAnswer], list[str]]:
    """The lines that hold an answer, spelt as the classes are, and notes."""
    check_size(file.seek(0, os.SEEK_END), limits.JSON_BYTES, "bytes")
    file.seek(0)
    rows, names, cells = map(read_text_columns(file, filename, COLUMNS).__getitem__, COLUMNS)
    gaps = set(MISSING).difference(classes)
    given = [None if cell in gaps else cell for cell in cells]
    blank = given.count(None)
    check_size(len(given) - blank, limits.RECORDED_ANSWERS, "answers")
    if blank == len(given):
        raise InvalidInput('The column "answer" is empty. Give a file that holds answers.')
    notes = [f"Lines with no answer are left out: {blank:,}."] if blank else []
    labels = unify_labels(pa.chunked_array([given], pa.string()), classes, []).to_pylist()
    pairs = dict(zip(given, labels, strict=True))
    if respelt := [f'"{old}" as "{new}"' for old, new in pairs.items() if old != new]:
        notes.append(f"Read the answers {listed(respelt)}.")
    return [line(*one) for one in zip(rows, names, labels, strict=True) if one[2]], notes


def check_size(size: int, limit: int, unit: str) -> None:
    if size > limit:
        raise TooLarge(
            f"The file of answers has {size:,} {unit}, and a study takes {limit:,}. "
            "Keep fewer rows or people."
        )


def line(*cells: str | None) -> RecordedAnswer:
    try:
        return RecordedAnswer.model_validate(dict(zip(COLUMNS, cells, strict=True)))
    except ValidationError as error:
        shown = ", ".join((cell or "")[:40] for cell in cells)
        raise InvalidInput(
            f'The line "{shown}" of the answers needs its `{error.errors()[0]["loc"][0]}`, of 1 to '
            f"{limits.NAME_CHARACTERS} characters. Fill it in, or remove the line."
        ) from error


def people(recording: Recording, truth: Mapping[str, str]) -> list[RecordedPerson]:
    answers: Counter[str] = Counter()
    right: Counter[str] = Counter()
    for row_id, said in recording.rows.items():
        answers.update(said.keys())
        right.update(name for name, answer in said.items() if answer == truth[row_id])
    return [
        RecordedPerson(annotator=name, answers=count, accuracy=right[name] / count)
        for name, count in answers.most_common()
    ]
