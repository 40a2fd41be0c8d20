"""Calls on datasets."""

import time
from collections.abc import Callable, Iterator
from dataclasses import dataclass
from typing import Any

from askance.client.connection import Connection, given
from askance.client.files import Source, upload
from askance.errors import Conflict
from askance.schemas.datasets import Dataset, Row
from askance.schemas.demos import Demo
from askance.schemas.pretrained import PretrainedModel

POLL_SECONDS = 0.2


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

    def clone(self, dataset_id: str, **changes: str | None) -> Dataset:
        """The same rows as a new dataset, with another `text_model`, `image_model` or `name`."""
        return self._api.create(Dataset, f"/datasets/{dataset_id}/clone", json=given(changes))

    def get(self, dataset_id: str) -> Dataset:
        return self._api.get(Dataset, f"/datasets/{dataset_id}")

    def wait(self, dataset_id: str, watch: Callable[[Dataset], object] | None = None) -> Dataset:
        """Return the dataset once every row is embedded; raise `Conflict` if that fails."""
        while (dataset := self.get(dataset_id)).is_embedding:
            if dataset.embedding_error:
                raise Conflict(dataset.embedding_error)
            if watch:
                watch(dataset)
            time.sleep(POLL_SECONDS)
        return dataset

    def pretrained_models(self) -> Iterator[PretrainedModel]:
        """The recommended values for an upload's `text_model` and `image_model`."""
        return self._api.items(PretrainedModel, "/pretrained-models")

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
