"""A language model's labels, from an OpenAI-compatible endpoint that the caller names."""

from askance.integrations.language_model.endpoint import Endpoint, EndpointFailed
from askance.integrations.language_model.labelling import Labelling, Tally
from askance.integrations.language_model.uses import model_answers, suggest

__all__ = ["Endpoint", "EndpointFailed", "Labelling", "Tally", "model_answers", "suggest"]
