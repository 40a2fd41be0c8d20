"""Routes for whoever runs the service. They need no key and tell nothing of any data."""

from typing import Literal

from fastapi import APIRouter, Response
from prometheus_client import CONTENT_TYPE_LATEST, generate_latest

from askance import __version__
from askance.api import files
from askance.api.dependencies import ServiceDep
from askance.api.telemetry import CACHE_BYTES
from askance.schemas.base import Reply

router = APIRouter(tags=["health"])


class Health(Reply):
    """The service is up."""

    status: Literal["ok"] = "ok"
    version: str = __version__


@router.get("/health")
async def get_health() -> Health:
    """Say that the process is serving."""
    return Health()


@router.get("/ready")
def get_readiness(service: ServiceDep) -> Health:
    """Say that the database answers too; 503 while it does not."""
    service.store.ping()
    return Health()


@router.get("/metrics", response_class=Response, responses=files.documented("text/plain"))
def get_metrics(service: ServiceDep) -> Response:
    """Get this process's metrics in the Prometheus format."""
    CACHE_BYTES.set(service.cache.nbytes)
    return Response(generate_latest(), media_type=CONTENT_TYPE_LATEST)
