"""Making and revoking keys, and signing in."""

import hmac
import secrets
from datetime import timedelta

from askance.accounts.callers import Caller
from askance.errors import InvalidInput, Unauthorized
from askance.schemas.base import Page
from askance.schemas.keys import OWNER, IssuedKey, Key, NewKey
from askance.service import Service
from askance.store import claims, keys, sessions
from askance.store.paging import Paging
from askance.store.schema import new_id, utc_now

LINK_LIFE = timedelta(days=1)
BROWSER_LIFE = timedelta(days=30)
PREFIX = "ask_"
PAGES = {"owner": "/", "annotator": "/label", "reviewer": "/review"}


def new_secret() -> str:
    return PREFIX + secrets.token_urlsafe(32)


def describe(request: NewKey, life: timedelta | None = None) -> Key:
    now = utc_now()
    expires_at = now + life if life else None
    return Key(id=new_id("ke"), created_at=now, expires_at=expires_at, **request.model_dump())


def issued(key: Key, secret: str, base_url: str) -> IssuedKey:
    """The key rides in the link's fragment, which browsers do not send, so no log has it."""
    link = f"{base_url.rstrip('/')}{PAGES[key.role]}#key={secret}"
    return IssuedKey(**key.model_dump(), key=secret, link=link)


def create(
    service: Service, request: NewKey, caller: Caller, base_url: str, idempotency_key: str | None
) -> IssuedKey:
    """A retry gets the same secret, which is derived from the caller's and never stored."""
    if request.role == "reviewer":
        request = request.model_copy(update={"annotator": request.annotator or request.name})
        if request.annotator == OWNER:
            raise InvalidInput(f'"{OWNER}" marks the rulings of owners. Choose another name.')
    named = [request.session_id is not None, request.annotator is not None]
    if named != [request.role != "owner"] * 2:
        raise InvalidInput(
            "An annotator's or a reviewer's key needs `session_id` and `annotator`; "
            "an owner's takes neither."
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
