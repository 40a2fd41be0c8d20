"""How the rows that a model trained on are scored: by out-of-fold models, which did not."""

from collections import Counter
from collections.abc import Callable
from functools import partial
from itertools import groupby

import numpy as np

from askance.service import Service
from askance.sessions import journal
from askance.sessions.runtime.loaded import LoadedSession
from askance.state.checkpoints import Checkpoint
from askance.store import sessions

MOST_SCORED = 5_000
"""Of more training rows, a seeded sample of about this many is scored."""


def hit_rates(service: Service, session_id: str, checkpoints: list[Checkpoint]) -> list[float]:
    """For each checkpoint, the share of its training rows that is predicted right.

    The last checkpoint is the present. The others are worked out once, and stored.
    """
    with service.store.read() as db:
        rates = sessions.read_hit_rates(db, session_id)
    missing = [checkpoint for checkpoint in checkpoints[:-1] if checkpoint.position not in rates]
    wanted = sorted({(each.is_interim, each.version) for each in [*missing, checkpoints[-1]]})

    def by_models(session: LoadedSession) -> list[tuple[bool, list[int]]]:
        trained = session.state.checkpoints.fold_version
        runs = groupby(wanted, lambda each: (each[0], trained(each[1])))
        return [(is_interim, [version for _, version in run]) for (is_interim, _), run in runs]

    found: dict[tuple[bool, int], float] = {}
    for is_interim, versions in journal.read(service, session_id, by_models):
        scored = journal.read(service, session_id, partial(scorer, versions, is_interim))()
        found |= {(is_interim, version): rate for version, rate in scored.items()}
    if new := {each.position: found[each.is_interim, each.version] for each in missing}:
        with service.store.write() as db:
            sessions.add_hit_rates(db, session_id, new)
    rates |= new
    return [
        *(rates[checkpoint.position] for checkpoint in checkpoints[:-1]),
        found[checkpoints[-1].is_interim, checkpoints[-1].version],
    ]


def scorer(
    versions: list[int], is_interim: bool, session: LoadedSession
) -> Callable[[], dict[int, float]]:
    """Take what it needs to score rising versions that share their models. The call is slow."""
    state, first = session.state, versions[0]
    models, scoring = session.folds.at(first, is_interim), state.scoring(state.rows)
    start, changes = state.labels.training(first).rows, state.labels.changes[first : versions[-1]]
    sampled = state.rows * MOST_SCORED / max(len(models), MOST_SCORED)
    in_sample = state.recipe().shuffle(state.rows)[scoring.rows] < sampled

    def score() -> dict[int, float]:
        at_start = scoring.scored_for(start).tolist()
        changed = scoring.scored_for(np.array([each.row for each in changes], np.int64)).tolist()
        trains = in_sample & np.isin(scoring.rows, at_start + changed)
        rows = scoring.rows[trains]
        right = models.predict(rows) == scoring.truth[trains]
        hits: dict[int, bool] = dict(zip(rows.tolist(), right.tolist(), strict=True))
        copies = Counter(row for row in at_start if row in hits)
        totals = [(sum(hits[row] for row in copies), len(copies))]
        for row, change in zip(changed, changes, strict=True):
            trained = copies[row] > 0
            copies[row] += (row in hits) * ((change.weight > 0) - (change.old_weight > 0))
            step = (copies[row] > 0) - trained
            totals.append((totals[-1][0] + step * hits.get(row, 0), totals[-1][1] + step))
        return {v: totals[v - first][0] / max(totals[v - first][1], 1) for v in versions}

    return score
