"""Carrying annotations into a session: answers, skips, edits and deletions."""

import logging
from collections.abc import Iterator
from contextlib import contextmanager
from typing import NamedTuple

from askance.client import Client
from askance.errors import Conflict, InvalidInput
from askance.integrations.label_studio import layout
from askance.integrations.label_studio.api import Annotation, LabelStudio, Task
from askance.integrations.label_studio.ledger import Ledger, Sent, Stamp

log = logging.getLogger(__name__)


class Change(NamedTuple):
    """An annotation that the session lacks, and what it has from that user on that task."""

    annotation: Annotation
    stamp: Stamp
    before: Sent | None


class Collector:
    """Sends what differs between tasks and the ledger. Each step can be cut off and done again."""

    def __init__(self, client: Client, studio: LabelStudio, ledger: Ledger) -> None:
        self._queries = client.queries
        self._studio = studio
        self._ledger = ledger
        self._addresses: dict[int, str] = {}
        self._settled: set[Stamp] = set()
        """Versions that leave no stamp in the history: refused, or no different."""
        self._standing: set[Stamp] = set()
        """Deleted versions whose undo was refused, as it is while their annotator is held."""

    def collect(self, tasks: list[Task]) -> None:
        for task in tasks:
            for sent in self._withdrawn(task):
                self._take_back(sent)
        changes = [change for task in tasks for change in self._changes(task)]
        # The guard dates a bias by the order of a person's answers.
        for change in sorted(changes, key=lambda each: each.annotation.updated_at):
            with refusal_logged(change.stamp):
                self._send(change)
            self._settled.add(change.stamp)

    def _take_back(self, sent: Sent) -> None:
        try:
            self._queries.undo(sent.query_id)
            log.info("Task %d: undid the answer of a deleted annotation.", sent.stamp.task)
        except Conflict as error:
            self._standing.add(sent.stamp)
            log.warning(
                "Task %d: the answer of a deleted annotation stands. %s", sent.stamp.task, error
            )

    def _withdrawn(self, task: Task) -> Iterator[Sent]:
        """Answers whose annotation was deleted, or saved over by someone else."""
        users = {each.updated_by for each in task.annotations}
        # Deleting an account empties `updated_by`, which takes nothing back.
        orphans = {each.id for each in task.annotations if each.updated_by is None}
        for user, sent in self._ledger.sent(task.id, origin(task)).items():
            gone = user not in users and sent.stamp.annotation not in orphans
            undone = self._ledger.states[sent.query_id] == "undone"
            if gone and not undone and sent.stamp not in self._standing:
                yield sent

    def _changes(self, task: Task) -> Iterator[Change]:
        in_order = sorted(task.annotations, key=lambda each: each.updated_at)
        latest = {each.updated_by: each for each in in_order if each.updated_by is not None}
        sent = self._ledger.sent(task.id, origin(task))
        for user, annotation in latest.items():
            saved = annotation.updated_at.isoformat()
            stamp = Stamp(task.id, origin(task), annotation.id, user, saved)
            before = sent.get(user)
            if stamp not in self._settled and (before is None or before.stamp != stamp):
                yield Change(annotation, stamp, before)

    def _send(self, change: Change) -> None:
        annotation, stamp, before = change
        label = None if annotation.was_cancelled else self._label(annotation, stamp)
        note = stamp.below("\n".join(layout.entered(annotation.result, layout.NOTE, "text")))
        name = self._name(stamp.user)
        if before and label and self._ledger.states[before.query_id] == "answered":
            self._queries.revise(before.query_id, label, note)
        else:
            query_id = self._asked_again(before) if before else stamp.origin
            seconds = max(annotation.lead_time or 0, 0) or None
            self._queries.answer(
                query_id, label=label, skip=not label, annotator=name, seconds=seconds, note=note
            )
        log.info("Task %d: %s %s.", stamp.task, name, f'answered "{label}"' if label else "skipped")

    def _label(self, annotation: Annotation, stamp: Stamp) -> str:
        choices = layout.entered(annotation.result, layout.LABEL, "choices")
        if len(choices) != 1 or not choices[0]:
            raise InvalidInput("It must name exactly one class.")
        return self._ledger.current_name(choices[0], stamp.origin)

    def _asked_again(self, before: Sent) -> str:
        """A fresh query for the same row, since one that was skipped or undone takes no answer."""
        offer = self._queries.undo(before.query_id, ask_again=True).next
        for query in offer.queries if offer else []:
            if query.row_id == self._ledger.issues[before.query_id].row_id:
                return query.id
        raise Conflict("The session does not ask about that row again.")

    def _name(self, user: int) -> str:
        if user not in self._addresses:
            self._addresses |= self._studio.addresses()
        return self._addresses.setdefault(user, f"Label Studio user {user}")


def origin(task: Task) -> str:
    """The query that a task was made for; empty if the bridge did not make it."""
    return str((task.meta or {}).get(layout.QUERY_FIELD, ""))


@contextmanager
def refusal_logged(stamp: Stamp) -> Iterator[None]:
    """One unusable annotation must not hold up the rest. It stays in Label Studio to be mended."""
    try:
        yield
    except (Conflict, InvalidInput) as error:
        log.warning(
            "Task %d: annotation %d was not stored. %s", stamp.task, stamp.annotation, error
        )
