"""What `askance serve` does, kept apart so that `askance --help` need not import it."""

import signal
import socket
from contextlib import ExitStack, closing, suppress

import uvicorn
from uvicorn.supervisors import Multiprocess

from askance import tables
from askance.accounts import access
from askance.config import Config
from askance.datasets import catalogue
from askance.errors import InvalidInput
from askance.service import Service

LOOPBACK = {"0.0.0.0": "127.0.0.1", "::": "::1"}
STOP_SECONDS = 20


def listen(host: str, port: int) -> socket.socket:
    family = socket.AF_INET6 if ":" in host else socket.AF_INET
    try:
        listener = socket.create_server((host, port), family=family, backlog=2048)
    except OSError as error:
        raise InvalidInput(
            f"Cannot listen on {host}:{port}: {error.strerror}. Choose another --port or --host."
        ) from error
    listener.setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, 1)
    return listener


def local_url(listener: socket.socket) -> str:
    host, port = listener.getsockname()[:2]
    host = LOOPBACK.get(host, host)
    return f"http://[{host}]:{port}" if ":" in host else f"http://{host}:{port}"


def run(
    config: Config, listener: socket.socket, processes: int, *, demo: bool, with_worker: bool
) -> None:
    url = local_url(listener)
    with closing(Service(config)) as service:
        for name in tables.demos() if demo else ():
            catalogue.load_demo(service, name)
        greet(service, url)
    # Uvicorn raises the signal again once it has drained; the worker must still be stopped.
    signal.signal(signal.SIGTERM, signal.default_int_handler)
    with suppress(KeyboardInterrupt), ExitStack() as stack:
        if with_worker:
            from askance.worker import Worker

            worker = Worker(config, url, config.worker_key or "")
            worker.start()
            stack.callback(worker.stop)
        serve_forever(listener, processes)


def greet(service: Service, url: str) -> None:
    public = (service.config.public_url or url).rstrip("/")
    lines = [
        f"Askance is serving on {url}",
        f"  Open      {access.sign_in_link(service, public)}",
        f"  API docs  {public}/docs",
        f"  Database  {service.store.url}",
    ]
    if key := access.first_owner_key(service):
        lines += ["Your owner key, shown only now:", f"  export ASKANCE_KEY={key}"]
    elif service.config.key is None:
        lines += ["`askance key` makes another owner key."]
    print("\n".join(lines), flush=True)


def serve_forever(listener: socket.socket, processes: int) -> None:
    settings = uvicorn.Config(
        "askance.api.app:server_app",
        factory=True,
        workers=processes,
        lifespan="on",
        ws="none",
        log_config=None,
        access_log=False,
        server_header=False,
        timeout_keep_alive=75,
        timeout_graceful_shutdown=STOP_SECONDS,
        timeout_worker_healthcheck=60,
    )
    if processes == 1:
        uvicorn.Server(settings).run([listener])
    else:
        Multiprocess(settings, sockets=[listener]).run()
