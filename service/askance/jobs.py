"""Slow work, such as a fit, that is done in the background or by the first caller who needs it.

So nobody waits in a queue: one session's slow or stuck fit never keeps another's from running.
"""

import threading
import time
import weakref
from collections.abc import Callable, Iterator
from concurrent.futures import Future, ThreadPoolExecutor
from contextlib import contextmanager
from typing import Any, Generic, NamedTuple, TypeVar

Result = TypeVar("Result")

HEAD_START_SECONDS = 0.01
"""How long the background leaves the processor to the reply that started a job."""
BUSY = 3
"""With so many unfinished jobs, the background does nothing that can be left out."""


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
        self._unfinished: set[Future[None]] = set()

    def start(self, work: Callable[[], Result]) -> Job[Result]:
        job, start = Job(work), time.monotonic() + HEAD_START_SECONDS
        future = self.threads.submit(_run_later, weakref.ref(job), start)
        self._unfinished.add(future)
        future.add_done_callback(self._unfinished.discard)
        return job

    def if_idle(self, job: Job[Result], then: Callable[[Result], object]) -> None:
        """Follow a job with work that can be left out, unless other jobs are waiting by then."""

        def follow() -> None:
            result = job.result()
            if len(self._unfinished) < BUSY:
                then(result)

        self.threads.submit(follow)

    def close(self) -> None:
        self.threads.shutdown(wait=False, cancel_futures=True)


def _run_later(reference: Callable[[], Job[Any] | None], start: float) -> None:
    time.sleep(max(start - time.monotonic(), 0))
    if job := reference():
        job.run_unless_taken()


class Turnstile:
    """Lets threads work one at a time, which is quicker than passing the GIL round among them all.

    It guards nothing. One that takes longer than `patience` seconds goes on beside the next, so
    slow or stuck work delays the others by no more than that.
    """

    def __init__(self, patience: float) -> None:
        self._patience = patience
        self._line, self._latest = threading.Lock(), threading.Lock()

    @contextmanager
    def turn(self) -> Iterator[None]:
        with self._line:
            if not self._latest.acquire(timeout=self._patience):
                self._latest = threading.Lock()
                self._latest.acquire()
            own = self._latest
        try:
            yield
        finally:
            own.release()


class NamedThreads:
    """Long work in threads, at most one for each name. The work ends soon after `stop` is set."""

    def __init__(self) -> None:
        self.stop = threading.Event()
        self._lock = threading.Lock()
        self._threads: dict[str, threading.Thread] = {}

    def start(self, name: str, work: Callable[[], object]) -> None:
        with self._lock:
            self._threads = {key: each for key, each in self._threads.items() if each.is_alive()}
            if name not in self._threads and not self.stop.is_set():
                self._threads[name] = threading.Thread(target=work, name=name, daemon=True)
                self._threads[name].start()

    def close(self, patience: float) -> None:
        with self._lock:
            self.stop.set()
        deadline = time.monotonic() + patience
        for thread in self._threads.values():
            thread.join(max(0, deadline - time.monotonic()))
