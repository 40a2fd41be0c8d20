"""The route for stored images."""

from typing import Annotated

from fastapi import APIRouter, Query, Response

from askance.api.dependencies import CallerDep, Id, ServiceDep
from askance.api.files import documented
from askance.datasets import images
from askance.tables.pictures import MEDIA_TYPES

router = APIRouter(tags=["datasets"])

HEADERS = {
    "Cache-Control": "no-store",
    "Content-Security-Policy": "default-src 'none'; sandbox",
    "X-Content-Type-Options": "nosniff",
}
Size = Annotated[
    int | None, Query(ge=16, le=10_000, description="The most pixels on the longer side.")
]


@router.get(
    "/images/{digest}",
    response_class=Response,
    responses=documented(*dict.fromkeys(MEDIA_TYPES.values())),
)
def get_image(digest: Id, service: ServiceDep, caller: CallerDep, size: Size = None) -> Response:
    """Get a stored image, by the address in a row's values, in a format that browsers show."""
    data, media_type = images.shown(service, digest, caller.session_id, size)
    return Response(data, headers=HEADERS, media_type=media_type)
