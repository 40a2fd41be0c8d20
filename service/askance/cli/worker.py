"""`askance worker`: run studies, embed datasets and send webhooks, outside the server."""

from typing import Annotated

import typer

from askance.cli.options import Database, Plugins, configure, load_plugins, require_database


def worker(
    database: Database = None,
    url: Annotated[
        str,
        typer.Option(envvar="ASKANCE_URL", help="Where the service runs. The key is ASKANCE_KEY."),
    ] = "http://127.0.0.1:8000",
    plugins: Plugins = None,
) -> None:
    """Run studies, embed datasets and send webhooks for a service. Workers can share one."""
    import logging
    import signal
    import threading

    from askance.worker import Worker

    load_plugins(plugins)
    config = configure(database_url=database)
    key = _owner_key(url, config.key)
    require_database(config.database_url)
    logging.basicConfig(format="%(asctime)s %(message)s", datefmt="%X")
    logging.getLogger("askance").setLevel(logging.INFO)
    stop = threading.Event()
    for number in (signal.SIGINT, signal.SIGTERM):
        signal.signal(number, lambda *_: stop.set())
    running = Worker(config, url, key)
    running.check_database()
    running.start()
    typer.echo(f"Working for {url}. Press Ctrl+C to stop.")
    stop.wait()
    running.stop()


def _owner_key(url: str, key: str | None) -> str:
    """The key, once the service has taken it as an owner's."""
    from askance.client import Client
    from askance.errors import Forbidden, Unauthorized

    if not key:
        raise Unauthorized("A worker labels through the API. Set ASKANCE_KEY to an owner key.")
    with Client(url, key, patience=60) as client:
        if client.keys.me().role != "owner":
            raise Forbidden("ASKANCE_KEY is an annotator's key. Set it to an owner key.")
    return key
