"""Learning from a zip of images in class folders, beside the same encoder used by hand.

    python -m benchmarks.images ZIP [labels|speed] [--model NAME] [--seeds 20] [--vectors FILE]

`labels`: each run holds out 30%, starts from 10 random labels, and asks a simulated oracle that is
always right in batches of 5. Curves are averaged over the seeds before they are read.
`speed`: timm alone and then the service embed every image, with as many threads, each from a cold
start. An annotator answers four times a second meanwhile. It needs the `images` extra.
"""

import argparse
import io
import time
import zipfile
from contextlib import suppress
from functools import partial
from pathlib import Path

import numpy as np
import psutil
import pyarrow as pa
from PIL import Image
from sklearn.linear_model import LogisticRegression
from threadpoolctl import threadpool_limits

from askance.config import Config
from askance.learning import Features
from askance.pretrained import recommended
from askance.pretrained.images import DINOV2_PIXELS, IMAGES_AT_ONCE
from askance.pretrained.vectors import at_unit_length
from askance.schemas.datasets import Column
from benchmarks.harness import Annotator, fresh_server, milliseconds, print_table, upload
from benchmarks.labels import Run, ours, peer
from benchmarks.synthetic import Synthetic

COUNTS = range(10, 301, 5)
SHOWN = (20, 50, 100, 200, 300)
PAUSE_SECONDS = 0.25


def paths_in(archive: zipfile.ZipFile) -> list[str]:
    return sorted(each.filename for each in archive.infolist() if not each.is_dir())


def by_hand(source: Path, model: str) -> np.ndarray:
    """The library's own loop, at the size and in the batches that the service uses."""
    import timm
    import torch

    torch.set_num_threads(Config().embedding_threads)
    size = {"img_size": DINOV2_PIXELS} if "dinov2" in model else {}
    network = timm.create_model(f"hf-hub:{model}", pretrained=True, num_classes=0, **size).eval()
    given = {"input_size": (3, DINOV2_PIXELS, DINOV2_PIXELS)} if size else {}
    prepare = timm.data.create_transform(**timm.data.resolve_data_config(given, model=network))
    with zipfile.ZipFile(source) as archive, torch.inference_mode():
        paths, batches = paths_in(archive), []
        for start in range(0, len(paths), IMAGES_AT_ONCE):
            files = map(archive.read, paths[start : start + IMAGES_AT_ONCE])
            pixels = [prepare(Image.open(io.BytesIO(file)).convert("RGB")) for file in files]
            batches.append(network(torch.stack(pixels)).numpy())
    return np.concatenate(batches)


def labels(source: Path, vectors: np.ndarray, seeds: int) -> None:
    with zipfile.ZipFile(source) as archive:
        folders = [Path(path).parent.name for path in paths_in(archive)]
    truth, unit = np.unique(folders, return_inverse=True)[1], at_unit_length(vectors)
    column = Column(name="image", type="image", stored=True)
    features = Features.build(pa.table({"image": folders}), [column], {"image": unit})
    methods = {
        "Logistic regression, margin": partial(peer, estimator=logistic(1), matrix=vectors),
        "The same at unit length, C = 10": partial(peer, estimator=logistic(10), matrix=unit),
        "Askance's defaults": partial(ours, model="auto"),
    }
    curves = {}
    for name, method in methods.items():
        runs = (Run.start(features, truth, seed, COUNTS.start) for seed in range(seeds))
        curves[name] = np.mean([list(method(run, counts=COUNTS)) for run in runs], axis=0)
    first = next(iter(curves.values()))
    targets = [first[COUNTS.index(count)] for count in SHOWN[1:]]
    print_table(
        ["", *(f"% at {n}" for n in SHOWN), *(f"Labels for {each:.1%}" for each in targets)],
        [
            [
                name,
                *(f"{100 * curve[COUNTS.index(count)]:.1f}" for count in SHOWN),
                *(
                    next((n for n, x in zip(COUNTS, curve, strict=True) if x >= t), "-")
                    for t in targets
                ),
            ]
            for name, curve in curves.items()
        ],
    )


def logistic(strength: float) -> LogisticRegression:
    return LogisticRegression(C=strength, max_iter=1000)


def speed(source: Path, model: str) -> np.ndarray:
    wall, processor = time.perf_counter(), time.process_time()
    vectors = by_hand(source, model)
    bare = time.perf_counter() - wall, time.process_time() - processor
    with fresh_server() as (server, client):
        table = Synthetic.make(10_000, 32)
        annotator = Annotator(client, upload(client, table), table, 100)

        def answer() -> float:
            time.sleep(PAUSE_SECONDS)
            return milliseconds(annotator.step)[0]

        idle, busy = [answer() for _ in range(200)], []
        wall = time.perf_counter()
        dataset = client.datasets.upload(source, image_model=model)
        while client.datasets.get(dataset.id).is_embedding:
            if len(busy) < len(idle):
                busy.append(answer())
            else:
                time.sleep(PAUSE_SECONDS)
        served = time.perf_counter() - wall, seconds_of_children(server.process.pid)
    rows = [["timm alone", *bare], ["Askance", *served], ["Ratio", *np.divide(served, bare)]]
    print_table(
        ["Embedding", "Seconds", "The model's processor seconds"],
        [[name, f"{wall:.2f}", f"{processor:.2f}"] for name, wall, processor in rows],
    )
    print_table(
        ["An answer with the next query, ms", "Median", "95%", "Longest"],
        [
            [name, *(f"{each:.0f}" for each in np.percentile(waits, [50, 95, 100]))]
            for name, waits in (("Idle", idle), ("While embedding", busy))
        ],
    )
    return vectors


def seconds_of_children(pid: int) -> float:
    """The processor time of a process's children, ended or not."""
    server = psutil.Process(pid)
    seconds = server.cpu_times().children_user + server.cpu_times().children_system
    for child in server.children():
        with suppress(psutil.NoSuchProcess):
            seconds += child.cpu_times().user + child.cpu_times().system
    return seconds


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("zip", type=Path)
    parser.add_argument("part", nargs="?", choices=["labels", "speed"])
    parser.add_argument(
        "--model", default=next(m.name for m in recommended() if m.reads == "image")
    )
    parser.add_argument("--seeds", type=int, default=20)
    parser.add_argument("--vectors", type=Path, help="a .npy file that keeps them between calls")
    given = parser.parse_args()
    if given.part != "labels":
        vectors = speed(given.zip, given.model)
    elif given.vectors and given.vectors.exists():
        vectors = np.load(given.vectors)
    else:
        vectors = by_hand(given.zip, given.model)
    if given.vectors:
        np.save(given.vectors, vectors)
    if given.part != "speed":
        with threadpool_limits(1):
            labels(given.zip, vectors, given.seeds)


if __name__ == "__main__":
    main()
