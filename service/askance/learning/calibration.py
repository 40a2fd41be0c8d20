"""Temperature scaling (Guo et al. 2017), fitted on what the model said before each answer."""

import numpy as np

from askance.learning.types import Floats, Mask, Probabilities

SHARPNESSES = np.exp(np.linspace(-1.0, 1.8, 57))
"""The inverse temperatures that are tried."""
PRIOR_SPREAD = 0.35
"""The standard deviation of the prior on their logarithm, around 0."""
SUREST = 0.999


def sharpened(probabilities: Probabilities, sharpness: float) -> Probabilities:
    """Raise (..., classes) to a power, and rescale. The order of the classes stays."""
    if sharpness == 1:
        return probabilities
    powers = probabilities**sharpness
    scaled: Probabilities = powers / powers.sum(axis=-1, keepdims=True)
    return scaled


def fit_sharpness(likeliest: Floats, hits: Mask, weights: Floats, classes: int) -> float:
    """Find the power at which the likeliest class is right as often as it says.

    `likeliest` is (answers, a few): the highest probabilities in order. What they leave over is
    shared among further classes that each have half of the last one's. Rows were asked for their
    features alone, so those that a strategy chose are fair evidence too.
    """
    rest = np.maximum(1 - likeliest.sum(axis=1), 0)
    most = max(classes - likeliest.shape[1], 1)
    further = np.clip(2 * rest / np.maximum(likeliest[:, -1], 1e-9), 1, most)
    powers = likeliest ** SHARPNESSES[:, None, None]
    totals = powers.sum(axis=2) + further * (rest / further) ** SHARPNESSES[:, None]
    said = (powers[:, :, 0] / totals).clip(1 - SUREST, SUREST)
    likelihoods = np.log(np.where(hits, said, 1 - said)) @ weights
    best = np.argmax(likelihoods - (np.log(SHARPNESSES) / PRIOR_SPREAD) ** 2 / 2)
    return round(float(SHARPNESSES[best]), 3)
