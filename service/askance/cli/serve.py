"""`askance serve`."""

import os
import secrets
from typing import Annotated

import typer

from askance.cli.options import Database, Plugins, configure, load_plugins


def serve(
    host: Annotated[str, typer.Option(help="The address to listen on.")] = "127.0.0.1",
    port: Annotated[int, typer.Option(min=0, max=65535, help="0 takes a free one.")] = 8000,
    database: Database = None,
    workers: Annotated[int, typer.Option(min=1, help="How many processes serve the API.")] = 1,
    public_url: Annotated[
        str | None, typer.Option(help="The address that colleagues reach it at, for links.")
    ] = None,
    demo: Annotated[bool, typer.Option("--demo", help="Load the demo datasets.")] = False,
    worker: Annotated[bool, typer.Option(help="Run studies and webhooks here.")] = True,
    plugins: Plugins = None,
) -> None:
    """Serve the API and the pages."""
    # Sessions run side by side, so one thread each is quicker, and sums always add in one order.
    for library in ("OPENBLAS", "OMP", "MKL"):
        os.environ.setdefault(f"{library}_NUM_THREADS", "1")
    from askance.cli.serving import listen, run

    load_plugins(plugins)
    config = configure(
        database_url=database, public_url=public_url, worker_key=secrets.token_urlsafe(32)
    )
    with listen(host, port) as listener:
        run(config, listener, workers, demo=demo, with_worker=worker)
