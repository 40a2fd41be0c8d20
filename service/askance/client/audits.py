"""Calls that audit a log of answers from any tool. Options are the fields of `POST /v1/audits`."""

from dataclasses import dataclass
from typing import Any

from askance.client.connection import Connection, given
from askance.client.files import Source, upload
from askance.schemas.audits import Audit
from askance.schemas.datasets import FileFormat


@dataclass(frozen=True)
class Audits:
    _api: Connection

    def run(self, source: Source, **options: Any) -> Audit:
        """Each person's verdict and standing, each row's best label, and the rows to check."""
        with upload(source) as files:
            return self._api.call(Audit, "POST", "/audits", files=files, data=given(options))

    def export(self, source: Source, format: FileFormat = "csv", **options: Any) -> bytes:
        """The audit's rows, as a file."""
        with upload(source) as files:
            request = {"files": files, "data": given(options), "params": {"format": format}}
            return self._api.send("POST", "/audits", **request).content
