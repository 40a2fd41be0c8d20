"""Calls on datasets."""

from collections.abc import Iterator
from dataclasses import dataclass
from typing import Any

from askance.client.connection import Connection, given
from askance.client.files import Source, upload
from askance.schemas.datasets import Dataset, Row
from askance.schemas.demos import Demo


@dataclass(frozen=True)
class Datasets:
    _api: Connection

    def upload(self, source: Source, **options: Any) -> Dataset:
        """Store a file, folder or DataFrame. Options are the fields of `POST /v1/datasets`."""
        with upload(source) as files:
            return self._api.create(Dataset, "/datasets", files=files, data=given(options))

    def add_rows(self, dataset_id: str, source: Source, **options: Any) -> Dataset:
        """Append rows with the same columns. The dataset's sessions take them up at once."""
        path = f"/datasets/{dataset_id}/rows"
        with upload(source) as files:
            return self._api.create(Dataset, path, files=files, data=given(options))

    def get(self, dataset_id: str) -> Dataset:
        return self._api.get(Dataset, f"/datasets/{dataset_id}")

    def rows(self, dataset_id: str, search: str | None = None) -> Iterator[Row]:
        """Every row, or those with the text in their id, their label or a shown cell."""
        return self._api.items(Row, f"/datasets/{dataset_id}/rows", search=search)

    def image(self, address: str, size: int | None = None) -> bytes:
        """A stored image, by its cell in a row's values, with no side longer than `size`."""
        return self._api.download(f"/images/{address.rpartition('/')[2]}", size=size)

    def delete(self, dataset_id: str, *, force: bool = False) -> None:
        """Delete a dataset; with `force`, its sessions and their answers too."""
        self._api.delete(f"/datasets/{dataset_id}", force=force)

    def demos(self) -> Iterator[Demo]:
        return self._api.items(Demo, "/demos")

    def load_demo(self, name: str) -> Dataset:
        """The demo as a dataset, stored if it is not there yet."""
        return self._api.post(Dataset, f"/demos/{name}")

    def list(self) -> Iterator[Dataset]:
        return self._api.items(Dataset, "/datasets")
