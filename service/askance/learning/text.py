"""Turn text into features: TF-IDF, or a sentence-embedding model run by ONNX Runtime."""

import os
from dataclasses import dataclass
from functools import lru_cache
from typing import Any, Self

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc

from askance.errors import InvalidInput
from askance.learning.encoders import VECTOR_LENGTH, evenly
from askance.learning.matrices import chunks
from askance.learning.types import Estimator, Floats, Matrix

SPELLING_CHARACTERS = 5_000_000
"""Pieces of words cost ten times what words do, so only columns up to this size get them."""
VOCABULARY_ROWS = 50_000
TERMS = 30_000
TOKENS = 256

# ONNX Runtime and the Hub's client report on their use, unless told before they are imported.
os.environ.setdefault("ORT_DISABLE_TELEMETRY", "1")
os.environ.setdefault("HF_HUB_DISABLE_TELEMETRY", "1")


def _texts(column: pa.ChunkedArray) -> list[str]:
    texts: list[str] = column.cast(pa.large_string()).fill_null("").to_pylist()
    return texts


def _vectorizers(spelling: bool, rows: int) -> list[Estimator]:
    from sklearn.feature_extraction.text import TfidfVectorizer

    common = {
        "sublinear_tf": True,
        "min_df": 2 if rows >= 20 else 1,
        "max_features": TERMS,
        "dtype": np.float32,
    }
    words = TfidfVectorizer(token_pattern=r"\w+", **common)
    pieces = TfidfVectorizer(analyzer="char_wb", ngram_range=(2, 4), **common)
    return [words, pieces] if spelling else [words]


@dataclass(frozen=True)
class Terms:
    """TF-IDF over the words of a column, or over their pieces of two to four characters."""

    name: str
    vectorizer: Estimator
    scale: float

    @classmethod
    def fit(cls, name: str, column: pa.ChunkedArray) -> list[tuple[Self, Matrix]]:
        """Give each vocabulary that the column yields, with the column's own features."""
        characters = pc.sum(pc.utf8_length(column.cast(pa.large_string()))).as_py() or 0
        vectorizers = _vectorizers(characters <= SPELLING_CHARACTERS, len(column))
        sample = _texts(column.take(evenly(len(column), VOCABULARY_ROWS)))
        fitted = []
        for vectorizer in vectorizers:
            terms = cls(name, vectorizer, VECTOR_LENGTH / len(vectorizers) ** 0.5)
            try:
                found = vectorizer.fit_transform(sample)
            except ValueError:  # No term occurs twice, so there is nothing to learn from.
                continue
            whole = len(sample) == len(column)
            fitted.append((terms, terms._scaled(found) if whole else terms.encode(column)))
        return fitted

    def encode(self, column: pa.ChunkedArray) -> Matrix:
        from scipy import sparse

        runs = chunks(len(column), 1, VOCABULARY_ROWS)
        parts = [self._scaled(self.vectorizer.transform(_texts(column[run]))) for run in runs]
        nothing = sparse.csr_array((0, len(self.vectorizer.idf_)), dtype=np.float32)
        return sparse.vstack([nothing, *parts], format="csr")

    def _scaled(self, found: Matrix) -> Matrix:
        from scipy import sparse

        return sparse.csr_array(found, dtype=np.float32) * np.float32(self.scale)


@lru_cache(maxsize=2)
def _load(model: str) -> tuple[Any, Any]:
    """Fetch a model's tokenizer and network from the Hugging Face Hub, or from its cache."""
    try:
        import onnxruntime
        from huggingface_hub import hf_hub_download
        from tokenizers import Tokenizer, Truncation
    except ImportError as error:
        raise InvalidInput(
            'A text model needs the "embeddings" extra. Install it on the server with '
            '`pip install ".[embeddings]"`, or leave text_model out to use TF-IDF.'
        ) from error
    try:
        tokenizer = Tokenizer.from_file(hf_hub_download(model, "tokenizer.json"))
        options = onnxruntime.SessionOptions()
        options.intra_op_num_threads = 1
        network = onnxruntime.InferenceSession(hf_hub_download(model, "onnx/model.onnx"), options)
    except Exception as error:  # The three libraries share no narrower base class.
        raise InvalidInput(
            f'The text model "{model}" could not be loaded ({type(error).__name__}). Name a '
            "Hugging Face model with tokenizer.json and onnx/model.onnx, such as "
            "Xenova/all-MiniLM-L6-v2, or leave text_model out to use TF-IDF."
        ) from error
    tokenizer.padding, tokenizer.truncation = None, Truncation(max_length=TOKENS)
    return tokenizer.compile(), network


def _pooled(network: Any, tokens: list[list[int]]) -> Floats:
    """Embed texts of one length as the mean of their token vectors, at unit length."""
    ids = np.array(tokens, np.int64)
    inputs = {"input_ids": ids, "attention_mask": ids * 0 + 1, "token_type_ids": ids * 0}
    states = network.run(
        None, {wanted.name: inputs[wanted.name] for wanted in network.get_inputs()}
    )
    means = states[0].mean(axis=1)
    return np.asarray(means / np.linalg.norm(means, axis=1, keepdims=True), np.float32)


def embed(model: str, column: pa.ChunkedArray) -> pa.ChunkedArray:
    """Turn a text column into an embedding column. Texts go in batches that need no padding."""
    tokenizer, network = _load(model)
    width = _pooled(network, [tokenizer.encode("a").ids]).shape[1]
    vectors = np.empty((len(column), width), np.float32)
    for run in chunks(len(column), 1, VOCABULARY_ROWS):
        tokens = [list(tokenizer.encode(text).ids) for text in _texts(column[run])]
        lengths = np.array([len(ids) for ids in tokens])
        for length in np.unique(lengths):
            rows = np.flatnonzero(lengths == length)
            for batch in chunks(len(rows), length, 2048):
                vectors[run][rows[batch]] = _pooled(network, [tokens[row] for row in rows[batch]])
    return pa.chunked_array([pa.FixedSizeListArray.from_arrays(vectors.ravel(), width)])
