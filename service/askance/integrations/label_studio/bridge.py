"""Keeping a Label Studio project supplied with a session's queries."""

import logging
import time
from datetime import datetime, timedelta
from threading import Event

from askance.client import Client
from askance.errors import InvalidInput, Unavailable
from askance.integrations.label_studio import layout
from askance.integrations.label_studio.api import LabelStudio, Overloaded, Task
from askance.integrations.label_studio.collector import Collector, origin
from askance.integrations.label_studio.ledger import Ledger
from askance.integrations.label_studio.migration import migrate
from askance.schemas import sessions
from askance.schemas.queries import Next, Query

log = logging.getLogger(__name__)

HOLDER = "label-studio"
"""The name under which the bridge leases queries. Answers go in under people's own names."""
TASKS_EACH = 4
ACTIVE_SECONDS = 600
COMMIT_LAG = timedelta(seconds=10)
"""How long after its `updated_at` a change may take to become visible."""
PAUSE_AFTER_FAILURE = 5.0


class Bridge:
    """Joins one session to one project, which it finds by its description or else creates.

    `open_tasks` is how many tasks to keep waiting; by default it follows the number of annotators.
    """

    def __init__(
        self, client: Client, studio: LabelStudio, session_id: str, open_tasks: int | None = None
    ) -> None:
        if client.keys.me().role != "owner":
            raise InvalidInput("The bridge answers under people's names: give it an owner key.")
        self._client, self._studio, self._session_id = client, studio, session_id
        self._open_tasks = open_tasks
        self._guide = client.sessions.guide(session_id)
        self._lease_seconds = client.sessions.get(session_id).lease_seconds
        found = studio.find_project(mark := layout.mark(session_id))
        self.project = found or studio.create_project(layout.project(session_id, self._guide), mark)
        if found:
            migrate(studio, found, self._guide)
        self._ledger = Ledger()
        self._collector = Collector(client, studio, self._ledger)
        self._since: datetime | None = None
        self._last_seen: dict[str, float] = {}
        self._guide_is_old = found is not None
        self._supplied: set[str] | None = None
        self._ask_at = 0.0
        self._reason: str | None = None
        self._is_goal_met = False

    def run(self, stop: Event, interval: float = 1.0) -> None:
        """Sync until `stop` is set, waiting out either side's absence."""
        failure = None
        while not stop.is_set():
            try:
                self.sync()
                if failure:
                    log.info("Both sides answer again.")
                failure = None
            except Unavailable as error:
                if not failure:
                    log.warning("%s The bridge keeps trying.", error)
                failure = error
            pause = min(5 * interval, PAUSE_AFTER_FAILURE) if failure else interval
            stop.wait(max(pause, failure.seconds) if isinstance(failure, Overloaded) else pause)

    def sync(self) -> None:
        """Collect what was answered since the last call, then top the tasks up."""
        started = time.monotonic()
        tasks = self._studio.tasks(self.project, self._since)
        # A task on an early page may have changed while the later ones were read.
        margin = COMMIT_LAG + timedelta(seconds=time.monotonic() - started)
        self._follow_history()
        ours = [task for task in tasks if origin(task) in self._ledger.issues]
        self._collector.collect(ours)
        self._since = max((task.updated_at - margin for task in tasks), default=self._since)
        self._follow_history()
        self._refresh_guide()
        self._supply(self._waiting(ours))

    def _waiting(self, tasks: list[Task]) -> set[str]:
        """The queries that have an unanswered task.

        An import can land after its sender has died and its successor has made the same tasks.
        The later copy is deleted here, while it is still at the back of the queue. So are the tasks
        that a met goal no longer needs.
        """
        waiting: set[str] = set()
        for task in (each for each in tasks if not each.annotations):
            query = origin(task)
            is_copy = query in waiting or self._ledger.answered_elsewhere(task.id, query)
            if is_copy or (self._is_goal_met and self._ledger.states[query] != "open"):
                self._studio.delete_task(task.id)
            else:
                waiting.add(query)
        return waiting

    def _follow_history(self) -> None:
        for event in self._client.sessions.history(self._session_id, self._ledger.position):
            self._ledger.add(event)
            self._notice(event)

    def _notice(self, event: sessions.Event) -> None:
        if event.type in ("answer", "skip") and event.annotator:
            self._last_seen[event.annotator] = event.at.timestamp()
        # New rows or labels can make an id column give checks away, so that the guide drops it.
        if event.type in ("settings", "rows_added", "imported"):
            self._guide_is_old = True
        if event.type in ("certified", "withdrawn", "query"):
            self._is_goal_met = event.type == "certified"
        if event.type == "flagged":
            log.warning(
                "The guard flagged %s. Label Studio cannot hold one person back: "
                "see the session's dashboard.",
                event.annotator,
            )
        if event.type not in ("query", "renewed"):
            self._ask_at = 0

    def _refresh_guide(self) -> None:
        if self._guide_is_old:
            self._guide = self._client.sessions.guide(self._session_id)
            self._lease_seconds = self._client.sessions.get(self._session_id).lease_seconds
            self._studio.change_project(self.project, layout.instructions(self._guide))
            self._guide_is_old = False

    def _supply(self, supplied: set[str]) -> None:
        """Renew the leases of the waiting tasks, and add a task for each query that has none."""
        if supplied == self._supplied and time.monotonic() < self._ask_at:
            return
        # A task whose query lapsed or was undone still takes an answer, so it keeps its place.
        live = sum(self._ledger.states[query] == "open" for query in supplied)
        count = max(self._depth() - (len(supplied) - live), live)
        if count:
            reply = self._client.queries.next(self._session_id, HOLDER, count)
            new = [query for query in reply.queries if query.id not in supplied]
            if new:
                tasks = [
                    layout.task(self._with_images(query), reply.classes, self._guide)
                    for query in new
                ]
                self._studio.add_tasks(self.project, tasks)
            self._supplied = supplied | {query.id for query in new}
            self._plan_next_ask(reply)

    def _with_images(self, query: Query) -> Query:
        """Stored images travel inside the task, since Label Studio's users have no key here."""
        stored = [c.name for c in self._guide.columns if c.stored and query.values.get(c.name)]
        for name in stored:
            image = self._client.datasets.image(str(query.values[name]), layout.IMAGE_PIXELS)
            query.values[name] = layout.inline(image)
        return query

    def _depth(self) -> int:
        """Whoever leaves keeps the task on their screen locked for a day, so add one each."""
        active = sum(seen > time.time() - ACTIVE_SECONDS for seen in self._last_seen.values())
        return self._open_tasks or TASKS_EACH * max(active, 2) + len(self._last_seen) - active

    def _plan_next_ask(self, reply: Next) -> None:
        renewal = self._lease_seconds / 3
        self._ask_at = time.monotonic() + min(renewal, reply.retry_after or renewal)
        if reply.reason and reply.reason != self._reason:
            log.info("The session has no query to give: %s.", reply.reason.replace("_", " "))
        self._reason = reply.reason
