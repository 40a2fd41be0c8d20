"""A text or an image model at one commit, as the service calls it."""

import os
from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass
from functools import partial
from importlib.util import find_spec
from itertools import islice
from typing import Any, Self, TypeVar

import numpy as np

from askance.errors import InvalidInput
from askance.pretrained import images, text
from askance.pretrained.hub import Refusal, Repository
from askance.pretrained.processes import BACKGROUND, FOREGROUND
from askance.pretrained.vectors import Vectors
from askance.schemas.pretrained import Medium, PretrainedModel, TextModelUsage

Result = TypeVar("Result")

TEXTS_AT_ONCE = 512
EXTRAS = {
    "text": ("embeddings", ("huggingface_hub", "onnxruntime", "tokenizers")),
    "image": ("images", ("timm", "torch")),
}
RECOMMENDED: dict[Medium, tuple[str, int, str]] = {
    "text": ("Xenova/all-MiniLM-L6-v2", 91, "A small, quick model of English sentences."),
    "image": ("timm/vit_small_patch14_dinov2.lvd142m", 88, "DINOv2, a small model of pictures."),
}


@dataclass(frozen=True)
class TextModel:
    name: str
    revision: str
    usage: TextModelUsage

    @classmethod
    def latest(cls, name: str, *, prefer_cached: bool = False) -> Self:
        """The model on its main branch, once it has been seen to work."""
        return cls(name, *_call("text", name, False, text.pin, prefer_cached))

    def embed(self, texts: Sequence[str | None], *, background: bool = False) -> Vectors:
        """Give a vector of unit length for each text, (texts, width). None is the empty text."""
        call = partial(_call, "text", self.name, background, text.embed, self.revision, self.usage)
        return _in_batches(call, (each or "" for each in texts), TEXTS_AT_ONCE)


@dataclass(frozen=True)
class ImageModel:
    name: str
    revision: str

    @classmethod
    def latest(cls, name: str) -> Self:
        """The model on its main branch, once it has been seen to work."""
        return cls(name, _call("image", name, False, images.pin))

    def embed(self, files: Iterable[bytes | None], *, background: bool = False) -> Vectors:
        """Give a vector of unit length for each file, (files, width); NaN if it shows none."""
        call = partial(_call, "image", self.name, background, images.embed, self.revision)
        return _in_batches(call, files, images.IMAGES_AT_ONCE)


def _in_batches(call: Callable[[list[Any]], Vectors], cells: Iterable[Any], size: int) -> Vectors:
    """Between two batches, other callers can have the child."""
    vectors, left = [], iter(cells)
    while batch := list(islice(left, size)):
        vectors.append(call(batch))
    return np.concatenate(vectors)


def recommended() -> list[PretrainedModel]:
    """It asks nothing of the Hub: the owner has not chosen a model yet."""
    hub = os.environ.get("HF_ENDPOINT", "https://huggingface.co").rstrip("/")
    return [
        PretrainedModel(
            name=name,
            reads=medium,
            description=description,
            megabytes=megabytes,
            source=f"{hub}/{name}",
            needs=_missing_extra(medium),
        )
        for medium, (name, megabytes, description) in RECOMMENDED.items()
    ]


def _missing_extra(medium: Medium) -> str | None:
    extra, libraries = EXTRAS[medium]
    return None if all(map(find_spec, libraries)) else f'pip install ".[{extra}]"'


def _call(
    medium: Medium, name: str, background: bool, work: Callable[..., Result], *arguments: Any
) -> Result:
    if command := _missing_extra(medium):
        raise InvalidInput(
            f"`{medium}_model` needs an extra that this server lacks. Install it there with "
            f"`{command}`. A dataset that is uploaded without the model can still be labelled."
        )
    try:
        return (BACKGROUND if background else FOREGROUND).call(work, Repository(name), *arguments)
    except Refusal as cause:
        usual = RECOMMENDED[medium][0]
        advice = "" if name == usual else f" A model that works is {usual}."
        raise InvalidInput(
            f'The {medium} model "{name}" could not be loaded or run. {cause}{advice}'
        ) from None
