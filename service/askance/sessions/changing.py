"""Changing a session's settings and classes midway."""

from contextlib import suppress
from typing import Any

import numpy as np

from askance.errors import InvalidInput, PluginFailed, listed
from askance.quality.goal import deciding
from askance.quality.goal.forecast import Forecast
from askance.schemas.goals import Goal
from askance.schemas.guard import GuardSettings
from askance.schemas.sessions import Session, SessionChange
from askance.service import Service
from askance.sessions import curves, journal, lifecycle, settings
from askance.sessions.runtime.loaded import LoadedSession
from askance.state.events import AuditClosed, Changed, Decision, Expired
from askance.state.session import SessionState


def change(service: Service, session_id: str, request: SessionChange) -> Session:
    def work(session: LoadedSession) -> Decision[None]:
        event = changes(session.state, request)
        before = renamed_goal(session.state.settings.goal, event.rename)
        if event.settings:
            yield event
            if "overlap" in event.settings:
                yield from end_surplus_leases(session.state)
            if "goal" in event.settings:
                yield from end_outgrown_audit(session, before)
            yield from session.state.finish_if_done()

    if journal.read(service, session_id, lambda session: loses_a_class(session.state, request)):
        with suppress(PluginFailed):
            curves.curve(service, session_id)  # This stores its points before the classes go.
    journal.decide(service, session_id, work)
    return lifecycle.get(service, session_id)


def loses_a_class(state: SessionState, request: SessionChange) -> bool:
    event = changes(state, request)
    renamed = {event.rename.get(name, name) for name in state.classes.names}
    return len(renamed & set(event.settings.get("classes", renamed))) < len(state.classes)


def end_surplus_leases(state: SessionState) -> Decision[None]:
    """A query that is no longer needed must not keep the session from finishing."""
    unchosen = (q for q in state.pool.surplus() if q.row not in state.queues.of(q.annotator))
    if surplus := [query.number for query in unchosen]:
        yield Expired(surplus)


def changes(state: SessionState, request: SessionChange) -> Changed:
    """The event for a request, with only what differs from now."""
    now = state.settings
    wanted: dict[str, Any] = request.model_dump(
        exclude_none=True, exclude={"rename", "budget", "guard", "goal"}
    )
    if request.guard is not None:
        wanted["guard"] = changed_guard(now.guard, request.guard)
    if "budget" in request.model_fields_set:
        size = request.budget
        wanted["budget"] = None if size is None else settings.count_of("budget", size, state.rows)
    rename = renames(now.classes, request.rename or {})
    # A class that is merged into another leaves its place in the order, and its definition, to it.
    targets = set(now.classes) - set(rename)
    kept = [name for name in now.classes if rename.get(name) not in targets]
    renamed = list(dict.fromkeys(rename.get(name, name) for name in kept))
    classes = wanted.setdefault("classes", renamed)
    used = {rename.get(name, name) for name in used_classes(state)} if request.classes else ()
    settings.check_classes(classes, used, "every class that a label or an answer uses")
    defined = sorted(now.definitions, key=lambda name: name in kept) if rename else now.definitions
    definitions = {rename.get(name, name): now.definitions[name] for name in defined}
    wanted.setdefault("definitions", {n: text for n, text in definitions.items() if n in classes})
    settings.check_definitions(wanted["definitions"], classes)
    stored = now.model_dump()
    goal = request.goal if "goal" in request.model_fields_set else renamed_goal(now.goal, rename)
    settings.check_goal(goal, stored | wanted)
    wanted["goal"] = goal and goal.model_dump()
    differing = {name: value for name, value in wanted.items() if value != stored[name]}
    return Changed(differing | ({"classes": classes} if rename else {}), rename)


def renamed_goal(goal: Goal | None, rename: dict[str, str]) -> Goal | None:
    """Classes that are merged keep the tighter of their limits."""
    if goal is None:
        return None
    loosest_first = sorted(goal.misses.items(), key=lambda limit: -limit[1])
    misses = {rename.get(name, name): share for name, share in loosest_first}
    return goal.model_copy(update={"misses": misses}) if rename else goal


def end_outgrown_audit(session: LoadedSession, before: Goal | None) -> Decision[None]:
    """An audit's bound holds for any `error`, but each limit on misses is a test of its own."""
    state, goal = session.state, session.state.settings.goal
    if not (goal and before and (assessment := deciding.assess(state, session.readings))):
        return
    is_other_test = (goal.misses, goal.error is None) != (before.misses, before.error is None)
    is_far = not assessment.is_met and Forecast(state, session.readings).should_learn_on(goal)
    if is_other_test or is_far:
        yield AuditClosed("goal_changed")


def changed_guard(now: GuardSettings | bool, wanted: GuardSettings | bool) -> dict[str, Any] | bool:
    kept = now if isinstance(now, GuardSettings) else GuardSettings()
    given = wanted.model_dump(exclude_unset=True) if isinstance(wanted, GuardSettings) else {}
    return wanted is not False and kept.model_dump() | given


def renames(classes: list[str], wanted: dict[str, str]) -> dict[str, str]:
    """One that has been made already is passed over, so that a retry is safe."""
    if unknown := [old for old, new in wanted.items() if old not in classes and new not in classes]:
        raise InvalidInput(f"Cannot rename {listed(unknown)}. The classes are: {listed(classes)}.")
    # In the retry of 1 to 2 and 2 to 3, what is now called 2 has been renamed already.
    made = set(wanted.values()) if any(old not in classes for old in wanted) else set()
    left = set(classes) - made
    return {old: new for old, new in wanted.items() if old in left and old != new}


def used_classes(state: SessionState) -> list[str]:
    """The classes of the file's labels, hidden ones too, and of every label and answer."""
    book, labels = state.classes, state.labels
    codes = {book.first_codes[name] for name in state.corpus.table.classes}
    codes |= set(np.unique(labels.standing.label).tolist())
    codes |= {vote.label for votes in labels.votes.values() for vote in votes}
    codes |= {query.vote.label for query in state.answered.values() if query.vote}
    return [name for code, name in enumerate(book.names) if code in codes]
