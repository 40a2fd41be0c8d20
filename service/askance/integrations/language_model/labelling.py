"""Asking a model about every row of a session, and about none twice."""

import hashlib
import json
import threading
from collections import Counter, defaultdict
from collections.abc import Callable, Iterator, Sequence
from concurrent.futures import ThreadPoolExecutor, wait
from contextlib import closing, suppress
from dataclasses import dataclass, field
from os import PathLike
from pathlib import Path
from typing import Any

from askance.client import Client
from askance.errors import InvalidInput
from askance.integrations.language_model.completion import Choice
from askance.integrations.language_model.endpoint import (
    Chat,
    Endpoint,
    EndpointFailed,
    Refused,
    Stopped,
)
from askance.integrations.language_model.prompt import Prompt
from askance.integrations.language_model.replies import Replies, Reply, default_file

MAX_CALLS, CONCURRENCY = 1000, 4
GAPS_BEFORE_GIVING_UP = 20
"""A model that has never named a class is not paid for the whole table."""
WATCH_SECONDS = 0.2


@dataclass
class Tally:
    """How far the labelling has come. Earlier runs count in all but `calls`."""

    rows: int = 0
    suggested: int = 0
    gaps: Counter[str] = field(default_factory=Counter)
    """Rows with no label, by cause: `empty`, `no class`, `cut short` or `refused`."""
    examples: dict[str, str] = field(default_factory=dict)
    """For each cause, something that the endpoint said."""
    calls: int = 0
    pause: float = 0
    """Seconds until the next call, while the endpoint is busy or failing."""

    @property
    def left(self) -> int:
        """Rows that have not been asked."""
        return self.rows - self.suggested - self.gaps.total()


class Labelling:
    """A session's rows and the model's replies so far. Making one calls only Askance."""

    def __init__(
        self,
        client: Client,
        session_id: str,
        endpoint: Endpoint,
        *,
        columns: Sequence[str] = (),
        replies_file: str | PathLike[str] | None = None,
    ) -> None:
        self.client, self.session_id, self.endpoint = client, session_id, endpoint
        self.prompt = Prompt(client.sessions.guide(session_id), columns)
        self._file = Path(replies_file or default_file())
        asked = [str(endpoint.address), endpoint.model, endpoint.parameters, self.prompt.system]
        self._digest = hashlib.sha256(json.dumps(asked, sort_keys=True, default=dict).encode())
        self._ids: defaultdict[str, list[str]] = defaultdict(list)
        """The ids of the rows that read alike, by their text."""
        self._empty: list[str] = []
        for row in client.datasets.rows(client.sessions.get(session_id).dataset_id):
            text = self.prompt.row(row.values)
            (self._empty if text is None else self._ids[text]).append(row.id)
        self.tally = Tally(rows=len(self._empty) + sum(map(len, self._ids.values())))
        self.tally.gaps += Counter(empty=len(self._empty))
        self._replies: dict[str, Reply] = {}
        self._lock = threading.Lock()
        self.waiting = self._resume()
        """The rows to ask, as the model gets them."""

    def _request(self, text: str) -> bytes:
        digest = self._digest.copy()
        digest.update(text.encode())
        return digest.digest()

    def _resume(self) -> list[str]:
        """Rows go in a scattered order, so that a capped run is a fair sample of a sorted file.

        Those that the endpoint refused go last, where they hold up no others.
        """
        new, refused = [], []
        with closing(Replies(self._file)) as stored:
            for text in sorted(self._ids, key=lambda text: hashlib.sha256(text.encode()).digest()):
                reply = stored.get(self._request(text))
                if reply is None or 0 < reply.max_tokens < self.endpoint.max_tokens:
                    new.append(text)
                elif reply.gap == "refused":
                    refused.append(text)
                else:
                    self._count(text, reply)
        return new + refused

    def _count(self, text: str, reply: Reply) -> None:
        with self._lock:
            self._replies[text] = reply
            if reply.gap:
                self.tally.gaps += Counter({reply.gap: len(self._ids[text])})
                self.tally.examples.setdefault(reply.gap, reply.said)
            else:
                self.tally.suggested += len(self._ids[text])

    def ask(
        self,
        *,
        max_calls: int = MAX_CALLS,
        concurrency: int = CONCURRENCY,
        watch: Callable[[Tally], object] = lambda tally: None,
    ) -> None:
        """Ask the waiting rows. However this ends, the calls under way are awaited and kept."""
        if max_calls < 0 or concurrency < 1:
            raise InvalidInput("`max_calls` must be 0 or more, and `concurrency` 1 or more.")
        stop, texts, known = threading.Event(), iter(self.waiting), len(self._replies)

        def work(some: Iterator[str]) -> None:
            try:
                with suppress(Stopped):
                    for text in some:
                        self._ask_one(text, chat, stored)
                        self._check_sense(len(self._replies) - known)
            except BaseException:
                stop.set()
                raise

        with (
            closing(Chat(self.endpoint, max_calls, stop)) as chat,
            closing(Replies(self._file)) as stored,
            ThreadPoolExecutor(concurrency) as pool,
        ):
            try:
                # The first row goes alone, and finds out what the endpoint accepts.
                first = iter([next(texts)] if self.waiting else [])
                for shares in ([first], [texts] * concurrency):
                    jobs = [pool.submit(work, some) for some in shares]
                    while wait(jobs, WATCH_SECONDS).not_done:
                        self.tally.calls, self.tally.pause = chat.calls, chat.pause
                        watch(self.tally)
                    for job in jobs:
                        job.result()
            finally:
                stop.set()
                pool.shutdown()
                self.tally.calls, self.tally.pause = chat.calls, 0
                self.waiting = [text for text in self.waiting if text not in self._replies]
        watch(self.tally)

    def _ask_one(self, text: str, chat: Chat, stored: Replies) -> None:
        try:
            reply = self._read(chat.complete(self.prompt.messages(text)), chat)
        except Refused as error:
            reply = Reply(gap="refused", said=str(error))
        except EndpointFailed:
            stored.put(self._request(text), Reply(gap="refused"))
            raise
        stored.put(self._request(text), reply)
        self._count(text, reply)

    def _read(self, choice: Choice, chat: Chat) -> Reply:
        """A reply that was cut off names no class, though it may look like a shorter one."""
        label, confidence = self.prompt.read(choice.text, choice.tokens)
        if label is not None and choice.finish_reason not in ("length", "content_filter"):
            return Reply(label=label, confidence=confidence)
        said = chat.quoted(choice.message.refusal or choice.text)
        if choice.finish_reason == "length":
            return Reply(gap="cut short", said=said, max_tokens=self.endpoint.max_tokens)
        return Reply(gap="no class", said=said)

    def _check_sense(self, new_replies: int) -> None:
        if new_replies >= GAPS_BEFORE_GIVING_UP and not self.tally.suggested:
            cause, said = next(iter(self.tally.examples.items()))
            raise EndpointFailed(
                f'No reply has been a class, so no more are paid for. One was "{said}" ({cause}). '
                "Change the instructions, the model or the limit on tokens, or run again to go on."
            )

    def suggestions(self, *, every_row: bool = False) -> Iterator[dict[str, Any]]:
        """`row_id`, `label` and `confidence` of the rows that were asked; a gap's label is None."""
        for text, ids in self._ids.items():
            if reply := self._replies.get(text, Reply() if every_row else None):
                for row_id in ids:
                    yield {"row_id": row_id, "label": reply.label, "confidence": reply.confidence}
        for row_id in self._empty:
            yield {"row_id": row_id, "label": None, "confidence": None}
