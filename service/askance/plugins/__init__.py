"""Models, strategies, encoders and oracles by name: built in, installed, or from a file."""

from askance.plugins.failures import blamed_on
from askance.plugins.files import load_files
from askance.plugins.registry import ENCODERS, MODELS, ORACLES, STRATEGIES, Registry

__all__ = ["ENCODERS", "MODELS", "ORACLES", "STRATEGIES", "Registry", "blamed_on", "load_files"]
