"""Auditing a log of answers that was made elsewhere. Nothing is stored."""

from dataclasses import replace
from typing import BinaryIO

import numpy as np
import pyarrow as pa

from askance.quality.audits.best_labels import best_labels
from askance.quality.audits.log import Log, read_log
from askance.quality.audits.standings import standings
from askance.quality.beliefs import Beliefs, Votes, weigh
from askance.quality.guard.batch import UNKNOWN, Answers, BatchGuard
from askance.quality.guard.report import report
from askance.schemas.audits import Audit, AuditedRow, AuditOptions, Reference

TRUTH_PRIOR = 1e9, 0.0
"""The truth votes as a source that is known to be right."""


def audit_file(file: BinaryIO, filename: str, options: AuditOptions) -> Audit:
    """Judge every annotator and every row of a log."""
    log = read_log(file, filename, options)
    classes = max(len(log.classes), 2)
    beliefs = _weighed(log, classes)
    answers = _answers(log, options)
    by_answer = replace(beliefs, without_vote=beliefs.without_vote[log.first_answers])
    guard = BatchGuard(answers, by_answer, classes, options)
    watches = guard.watches(range(len(log.annotators)))
    reports = [
        report(annotator, watch, ordered=bool(options.classes))
        for annotator, watch in zip(log.annotators, watches, strict=True)
    ]
    flagged = np.array([each.verdict == "flagged" for each in reports])
    rows, check_again = best_labels(log, beliefs, flagged)
    with_truth = int((answers.truths != UNKNOWN).sum())
    reference = _reference(with_truth, int(guard.compared.sum()) - with_truth)
    return Audit(
        items=reports,
        people=standings(log, guard),
        reference=reference,
        rows=rows,
        check_again=check_again,
        columns=log.columns,
        notes=log.notes + _gaps(log, answers, reference, options),
    )


def rows_table(audit: Audit) -> pa.Table:
    """The rows for a file. `check_again` is a row's place among those to check, from 1."""
    places = {row_id: place for place, row_id in enumerate(audit.check_again, 1)}
    kinds = {"probability": pa.float64(), "disputed": pa.bool_()}
    kinds |= dict.fromkeys(("answers", "agreeing"), pa.int64())
    columns = {
        name: pa.array([getattr(row, name) for row in audit.rows], kinds.get(name, pa.string()))
        for name in AuditedRow.model_fields
    }
    check_again = pa.array([places.get(row.row_id) for row in audit.rows], pa.int64())
    return pa.table(columns | {"check_again": check_again})


def _weighed(log: Log, classes: int) -> Beliefs:
    """Weigh each person's first answer for each row, and after those the truths."""
    known, truth = np.flatnonzero(log.row_truths != UNKNOWN), len(log.annotators)
    truths = known, np.full(len(known), truth), log.row_truths[known]
    votes = Votes(*map(np.concatenate, zip(log.votes, truths, strict=True)))
    return weigh(votes, len(log.row_truths), classes, {}, {truth: TRUTH_PRIOR})


def _answers(log: Log, options: AuditOptions) -> Answers:
    """A row is evidence about a person once, however often they answered it."""
    rows, truths, suggestions = log.answers.rows, log.truths, log.suggestions
    if options.tolerance is None:
        truths = np.where(truths == UNKNOWN, log.row_truths[rows], truths)
        suggestions = np.where(log.is_first, suggestions, UNKNOWN)
    shared = log.is_first & (np.bincount(log.votes.rows)[rows] > 1)
    return Answers(log.answers, suggestions, np.where(log.is_first, truths, UNKNOWN), shared)


def _reference(with_truth: int, with_colleagues: int) -> Reference | None:
    if with_truth:
        return "both" if with_colleagues else "truth"
    return "colleagues" if with_colleagues else None


def _gaps(
    log: Log, answers: Answers, reference: Reference | None, options: AuditOptions
) -> list[str]:
    """Say what the log cannot show, and what would mend that."""
    notes = []
    if reference is None:
        cause = (
            "the answers to shared rows agree too little to tell who is right"
            if answers.has_other_opinion.any()
            else "no row is known to have answers from two people"
        )
        notes.append(
            f"Nobody's accuracy can be judged: no answer has a truth, and {cause}. "
            "Have several people answer some of the same rows, or add a truth for some."
        )
    if options.tolerance is not None and reference in (None, "colleagues"):
        notes.append(
            "A tolerance limits errors against the truth, and the log has none, so nobody can be "
            "flagged. Leave the tolerance out to judge people against their colleagues."
        )
    if not any(log.row_ids):
        notes.append("The log has no row ids, so it gives no best labels. Add a row_id column.")
    return notes
