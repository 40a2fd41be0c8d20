"""Margin sampling that keeps a batch spread out."""

from askance.learning.strategies.base import Uncertainty
from askance.learning.strategies.margin import margin
from askance.learning.strategies.spacing import apart

DIVERSE = Uncertainty("An uncertain row, away from the others being asked.", margin, apart)
