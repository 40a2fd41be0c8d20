"""A service in a child process, on loopback."""

import os
import secrets
import subprocess
import sys
import tempfile
from collections.abc import Iterator, Mapping, Sequence
from contextlib import contextmanager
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
        greeting = self.process.stdout.readline()
        if not greeting.startswith(GREETING):
            self.kill()
            raise Unavailable("The service did not start. Its own message is above.")
        self.url = greeting.removeprefix(GREETING).strip()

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
        try:
            yield service.url, service.key
        finally:
            service.kill()
