"""Askance: active learning that does not take its oracle on trust."""

__version__ = "0.1.0"
