"""Statements on sessions, their events and their curve points."""

from collections.abc import Sequence
from typing import Any, NamedTuple

from sqlalchemy import (
    ColumnElement,
    Connection,
    RowMapping,
    bindparam,
    delete,
    insert,
    select,
    update,
)

from askance.errors import NotFound
from askance.schemas.base import Page
from askance.schemas.sessions import Session, Settings
from askance.store import claims
from askance.store.engine import insert_new
from askance.store.paging import Paging
from askance.store.prepared import Prepared
from askance.store.schema import events, out_of_fold_points, points, predictions, sessions

POSITION = select(sessions.c.position).where(sessions.c.id == bindparam("id"))
READ_ONE = Prepared(lambda _: POSITION)
LOCK_ONE = Prepared(lambda _: POSITION.with_for_update(key_share=True))
POSITIONS = select(sessions.c.id, sessions.c.position).where(
    sessions.c.id.in_(bindparam("ids", expanding=True))
)
LOCK_MANY = POSITIONS.order_by(sessions.c.id).with_for_update(key_share=True)
ADVANCE = Prepared(
    lambda _: (
        update(sessions)
        .values(answers=bindparam("answers"), position=bindparam("position"))
        .where(sessions.c.id == bindparam("session_id"))
    )
)
APPEND = Prepared(lambda insert: insert(events))
ADD_POINT = Prepared(lambda insert: insert(points).on_conflict_do_nothing())


class StoredEvent(NamedTuple):
    """An event as stored; `data` is JSON."""

    position: int
    kind: str
    at: float
    data: str


def missing(session_id: str) -> NotFound:
    return NotFound(f'There is no session "{session_id}". GET /v1/sessions lists them.')


def shown(row: RowMapping) -> Session:
    return Session.model_validate({**row["settings"], **row})


def get(db: Connection, session_id: str) -> Session:
    row = db.execute(select(sessions).where(sessions.c.id == session_id)).mappings().first()
    if row is None:
        raise missing(session_id)
    return shown(row)


def matching(dataset_id: str | None, study_id: str | None) -> ColumnElement[bool]:
    """The runs of one study, or with no study the sessions that people made."""
    of_study = sessions.c.study_id == study_id
    return of_study if dataset_id is None else of_study & (sessions.c.dataset_id == dataset_id)


def page(
    db: Connection, paging: Paging, dataset_id: str | None, study_id: str | None
) -> Page[Session]:
    return paging.fetch(db, sessions, shown, matching(dataset_id, study_id))


def ids(db: Connection, dataset_id: str | None = None, study_id: str | None = None) -> list[str]:
    return list(db.scalars(select(sessions.c.id).where(matching(dataset_id, study_id))))


def add(db: Connection, session: Session) -> None:
    settings = session.model_dump(mode="json", include=set(Settings.model_fields))
    columns = session.model_dump(exclude=set(settings))
    db.execute(insert(sessions), {**columns, "settings": settings})


def remove(db: Connection, session_ids: list[str]) -> None:
    claims.release(db, session_ids)
    db.execute(delete(sessions).where(sessions.c.id.in_(session_ids)))


def release_claims(db: Connection, dataset_id: str) -> None:
    claims.release(db, select(sessions.c.id).where(sessions.c.dataset_id == dataset_id))


def positions(db: Connection, session_ids: Sequence[str]) -> dict[str, int]:
    """The last position of each of the sessions that exists."""
    if len(session_ids) != 1:
        return dict(db.execute(POSITIONS, {"ids": session_ids}).all())
    row = READ_ONE.first(db, session_ids[0])
    return {} if row is None else {session_ids[0]: row[0]}


def lock(db: Connection, session_ids: Sequence[str]) -> dict[str, int]:
    """Take the sessions' row locks, and return the last position of each that exists."""
    if len(session_ids) != 1:
        return dict(db.execute(LOCK_MANY, {"ids": session_ids}).all())
    row = LOCK_ONE.first(db, session_ids[0])
    return {} if row is None else {session_ids[0]: row[0]}


def advance(db: Connection, summaries: Sequence[tuple[int, int, str]]) -> None:
    """Set sessions' counts, each given as answers, position and id."""
    ADVANCE.each(db, summaries)


def amend(db: Connection, session_id: str, **columns: Any) -> None:
    db.execute(update(sessions).where(sessions.c.id == session_id).values(**columns))


def add_classes(db: Connection, session_id: str, new: Sequence[str]) -> list[str]:
    """Add to the classes in a session's settings, and return them all."""
    settings = get(db, session_id).model_dump(mode="json", include=set(Settings.model_fields))
    classes = [*settings["classes"], *new]
    amend(db, session_id, settings=settings | {"classes": classes})
    return classes


def append(db: Connection, records: Sequence[tuple[str, StoredEvent]]) -> None:
    APPEND.each(db, [(session_id, *record) for session_id, record in records])


def history(
    db: Connection, session_id: str, after: int, limit: int | None = None
) -> list[StoredEvent]:
    statement = (
        select(*events.c[StoredEvent._fields])
        .where(events.c.session_id == session_id, events.c.position > after)
        .order_by(events.c.position)
        .limit(limit)
    )
    return [
        StoredEvent._make(row) for rows in db.execute(statement).partitions(1000) for row in rows
    ]


def events_of_kinds(db: Connection, session_id: str, kinds: Sequence[str]) -> list[StoredEvent]:
    statement = (
        select(*events.c[StoredEvent._fields])
        .where(events.c.session_id == session_id, events.c.kind.in_(kinds))
        .order_by(events.c.position)
    )
    return [StoredEvent(*row) for row in db.execute(statement)]


def add_points(db: Connection, rows: Sequence[tuple[Any, ...]]) -> None:
    """Store whole rows of `points`. Replicas may work out the same one, and the first stands."""
    ADD_POINT.each(db, rows)


def read_points(db: Connection, session_id: str) -> dict[int, tuple[Any, ...]]:
    """The score columns of each stored point, by position."""
    rows = db.execute(select(points).where(points.c.session_id == session_id))
    return {row[1]: tuple(row[2:]) for row in rows}


def add_hit_rates(db: Connection, session_id: str, rates: dict[int, float]) -> None:
    """Store out-of-fold hit rates by position, unless the session has been deleted."""
    rows = [{"session_id": session_id, "position": at, "hit_rate": rates[at]} for at in rates]
    if lock(db, [session_id]):
        db.execute(insert_new(db, out_of_fold_points), rows)


def add_predictions(
    db: Connection, session_id: str, model: str, data: bytes, kept: list[str]
) -> None:
    """Store one model's predictions, and delete those of the models that are not to be `kept`."""
    if lock(db, [session_id]):
        obsolete = predictions.c.model.not_in(kept)
        db.execute(delete(predictions).where(predictions.c.session_id == session_id, obsolete))
        row = {"session_id": session_id, "model": model, "data": data}
        db.execute(insert_new(db, predictions), row)


def read_predictions(db: Connection, session_id: str, models: list[str]) -> dict[str, bytes]:
    columns = predictions.c
    wanted = columns.session_id == session_id, columns.model.in_(models)
    return dict(db.execute(select(columns.model, columns.data).where(*wanted)).all())


def read_hit_rates(db: Connection, session_id: str) -> dict[int, float]:
    columns = out_of_fold_points.c
    statement = select(columns.position, columns.hit_rate).where(columns.session_id == session_id)
    return dict(db.execute(statement).all())
