"""Image encoders, run by timm and PyTorch in a child process."""

import json
from collections.abc import Callable
from contextlib import suppress
from functools import lru_cache
from typing import Any

import numpy as np

from askance.pretrained.hub import Refusal, Repository
from askance.pretrained.processes import threads
from askance.pretrained.vectors import Vectors, at_unit_length

IMAGES_AT_ONCE = 8
DINOV2_PIXELS = 224
"""The size at which its paper tests it. At timm's 518 it has five times the patches to read."""
DRAFT_PIXELS = 1024
"""A larger JPEG is decoded at a half, a quarter or an eighth of its size, down to this."""
LONGEST_SIDE = 8
"""In short sides. Scaling a longer strip up to the model's size could take gigabytes."""


def pin(model: Repository) -> str:
    """The model's latest commit, once it has run."""
    model = model.latest()
    embed(model, str(model.revision), [None])
    return str(model.revision)


def embed(model: Repository, revision: str, files: list[bytes | None]) -> Vectors:
    """Embed one batch. Only one image at a time is held at its full size."""
    import torch
    from PIL import Image

    prepare, network = _load(model.at(revision))
    pixels = [prepare(Image.new("RGB", (32, 32)))] * len(files)
    is_shown = np.zeros(len(files), bool)
    for row, file in enumerate(files):
        with suppress(OSError, SyntaxError, ValueError):  # One odd file must not stop the rest.
            pixels[row], is_shown[row] = prepare(_picture(file or b"")), True
    with torch.inference_mode():
        vectors = at_unit_length(network(torch.stack(pixels)).flatten(1).numpy())
    vectors[~is_shown] = np.nan
    return vectors


def _picture(file: bytes) -> Any:
    """The image as annotators see it: upright, and on white where it is transparent."""
    from PIL import Image

    from askance.tables import pictures

    image = pictures.decoded(file, DRAFT_PIXELS)
    if image.mode == "RGBA":
        image = Image.alpha_composite(Image.new("RGBA", image.size, "white"), image).convert("RGB")
    longest = LONGEST_SIDE * min(image.size)
    return image.resize((min(image.width, longest), min(image.height, longest)))


@lru_cache(maxsize=1)
def _load(model: Repository) -> tuple[Callable[[Any], Any], Any]:
    """The model's own preprocessing, and its network without the classifier."""
    import timm
    import torch

    torch.set_num_threads(threads())
    config = model.file("config.json")
    if not (architecture := json.loads(config.read_bytes()).get("architecture")):
        raise Refusal("It is not in timm's format. Many models have a copy named timm/... that is.")
    model.file("model.safetensors")  # The only weights that are fetched, so never a pickle.
    size = {"img_size": DINOV2_PIXELS} if "dinov2" in architecture else {}
    network = timm.create_model(f"local-dir:{config.parent}", True, num_classes=0, **size).eval()
    given = {"input_size": (3, DINOV2_PIXELS, DINOV2_PIXELS)} if size else {}
    return timm.data.create_transform(
        **timm.data.resolve_data_config(given, model=network)
    ), network
