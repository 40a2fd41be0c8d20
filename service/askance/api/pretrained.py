"""The route that lists the recommended pretrained models."""

from fastapi import APIRouter

from askance.api.dependencies import PagingDep
from askance.pretrained import recommended
from askance.schemas.base import Page
from askance.schemas.pretrained import PretrainedModel

router = APIRouter(tags=["datasets"])


@router.get("/pretrained-models")
def list_pretrained_models(paging: PagingDep) -> Page[PretrainedModel]:
    """List a text and an image model to name at an upload, and what each would download."""
    return paging.cut(recommended(), list)
