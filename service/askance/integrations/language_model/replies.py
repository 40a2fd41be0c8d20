"""The replies that have been paid for, in a SQLite file on the caller's machine."""

import sqlite3
import threading
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import Literal

from platformdirs import user_data_path
from pydantic import BaseModel

from askance.errors import InvalidInput


class Reply(BaseModel):
    """What came of one request."""

    label: str | None = None
    confidence: float | None = None
    gap: Literal["no class", "cut short", "refused"] | None = None
    """Why there is no label. `refused` is an error of the endpoint's, and so was not paid for."""
    said: str = ""
    """For a gap, how the reply or the error began."""
    max_tokens: int = 0
    """For a reply that was cut short, the limit at the time."""


def default_file() -> Path:
    return user_data_path("askance") / "replies.db"


class Replies:
    """Replies by the digest of their request. Each is synced as it comes, from any thread."""

    def __init__(self, file: Path) -> None:
        self._file, self._lock = file, threading.Lock()
        with self._using():
            file.parent.mkdir(parents=True, exist_ok=True)
            file.touch(mode=0o600)
            self._db = sqlite3.connect(file, 60, isolation_level=None, check_same_thread=False)
            try:
                self._db.executescript(
                    "PRAGMA journal_mode = WAL; PRAGMA synchronous = FULL;"
                    "CREATE TABLE IF NOT EXISTS replies (request BLOB PRIMARY KEY, reply TEXT)"
                )
            except sqlite3.Error:
                self._db.close()
                raise

    def get(self, request: bytes) -> Reply | None:
        with self._using():
            found = self._db.execute("SELECT reply FROM replies WHERE request = ?", [request])
            return next((Reply.model_validate_json(reply) for (reply,) in found.fetchall()), None)

    def put(self, request: bytes, reply: Reply) -> None:
        with self._using():
            row = request, reply.model_dump_json(exclude_defaults=True)
            self._db.execute("REPLACE INTO replies VALUES (?, ?)", row)

    def close(self) -> None:
        with self._lock:
            self._db.close()

    @contextmanager
    def _using(self) -> Iterator[None]:
        try:
            with self._lock:
                yield
        except (sqlite3.Error, OSError) as error:
            raise InvalidInput(
                f"Replies cannot be kept in {self._file}: {error}. Name another file."
            ) from None
