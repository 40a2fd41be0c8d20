"""Datasets that need no download: scikit-learn's real ones, and a synthetic stand-in."""

import base64
import io
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from functools import partial

import numpy as np
import pyarrow as pa
from numpy.typing import NDArray
from PIL import Image

from askance.tables.writing import write_table

_ENZYMES = (
    "arginase", "mmp_1", "mmp_3", "mmp_9", "cathepsin_b", "cathepsin_e", "upa",
    "neutrophil_elastase",
)  # fmt: skip
_PATIENTS = {"healthy": 50, "pancreatitis": 26, "localized": 33, "metastatic": 50}
_SPACING = 1.42


@dataclass(frozen=True)
class DemoDataset:
    """A demo dataset. `csv()` gives a file with the columns `id`, the features and `label`."""

    description: str
    severity: list[str] | None
    """The classes from least to most severe, where they have such an order."""
    csv: Callable[[], bytes]


def demos() -> dict[str, DemoDataset]:
    """The demo datasets by name. Nothing is loaded until a file is asked for."""
    return {
        "synthetic-enzymes": DemoDataset(
            "Synthetic: 159 generated rows of 8 enzyme activities, in the shape of the paper's "
            "pancreatic table. No row is a real patient.",
            list(_PATIENTS),
            _synthetic_enzymes,
        ),
        "breast-cancer": DemoDataset(
            "569 breast masses, by 30 measures of their cell nuclei (Wolberg, Street and "
            "Mangasarian; UCI, as bundled with scikit-learn).",
            ["benign", "malignant"],
            partial(_bundled, "breast_cancer"),
        ),
        "wine": DemoDataset(
            "178 wines of 3 cultivars, by 13 chemical measures (Forina and others; UCI, as "
            "bundled with scikit-learn).",
            None,
            partial(_bundled, "wine"),
        ),
        "iris": DemoDataset(
            "150 irises of 3 species, by 4 measures (Fisher 1936, as bundled with scikit-learn).",
            None,
            partial(_bundled, "iris"),
        ),
        "digits": DemoDataset(
            "1,797 handwritten digits of 8 x 8 pixels (Alpaydin and Kaynak; UCI, as bundled with "
            "scikit-learn).",
            None,
            _digits,
        ),
    }


def _bundled(name: str) -> bytes:
    from sklearn import datasets

    bunch = getattr(datasets, f"load_{name}")()
    return _csv(bunch.feature_names, bunch.data, bunch.target_names[bunch.target])


def _digits() -> bytes:
    """Each row has its pixels twice: as a picture to show, and as numbers to learn from."""
    from sklearn.datasets import load_digits

    bunch = load_digits()
    greys = (255 - bunch.images * 255 / 16).astype(np.uint8)
    return _csv(bunch.feature_names, bunch.data, bunch.target, image=[*map(_inline, greys)])


def _inline(greys: NDArray[np.uint8]) -> str:
    Image.fromarray(greys).save(out := io.BytesIO(), "PNG")
    return f"data:image/png;base64,{base64.b64encode(out.getvalue()).decode()}"


def _synthetic_enzymes() -> bytes:
    """Three Gaussian clusters a class. `_SPACING` was set by the ideal oracle's curve alone."""
    random = np.random.RandomState(1)  # the one generator whose stream NumPy keeps fixed
    classes = np.repeat(np.arange(4), list(_PATIENTS.values()))
    clusters = np.concatenate([np.arange(size) % 3 for size in _PATIENTS.values()])
    centres = random.normal(size=(4, 1, 8)) + random.normal(size=(4, 3, 8))
    levels = _SPACING * centres[classes, clusters] + random.normal(size=(159, 8))
    return _csv(_ENZYMES, (12 + levels).round(3), np.array(list(_PATIENTS))[classes])


def _csv(
    names: Sequence[str],
    features: NDArray[np.float64],
    labels: NDArray[np.str_],
    **shown: list[str],
) -> bytes:
    ids = np.arange(1, len(labels) + 1)
    table = pa.table(
        [ids, *shown.values(), *features.T, labels], names=["id", *shown, *map(str, names), "label"]
    )
    out = io.BytesIO()
    write_table(table, "csv", out)
    return out.getvalue()
