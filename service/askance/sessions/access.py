"""Keys: making them, and telling who is calling."""

import hmac
import secrets
from dataclasses import dataclass, field
from datetime import timedelta

from askance.errors import Forbidden, InvalidInput, Unauthorized
from askance.schemas.base import Page
from askance.schemas.keys import IssuedKey, Key, NewKey, Role
from askance.sessions.service import Service
from askance.store import claims, keys, sessions
from askance.store.paging import Paging
from askance.store.schema import new_id, utc_now

LINK_LIFE = timedelta(days=1)
BROWSER_LIFE = timedelta(days=30)
PREFIX = "ask_"


@dataclass(frozen=True)
class Caller:
    """The owner, or one annotator of one session."""

    role: Role
    secret: str = field(repr=False)
    session_id: str | None = None
    annotator: str | None = None

    def require_owner(self, what: str = "This call") -> None:
        if self.role != "owner":
            raise Forbidden(f"{what} needs an owner key, and this is an annotator's.")

    def require_session(self, session_id: str) -> None:
        if self.session_id not in (None, session_id):
            raise Forbidden(f'This key works for session "{self.session_id}" only.')

    def acting_as(self, annotator: str | None) -> str | None:
        """The name that a call is made under."""
        if self.annotator is not None and annotator not in (None, self.annotator):
            raise Forbidden(f'This key works under the name "{self.annotator}" only.')
        return self.annotator or annotator


def configured_owner(service: Service, secret: str) -> Caller | None:
    """Recognise the keys that a server is started with, which needs no look-up."""
    known = [key for key in (service.config.key, service.config.worker_key) if key]
    matches = any(hmac.compare_digest(secret.encode(), key.encode()) for key in known)
    return Caller("owner", secret) if matches else None


def identify(service: Service, secret: str) -> Caller:
    with service.store.read() as db:
        key = keys.find(db, secret)
    if key is None or key.role == keys.LINK:
        raise Unauthorized(
            "This key is unknown, revoked or out of date. Ask the owner for a new one; "
            "`askance key` makes an owner key."
        )
    return Caller(key.role, secret, key.session_id, key.annotator)


def new_secret() -> str:
    return PREFIX + secrets.token_urlsafe(32)


def describe(request: NewKey, life: timedelta | None = None) -> Key:
    now = utc_now()
    expires_at = now + life if life else None
    return Key(id=new_id("ke"), created_at=now, expires_at=expires_at, **request.model_dump())


def issued(key: Key, secret: str, base_url: str) -> IssuedKey:
    """The key rides in the link's fragment, which browsers do not send, so no log has it."""
    page = "/label" if key.role == "annotator" else "/"
    link = f"{base_url.rstrip('/')}{page}#key={secret}"
    return IssuedKey(**key.model_dump(), key=secret, link=link)


def create(
    service: Service, request: NewKey, caller: Caller, base_url: str, idempotency_key: str | None
) -> IssuedKey:
    """A retry gets the same secret, which is derived from the caller's and never stored."""
    named = [request.session_id is not None, request.annotator is not None]
    if named != [request.role == "annotator"] * 2:
        raise InvalidInput(
            "An annotator's key needs `session_id` and `annotator`; an owner's takes neither."
        )
    key = describe(request)
    scope = f"keys {claims.digest(caller.secret)}"
    claim = claims.Claim.of(scope, idempotency_key, request.model_dump_json())
    with service.store.write() as db:
        if request.session_id is not None:
            sessions.get(db, request.session_id)
        key_id = claims.stake(db, claim, key.id)
        secret = new_secret()
        if claim is not None:
            seed = f"{key_id} {idempotency_key}".encode()
            secret = PREFIX + hmac.new(caller.secret.encode(), seed, "sha256").hexdigest()
        if key_id == key.id:
            keys.add(db, key, secret)
        return issued(keys.get(db, key_id), secret, base_url)


def get(service: Service, key_id: str) -> Key:
    with service.store.read() as db:
        return keys.get(db, key_id)


def page(service: Service, paging: Paging, session_id: str | None) -> Page[Key]:
    with service.store.read() as db:
        return keys.page(db, paging, session_id)


def revoke(service: Service, key_id: str) -> None:
    with service.store.write() as db:
        keys.remove(db, keys.get(db, key_id).id)


def owner_key(service: Service, name: str) -> str:
    secret = new_secret()
    with service.store.write() as db:
        keys.add(db, describe(NewKey(role="owner", name=name)), secret)
    return secret


def first_owner_key(service: Service) -> str | None:
    """Make an owner key if there is no other way in."""
    with service.store.read() as db:
        needed = service.config.key is None and not keys.has_owner(db)
    return owner_key(service, "first start") if needed else None


def sign_in_link(service: Service, base_url: str) -> str:
    """A link that works once, so that one left in a terminal or a log is worth nothing."""
    token = new_secret()
    with service.store.write() as db:
        keys.remove_expired(db)
        keys.add(db, describe(NewKey(role="owner"), LINK_LIFE), token, role=keys.LINK)
    return f"{base_url.rstrip('/')}/#signin={token}"


def sign_in(service: Service, token: str, base_url: str) -> IssuedKey:
    key, secret = describe(NewKey(role="owner", name="browser"), BROWSER_LIFE), new_secret()
    with service.store.write() as db:
        link = keys.find(db, token)
        if link is None or link.role != keys.LINK or not keys.remove(db, link.id):
            raise Unauthorized(
                "This sign-in link was used already or is out of date. "
                "`askance key --link` prints a new one."
            )
        keys.add(db, key, secret)
    return issued(key, secret, base_url)
