"""Statements on keys. Only a key's hash is stored."""

import time
from typing import Any, NamedTuple

from sqlalchemy import Connection, bindparam, delete, extract, insert, select

from askance.errors import NotFound
from askance.schemas.base import Page
from askance.schemas.keys import Key
from askance.store import claims
from askance.store.paging import Paging
from askance.store.prepared import Prepared
from askance.store.schema import keys, utc_now


class Holder(NamedTuple):
    """Whose a key is."""

    id: str
    role: Any
    session_id: str | None
    annotator: str | None


LINK = "link"
"""The role of a sign-in token, which can only be exchanged for an owner key."""

BY_HASH = Prepared(
    lambda _: select(*keys.c[Holder._fields], extract("epoch", keys.c.expires_at)).where(
        keys.c.hash == bindparam("hash")
    )
)


def add(db: Connection, key: Key, secret: str, role: str | None = None) -> None:
    row = {**key.model_dump(), "hash": claims.digest(secret), "role": role or key.role}
    db.execute(insert(keys), row)


def find(db: Connection, secret: str) -> Holder | None:
    """The holder of the key with this secret, unless it has run out."""
    row = BY_HASH.first(db, claims.digest(secret))
    return None if row is None or (row[-1] and row[-1] < time.time()) else Holder(*row[:-1])


def get(db: Connection, key_id: str) -> Key:
    statement = select(keys).where(keys.c.id == key_id, keys.c.role != LINK)
    row = db.execute(statement).mappings().first()
    if row is None:
        raise NotFound(f'There is no key "{key_id}". GET /v1/keys lists them.')
    return Key.model_validate(row)


def page(db: Connection, paging: Paging, session_id: str | None) -> Page[Key]:
    wanted = keys.c.role != LINK if session_id is None else keys.c.session_id == session_id
    return paging.fetch(db, keys, Key.model_validate, wanted)


def has_owner(db: Connection) -> bool:
    lasting = select(keys.c.id).where(keys.c.role == "owner", keys.c.expires_at.is_(None))
    return db.scalar(lasting.limit(1)) is not None


def remove(db: Connection, key_id: str) -> bool:
    claims.release(db, [key_id])
    return db.execute(delete(keys).where(keys.c.id == key_id)).rowcount > 0


def remove_expired(db: Connection) -> None:
    db.execute(delete(keys).where(keys.c.expires_at < utc_now()))
