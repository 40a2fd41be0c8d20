"""Pretrained models from the Hugging Face Hub. They run in child processes: see `processes.py`."""

from askance.pretrained.models import ImageModel, TextModel, recommended

__all__ = ["ImageModel", "TextModel", "recommended"]
