"""Sentence-embedding models from the Hugging Face Hub, run by ONNX Runtime."""

import os
from collections.abc import Iterator, Sequence
from contextlib import contextmanager, suppress
from functools import lru_cache
from typing import Any

import numpy as np
import pyarrow as pa

from askance.errors import AskanceError, InvalidInput
from askance.learning.encoders.cells import texts_of
from askance.learning.matrices import chunks
from askance.learning.types import Floats
from askance.schemas.datasets import Column

TOKENS = 256
ROWS_AT_ONCE = 50_000

# ONNX Runtime and the Hub's client report on their use, unless told before they are imported.
os.environ.setdefault("ORT_DISABLE_TELEMETRY", "1")
os.environ.setdefault("HF_HUB_DISABLE_TELEMETRY", "1")


def embedded_columns(columns: Sequence[Column], model: str | None) -> tuple[str, ...]:
    """The names of the columns that go through the model; none without one."""
    texts = (c for c in columns if (c.type, c.use, c.encoder) == ("text", "learn", None))
    return tuple(column.name for column in texts) if model else ()


def resolve(model: str, *, prefer_cached: bool = False) -> str:
    """The commit of a model's main branch, once it has loaded: the Hub's, or the cached one."""
    with _explained(model):
        from huggingface_hub import resolve_revision
        from huggingface_hub.errors import RevisionResolutionError

        revision = None
        if prefer_cached:
            with suppress(RevisionResolutionError):
                revision = resolve_revision(model, local_files_only=True)
        commit = str((revision or resolve_revision(model)).resolved)
        _load(model, commit)
    return commit


@lru_cache(maxsize=2)
def _load(model: str, revision: str) -> tuple[Any, Any]:
    """A commit's tokenizer and network. The Hub is asked only for what its cache lacks."""
    with _explained(model):
        import onnxruntime
        from huggingface_hub import hf_hub_download
        from tokenizers import Tokenizer, Truncation

        onnxruntime.disable_telemetry_events()  # Some Windows builds do not read the variable.
        tokenizer = Tokenizer.from_file(hf_hub_download(model, "tokenizer.json", revision=revision))
        options = onnxruntime.SessionOptions()
        options.intra_op_num_threads = 1
        weights = hf_hub_download(model, "onnx/model.onnx", revision=revision)
        network = onnxruntime.InferenceSession(weights, options)
    tokenizer.padding, tokenizer.truncation = None, Truncation(max_length=TOKENS)
    return tokenizer.compile(), network


@contextmanager
def _explained(model: str) -> Iterator[None]:
    try:
        yield
    except AskanceError:
        raise
    except ImportError as error:
        raise InvalidInput(
            'A text model needs the "embeddings" extra. Install it on the server with '
            '`pip install ".[embeddings]"`. A dataset uploaded without text_model uses TF-IDF.'
        ) from error
    except Exception as error:  # The three libraries share no narrower base class.
        raise InvalidInput(
            f'The text model "{model}" could not be loaded ({type(error).__name__}). It must be a '
            "Hugging Face model with tokenizer.json and onnx/model.onnx, such as "
            "Xenova/all-MiniLM-L6-v2, and the server must reach the Hub or have it in its cache."
        ) from error


def _pooled(network: Any, tokens: list[list[int]]) -> Floats:
    """Embed texts of one length as the mean of their token vectors, at unit length."""
    ids = np.array(tokens, np.int64)
    inputs = {"input_ids": ids, "attention_mask": ids * 0 + 1, "token_type_ids": ids * 0}
    states = network.run(
        None, {wanted.name: inputs[wanted.name] for wanted in network.get_inputs()}
    )
    means = states[0].mean(axis=1)
    return np.asarray(means / np.linalg.norm(means, axis=1, keepdims=True), np.float32)


def embed(model: str, revision: str, column: pa.ChunkedArray) -> Floats:
    """Give a vector for each text, (rows, width). Texts go in batches that need no padding."""
    tokenizer, network = _load(model, revision)
    width = _pooled(network, [tokenizer.encode("a").ids]).shape[1]
    vectors = np.empty((len(column), width), np.float32)
    for run in chunks(len(column), 1, ROWS_AT_ONCE):
        tokens = [list(tokenizer.encode(text).ids) for text in texts_of(column[run])]
        lengths = np.array([len(ids) for ids in tokens])
        for length in np.unique(lengths):
            rows = np.flatnonzero(lengths == length)
            for batch in chunks(len(rows), length, 2048):
                vectors[run][rows[batch]] = _pooled(network, [tokens[row] for row in rows[batch]])
    return vectors
