"""The typed client for the Askance API."""

import math
import os
from collections.abc import Iterable, Mapping
from typing import Any, Self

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
from askance.schemas.suggestions import SuggestionsTaken

__all__ = ["AskanceError", "Client"]

DEFAULT_URL = "http://127.0.0.1:8000"


def _as_text(cell: Any) -> str | None:
    return None if cell is None or (isinstance(cell, float) and math.isnan(cell)) else str(cell)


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
        self._api = connection = Connection(self._http, patience)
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

    def send_suggestions(
        self, session_id: str, suggestions: Iterable[Mapping[str, Any]], *, name: str | None = None
    ) -> SuggestionsTaken:
        """Send another model's labels, each with `row_id`, `label` and perhaps `confidence`.

        Ids and labels are taken as text. A label that is None or NaN is a gap.
        """
        items = [
            {
                key: _as_text(cell) if key in ("row_id", "label") else cell
                for key, cell in each.items()
            }
            for each in suggestions
        ]
        path = f"/sessions/{session_id}/suggestions"
        return self._api.post(SuggestionsTaken, path, suggestions=items, name=name)

    def close(self) -> None:
        self._http.close()

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        self.close()
