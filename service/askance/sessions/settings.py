"""From what a caller asked for to a session's first event."""

from collections import Counter
from collections.abc import Collection, Mapping, Sequence
from decimal import ROUND_HALF_UP, Decimal
from typing import Any

import numpy as np

from askance import limits
from askance.errors import InvalidInput, listed
from askance.learning import check_model, check_strategy, default_strategy
from askance.schemas.goals import Goal
from askance.schemas.guard import GuardSettings
from askance.schemas.sessions import SessionSettings, Settings
from askance.sessions.purposes import blind
from askance.state.corpus import Copies, Corpus, Indices, Mask
from askance.state.events import Started

DEFAULTS: dict[str, Any] = {
    "name": "",
    "preset": None,
    "model": "auto",
    "neighbours": 5,
    "seed": 0,
    "ordered": False,
    "goal": None,
    "review": False,
    "budget": None,
    "suggestions": "always",
    "guard": True,
    "lease_seconds": 600,
    "overlap": 1,
    "label_rule": "likeliest",
    "merge_copies": True,
    "aliases": "auto",
    "blind_share": 0.125,
    "group_column": None,
    "instructions": "",
    "definitions": {},
    "paused": False,
}
PAPER: dict[str, Any] = {
    "model": "knn",
    "strategy": "least_confidence",
    "initial": 0.1,
    "holdout": 0,
    "budget": 0.5,
    "guard": False,
    "label_rule": "first",
    "merge_copies": False,
    "blind_share": 0,
}
STARTING_SHARE = 0.1
HOLDOUT_SHARE, SMALLEST_HOLDOUT, LARGEST_HOLDOUT = 0.3, 30, 2_000


def resolve(request: SessionSettings, corpus: Corpus) -> Started:
    """Fill in the defaults, check the whole, and draw the rows."""
    given = {name: value for name, value in request if name in SessionSettings.model_fields}
    given = {name: value for name, value in given.items() if value is not None}
    if "budget" in request.model_fields_set:
        given["budget"] = request.budget
    wanted = DEFAULTS | (PAPER if request.preset else {}) | given
    wanted.setdefault("strategy", default_strategy(wanted["model"]))
    check_model(wanted["model"])
    check_strategy(wanted["strategy"])
    if wanted["guard"] is True:
        wanted["guard"] = GuardSettings()
    if wanted["budget"] is not None:
        wanted["budget"] = count_of("budget", wanted["budget"], len(corpus))
    wanted["classes"] = classes_of(request, corpus)
    check_definitions(wanted["definitions"], wanted["classes"])
    check_goal(wanted["goal"], wanted)
    check_group_column(wanted["group_column"], corpus)
    if wanted["review"]:
        check_review(wanted, corpus)
        wanted.setdefault("holdout", 0)
    copies = corpus.copies(corpus.distinguishing_names)
    initial, holdout = trusted_rows(wanted, corpus, copies)
    for name, rows in (("initial", initial), ("holdout", holdout)):
        if not isinstance(wanted.get(name), list):
            wanted[name] = len(rows)
    hidden = bool(corpus.labelled.all()) and not wanted["review"]
    if hidden or len(holdout) or wanted["review"]:
        wanted["blind_share"] = 0
    settings = Settings.model_validate(wanted)
    reserve = blind.first_reserve(settings, copies, initial)
    drawn = initial.tolist(), holdout.tolist(), reserve.tolist()
    stored = settings.model_dump(mode="json")
    return Started(stored, len(corpus), *drawn, hidden, corpus.distinguishing_names)


def count_of(name: str, size: float, rows: int) -> int:
    """A size below 1 is a fraction of all rows, rounded half up; any other is a count."""
    if size < 1:
        return int((Decimal(str(size)) * rows).to_integral_value(ROUND_HALF_UP))
    if size != int(size):
        raise InvalidInput(f"`{name}` is {size}. Give a whole count, or a fraction below 1.")
    return int(size)


def classes_of(request: SessionSettings, corpus: Corpus) -> list[str]:
    if request.classes is not None:
        check_classes(request.classes, corpus.table.classes, "the file's labels")
        return request.classes
    suggested = next((column.classes for column in corpus.table.columns if column.classes), [])
    if not (classes := corpus.table.classes or suggested):
        raise InvalidInput(
            "The dataset has no labels to take the classes from. Name them in `classes`, "
            "or upload the file with a `label_column`."
        )
    if request.ordered:
        raise InvalidInput("`ordered` needs `classes`, listed from least to most severe.")
    return classes


def check_classes(classes: Sequence[str], needed: Collection[str], whose: str) -> None:
    if any(not name.strip() for name in classes):
        raise InvalidInput("A class has a blank name. Name it, or leave it out.")
    if twice := [name for name, count in Counter(classes).items() if count > 1]:
        raise InvalidInput(f"Classes must differ, but these stand twice: {listed(twice)}.")
    if lacking := sorted(set(needed) - set(classes)):
        raise InvalidInput(f"`classes` must include {whose}. Add: {listed(lacking)}.")


