"""Statements on sessions, their events and their curve points."""

from collections.abc import Mapping, Sequence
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
from askance.store.schema import events, points, sessions

# Every answer runs these, so they are built once.
POSITION = select(sessions.c.id, sessions.c.position).where(sessions.c.id == bindparam("id"))
LOCK_ONE = POSITION.with_for_update(key_share=True)
LOCK_MANY = (
    select(sessions.c.id, sessions.c.position)
    .where(sessions.c.id.in_(bindparam("ids", expanding=True)))
    .order_by(sessions.c.id)
    .with_for_update(key_share=True)
)
ADVANCE = update(sessions).where(sessions.c.id == bindparam("session_id"))
APPEND = insert(events)


class Record(NamedTuple):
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


def position(db: Connection, session_id: str) -> int | None:
    row = db.execute(POSITION, {"id": session_id}).first()
    return None if row is None else int(row.position)


def lock(db: Connection, session_ids: Sequence[str]) -> dict[str, int]:
    """Take the sessions' row locks, and return the last position of each that exists."""
    if len(session_ids) == 1:
        rows = db.execute(LOCK_ONE, {"id": session_ids[0]})
    else:
        rows = db.execute(LOCK_MANY, {"ids": session_ids})
    return dict(rows.all())


def advance(db: Connection, summaries: Sequence[Mapping[str, Any]]) -> None:
    """Update sessions; each mapping has `session_id` and the same columns to set."""
    if summaries:
        db.execute(ADVANCE, summaries)


def append(db: Connection, records: Sequence[tuple[str, Record]]) -> None:
    if records:
        rows = [{"session_id": session_id, **record._asdict()} for session_id, record in records]
        db.execute(APPEND, rows)


def history(db: Connection, session_id: str, after: int, limit: int | None = None) -> list[Record]:
    statement = (
        select(*events.c[Record._fields])
        .where(events.c.session_id == session_id, events.c.position > after)
        .order_by(events.c.position)
        .limit(limit)
    )
    return [Record(*row) for row in db.execute(statement)]


def add_points(db: Connection, rows: Sequence[Mapping[str, Any]]) -> None:
    """Store curve points. Replicas may work out the same one, and the first stands."""
    if rows:
        db.execute(insert_new(db, points), rows)


def read_points(db: Connection, session_id: str) -> dict[int, tuple[Any, ...]]:
    """The score columns of each stored point, by position."""
    rows = db.execute(select(points).where(points.c.session_id == session_id))
    return {row[1]: tuple(row[2:]) for row in rows}
