"""Bringing a database up to this program's schema."""

from functools import cache
from pathlib import Path

from alembic import command
from alembic.config import Config
from alembic.runtime.migration import MigrationContext
from alembic.script import ScriptDirectory
from sqlalchemy import Connection, func, select

from askance.errors import Conflict
from askance.store.engine import Store

MIGRATION_LOCK = 0x61736B616E6365


def migrations_folder() -> Path:
    """A wheel carries the folder inside the package; a checkout has it at the top."""
    package = Path(__file__).parents[1]
    shipped = package / "migrations"
    return shipped if shipped.is_dir() else package.parents[1] / "migrations"


@cache
def revisions() -> list[str]:
    """Every schema that this program knows, oldest first."""
    scripts = ScriptDirectory(migrations_folder()).walk_revisions()
    return [script.revision for script in scripts][::-1]


def revision_of(db: Connection, what: str = "The database") -> str | None:
    """The schema of a database; None if it has none. One from a later program is refused."""
    revision = MigrationContext.configure(db).get_current_revision()
    if revision is not None and revision not in revisions():
        raise Conflict(
            f"{what} has schema {revision}, and this Askance knows up to {revisions()[-1]}. "
            "Upgrade Askance, or restore a backup made by this version."
        )
    return revision


def upgrade(db: Connection, revision: str = "head") -> None:
    """Run the migrations inside the caller's transaction."""
    config = Config(attributes={"connection": db})
    config.set_main_option("script_location", str(migrations_folder()).replace("%", "%%"))
    command.upgrade(config, revision)


def migrate(store: Store) -> None:
    """Upgrade in one transaction. Replicas that start together take turns."""
    with store.explained(), store.write() as db:
        if not store.is_sqlite:
            db.execute(select(func.pg_advisory_xact_lock(MIGRATION_LOCK)))
        if revision_of(db) != revisions()[-1]:
            upgrade(db)
