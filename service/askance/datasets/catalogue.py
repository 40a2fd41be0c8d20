"""Uploading, reading and deleting datasets."""

import hashlib
import io
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from dataclasses import dataclass, replace
from functools import partial
from typing import BinaryIO

import pyarrow as pa

from askance import limits, tables
from askance.datasets import embedding_jobs, embeddings, encoders, loading, pretrained
from askance.datasets.images import files_of
from askance.errors import Conflict, NotFound, listed
from askance.schemas.base import Page
from askance.schemas.datasets import Dataset, ReadOptions, Row
from askance.schemas.demos import Demo
from askance.schemas.pretrained import NewClone, PretrainedModels
from askance.service import Service
from askance.store import claims, datasets, images, sessions
from askance.store.paging import Paging
from askance.store.schema import new_id, utc_now

NO_MODELS = PretrainedModels()


@dataclass(frozen=True)
class Upload:
    """A file and how to read it."""

    file: BinaryIO
    filename: str
    options: ReadOptions
    idempotency_key: str | None = None

    def claim(self, scope: str, **fields: str | None) -> claims.Claim | None:
        """The claim to the key, for this file and every other field of the request."""
        if self.idempotency_key is None:
            return None
        content = hashlib.file_digest(self.file, "sha256").hexdigest()  # type: ignore[call-overload]
        self.file.seek(0)
        given = "".join(f"\n{name}={value!r}" for name, value in fields.items() if value)
        request = content + self.options.model_dump_json() + given
        return claims.Claim.of(scope, self.idempotency_key, request)


def create(
    service: Service,
    upload: Upload,
    name: str | None = None,
    models: PretrainedModels = NO_MODELS,
    chosen_encoders: Sequence[str] = (),
) -> Dataset:
    claim = upload.claim(
        "datasets", name=name, **models.model_dump(), encoders="\n".join(chosen_encoders)
    )
    if (earlier := repeated(service, claim)) is not None:
        return earlier
    table = tables.read_table(upload.file, upload.filename, upload.options)
    encoders.choose(table, chosen_encoders)
    return store_table(service, table, name or upload.filename or "table", models, claim)


def clone(
    service: Service, dataset_id: str, request: NewClone, idempotency_key: str | None = None
) -> Dataset:
    """A dataset's own models never change, since its sessions' histories rest on them."""
    claim = claims.Claim.of(f"clone {dataset_id}", idempotency_key, request.model_dump_json())
    if (earlier := repeated(service, claim)) is not None:
        return earlier
    original = get(service, dataset_id)
    table = loading.corpus(service, dataset_id, original.rows).table
    files = files_of(service.store, dataset_id, table)
    table = replace(table, columns=original.columns, notes=original.notes, images=files)
    models = PretrainedModels(
        text_model=request.text_model or original.text_model,
        image_model=request.image_model or original.image_model,
    )
    return store_table(service, table, request.name or original.name, models, claim)


def repeated(service: Service, claim: claims.Claim | None) -> Dataset | None:
    with service.store.read() as db:
        dataset_id = claims.earlier(db, claim)
        return None if dataset_id is None else datasets.get(db, dataset_id)


def store_table(
    service: Service,
    table: tables.Table,
    name: str,
    models: PretrainedModels,
    claim: claims.Claim | None,
) -> Dataset:
    pinned = pretrained.choose(table, models)
    dataset = Dataset(
        id=new_id("ds"),
        name=name.replace("\x00", "")[: limits.NAME_CHARACTERS],
        rows=len(table),
        labelled=len(table) - table.labels.null_count,
        classes=table.classes,
        columns=table.columns,
        id_column=table.id_column,
        label_column=table.label_column,
        **pinned,
        notes=list(dict.fromkeys(table.notes)),
        created_at=utc_now(),
    )
    corpus = loading.corpus_of(
        service, dataset, replace(table, images=tables.ImageFiles()), [len(table)]
    )
    if dataset.embedded is None:
        loading.prepare(service, dataset, corpus)  # Its features need nothing stored.
    if vectors := embeddings.of_few_rows(service.store, dataset, table.values):
        dataset.embedded = dataset.rows
    with staged_rows(service, table) as part_id, service.store.write() as db:
        if (dataset_id := claims.stake(db, claim, dataset.id)) != dataset.id:
            return datasets.get(db, dataset_id)
        datasets.add(db, dataset)
        datasets.attach_parts(db, [part_id], dataset.id, first_row=0)
        embeddings.add(db, dataset.id, 0, vectors)
    service.cache.keep_corpus(corpus)
    if dataset.embedded is not None:
        loading.prepare(service, dataset, corpus)
    return dataset


@contextmanager
def staged_rows(service: Service, table: tables.Table) -> Iterator[str]:
    """Write rows and their images, and delete that part unless the block attaches it."""
    size = table.nbytes + table.images.nbytes
    with datasets.staged_part(service.store, tables.to_chunks(table), size) as part_id:
        images.fill_part(service.store, part_id, table.images.read())
        yield part_id


def get(service: Service, dataset_id: str) -> Dataset:
    with service.store.read() as db:
        dataset = datasets.get(db, dataset_id)
    if dataset.is_embedding:  # Whoever follows its progress must see some, even with no worker.
        embedding_jobs.attend(service, dataset_id)
    return dataset


def page(service: Service, paging: Paging) -> Page[Dataset]:
    with service.store.read() as db:
        return datasets.page(db, paging)


def rows(service: Service, dataset_id: str, paging: Paging, search: str = "") -> Page[Row]:
    table = loading.corpus(service, dataset_id, get(service, dataset_id).rows).table
    found = tables.matching_rows(table, search, paging.number())
    return paging.take(found, partial(rows_at, table))


def rows_at(table: tables.Table, positions: list[int]) -> list[Row]:
    at = pa.array(positions, pa.int64())
    ids, labels = table.ids.take(at).to_pylist(), table.labels.take(at).to_pylist()
    cells = zip(ids, table.records(positions), labels, table.files(positions), strict=True)
    return [
        Row(id=row_id, values=values, label=label, files=files)
        for row_id, values, label, files in cells
    ]


def delete(service: Service, dataset_id: str, force: bool) -> None:
    with service.store.write() as db:
        datasets.get(db, dataset_id, lock=True)
        if not force and (session_ids := sessions.ids(db, dataset_id)):
            raise Conflict(
                f"The dataset has sessions: {listed(session_ids, 5)}. Delete them first, "
                "or add ?force=true to delete them and their answers too."
            )
        sessions.release_claims(db, dataset_id)
        claims.release(db, [dataset_id])
        part_ids = datasets.remove(db, dataset_id)
    service.cache.drop_dataset(dataset_id)
    for part_id in part_ids:
        datasets.drop_part(service.store, part_id)
    service.store.scrub()


def demos(paging: Paging) -> Page[Demo]:
    shown = [
        Demo(name=name, description=demo.description, severity=demo.severity)
        for name, demo in tables.demos().items()
    ]
    return paging.cut(shown, list)


def load_demo(service: Service, name: str) -> Dataset:
    """The demo's dataset, stored first if it is not there."""
    if (demo := tables.demos().get(name)) is None:
        raise NotFound(f'There is no demo "{name}". Use one of: {listed(tables.demos())}.')
    claim = claims.Claim.of("demos", name, name)
    if (earlier := repeated(service, claim)) is not None:
        return earlier
    options = ReadOptions(label_column="label", id_column="id")
    table = tables.read_table(io.BytesIO(demo.csv()), f"{name}.csv", options)
    table.notes.append(demo.description)
    return store_table(service, table, name, NO_MODELS, claim)
