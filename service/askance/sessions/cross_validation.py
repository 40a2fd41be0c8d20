"""How the rows that a model trained on are scored: by out-of-fold models, which did not."""

from collections.abc import Callable
from functools import partial
from itertools import groupby

import numpy as np

from askance.sessions.runtime.live import Live
from askance.sessions.service import Service
from askance.sessions.state.marks import Mark
from askance.store import sessions

MOST_SCORED = 5_000
"""Of more training rows, a seeded sample of about this many is scored."""


def hit_rates(service: Service, session_id: str, marks: list[Mark]) -> list[float]:
    """For each mark, the share of its training rows that is predicted right.

    The last mark is the present. The others are worked out once, and stored.
    """
    with service.store.read() as db:
        rates = sessions.read_hit_rates(db, session_id)
    missing = [mark for mark in marks[:-1] if mark.position not in rates]
    versions = sorted({mark.version for mark in [*missing, marks[-1]]})

    def by_models(live: Live) -> list[list[int]]:
        return [list(run) for _, run in groupby(versions, live.ledger.marks.fold_version)]

    found: dict[int, float] = {}
    for run in service.journal.read(session_id, by_models):
        found |= service.journal.read(session_id, partial(scorer, versions=run))()
    if new := {mark.position: found[mark.version] for mark in missing}:
        with service.store.write() as db:
            sessions.add_hit_rates(db, session_id, new)
    rates |= new
    return [*(rates[mark.position] for mark in marks[:-1]), found[marks[-1].version]]


def scorer(live: Live, versions: list[int]) -> Callable[[], dict[int, float]]:
    """Take what it needs to score rising versions that share their models. The call is slow."""
    ledger, first = live.ledger, versions[0]
    models, scoring = live.folds.at(first), ledger.scoring(ledger.rows)
    start, changes = ledger.labels.training(first).rows, ledger.labels.changes[first : versions[-1]]
    sampled = ledger.rows * MOST_SCORED / max(len(models), MOST_SCORED)
    in_sample = ledger.recipe().shuffle(ledger.rows)[scoring.rows] < sampled

    def score() -> dict[int, float]:
        trains = in_sample & np.isin(scoring.rows, [*start, *(change.row for change in changes)])
        rows = scoring.rows[trains]
        right = models.predict(rows) == scoring.truth[trains]
        hits: dict[int, bool] = dict(zip(rows.tolist(), right.tolist(), strict=True))
        at_start = np.isin(rows, start)
        totals = [(int(right[at_start].sum()), int(at_start.sum()))]
        for change in changes:
            step = (change.row in hits) * ((change.weight > 0) - (change.old_weight > 0))
            totals.append((totals[-1][0] + step * hits.get(change.row, 0), totals[-1][1] + step))
        return {v: totals[v - first][0] / max(totals[v - first][1], 1) for v in versions}

    return score
