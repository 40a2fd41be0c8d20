"""What several commands take."""

import os
from pathlib import Path
from typing import TYPE_CHECKING, Annotated

import typer

from askance.errors import InvalidInput

if TYPE_CHECKING:
    from askance.config import Config

Database = Annotated[
    str | None,
    typer.Option(
        metavar="URL",
        help="sqlite:///path or postgresql://...; by default ASKANCE_DATABASE_URL, "
        "or a SQLite file in your data folder.",
    ),
]
Plugins = Annotated[
    list[Path] | None,
    typer.Option(
        "--plugin",
        metavar="FILE.py",
        help="A file with your own models, strategies, encoders or oracles. May be repeated, "
        "and adds to ASKANCE_PLUGINS.",
    ),
]


def load_plugins(files: list[Path] | None) -> None:
    """Load plug-in files now, so that a broken one stops the command, and in child processes."""
    from askance.plugins import load_files

    paths = [*configure().plugins, *(files or [])]
    load_files(paths)
    configure(plugins=os.pathsep.join(str(path.resolve()) for path in paths))


def configure(**given: str | None) -> "Config":
    """Put options in the environment, which is how child processes get them, and read it."""
    from pydantic import ValidationError

    from askance.config import Config

    os.environ.update({f"ASKANCE_{name.upper()}": value for name, value in given.items() if value})
    try:
        return Config()
    except ValidationError as error:
        fault = error.errors()[0]
        raise InvalidInput(f"ASKANCE_{str(fault['loc'][0]).upper()}: {fault['msg']}.") from error


def require_database(address: str) -> None:
    """For commands that work on a service's database, where opening it would make an empty one."""
    from askance.store.drivers import parse_url

    url = parse_url(address)
    if url.drivername == "sqlite" and not Path(str(url.database)).exists():
        raise InvalidInput(f"There is no database at {url.database}. Check --database.")
