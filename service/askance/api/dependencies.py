"""What routes are handed. These are `async` because FastAPI sends any other to a thread."""

from typing import Annotated

from fastapi import Depends, Header, Path, Query, Request

from askance import limits
from askance.accounts.callers import Caller
from askance.service import Service
from askance.store.paging import Paging

# Postgres cannot compare text that has a NUL.
TEXT = r"^[^\x00]*$"


async def service(request: Request) -> Service:
    found: Service = request.app.state.service
    return found


async def caller(request: Request) -> Caller:
    found: Caller = request.scope["caller"]
    return found


async def owner_only(request: Request) -> None:
    request.scope["caller"].require_owner()


async def labeller(request: Request) -> Caller:
    """The owner or an annotator."""
    found: Caller = request.scope["caller"]
    found.require_role("annotator")
    return found


async def paging(
    limit: Annotated[int, Query(ge=1, le=limits.PAGE, description="The most items.")] = 1000,
    cursor: Annotated[
        str | None, Query(pattern=TEXT, description="The `next_cursor` of the page before.")
    ] = None,
) -> Paging:
    return Paging(limit, cursor or None)


async def base_url(request: Request) -> str:
    """Where links should lead."""
    return (await service(request)).config.public_url or str(request.base_url)


ServiceDep = Annotated[Service, Depends(service)]
CallerDep = Annotated[Caller, Depends(caller)]
PagingDep = Annotated[Paging, Depends(paging)]
BaseUrl = Annotated[str, Depends(base_url)]
Id = Annotated[str, Path(pattern=TEXT)]
Filter = Annotated[str | None, Query(pattern=TEXT, description="Only items that have this.")]
IdempotencyKey = Annotated[
    str | None,
    Header(
        alias="Idempotency-Key",
        max_length=limits.NAME_CHARACTERS,
        description="Any unique text. The same call under the same key creates nothing twice.",
    ),
]
Search = Annotated[
    str,
    Query(
        pattern=TEXT,
        max_length=limits.NAME_CHARACTERS,
        description="Only rows with this text in their id, their label or a shown cell. Case is "
        "ignored, and so are spaces, `_` and `-` between letters.",
    ),
]
