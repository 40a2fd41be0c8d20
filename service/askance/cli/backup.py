"""`askance backup` and `askance restore`."""

from contextlib import closing
from pathlib import Path
from typing import TYPE_CHECKING, Annotated

import typer

from askance.cli.options import Database, configure, require_database

if TYPE_CHECKING:
    from askance.store.backup import Contents


def backup(
    file: Annotated[Path, typer.Argument(help="The file to make.")], database: Database = None
) -> None:
    """Copy the database to one file. The service can go on running."""
    from askance.store import Store
    from askance.store.backup import back_up

    address = configure(database_url=database).database_url
    require_database(address)
    with closing(Store(address)) as store:
        print(f"Saved to {file}: {counted(back_up(store, file))}")


def restore(
    file: Annotated[Path, typer.Argument(help="A backup.", exists=True, dir_okay=False)],
    database: Database = None,
) -> None:
    """Fill a new database, SQLite or Postgres, from a backup of either."""
    from askance.store import Store, backup

    with closing(Store(configure(database_url=database).database_url)) as store:
        print(f"Restored to {store.url}: {counted(backup.restore(store, file))}")


def counted(contents: "Contents") -> str:
    return ", ".join(
        f"{count:,} {name.removesuffix('s') if count == 1 else name}"
        for name, count in contents._asdict().items()
    )
