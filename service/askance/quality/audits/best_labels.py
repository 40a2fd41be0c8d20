"""Each row's best label in a log, and the rows that another look would most likely change."""

import numpy as np

from askance.learning.types import Floats, Integers, Mask
from askance.quality.audits.log import Log
from askance.quality.beliefs import Beliefs, Votes
from askance.quality.guard.batch import UNKNOWN
from askance.schemas.audits import AuditedRow, Doubt

SURE = 0.99
"""A label that is less likely than this is worth a look. It is high, as chances run high."""
LEAST_AGAINST_TRUTH = 3
"""A truth is doubted if so many people answered, and all gave one other label."""


def best_labels(log: Log, beliefs: Beliefs, flagged: Mask) -> tuple[list[AuditedRow], list[str]]:
    """Give the answered rows that have ids, and the ids to check again. `flagged` is by person."""
    votes, size, has_truth = log.votes, len(log.row_truths), log.row_truths != UNKNOWN

    def count(which: Mask | slice) -> Integers:
        return np.bincount(votes.rows[which], minlength=size)

    likeliest, chances = beliefs.likeliest(beliefs.chances, slice(None))
    labels, chances = np.where(has_truth, log.row_truths, likeliest), np.maximum(chances, has_truth)
    agrees = votes.labels == labels[votes.rows]
    answers, agreeing = count(slice(None)), count(agrees)
    rivals = _runners_up(Votes(*(column[~agrees] for column in votes)), beliefs)
    all_for_rival = count(votes.labels == rivals[votes.rows]) == answers
    reasons: dict[Doubt, Mask] = {
        "truth_contradicted": has_truth & all_for_rival & (answers >= LEAST_AGAINST_TRUTH),
        "only_flagged": ~has_truth & (count(agrees & ~flagged[votes.sources]) == 0),
        "answers_differ": (chances < SURE) & (agreeing < answers),
        "little_support": chances < SURE,
    }
    doubts = np.select(list(reasons.values()), range(len(reasons)), -1)
    # Beliefs cannot see either fault: they trust the truth, and a follower can look skilled.
    unseen = reasons["truth_contradicted"] | reasons["only_flagged"]
    trust: Floats = np.where(unseen, np.minimum(chances, 0.5), chances)
    chances = np.where(has_truth, 1, np.minimum(chances, 0.9999))
    listed = np.flatnonzero(answers[: len(log.row_ids)])
    names, doubt_names = [*log.classes, None], [*reasons, None]
    columns = labels, chances.round(4), has_truth, answers, agreeing, rivals, doubts
    rows = [
        AuditedRow(
            row_id=log.row_ids[row],
            label=log.classes[label],
            probability=chance,
            disputed=agreed < answered,
            source="truth" if is_truth else "answers",
            answers=answered,
            agreeing=agreed,
            runner_up=names[rival],
            doubt=doubt_names[doubt],
        )
        for row, label, chance, is_truth, answered, agreed, rival, doubt in zip(
            listed.tolist(), *(column[listed].tolist() for column in columns), strict=True
        )
    ]
    doubted = listed[doubts[listed] >= 0]
    return rows, [log.row_ids[row] for row in doubted[np.argsort(trust[doubted], kind="stable")]]


def _runners_up(dissent: Votes, beliefs: Beliefs) -> Integers:
    """Give each row's likeliest label among these votes, or `UNKNOWN`."""
    order = np.argsort(-beliefs.chance_of(dissent.rows, dissent.labels), kind="stable")
    rows, firsts = np.unique(dissent.rows[order], return_index=True)
    rivals = np.full(len(beliefs.chances), UNKNOWN)
    rivals[rows] = dissent.labels[order[firsts]]
    return rivals
