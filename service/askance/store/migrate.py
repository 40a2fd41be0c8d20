"""Bringing a database up to this program's schema."""

from pathlib import Path

from alembic import command
from alembic.config import Config
from alembic.runtime.migration import MigrationContext
from alembic.script import ScriptDirectory
from sqlalchemy import func, select

from askance.errors import Conflict
from askance.store.engine import Store

MIGRATION_LOCK = 0x61736B616E6365


def migrations_folder() -> Path:
    """A wheel carries the folder inside the package; a checkout has it at the top."""
    package = Path(__file__).parents[1]
    shipped = package / "migrations"
    return shipped if shipped.is_dir() else package.parents[1] / "migrations"


def migrate(store: Store) -> None:
    """Upgrade in one transaction. Replicas that start together take turns."""
    config = Config()
    config.set_main_option("script_location", str(migrations_folder()).replace("%", "%%"))
    known = {script.revision for script in ScriptDirectory.from_config(config).walk_revisions()}
    with store.write() as db:
        if not store.is_sqlite:
            db.execute(select(func.pg_advisory_xact_lock(MIGRATION_LOCK)))
        revision = MigrationContext.configure(db).get_current_revision()
        if revision is not None and revision not in known:
            raise Conflict(
                f"The database has schema {revision}, and this Askance knows up to {max(known)}. "
                "Upgrade Askance, or restore a backup made by this version."
            )
        config.attributes["connection"] = db
        command.upgrade(config, "head")