def check_definitions(definitions: Collection[str], classes: Sequence[str]) -> None:
    if unknown := sorted(set(definitions) - set(classes)):
        raise InvalidInput(
            f"`definitions` has {listed(unknown)}, but the classes are: {listed(classes)}."
        )


def check_goal(goal: Goal | None, settings: Mapping[str, Any]) -> None:
    if goal is None:
        return
    if settings["preset"] or settings["review"]:
        other = "the paper's preset" if settings["preset"] else "a review"
        raise InvalidInput(f"A session cannot have both a goal and {other}. Leave one out.")
    if unknown := sorted(set(goal.misses) - set(settings["classes"])):
        raise InvalidInput(
            f"The goal counts misses of {listed(unknown)}, but the classes are: "
            f"{listed(settings['classes'])}."
        )


def check_group_column(name: str | None, corpus: Corpus) -> None:
    if name is None:
        return
    names = [column.name for column in corpus.table.columns if column.type != "embedding"]
    if name not in names:
        raise InvalidInput(f'"{name}" cannot be the `group_column`. Use one of: {listed(names)}.')
    if (groups := len(corpus.table.values[name].unique())) > limits.GROUPS:
        raise InvalidInput(
            f'"{name}" has {groups} values, and a `group_column` may have {limits.GROUPS}. '
            "Add a column that bands them."
        )


def check_review(wanted: dict[str, Any], corpus: Corpus) -> None:
    if not corpus.labelled.any():
        raise InvalidInput(
            "The dataset has no labels to review. Upload the file with a `label_column`."
        )
    if wanted["preset"]:
        raise InvalidInput("The paper has no review. Leave out `preset` or `review`.")
    if wanted["label_rule"] == "first":
        raise InvalidInput(
            'With `label_rule: "first"` no answer could correct the file. Leave it out to review.'
        )


def trusted_rows(wanted: dict[str, Any], corpus: Corpus, copies: Copies) -> tuple[Indices, Indices]:
    """The initial and the held-out rows. Drawn ones depend on the seed and the data alone."""
    order = np.random.default_rng([1, wanted["seed"]]).permutation(np.flatnonzero(corpus.labelled))
    initial, holdout = wanted.get("initial"), wanted.get("holdout")
    if initial is None and corpus.labelled.all() and not wanted["review"]:
        initial = STARTING_SHARE
    if holdout is None:
        share = round(HOLDOUT_SHARE * len(order)) if initial is None else 0
        holdout = min(share, LARGEST_HOLDOUT) if share >= SMALLEST_HOLDOUT else 0
    named = named_rows("initial", initial if isinstance(initial, list) else [], corpus)
    if isinstance(holdout, list):
        held = named_rows("holdout", holdout, corpus)
    else:
        free = order[~copies.spread(named)[order]][::-1]
        count = count_of("holdout", holdout, len(corpus))
        held = draw_holdout(free, count, copies) & corpus.labelled
    barred = copies.spread(held)
    if (both := np.flatnonzero(named & barred)).size:
        raise InvalidInput(
            f'Row "{corpus.row_id(both[0])}" is in `initial`, and it or an exact copy is in '
            "`holdout`. Take it out of one."
        )
    chosen: Indices
    if isinstance(initial, list):
        chosen = np.flatnonzero(named)
    elif initial is None:
        chosen = order[~held[order]]
    else:
        chosen = first("initial", order[~barred[order]], count_of("initial", initial, len(corpus)))
    return np.sort(chosen), np.flatnonzero(held)


def named_rows(name: str, row_ids: Sequence[str], corpus: Corpus) -> Mask:
    named = np.zeros(len(corpus), bool)
    if row_ids:
        named[corpus.rows_of(row_ids)] = True
    if (unlabelled := np.flatnonzero(named & ~corpus.labelled)).size:
        raise InvalidInput(
            f'Row "{corpus.row_id(unlabelled[0])}" has no label, so it cannot be in `{name}`.'
        )
    return named


def first(name: str, rows: Indices, count: int) -> Indices:
    if count > len(rows):
        raise InvalidInput(
            f"`{name}` asks for {count} rows, but only {len(rows)} labelled rows are free for it. "
            "Ask for fewer."
        )
    return rows[:count]


def draw_holdout(free: Indices, count: int, copies: Copies) -> Mask:
    """Draw whole groups of copies, passing over one that would overshoot the count."""
    first("holdout", free, count)
    leaders = copies.leaders[free]
    sizes = np.bincount(leaders, minlength=len(copies.leaders))
    drawn = np.zeros(len(sizes), bool)
    for leader in leaders:
        if count == 0:
            break
        if not drawn[leader] and sizes[leader] <= count:
            drawn[leader] = True
            count -= sizes[leader]
    return copies.spread(drawn)
