"""A throwaway Postgres server that can be stopped and started."""

import os
import shutil
import socket
import subprocess
import tempfile
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

# Postgres will not run as root.
USER = "postgres" if os.geteuid() == 0 else None


class Cluster:
    def __init__(self, programs: Path, folder: Path) -> None:
        self._programs, self._folder = programs, folder
        with socket.create_server(("127.0.0.1", 0)) as free:
            self._port = free.getsockname()[1]
        self.url = f"postgresql://postgres@127.0.0.1:{self._port}/postgres"
        if USER:
            shutil.chown(folder, USER)
        self._run("initdb", "--username=postgres", "--auth=trust", "--encoding=UTF8", "--no-sync")

    def start(self) -> None:
        options = f"-p {self._port} -k {self._folder} -c listen_addresses=127.0.0.1"
        self._run("pg_ctl", "start", "--log", os.devnull, "-o", options)

    def stop(self, mode: str) -> None:
        """`fast` is an orderly stop; after `immediate` it must recover as from a crash."""
        self._run("pg_ctl", "stop", "--mode", mode)

    def _run(self, program: str, *arguments: str) -> None:
        command = [self._programs / program, "-D", self._folder / "data", *arguments]
        subprocess.run(command, check=True, user=USER, cwd=self._folder, stdout=subprocess.DEVNULL)


@contextmanager
def running_cluster(programs: Path, parent: Path | None = None) -> Iterator[Cluster]:
    with tempfile.TemporaryDirectory(dir=parent) as folder:
        cluster = Cluster(programs, Path(folder))
        cluster.start()
        try:
            yield cluster
        finally:
            cluster.stop("immediate")
