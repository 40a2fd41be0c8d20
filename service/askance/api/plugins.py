"""The route that lists plug-ins. No route adds one: only the operator does."""

from fastapi import APIRouter

from askance.api.dependencies import PagingDep
from askance.plugins.listing import installed
from askance.schemas.base import Page
from askance.schemas.plugins import Plugin, PluginKind

router = APIRouter(tags=["plugins"])


@router.get("/plugins")
def list_plugins(paging: PagingDep, kind: PluginKind | None = None) -> Page[Plugin]:
    """List the models, strategies, encoders and oracles that this service has."""
    return paging.cut(installed(kind), list)
