"""The typed client for the Askance API."""

import os
from collections.abc import Mapping
from typing import Self

import httpx

from askance.client.audits import Audits
from askance.client.connection import Connection, NoCookies
from askance.client.datasets import Datasets
from askance.client.guard import Guard
from askance.client.keys import Keys
from askance.client.labels import Labels
from askance.client.plugins import Plugins
from askance.client.queries import Queries
from askance.client.results import Results
from askance.client.sessions import Sessions
from askance.client.studies import Studies
from askance.client.webhooks import Webhooks
from askance.errors import AskanceError, InvalidInput

__all__ = ["AskanceError", "Client"]

DEFAULT_URL = "http://127.0.0.1:8000"


class Client:
    """Calls one service. `url` and `key` default to `ASKANCE_URL` and `ASKANCE_KEY`.

    A call that meets a broken connection or a 503 is sent again for up to `patience` seconds.
    That is safe: creating calls carry an idempotency key, and the same answer twice is one answer.
    """

    def __init__(
        self,
        url: str | None = None,
        key: str | None = None,
        *,
        patience: float = 15,
        timeout: float = 600,
        transport: httpx.BaseTransport | None = None,
        headers: Mapping[str, str] | None = None,
    ) -> None:
        key = (key or os.environ.get("ASKANCE_KEY", "")).strip()
        url = url or os.environ.get("ASKANCE_URL") or DEFAULT_URL
        if not url.startswith(("http://", "https://")):
            raise InvalidInput(f'"{url}" is no address. Write it like {DEFAULT_URL}.')
        self._http = httpx.Client(
            base_url=url,
            headers={**(headers or {}), **({"Authorization": f"Bearer {key}"} if key else {})},
            timeout=httpx.Timeout(timeout, connect=10),
            transport=transport,
            cookies=NoCookies(),
        )
        connection = Connection(self._http, patience)
        self.datasets = Datasets(connection)
        self.sessions = Sessions(connection)
        self.queries = Queries(connection)
        self.labels = Labels(connection)
        self.results = Results(connection)
        self.guard = Guard(connection)
        self.audits = Audits(connection)
        self.studies = Studies(connection)
        self.webhooks = Webhooks(connection)
        self.keys = Keys(connection)
        self.plugins = Plugins(connection)

    def close(self) -> None:
        self._http.close()

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        self.close()
