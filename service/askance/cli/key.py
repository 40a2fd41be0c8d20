"""`askance key`."""

from contextlib import closing
from typing import Annotated

import typer

from askance.cli.options import Database, configure


def key(
    database: Database = None,
    link: Annotated[bool, typer.Option("--link", help="Print a sign-in link instead.")] = False,
    public_url: Annotated[str | None, typer.Option(help="Where the link leads.")] = None,
) -> None:
    """Make a new owner key and print it."""
    from askance.accounts import access
    from askance.service import Service

    config = configure(database_url=database, public_url=public_url)
    with closing(Service(config)) as service:
        if link:
            print(access.sign_in_link(service, config.public_url or "http://127.0.0.1:8000"))
        else:
            print(access.owner_key(service, "askance key"))
