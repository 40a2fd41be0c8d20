"""The call that lists plug-ins."""

from collections.abc import Iterator
from dataclasses import dataclass

from askance.client.connection import Connection
from askance.schemas.plugins import Plugin, PluginKind


@dataclass(frozen=True)
class Plugins:
    _api: Connection

    def list(self, kind: PluginKind | None = None) -> Iterator[Plugin]:
        """The service's models, strategies, encoders and oracles, or those of one kind."""
        return self._api.items(Plugin, "/plugins", kind=kind)
