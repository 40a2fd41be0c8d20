"""Pretrained models, which turn a dataset's texts and images into embeddings."""

from typing import Literal

from askance.schemas.base import Name, Reply, Request

Medium = Literal["text", "image"]
Pooling = Literal["mean", "cls", "max", "last_token", "weighted_mean", "network"]


class PretrainedModels(Request):
    """The models that an upload names, each as on the Hugging Face Hub."""

    text_model: Name | None = None
    """A sentence-embedding model for text columns, in place of TF-IDF."""
    image_model: Name | None = None
    """An image encoder in timm's format. Without one, images are shown but not learned from."""


class NewClone(PretrainedModels):
    """What is to differ in a dataset's clone. The rest is as in the original."""

    name: Name | None = None


class PretrainedModel(Reply):
    """A model that Askance recommends."""

    name: str
    """The value for an upload's `text_model` or `image_model`."""
    reads: Medium
    description: str
    megabytes: int
    """How much the server downloads on first use."""
    source: str
    """Where it downloads that from."""
    needs: str | None
    """What must be installed on the server first; null if nothing."""


class TextModelUsage(Reply):
    """How a text model is run, as its own files said when the dataset was uploaded."""

    network: str = "onnx/model.onnx"
    prefix: str = ""
    """What is put before each text."""
    lower_case: bool = False
    tokens: int = 256
    """A text is cut off after so many."""
    pooling: Pooling = "mean"
    """How the tokens' vectors become one; `network` if the network does that itself."""
    pools_prefix: bool = True
    """Whether the prefix's tokens count in a mean or a maximum."""
