"""Child processes that run models.

There a model cannot hold the server's GIL or crash it, takes only the processor time that answers
leave, and gives its memory back when it is idle.
"""

import atexit
import os
import pickle
import signal
import subprocess
import sys
import threading
from collections.abc import Callable
from contextlib import suppress
from typing import Any, TypeVar, cast

from askance.config import Config
from askance.pretrained.hub import Refusal, Repository

Result = TypeVar("Result")

IDLE_SECONDS = 120
NICENESS = 10
QUIET = {
    "ORT_DISABLE_TELEMETRY": "1",
    "HF_HUB_DISABLE_TELEMETRY": "1",
    "HF_HUB_DISABLE_PROGRESS_BARS": "1",
}
"""Unless told, these libraries report on their use, and draw in the log."""


class Child:
    """One process. It ends when its input closes, and so when its parent dies."""

    def __init__(self, background: bool) -> None:
        command = [sys.executable, "-P", "-m", "askance.pretrained"]
        self._process = subprocess.Popen(
            [*command, "background"] if background else command,
            stdin=subprocess.PIPE,
            stdout=subprocess.PIPE,
            env=QUIET | dict(os.environ),
        )
        self.model = ""
        """The name of the one that it last ran, and so has loaded."""
        self.retirement: threading.Timer | None = None

    @property
    def is_alive(self) -> bool:
        return self._process.poll() is None

    def call(self, work: Callable[..., object], arguments: tuple[Any, ...]) -> object:
        """Give the result, or a `Refusal`."""
        assert self._process.stdin and self._process.stdout
        try:
            pickle.dump((work, arguments), self._process.stdin)
            self._process.stdin.flush()
            return pickle.load(self._process.stdout)
        except (EOFError, OSError, pickle.UnpicklingError):
            self.close()
            return Refusal("Its process ended abruptly, perhaps for lack of memory.")

    def close(self) -> None:
        with suppress(OSError), self._process:
            self._process.kill()


class Pool:
    """Up to `size` children, started as they are needed."""

    def __init__(self, size: int, *, background: bool) -> None:
        self._background = background
        self._places, self._lock = threading.Semaphore(size), threading.Lock()
        self._idle: list[Child] = []
        atexit.register(self.close)

    def call(self, work: Callable[..., Result], model: Repository, *arguments: Any) -> Result:
        """Give `work(model, *arguments)`. Whatever goes wrong is raised as a `Refusal`."""
        with self._places:
            child = self._take(model.name)
            outcome = child.call(work, (model, *arguments))
            self._put_back(child)
        if isinstance(outcome, Refusal):
            raise outcome
        return cast(Result, outcome)

    def _take(self, model: str) -> Child:
        with self._lock:
            self._idle.sort(key=lambda child: child.model == model)
            child = self._idle.pop() if self._idle else None
        if child and child.retirement:
            child.retirement.cancel()
        if child and not child.is_alive:
            child.close()
            child = None
        child = child or Child(self._background)
        child.model = model
        return child

    def _put_back(self, child: Child) -> None:
        child.retirement = threading.Timer(IDLE_SECONDS, self._retire, [child])
        child.retirement.daemon = True
        child.retirement.start()
        with self._lock:
            self._idle.append(child)

    def _retire(self, child: Child) -> None:
        with self._lock:
            if child in self._idle:
                self._idle.remove(child)
                child.close()

    def close(self) -> None:
        """End the children that are idle."""
        for child in self._idle[:]:
            self._retire(child)


FOREGROUND = Pool(3, background=False)
"""For calls that somebody waits for, so that they never queue behind a whole dataset."""
BACKGROUND = Pool(2, background=True)


def threads() -> int:
    """How many a model may use in this child."""
    return Config().embedding_threads if "background" in sys.argv else 1


def serve() -> None:
    """The child's side: answer calls until the parent goes."""
    signal.signal(signal.SIGINT, signal.SIG_IGN)
    replies = os.fdopen(os.dup(sys.stdout.fileno()), "wb")
    os.dup2(sys.stderr.fileno(), sys.stdout.fileno())  # A library may print.
    if "background" in sys.argv and hasattr(os, "nice"):
        os.nice(NICENESS)
    with suppress(EOFError, BrokenPipeError, pickle.UnpicklingError), replies:
        while True:
            work, arguments = pickle.load(sys.stdin.buffer)
            pickle.dump(_attempt(work, arguments), replies)
            replies.flush()


def _attempt(work: Callable[..., object], arguments: tuple[Any, ...]) -> object:
    try:
        return work(*arguments)
    except Refusal as refusal:
        return refusal
    except Exception as error:  # The libraries share no narrower base class.
        said = " ".join(str(error).split())[:300].rstrip(".")
        return Refusal(f"{type(error).__name__}: {said}.")
