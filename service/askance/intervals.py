"""The interval of a share, for curves, groups and the guard alike."""

from math import sqrt

Z = 1.959963984540054
"""The normal quantile of a two-sided 95% interval."""


def wilson(correct: float, total: float) -> tuple[float, float]:
    """Give the 95% score interval of a share (Wilson 1927). With no cases it is (0, 1)."""
    if not total:
        return 0.0, 1.0
    centre = (correct + Z * Z / 2) / (total + Z * Z)
    reach = Z * sqrt(correct * (total - correct) / total + Z * Z / 4) / (total + Z * Z)
    return (centre - reach if correct else 0.0), (centre + reach if correct < total else 1.0)
