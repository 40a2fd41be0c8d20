"""Time a zip of images from upload to first query, or time the refusals, with the server's memory.

python -m benchmarks.image_uploads [--postgres URL] [--photographs 2000] [ZIP ...]
python -m benchmarks.image_uploads --limits
"""

import argparse
import io
import tempfile
import time
import zipfile
from pathlib import Path

import numpy as np
from PIL import Image
from sklearn.datasets import load_sample_image

from askance import limits
from askance.errors import AskanceError
from benchmarks.harness import fresh_server, peak_megabytes, print_table

PHOTOGRAPH = (2592, 1944)


def encoded(image, format, **options):
    image.save(out := io.BytesIO(), format, **options)
    return out.getvalue()


def photographs(count):
    """Synthetic: two enlarged photographs with noise, each copy made distinct by a comment."""
    random, files = np.random.default_rng(0), []
    for name in ("china.jpg", "flower.jpg"):
        pixels = np.asarray(Image.fromarray(load_sample_image(name)).resize(PHOTOGRAPH))
        noisy = (pixels + random.normal(0, 6, pixels.shape)).clip(0, 255).astype(np.uint8)
        files.append(encoded(Image.fromarray(noisy), "JPEG", quality=85, comment="########"))
    for n in range(count):
        yield f"{'ab'[n % 2]}/{n}.jpg", files[n % 2].replace(b"########", b"%08d" % n, 1)


def copies(name, data, count):
    return ((f"{n}{name}", data) for n in range(count))


def extremes():
    """Zips past each limit, then the largest images that are taken."""
    dot, largest = encoded(Image.new("L", (1, 1)), "PNG"), Image.new("RGB", (8000, 8000))
    yield "100,001 images", copies(".png", dot, limits.IMAGES + 1)
    yield "300,000 files", copies(".png", b"", 3 * limits.IMAGES)
    yield "900 million pixels", copies(".png", encoded(Image.new("1", (30_000,) * 2), "PNG"), 1)
    yield "500 x 64 million pixels", copies(".png", encoded(largest.convert("1"), "PNG"), 500)
    yield "4.1 GB unpacked", copies(".bmp", bytes(limits.IMAGE_BYTES), 66)
    yield "100,000 images", ((f"{n}.png", dot + b"%d" % n) for n in range(limits.IMAGES))
    for format, options in [("JPEG", {"progressive": True}), ("PNG", {}), ("WEBP", {"method": 0})]:
        data = encoded(largest, format, **options)
        yield f"4 x 64 million pixels, {format}", copies(f".{format}", data, 4)


def written(path, files, method):
    with zipfile.ZipFile(path, "w", method, compresslevel=1) as archive:
        for name, data in files:
            archive.writestr(name, data)
    return path


def measure(name, path, postgres):
    with fresh_server(postgres) as (server, client):
        before, start = peak_megabytes(server), time.perf_counter()
        try:
            dataset = client.datasets.upload(path)
            session = client.sessions.create(dataset.id, classes=dataset.classes or ["a", "b"])
            (query,) = client.queries.next(session.id, "ann").queries
            client.datasets.image(query.values["image"])
            outcome = f"{dataset.rows:,} rows"
        except AskanceError as error:
            outcome = str(error)[:60]
        seconds, added = time.perf_counter() - start, peak_megabytes(server) - before
    megabytes = path.stat().st_size / 1024**2
    return name, f"{megabytes:,.0f} MB", f"{seconds:.2f} s", f"{added:.0f} MB", outcome


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("zips", nargs="*", type=Path)
    parser.add_argument("--postgres")
    parser.add_argument("--photographs", type=int, default=2000)
    parser.add_argument("--limits", action="store_true")
    given = parser.parse_args()
    rows = [measure(path.name, path, given.postgres) for path in given.zips]
    made = [(f"{given.photographs:,} photographs", photographs(given.photographs))]
    with tempfile.TemporaryDirectory() as folder:
        for name, files in extremes() if given.limits else made * bool(given.photographs):
            path = written(Path(folder, "images.zip"), files, zipfile.ZIP_DEFLATED)
            rows.append(measure(name, path, given.postgres))
    print_table(["Zip", "Size", "To the first image", "Peak memory added", "Outcome"], rows)


if __name__ == "__main__":
    main()
