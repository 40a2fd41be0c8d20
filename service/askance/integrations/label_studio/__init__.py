"""Label Studio as a session's labelling tool."""

from askance.integrations.label_studio.api import LabelStudio
from askance.integrations.label_studio.bridge import Bridge

__all__ = ["Bridge", "LabelStudio"]
