"""A server that is started again on the same port, as under a supervisor."""

import io
import multiprocessing
import os
import secrets
from contextlib import redirect_stdout
from socket import socket

from askance.cli import serving
from askance.cli.options import configure

# Each server is forked from a process that has imported everything and has opened nothing.
PROCESSES = multiprocessing.get_context("forkserver")
PROCESSES.set_forkserver_preload(
    ["askance.api.app", "askance.cli.serving", "psycopg", "sklearn.linear_model", "sklearn.tree"]
)


def serve(listener: socket, database: str, key: str) -> None:
    config = configure(database_url=database, key=key)
    with redirect_stdout(io.StringIO()):
        serving.run(config, listener, 1, demo=False, with_worker=False)


class Supervised:
    def __init__(self, database: str) -> None:
        os.environ.setdefault("OPENBLAS_NUM_THREADS", "1")
        self.database, self.key = database, secrets.token_urlsafe()
        self._listener = serving.listen("127.0.0.1", 0)
        self.url = serving.local_url(self._listener)
        self.start()

    def start(self) -> None:
        arguments = self._listener, self.database, self.key
        self.process = PROCESSES.Process(target=serve, args=arguments)
        self.process.start()

    def kill(self) -> None:
        self.process.kill()
        self.process.join()

    def close(self) -> None:
        self.kill()
        self._listener.close()
