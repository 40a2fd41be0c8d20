"""A dataset's pretrained models: choosing them at the upload, and running them on its cells."""

from collections.abc import Sequence
from typing import Any

import pyarrow as pa

from askance.datasets import images
from askance.errors import InvalidInput
from askance.pretrained import ImageModel, TextModel
from askance.pretrained.vectors import Vectors
from askance.schemas.datasets import Column, Dataset
from askance.schemas.pretrained import PretrainedModels, TextModelUsage
from askance.store import Store, datasets, embeddings
from askance.tables import Table
from askance.tables.roles import NOTHING_LEARNED


def choose(table: Table, named: PretrainedModels) -> dict[str, Any]:
    """Pin the models that an upload names, or refuse them. Gives the dataset's fields for them."""
    fields: dict[str, Any] = {"text_model": named.text_model, "image_model": named.image_model}
    if named.image_model:
        if not (shown := [c for c in table.columns if c.stored and c.use != "ignore"]):
            raise InvalidInput(
                "`image_model` needs a column of images that came in a zip and is not ignored. "
                "The service fetches no image from an address."
            )
        image = ImageModel.latest(named.image_model)
        fields |= {"image_model_revision": image.revision, "embedded": 0}
        for column in shown:
            column.use = "learn"
        table.notes[:] = [note for note in table.notes if note != NOTHING_LEARNED]
    if named.text_model and _text_columns(table.columns):
        text = TextModel.latest(named.text_model)
        fields |= {"text_model_revision": text.revision, "text_model_usage": text.usage}
        fields["embedded"] = 0
    elif named.text_model:
        table.notes.append(
            "The text model is not used, since no column of the type text is learned from."
        )
    return fields


def columns(dataset: Dataset) -> list[Column]:
    """Those that go through a model."""
    texts = _text_columns(dataset.columns) if dataset.text_model else []
    return texts + [c for c in dataset.columns if c.stored and c.use == "learn"]


def _text_columns(among: Sequence[Column]) -> list[Column]:
    return [c for c in among if (c.type, c.use, c.encoder) == ("text", "learn", None)]


def embed(
    store: Store, dataset: Dataset, column: Column, cells: pa.ChunkedArray, background: bool = False
) -> Vectors:
    """The vectors (cells, width) of one or more cells. It may write: hold no transaction.

    In the `background` they are the dataset's own cells, and otherwise a client's.
    """
    if column.type == "text":
        return text_model(store, dataset).embed(cells.to_pylist(), background=background)
    model = ImageModel(str(dataset.image_model), str(dataset.image_model_revision))
    if background:
        return model.embed(images.read(store, dataset.id, cells), background=True)
    return model.embed(images.sent(store, dataset.id, cell) for cell in cells.to_pylist())


def text_model(store: Store, dataset: Dataset) -> TextModel:
    """A dataset that was stored with no revision gets the one that this server last used.

    One that was stored with no usage keeps the mean of its tokens, on which its sessions learned.
    """
    if dataset.text_model is None:
        raise InvalidInput(f'Dataset "{dataset.id}" has no text model.')
    name = dataset.text_model
    if dataset.text_model_revision is None:
        with store.read() as db:
            dataset = datasets.get(db, dataset.id)
    if dataset.text_model_revision is None:
        revision = TextModel.latest(name, prefer_cached=True).revision
        with store.write() as db:
            embeddings.pin_text_model(db, dataset.id, revision)
            dataset = datasets.get(db, dataset.id)
    usage = dataset.text_model_usage or TextModelUsage()
    return TextModel(name, str(dataset.text_model_revision), usage)
