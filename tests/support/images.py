"""Synthetic images, and zips of them."""

import io

from PIL import Image

from support.files import zipped

COLOURS = {"red": (200, 0, 0), "green": (0, 200, 0), "blue": (0, 0, 200)}


def encoded(image, format="PNG", **options):
    image.save(out := io.BytesIO(), format, **options)
    return out.getvalue()


def swatch(colour="red", number=0, format="PNG", size=(8, 8)):
    """An image of one colour, whose shade differs with `number`."""
    shade = tuple(value + number % 50 + number // 50 * bool(value) for value in COLOURS[colour])
    return encoded(Image.new("RGB", size, shade), format)


def colour_of(data):
    pixel = Image.open(io.BytesIO(data)).convert("RGB").getpixel((0, 0))
    return list(COLOURS)[pixel.index(max(pixel))]


def swatches(labelled=4, loose=2, start=0):
    """By path, `labelled` images in a folder for each colour, and `loose` of each in none."""
    return {
        (f"{colour}/{n}.png" if n - start < labelled else f"{colour}_{n}.png"): swatch(colour, n)
        for colour in COLOURS
        for n in range(start, start + labelled + loose)
    }


def swatch_zip(*counts, **more):
    return zipped(swatches(*counts, **more))
