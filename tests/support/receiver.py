"""A webhook receiver on loopback."""

import json
import threading
import time
from contextlib import contextmanager
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer

from support.loopback import serving


class Handler(BaseHTTPRequestHandler):
    def do_POST(self):
        body = self.rfile.read(int(self.headers["content-length"]))
        self.server.posts.append((body, dict(self.headers)))
        self.server.may_reply.wait()
        self.send_response(self.server.statuses.pop(0) if self.server.statuses else 204)
        self.send_header("location", f"{self.server.url}/elsewhere")
        if self.server.retry_after is not None:
            self.send_header("retry-after", self.server.retry_after)
        self.end_headers()

    def log_message(self, *_):
        pass


class Receiver(ThreadingHTTPServer):
    """Replies with each of `statuses` in turn, then with 204; hangs while `may_reply` is clear."""

    def __init__(self):
        super().__init__(("127.0.0.1", 0), Handler)
        self.url = f"http://127.0.0.1:{self.server_port}/hook"
        self.posts = []
        self.statuses = []
        self.retry_after = None
        self.may_reply = threading.Event()
        self.may_reply.set()

    def messages(self):
        return [json.loads(body) for body, _ in self.posts]

    def handle_error(self, *_):
        """A sender that timed out has hung up."""


@contextmanager
def receiving():
    with serving(Receiver()) as receiver:
        try:
            yield receiver
        finally:
            receiver.may_reply.set()


def eventually(look, seconds=30):
    """The first true value that `look` gives."""
    deadline = time.monotonic() + seconds
    while not (found := look()):
        assert time.monotonic() < deadline, "it did not happen in time"
        time.sleep(0.03)
    return found
