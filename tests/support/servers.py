"""Real servers on loopback."""

import threading
from contextlib import contextmanager
from dataclasses import dataclass

import httpx
import uvicorn
from fastapi import FastAPI

from askance.api.app import create_app
from askance.cli.serving import listen, local_url
from askance.client import Client
from askance.config import Config
from askance.sessions import journal
from askance.worker import Worker

KEY = "the-owner-key"


@dataclass
class ThreadServer:
    """The API in a thread of the test process: quick to start, with no worker."""

    url: str
    database: str
    app: FastAPI
    key: str = KEY

    @property
    def service(self):
        return self.app.state.service


@contextmanager
def thread_server(database, **config):
    app = create_app(Config(database_url=database, key=KEY, **config))
    server = uvicorn.Server(uvicorn.Config(app, log_config=None, ws="none", lifespan="on"))
    with listen("127.0.0.1", 0) as listener:
        url = local_url(listener)
        thread = threading.Thread(target=server.run, args=([listener],))
        thread.start()
        try:
            httpx.get(f"{url}/health", timeout=60, verify=False).raise_for_status()
            yield ThreadServer(url, database, app)
        finally:
            server.should_exit = True
            thread.join()


@contextmanager
def working(server, key=KEY):
    """A worker in threads of the test process."""
    worker = Worker(Config(database_url=server.database), server.url, key)
    worker.start()
    try:
        yield
    finally:
        worker.stop()


def client_of(server, key=None, **options):
    return Client(server.url, key or server.key, **{"patience": 0, **options})


def http_of(server, key=None):
    """A plain httpx client whose paths are relative to /v1."""
    headers = {"Authorization": f"Bearer {key or server.key}"}
    return httpx.Client(base_url=f"{server.url}/v1", headers=headers, timeout=60, verify=False)


def in_memory(server, session_id):
    """The copy of a session that a server in this process has loaded."""
    return journal.read(server.service, session_id, lambda session: session)
