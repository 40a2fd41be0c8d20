"""A chat endpoint on loopback, with replies and errors in the shapes of OpenAI's API reference.

Its stand-in for a model says the last word of the row's `text`.
"""

import json
import math
import time
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from typing import NamedTuple

from support.loopback import serving

TOKEN_BYTES, TOKEN_PROBABILITY = 3, 0.9


class Call(NamedTuple):
    body: dict
    headers: dict
    at: float

    @property
    def row(self):
        return json.loads(self.body["messages"][-1]["content"])


def tokens(text):
    """Tokens of three bytes, which may split a character."""
    raw = text.encode()
    pieces = [raw[start : start + TOKEN_BYTES] for start in range(0, len(raw), TOKEN_BYTES)]
    common = {"logprob": math.log(TOKEN_PROBABILITY), "top_logprobs": []}
    return [{"token": p.decode(errors="replace"), "bytes": list(p), **common} for p in pieces]


def completion(call, text, finish_reason="stop", refusal=None):
    logprobs = {"content": tokens(text or ""), "refusal": None}
    choice = {
        "index": 0,
        "message": {"role": "assistant", "content": text, "refusal": refusal},
        "logprobs": logprobs if call.body.get("logprobs") else None,
        "finish_reason": finish_reason,
    }
    about = {"id": "chatcmpl-1", "object": "chat.completion", "created": 1}
    return 200, {**about, "model": call.body["model"], "choices": [choice]}, {}


def error(status, message, *, type="invalid_request_error", param=None, code=None, **headers):
    body = {"error": {"message": message, "type": type, "param": param, "code": code}}
    return status, body, {name.replace("_", "-"): value for name, value in headers.items()}


def last_word(call):
    return completion(call, call.row["text"].split()[-1])


class Handler(BaseHTTPRequestHandler):
    def do_POST(self):
        body = json.loads(self.rfile.read(int(self.headers["content-length"])))
        self.server.calls.append(call := Call(body, dict(self.headers), time.monotonic()))
        is_astray = self.path != "/v1/chat/completions"
        status, reply, headers = error(404, "Invalid URL") if is_astray else self.server.reply(call)
        self.send_response(status)
        for name, value in {"content-type": "application/json", **headers}.items():
            self.send_header(name, value)
        self.end_headers()
        self.wfile.write(json.dumps(reply).encode())

    def log_message(self, *_):
        pass


class ChatServer(ThreadingHTTPServer):
    """`reply` takes a `Call`, and gives a status, a body and headers."""

    request_queue_size = 64

    def __init__(self):
        super().__init__(("127.0.0.1", 0), Handler)
        self.url = f"http://127.0.0.1:{self.server_port}/v1"
        self.calls = []
        self.reply = last_word

    def handle_error(self, *_):
        """The caller hung up, or `reply` raised to drop the connection."""


def chatting():
    return serving(ChatServer())
