"""A stand-in for the Hugging Face Hub on loopback, with tiny synthetic text models."""

import hashlib
import json
import re
from contextlib import contextmanager
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer

import numpy as np
import onnx
import pytest

from askance.pretrained.processes import BACKGROUND, FOREGROUND
from support.loopback import serving

MODEL = "tests/tiny"
WORDS = {"a": ["apple", "pear", "plum"], "b": ["oak", "elm", "ash"], "c": ["red", "tan", "blue"]}
VOCABULARY = ["[UNK]", "[CLS]", "[SEP]", *(word for words in WORDS.values() for word in words)]
TOKENIZER = {
    "version": "1.0",
    "added_tokens": [],
    "pre_tokenizer": {"type": "BertPreTokenizer"},
    "post_processor": {"type": "BertProcessing", "cls": ["[CLS]", 1], "sep": ["[SEP]", 2]},
    "model": {
        "type": "WordPiece",
        "unk_token": "[UNK]",
        "continuing_subword_prefix": "##",
        "max_input_chars_per_word": 100,
        "vocab": {word: number for number, word in enumerate(VOCABULARY)},
    },
}
LOOK_UP = """
look_up (int64[texts, tokens] input_ids) => (float[texts, tokens, 8] states) {
    states = Gather(vectors, input_ids)
}
"""


def word_vectors(seed=0):
    return np.random.default_rng(seed).normal(size=(len(VOCABULARY), 8)).astype(np.float32)


def network(graph=LOOK_UP, seed=0, weights=None):
    """A random vector for each word. With `weights`, those are in the file of that name."""
    model = onnx.parser.parse_model(f'<ir_version: 8, opset_import: ["" : 17]>{graph}')
    vectors = onnx.numpy_helper.from_array(word_vectors(seed), "vectors")
    if weights:
        onnx.external_data_helper.set_external_data(vectors, weights)
        vectors.ClearField("raw_data")
    model.graph.initializer.append(vectors)
    return model.SerializeToString()


def texts(rows=30, start=0, words=3):
    """A CSV whose ids and classes are those of `blobs`, with a column of the model's words."""
    random, lines = np.random.default_rng(start), ["id,text,label"]
    for row in range(start, start + rows):
        label = "abc"[row % 3]
        text = [*random.choice(WORDS[label], words), *random.choice(VOCABULARY[3:], 4)]
        lines.append(f"r{9000 - row},{' '.join(text)},{label if row < 12 else ''}")
    return "\n".join(lines).encode()


class Handler(BaseHTTPRequestHandler):
    def do_HEAD(self):
        self.server.paths.append(self.path)
        commit, body = self.server.find(self.path)
        self.send_response(200 if body else 404)
        self.send_header("x-repo-commit", commit)
        self.send_header("etag", f'"{hashlib.sha1(body).hexdigest()}"')
        self.send_header("content-length", str(len(body)))
        self.end_headers()
        return body

    def do_GET(self):
        self.wfile.write(self.do_HEAD())

    def log_message(self, *_):
        pass


class Hub(ThreadingHTTPServer):
    def __init__(self):
        super().__init__(("127.0.0.1", 0), Handler)
        self.paths, self._commits, self._mains = [], {}, {}
        self.publish()

    @property
    def main(self):
        return self._mains[MODEL]

    def publish(self, name=MODEL, files=None):
        """Put other weights on the main branch, or these `files`. One that is None is left out."""
        weights = network(seed=0 if files else len(self._commits))
        files = {"tokenizer.json": TOKENIZER, "onnx/model.onnx": weights, **(files or {})}
        commit = self._mains[name] = hashlib.sha1(repr((name, files)).encode()).hexdigest()
        self._commits[commit] = {
            path: content if isinstance(content, bytes) else json.dumps(content).encode()
            for path, content in files.items()
            if content is not None
        }

    def find(self, path):
        if found := re.fullmatch(r"/api/models/([^/]+/[^/]+)(?:/revision/(\w+))?", path):
            commit = found[2] or self._mains.get(found[1], "")
            siblings = [{"rfilename": name} for name in self._commits.get(commit, ())]
            about = {"id": found[1], "sha": commit, "siblings": siblings}
            return commit, json.dumps(about).encode() if commit else b""
        commit, _, name = path.partition("/resolve/")[2].partition("/")
        return commit, self._commits.get(commit, {}).get(name, b"")

    def environment(self, home):
        """For a server that knows only this hub, and keeps its caches in `home`."""
        return {
            "HF_ENDPOINT": f"http://127.0.0.1:{self.server_port}",
            "HF_HOME": str(home / "huggingface"),
            "HOME": str(home),
            "XDG_CACHE_HOME": str(home),
        }


def running_hub():
    return serving(Hub())


@contextmanager
def hub_of_this_process(home):
    """A hub for the servers and workers in this process, whose models run in its children."""

    def end_children():
        for pool in (FOREGROUND, BACKGROUND):
            pool.close()

    with running_hub() as hub, pytest.MonkeyPatch.context() as patch:
        for name in ("HF_ENDPOINT", "HF_HOME"):
            patch.setenv(name, hub.environment(home)[name])
        patch.delenv("HF_HUB_CACHE", raising=False)
        end_children()
        try:
            yield hub
        finally:
            end_children()
