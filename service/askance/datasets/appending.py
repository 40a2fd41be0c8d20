"""Adding rows to a dataset, and handing them to its sessions in the same commit."""

from collections.abc import Sequence

import pyarrow as pa
from sqlalchemy import Connection

from askance import limits, tables
from askance.datasets import announcing, embeddings, encoders, loading, pretrained
from askance.datasets.catalogue import Upload, get, repeated, staged_rows
from askance.errors import Conflict, NewClasses, TooLarge, listed
from askance.pretrained.vectors import Vectors
from askance.schemas.datasets import Dataset, NewClassPolicy
from askance.service import Service
from askance.state import codec, events
from askance.state.classes import ClassBook
from askance.store import claims, datasets, sessions
from askance.tables.misspellings import resemblances


def add_rows(service: Service, dataset_id: str, upload: Upload, policy: NewClassPolicy) -> Dataset:
    """All or nothing: a refusal, by any session, changes no session."""
    claim = upload.claim(f"rows {dataset_id}")
    before = get(service, dataset_id)
    if (earlier := repeated(service, claim)) is not None:
        return earlier
    outgrown = loading.corpus(service, dataset_id, before.rows)
    like = outgrown.table
    more = tables.read_more(upload.file, upload.filename, upload.options, like)
    encoders.try_on_added_rows(outgrown, more)
    with service.store.read() as db:
        new = confirmed_classes(db, before, more.classes, policy)
    after = extended(before, more, new)
    vectors = embedded_at_once(service, before, more)
    if vectors:
        after["embedded"] = after["rows"]
    with staged_rows(service, more) as part_id, service.store.write() as db:
        now = datasets.get(db, dataset_id, lock=True)
        if claims.earlier(db, claim) is not None:
            return now
        if now.rows != before.rows:
            raise Conflict("Other rows were added meanwhile. Send these again.")
        claims.stake(db, claim, dataset_id)
        datasets.replace(db, now.model_copy(update=after))
        datasets.attach_parts(db, [part_id], dataset_id, first_row=before.rows)
        embeddings.add(db, dataset_id, before.rows, vectors)
        now = datasets.get(db, dataset_id)
        hand_over(db, now, sessions.ids(db, dataset_id), more.classes)
    grown = loading.corpus(service, dataset_id, now.rows)
    service.cache.drop_corpus(outgrown)
    loading.prepare(service, now, grown)
    return now


def embedded_at_once(service: Service, dataset: Dataset, more: tables.Table) -> dict[str, Vectors]:
    """The vectors of a few added rows; none if the rows are left to the worker.

    Rows cannot be taken out again, so they are refused while a model cannot be had.
    """
    if dataset.is_embedding:
        return {}
    if vectors := embeddings.of_few_rows(service.store, dataset, more.values):
        return vectors
    for column in pretrained.columns(dataset):
        pretrained.embed(service.store, dataset, column, pa.chunked_array([[None]], pa.string()))
    return {}


def confirmed_classes(
    db: Connection, dataset: Dataset, labels: Sequence[str], policy: NewClassPolicy
) -> list[str]:
    """The labels that would be a new class somewhere, if the caller's policy lets them in."""
    unknown = [label for label in labels if label not in dataset.classes]
    books = [class_book(db, each) for each in sessions.ids(db, dataset.id)] if unknown else []
    new = [x for x in unknown if not (books and all(x in book.first_codes for book in books))]
    known = [*dataset.classes, *(name for book in books for name in book.names)]
    alike = resemblances(new, known)
    if (policy == "refuse" and new) or (policy == "unless_alike" and any(alike.values())):
        told = (f'"{x}" (which resembles "{alike[x]}")' if alike[x] else f'"{x}"' for x in new)
        raise NewClasses(
            f"These rows have labels that are not classes yet: {listed(told)}. Nothing was added. "
            "Mend the labels, or send new_classes=allow to make them classes.",
            alike,
        )
    return new


def extended(dataset: Dataset, more: tables.Table, new: list[str]) -> dict[str, object]:
    """The fields of a dataset that more rows change."""
    classes = list(dict.fromkeys([*dataset.classes, *more.classes]))
    if len(classes) > limits.CLASSES:
        raise TooLarge(f"These rows would take the dataset past {limits.CLASSES:,} classes.")
    added = [f"Added rows brought new classes: {listed(new)}."] if new else []
    return {
        "rows": dataset.rows + len(more),
        "labelled": dataset.labelled + len(more) - more.labels.null_count,
        "classes": classes,
        "notes": list(dict.fromkeys([*dataset.notes, *more.notes, *added])),
    }


def hand_over(
    db: Connection, dataset: Dataset, session_ids: list[str], labels: Sequence[str]
) -> None:
    """Tell sessions of the dataset's new size, and of any classes that `labels` add to theirs."""
    for session_id, last in sessions.lock(db, session_ids).items():
        interim = announcing.goes_on_meanwhile(sessions.get(db, session_id), dataset)
        news: list[events.Event] = [events.RowsAdded(dataset.rows, interim)]
        if labels and (new := missing_classes(db, session_id, labels)):
            classes = sessions.add_classes(db, session_id, new)
            news.insert(0, events.Changed({"classes": classes}, rename={}))
        announcing.tell(db, session_id, last, news)


def missing_classes(db: Connection, session_id: str, labels: Sequence[str]) -> list[str]:
    book = class_book(db, session_id)
    if reused := [x for x in labels if x in book.codes and book.codes[x] != book.first_codes[x]]:
        raise Conflict(
            f'In session "{session_id}" the name {listed(reused)} has stood for two classes. '
            "Add these rows without that label, then import it into the session."
        )
    new = [label for label in labels if label not in book.first_codes]
    if len(book) + len(new) > limits.CLASSES:
        raise TooLarge(f'These rows would take "{session_id}" past {limits.CLASSES:,} classes.')
    return new


def class_book(db: Connection, session_id: str) -> ClassBook:
    """A session's classes, from the few events that name them, without loading the session."""
    book = ClassBook([])
    kinds = events.Started.kind, events.Changed.kind
    for record in sessions.events_of_kinds(db, session_id, kinds):
        event = codec.decode(record.kind, record.data)
        assert isinstance(event, events.Started | events.Changed)
        if "classes" in event.settings:
            rename = event.rename if isinstance(event, events.Changed) else {}
            book.change(rename, event.settings["classes"], record.position)
    return book
