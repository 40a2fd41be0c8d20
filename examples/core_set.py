"""A strategy of your own, here one from scikit-activeml (`pip install scikit-activeml`).

    askance serve --plugin examples/core_set.py

Then start a session with `strategy="core_set"`.
"""

import numpy as np
from scipy import sparse
from skactiveml.pool import CoreSet
from sklearn.decomposition import TruncatedSVD

BATCH = 50


def core_set(candidates):
    """The row that is farthest from all labelled rows, by scikit-activeml's CoreSet."""
    seed, labelled = int(candidates.random.integers(2**31)), len(candidates.labels)
    parts = [candidates.labelled_features, candidates.features]
    if sparse.issparse(candidates.features):  # Text is sparse, and scikit-activeml needs arrays.
        features = sparse.vstack(parts)
        features = TruncatedSVD(min(50, *features.shape), random_state=seed).fit_transform(features)
    else:
        features = np.vstack(parts)
    labels = np.append(candidates.labels, np.full(len(candidates), np.nan))
    batch = CoreSet(random_state=seed).query(
        features, labels, batch_size=min(BATCH, len(candidates))
    )
    # One set of scores serves several queries, so they follow the order of the batch.
    scores = np.zeros(len(candidates))
    scores[batch - labelled] = np.arange(len(batch), 0, -1)
    return scores


STRATEGIES = {"core_set": core_set}
