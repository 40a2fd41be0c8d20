"""A service in a child process, on loopback."""

import os
import secrets
import subprocess
import sys
import tempfile
import threading
from collections import deque
from collections.abc import Iterator, Mapping, Sequence
from contextlib import contextmanager, suppress
from pathlib import Path

from askance.errors import Unavailable

GREETING = "Askance is serving on "


class ServiceProcess:
    """`askance serve` on a free port. Its socket takes calls as soon as `url` is known."""

    def __init__(
        self,
        database: str,
        key: str,
        options: Sequence[str] = (),
        environment: Mapping[str, str] | None = None,
    ) -> None:
        self.database, self.key = database, key
        ours = {"ASKANCE_KEY": key, "ASKANCE_DATABASE_URL": database, **(environment or {})}
        self.process = subprocess.Popen(
            [sys.executable, "-m", "askance", "serve", "--port", "0", *options],
            env={**os.environ, **ours},
            stdout=subprocess.PIPE,
            text=True,
        )
        assert self.process.stdout is not None
        # A plug-in may print while it is imported.
        greeting = next((line for line in self.process.stdout if GREETING in line), None)
        if greeting is None:
            self.kill()
            raise Unavailable("The service did not start. Its own message is above.")
        self.url = greeting.partition(GREETING)[2].strip()

    def discard_output(self) -> None:
        """Read until the service ends, or a plug-in that prints would fill the pipe and block."""
        with suppress(ValueError):  # The pipe was closed here first.
            deque(self.process.stdout or (), maxlen=0)

    def stop(self) -> None:
        self.process.terminate()
        self._reap()

    def kill(self) -> None:
        self.process.kill()
        self._reap()

    def _reap(self) -> None:
        self.process.wait()
        if self.process.stdout is not None:
            self.process.stdout.close()


@contextmanager
def local_service() -> Iterator[tuple[str, str]]:
    """The address and key of a service whose data is thrown away at the end."""
    with tempfile.TemporaryDirectory(prefix="askance-") as folder:
        database = f"sqlite:///{Path(folder) / 'askance.db'}"
        service = ServiceProcess(database, secrets.token_urlsafe(32))
        threading.Thread(target=service.discard_output, daemon=True).start()
        try:
            yield service.url, service.key
        finally:
            service.kill()
