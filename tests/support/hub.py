"""A stand-in for the Hugging Face Hub on loopback, with one tiny synthetic text model."""

import hashlib
import json
import threading
from contextlib import contextmanager
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer

import numpy as np
import onnx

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
NETWORK = """
<ir_version: 8, opset_import: ["" : 17]>
look_up (int64[texts, tokens] input_ids) => (float[texts, tokens, 8] states) {
    states = Gather(vectors, input_ids)
}
"""


def network(seed):
    """A random vector for each word."""
    model = onnx.parser.parse_model(NETWORK)
    vectors = np.random.default_rng(seed).normal(size=(len(VOCABULARY), 8)).astype(np.float32)
    model.graph.initializer.append(onnx.numpy_helper.from_array(vectors, "vectors"))
    return model.SerializeToString()


def texts(rows=30, start=0):
    """A CSV whose ids and classes are those of `blobs`, with a column of the model's words."""
    random, lines = np.random.default_rng(start), ["id,text,label"]
    for row in range(start, start + rows):
        label = "abc"[row % 3]
        words = [*random.choice(WORDS[label], 3), *random.choice(VOCABULARY[3:], 4)]
        lines.append(f"r{9000 - row},{' '.join(words)},{label if row < 12 else ''}")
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
        self.paths, self._commits = [], {}
        self.publish()

    def publish(self):
        """Put other weights on the main branch."""
        weights = network(seed=len(self._commits))
        self.main = hashlib.sha1(weights).hexdigest()
        files = {"tokenizer.json": json.dumps(TOKENIZER).encode(), "onnx/model.onnx": weights}
        self._commits[self.main] = files

    def find(self, path):
        if path == f"/api/models/{MODEL}":
            return self.main, json.dumps({"id": MODEL, "sha": self.main}).encode()
        revision, _, name = path.removeprefix(f"/{MODEL}/resolve/").partition("/")
        commit = self.main if revision == "main" else revision
        return commit, self._commits.get(commit, {}).get(name, b"")

    def environment(self, home):
        """For a server that knows only this hub, and keeps its caches in `home`."""
        return {
            "HF_ENDPOINT": f"http://127.0.0.1:{self.server_port}",
            "HF_HOME": str(home / "huggingface"),
            "HOME": str(home),
            "XDG_CACHE_HOME": str(home),
        }


@contextmanager
def running_hub():
    with Hub() as hub:
        thread = threading.Thread(target=hub.serve_forever, args=(0.01,))
        thread.start()
        try:
            yield hub
        finally:
            hub.shutdown()
            thread.join()
