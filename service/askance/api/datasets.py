"""Routes for datasets and demos."""

from typing import Annotated

from fastapi import APIRouter, File, Query, UploadFile
from pydantic import Field

from askance.api.dependencies import Id, IdempotencyKey, PagingDep, Search, ServiceDep
from askance.datasets import appending, catalogue
from askance.schemas.base import Name, Page
from askance.schemas.datasets import Dataset, NewClassPolicy, ReadOptions, Row
from askance.schemas.demos import Demo
from askance.schemas.pretrained import NewClone, PretrainedModels

router = APIRouter(tags=["datasets"])


class FileForm(ReadOptions):
    """A file and how to read it."""

    file: UploadFile
    """CSV, TSV, xlsx, JSON Lines, Parquet, or a zip of images."""

    def upload(self, idempotency_key: str | None) -> catalogue.Upload:
        options = ReadOptions(**{name: getattr(self, name) for name in ReadOptions.model_fields})
        return catalogue.Upload(self.file.file, self.file.filename or "", options, idempotency_key)


class RowsForm(FileForm):
    """Rows to append, how to read them, and what to do about labels that are not yet classes."""

    new_classes: NewClassPolicy = "unless_alike"
    """Whether a new label becomes a class. By default it does, unless it looks like a misspelling
    of one. A refusal is a 409 that changes nothing."""


class DatasetForm(FileForm, PretrainedModels):
    """A file, how to read it, and what to call it."""

    name: Name | None = None
    """The file's name by default."""
    encoders: list[Name] = Field([], examples=[["notes:tfidf"]])
    """Each as `column:encoder`, with an encoder that `GET /v1/plugins` lists."""


@router.post("/datasets", status_code=201)
def create_dataset(
    form: Annotated[DatasetForm, File()], service: ServiceDep, key: IdempotencyKey = None
) -> Dataset:
    """Upload a table. `notes` says what was assumed while reading it."""
    models = PretrainedModels(text_model=form.text_model, image_model=form.image_model)
    return catalogue.create(service, form.upload(key), form.name, models, form.encoders)


@router.get("/datasets")
def list_datasets(service: ServiceDep, paging: PagingDep) -> Page[Dataset]:
    """List the datasets, oldest first."""
    return catalogue.page(service, paging)


@router.get("/datasets/{dataset_id}")
def get_dataset(dataset_id: Id, service: ServiceDep) -> Dataset:
    """Read a dataset's columns, classes and notes, and how many rows are embedded."""
    return catalogue.get(service, dataset_id)


@router.delete("/datasets/{dataset_id}", status_code=204)
def delete_dataset(
    dataset_id: Id,
    service: ServiceDep,
    force: Annotated[bool, Query(description="Delete its sessions too.")] = False,
) -> None:
    """Delete a dataset and its studies for good. One with sessions needs `force`."""
    catalogue.delete(service, dataset_id, force)


@router.get("/datasets/{dataset_id}/rows")
def list_rows(
    dataset_id: Id, service: ServiceDep, paging: PagingDep, search: Search = ""
) -> Page[Row]:
    """List or search the rows in file order, with the labels of the file."""
    return catalogue.rows(service, dataset_id, paging, search)


@router.post("/datasets/{dataset_id}/rows")
def add_rows(
    dataset_id: Id,
    form: Annotated[RowsForm, File()],
    service: ServiceDep,
    key: IdempotencyKey = None,
) -> Dataset:
    """Append rows with the same columns. The dataset's sessions take them up at once."""
    return appending.add_rows(service, dataset_id, form.upload(key), form.new_classes)


@router.post("/datasets/{dataset_id}/clone", status_code=201)
def clone_dataset(
    dataset_id: Id, request: NewClone, service: ServiceDep, key: IdempotencyKey = None
) -> Dataset:
    """Store the same rows as a new dataset, with a pretrained model. It has no sessions."""
    return catalogue.clone(service, dataset_id, request, key)


@router.get("/demos")
def list_demos(paging: PagingDep) -> Page[Demo]:
    """List the tables that come with Askance."""
    return catalogue.demos(paging)


@router.post("/demos/{name}")
def load_demo(name: Id, service: ServiceDep) -> Dataset:
    """Get a demo as a dataset, which is stored on first use."""
    return catalogue.load_demo(service, name)
