"""One writer at a time on a SQLite file, until its checkpoint is over too.

SQLite gives up its own write lock before the checkpoint that follows a commit. Up to version
3.51.2, a write that begins just then can corrupt the file (sqlite.org/wal.html, "The WAL-Reset
Bug"), and many Pythons link such a version.
"""

import sqlite3
import threading
from pathlib import Path

from sqlalchemy import exc

from askance.store.drivers import BUSY_SECONDS


class WriteLock:
    """A lock across threads and processes: a transaction on an empty database beside the real one.

    It works wherever SQLite does, and dies with its process.
    """

    def __init__(self, database: Path) -> None:
        self._path = Path(f"{database.resolve()}-lock")
        self._file: sqlite3.Connection | None = None
        # SQLite makes a second writer poll; between threads this hands over at once.
        self._threads = threading.Lock()

    def __enter__(self) -> None:
        self._threads.acquire()
        try:
            self._file = self._file or self._open()
            self._file.execute("BEGIN IMMEDIATE")
        except BaseException as error:
            self._threads.release()
            if isinstance(error, sqlite3.Error):
                raise exc.OperationalError(None, None, error) from error
            raise

    def __exit__(self, *_: object) -> None:
        try:
            if self._file is not None:
                self._file.rollback()
        finally:
            self._threads.release()

    def _open(self) -> sqlite3.Connection:
        file = sqlite3.connect(self._path, timeout=BUSY_SECONDS, check_same_thread=False)
        file.execute("PRAGMA journal_mode = OFF")
        return file

    def close(self) -> None:
        with self._threads:
            if self._file is not None:
                self._file.close()
            self._file = None
