"""Margin sampling that prefers typical rows. It saves the most labels."""

from askance.learning.strategies.base import Uncertainty
from askance.learning.strategies.margin import margin
from askance.learning.strategies.spacing import covering

COVERAGE = Uncertainty(
    "An uncertain row that stands for many others with no label nearby.", margin, covering
)
