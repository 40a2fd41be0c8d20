"""Idempotency keys: which resource a creating call has already made."""

import hashlib
from dataclasses import dataclass
from typing import Self

from sqlalchemy import Connection, Select, delete, select

from askance.errors import InvalidInput
from askance.store.engine import insert_new
from askance.store.schema import claims


@dataclass(frozen=True)
class Claim:
    """A caller's key, and a digest of what they asked for under it."""

    key: str
    fingerprint: str

    @classmethod
    def of(cls, scope: str, key: str | None, request: str) -> Self | None:
        return None if key is None else cls(digest(f"{scope}\n{key}"), digest(request))


def digest(text: str) -> str:
    return hashlib.sha256(text.encode()).hexdigest()


def earlier(db: Connection, claim: Claim | None) -> str | None:
    """The id that an earlier call with this key made, if there was one."""
    if claim is None:
        return None
    row = db.execute(select(claims).where(claims.c.key == claim.key)).first()
    if row is not None and row.fingerprint != claim.fingerprint:
        raise InvalidInput(
            "This Idempotency-Key was already used for a different request. Send a new key."
        )
    return None if row is None else str(row.resource_id)


def stake(db: Connection, claim: Claim | None, resource_id: str) -> str:
    """Tie the key to a new id, in the transaction that creates it. Returns the id that has it."""
    if claim is not None:
        db.execute(insert_new(db, claims), {**vars(claim), "resource_id": resource_id})
    return earlier(db, claim) or resource_id


def release(db: Connection, resource_ids: list[str] | Select[str]) -> None:
    """Forget the keys of resources that are being deleted."""
    db.execute(delete(claims).where(claims.c.resource_id.in_(resource_ids)))
