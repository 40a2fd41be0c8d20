"""Auditing a log of answers that was made elsewhere. Nothing is stored."""

from collections.abc import Sequence
from typing import BinaryIO

from askance.quality.guard.audit import OPTIONAL, REQUIRED, audit
from askance.schemas.guard import AnnotatorReport, Strictness
from askance.tables import read_text_columns


def audit_file(
    file: BinaryIO, filename: str, settings: Strictness, classes: Sequence[str] = ()
) -> list[AnnotatorReport]:
    """Judge every annotator in a log. `classes`, if given, run from least to most severe."""
    log = read_text_columns(file, filename, REQUIRED, OPTIONAL)
    return audit(log, settings, classes)
