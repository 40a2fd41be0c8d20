"""Slow work, such as a fit, that is done in the background or by the first caller who needs it.

So nobody waits in a queue: one session's slow or stuck fit never keeps another's from running.
"""

import threading
import time
import weakref
from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor
from typing import Any, Generic, NamedTuple, TypeVar

Result = TypeVar("Result")

HEAD_START_SECONDS = 0.01
"""How long the background leaves the processor to the reply that started a job."""


class Wait(NamedTuple):
    """What a use case gives when it needs slow work first. Call it with no lock held."""

    until_ready: Callable[[], object]


class Job(Generic[Result]):
    """Work that is done once. If it fails, the next caller tries it again."""

    def __init__(self, work: Callable[[], Result]) -> None:
        self._work: Callable[[], Result] | None = work
        self._lock = threading.Lock()
        self._result: Result

    @property
    def is_done(self) -> bool:
        return self._work is None

    def result(self) -> Result:
        with self._lock:
            self._run()
        return self._result

    def _run(self) -> None:
        if self._work is not None:
            self._result = self._work()
            self._work = None

    def run_unless_taken(self) -> None:
        if self._lock.acquire(blocking=False):
            try:
                self._run()
            finally:
                self._lock.release()


class Background:
    """A few threads that do jobs ahead of their need. They pass over a job that was dropped."""

    def __init__(self, threads: int, name: str) -> None:
        self.threads = ThreadPoolExecutor(threads, name)

    def start(self, work: Callable[[], Result]) -> Job[Result]:
        job = Job(work)
        self.threads.submit(_run_later, weakref.ref(job), time.monotonic() + HEAD_START_SECONDS)
        return job

    def close(self) -> None:
        self.threads.shutdown(wait=False, cancel_futures=True)


def _run_later(reference: Callable[[], Job[Any] | None], start: float) -> None:
    time.sleep(max(start - time.monotonic(), 0))
    if job := reference():
        job.run_unless_taken()
