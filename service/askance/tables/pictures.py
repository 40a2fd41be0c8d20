"""One image file: whether it is whole, its pixels, and a form of it that browsers show."""

import io
import threading
from collections.abc import Iterator
from contextlib import closing, contextmanager, nullcontext, suppress

import numpy as np
from PIL import Image, ImageOps

FORMATS = ("JPEG", "PNG", "WEBP", "GIF", "BMP", "TIFF", "AVIF", "JPEG2000", "PPM")
"""Pillow's names for the formats that are read. Some of its others run outside programs."""
MEDIA_TYPES = {
    "JPEG": "image/jpeg",
    "MPO": "image/jpeg",  # a JPEG with a preview or a depth map after it, as phones write
    "PNG": "image/png",
    "GIF": "image/gif",
    "WEBP": "image/webp",
}
"""The formats that every browser shows."""
PLAIN_INFO = {
    *("adobe", "adobe_transform", "aspect", "background", "chromaticity", "dpi", "duration"),
    *("extension", "gamma", "icc_profile", "interlace", "loop", "progression", "progressive"),
    *("jfif", "jfif_density", "jfif_unit", "jfif_version", "srgb", "transparency", "version"),
}
"""What a file may say besides its pixels. Anything else may be a caption, a name or a place."""
DECODERS = 2
LARGE_PIXELS = 16_000_000

Image.MAX_IMAGE_PIXELS = None  # `limits.IMAGE_PIXELS` is checked in its place, and is lower.


class _Decoders:
    """Caps the memory that pixels take: a few images at a time, of which one may be large."""

    def __init__(self) -> None:
        self._any, self._large = threading.Semaphore(DECODERS), threading.Lock()

    @contextmanager
    def room_for(self, image: Image.Image) -> Iterator[None]:
        with self._large if image.width * image.height > LARGE_PIXELS else nullcontext(), self._any:
            yield


_CHECKING, _CONVERTING = _Decoders(), _Decoders()
"""Apart, so that an upload keeps no annotator waiting."""


def dimensions(data: bytes) -> tuple[int, int]:
    """The width and the height, from the header alone."""
    return _opened(data).size


def check(data: bytes) -> None:
    """Raise what the decoder does if the file is cut short or damaged."""
    image = _opened(data)
    with _CHECKING.room_for(image), closing(image):
        image.draft("L", (1, 1))
        image.load()


def decoded(data: bytes, size: int | None = None) -> Image.Image:
    """The first frame, upright, as RGB or RGBA.

    With `size`, a JPEG is decoded quickly at a smaller scale, whose sides are at least that.
    """
    image = _opened(data)
    if size:
        image.draft(None, (size, size))
    image.load()
    with suppress(Exception):  # Damaged EXIF data spoils no pixel.
        ImageOps.exif_transpose(image, in_place=True)
    if image.mode.startswith(("I", "F")):
        image = _stretched(image)
    mode = "RGBA" if image.has_transparency_data else "RGB"
    if image.mode != mode:
        image = image.convert(mode)
        image.info.pop("icc_profile", None)  # It described the channels that were.
    return image


def for_browser(data: bytes, size: int | None = None) -> tuple[bytes, str]:
    """A file with no metadata and no side longer than `size`, and its media type."""
    original = _opened(data)
    if (not size or max(original.size) <= size) and _shows_as_it_is(original):
        return data, MEDIA_TYPES[str(original.format)]
    with _CONVERTING.room_for(original):
        image, out = decoded(data, size), io.BytesIO()
        if size:
            image.thumbnail((size, size))
        profile, image.info = image.info.get("icc_profile"), {}
        if image.mode == "RGB" and (size or original.format in ("AVIF", "JPEG", "MPO")):
            image.save(out, "JPEG", quality=90 if size else 95, icc_profile=profile)
            return out.getvalue(), "image/jpeg"
        image.save(out, "PNG", compress_level=1, icc_profile=profile)
        return out.getvalue(), "image/png"


def _opened(data: bytes) -> Image.Image:
    return Image.open(io.BytesIO(data), formats=FORMATS)


def _shows_as_it_is(image: Image.Image) -> bool:
    """Browsers show 12-bit scans as black. A PNG may have text after its pixels."""
    if image.format not in MEDIA_TYPES or image.mode.startswith("I"):
        return False
    if image.info.keys() - PLAIN_INFO:
        return False
    with _CONVERTING.room_for(image), closing(image):
        return not (getattr(image, "text", None) or image.info.keys() - PLAIN_INFO)


def _stretched(image: Image.Image) -> Image.Image:
    """Greys of more than 8 bits, from the darkest as black to the lightest as white."""
    greys = np.nan_to_num(np.array(image, np.float32), copy=False, posinf=0, neginf=0)
    greys -= greys.min()
    greys *= 255 / (greys.max() or 1)
    return Image.fromarray(greys.round(out=greys).astype(np.uint8))
