"""What every model gives."""

import numpy as np
from numpy.typing import NDArray

from askance.pretrained.hub import Refusal

Vectors = NDArray[np.float32]


def at_unit_length(vectors: Vectors) -> Vectors:
    if not np.isfinite(vectors).all():
        raise Refusal("It gives NaN or infinite numbers.")
    lengths = np.linalg.norm(vectors, axis=1, keepdims=True)
    return np.asarray(vectors / np.where(lengths > 0, lengths, 1), np.float32)
