"""Routes for keys."""

from fastapi import APIRouter, Request

from askance.accounts import access
from askance.api.dependencies import (
    BaseUrl,
    CallerDep,
    Filter,
    Id,
    IdempotencyKey,
    PagingDep,
    ServiceDep,
)
from askance.schemas.base import Page
from askance.schemas.keys import IssuedKey, Key, NewKey

router = APIRouter(prefix="/keys", tags=["keys"])
sign_in_router = APIRouter(tags=["keys"])


@router.post("", status_code=201)
def create_key(
    body: NewKey, service: ServiceDep, caller: CallerDep, url: BaseUrl, key: IdempotencyKey = None
) -> IssuedKey:
    """Make a key. An annotator's or a reviewer's comes with their invitation link."""
    return access.create(service, body, caller, url, key)


@router.get("")
def list_keys(service: ServiceDep, paging: PagingDep, session_id: Filter = None) -> Page[Key]:
    """List the stored keys, without their secrets."""
    return access.page(service, paging, session_id)


@router.get("/{key_id}")
def get_key(key_id: Id, service: ServiceDep) -> Key:
    """Read whose a key is."""
    return access.get(service, key_id)


@router.delete("/{key_id}", status_code=204)
def revoke_key(key_id: Id, service: ServiceDep) -> None:
    """Revoke a key at once. The answers given with it stay."""
    access.revoke(service, key_id)


@sign_in_router.post("/sign-in", status_code=201)
def sign_in(request: Request, service: ServiceDep, url: BaseUrl) -> IssuedKey:
    """Exchange the token of a sign-in link, sent as the key, for an owner key. It works once."""
    return access.sign_in(service, request.scope["secret"], url)
