"""Sentence-embedding models, run by ONNX Runtime in a child process.

sentence-transformers would bring PyTorch, and fastembed must be told each model's pooling.
"""

import mmap
import posixpath
import re
import shutil
from functools import lru_cache
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Any

import numpy as np

from askance.pretrained.hub import Refusal, Repository
from askance.pretrained.processes import threads
from askance.pretrained.text_usage import network_of, usage_of
from askance.pretrained.vectors import Vectors, at_unit_length
from askance.schemas.pretrained import TextModelUsage

TOKENS_AT_ONCE = 2048
INPUTS = ("input_ids", "attention_mask", "token_type_ids", "position_ids")
INPUT_TYPES = {"tensor(int32)": np.int32, "tensor(float)": np.float32, "tensor(bool)": np.bool_}
TOKEN_OUTPUTS = ("last_hidden_state", "token_embeddings")
EXTERNAL_FILE = re.compile(rb"\x0a\x08location\x12([\x01-\x7f])")
"""In ONNX's protocol buffers, the key of a tensor's external file, and the length of its name."""


def pin(model: Repository, prefer_cached: bool) -> tuple[str, TextModelUsage]:
    """The model's latest commit and how to run it, tried on the shortest and the longest text."""
    model = model.latest(prefer_cached=prefer_cached)
    name = network_of(model)
    usage = usage_of(model, name, pools_itself=_pooled_output(_network(model, name)) is not None)
    embed(model, str(model.revision), usage, ["", "a " * usage.tokens])
    return str(model.revision), usage


def embed(model: Repository, revision: str, usage: TextModelUsage, texts: list[str]) -> Vectors:
    """Texts go in batches of one length, which need no padding."""
    model = model.at(revision)
    tokenizer, network = _tokenizer(model, usage.tokens), _network(model, usage.network)

    def tokens_of(text: str) -> list[int]:
        text = usage.prefix + text
        return list(tokenizer.encode(text.lower() if usage.lower_case else text).ids) or [0]

    tokens = [tokens_of(text) for text in texts]
    skipped = len(tokens_of("")) - 1 if usage.prefix and not usage.pools_prefix else 0
    lengths = np.array([len(ids) for ids in tokens])
    order, vectors = np.argsort(lengths, kind="stable"), []
    for length in np.unique(lengths):
        rows, size = np.flatnonzero(lengths == length), max(1, TOKENS_AT_ONCE // length)
        for start in range(0, len(rows), size):
            ids = np.array([tokens[row] for row in rows[start : start + size]])
            vectors.append(_pooled(_run(network, usage, ids), usage, min(skipped, length - 1)))
    return at_unit_length(np.concatenate(vectors)[np.argsort(order)])


def _run(network: Any, usage: TextModelUsage, ids: Any) -> Vectors:
    values = (ids, ids * 0 + 1, ids * 0, ids * 0 + np.arange(ids.shape[1]))
    inputs = {
        each.name: values[INPUTS.index(each.name)].astype(INPUT_TYPES.get(each.type, np.int64))
        for each in network.get_inputs()
    }
    output = _pooled_output(network) if usage.pooling == "network" else _token_output(network)
    return np.asarray(network.run([output], inputs)[0], np.float32)


def _pooled(states: Vectors, usage: TextModelUsage, skipped: int) -> Any:
    """From (texts, tokens, width) to (texts, width)."""
    match usage.pooling:
        case "network":
            return states
        case "cls":
            return states[:, 0]
        case "last_token":
            return states[:, -1]
        case "max":
            return states[:, skipped:].max(axis=1)
        case "weighted_mean":
            return np.average(states[:, skipped:], 1, np.arange(skipped, states.shape[1]) + 1)
        case "mean":
            return states[:, skipped:].mean(axis=1)


def _pooled_output(network: Any) -> str | None:
    """The name of the output that has a vector for each text, if that is the one to use."""
    outputs = network.get_outputs()
    if any(each.name == "sentence_embedding" for each in outputs):
        return "sentence_embedding"
    if "logits" in outputs[0].name:
        raise Refusal("Its network gives a classifier's or a language model's logits, not vectors.")
    return outputs[0].name if all(len(each.shape) == 2 for each in outputs) else None


def _token_output(network: Any) -> str:
    outputs = [each.name for each in network.get_outputs() if len(each.shape) != 2]
    return str(next((name for name in outputs if name in TOKEN_OUTPUTS), outputs[0]))


@lru_cache(maxsize=1)
def _tokenizer(model: Repository, tokens: int) -> Any:
    from tokenizers import Tokenizer, Truncation

    tokenizer = Tokenizer.from_file(str(model.file("tokenizer.json")))
    tokenizer.padding, tokenizer.truncation = None, Truncation(max_length=tokens)
    return tokenizer.compile()


@lru_cache(maxsize=1)
def _network(model: Repository, name: str) -> Any:
    import onnxruntime

    onnxruntime.disable_telemetry_events()  # Some Windows builds do not read the variable.
    options = onnxruntime.SessionOptions()
    options.intra_op_num_threads = threads()
    options.add_session_config_entry("session.intra_op.allow_spinning", "0")
    with TemporaryDirectory(prefix="askance-", ignore_cleanup_errors=True) as folder:
        network = onnxruntime.InferenceSession(_gathered(model, name, Path(folder)), options)
    if unknown := [each.name for each in network.get_inputs() if each.name not in INPUTS]:
        raise Refusal(f'Its network needs the input "{unknown[0]}", which a text does not give.')
    return network


def _gathered(model: Repository, name: str, folder: Path) -> Path:
    """The network's file. One with external weights is copied into `folder` with them.

    The Hub's cache is made of links, and ONNX Runtime follows none out of the network's folder.
    """
    path = model.file(name)
    with path.open("rb") as file, mmap.mmap(file.fileno(), 0, access=mmap.ACCESS_READ) as graph:
        spans = [(found.end(), found[1][0]) for found in EXTERNAL_FILE.finditer(graph)]
        weights = {graph[start : start + length].decode() for start, length in spans}
    if not weights:
        return path
    for each in (path.name, *weights):
        if not (folder / each).resolve().is_relative_to(folder.resolve()):
            raise Refusal(f"Its network names weights outside its own folder: {each}.")
        (folder / each).parent.mkdir(parents=True, exist_ok=True)
        source = posixpath.normpath(posixpath.join(posixpath.dirname(name), each))
        shutil.copyfile(model.file(source), folder / each)
    return folder / path.name
