import socket
import threading
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing

import pytest
from alembic.autogenerate import compare_metadata
from alembic.runtime.migration import MigrationContext
from sqlalchemy import inspect

from askance.errors import AskanceError, Conflict
from askance.store import Store, schema, studies, webhooks
from askance.store.migrate import migrate, revisions, upgrade
from support.operations import askance, run_sql


def migrated(database):
    with closing(Store(database)) as store:
        migrate(store)


def test_the_migrations_make_the_declared_tables(database):
    assert studies.metadata is webhooks.metadata is schema.metadata
    migrated(database)
    with closing(Store(database)) as store, store.read() as db:
        assert compare_metadata(MigrationContext.configure(db), schema.metadata) == []
        for name, table in schema.metadata.tables.items():
            key = inspect(db).get_pk_constraint(name)["constrained_columns"]
            assert key == [column.name for column in table.primary_key]


def test_replicas_that_start_together_take_turns(database):
    together = threading.Barrier(6)

    def start(_):
        together.wait()
        migrated(database)

    with ThreadPoolExecutor(6) as threads:
        list(threads.map(start, range(6)))
    assert run_sql(database, "SELECT * FROM alembic_version") == [(revisions()[-1],)]


def test_a_failed_migration_changes_nothing_and_says_why(database):
    with closing(Store(database)) as store, store.write() as db:
        upgrade(db, revisions()[0])
    run_sql(database, "CREATE TABLE deliveries (theirs TEXT)")
    with pytest.raises(AskanceError, match=r"deliveries.* already exists"):
        migrated(database)
    with closing(Store(database)) as store, store.read() as db:
        assert "studies" not in inspect(db).get_table_names()


def test_a_newer_database_is_refused(database):
    migrated(database)
    run_sql(database, "UPDATE alembic_version SET version_num = '9999'")
    with pytest.raises(Conflict, match=r"has schema 9999.*Upgrade Askance"):
        migrated(database)


@pytest.fixture
def closed_port():
    """Bound but not listening, so that nothing else can answer there."""
    with socket.socket() as taken:
        taken.bind(("127.0.0.1", 0))
        yield taken.getsockname()[1]


@pytest.mark.parametrize(
    ("address", "cause"),
    [
        ("postgresql://me:hunter2@127.0.0.1:{port}/labels", "Connection refused"),
        ("postgres://127.0.0.1:{port}/labels?user=me&password=hunter2", "Connection refused"),
        ("postgresql://me:x@hunter2@127.0.0.1:{port}/labels", "%40"),
        ("postgresql://me:hunter2/labels", "cannot be read"),
        ("mysql://me:hunter2@127.0.0.1:{port}/labels", "Use sqlite:///"),
        ("sqlite://labels.db", "Use sqlite:///"),
        ("sqlite:///{folder}/table.csv", "not a database"),
        ("sqlite:///{folder}/table.csv/askance.db", "Cannot create"),
        ("sqlite:///{folder}", "unable to open"),
    ],
)
def test_an_unusable_database_says_why_without_the_password(address, cause, closed_port, tmp_path):
    (tmp_path / "table.csv").write_text("x,label\n" * 100)
    with pytest.raises(AskanceError, match=cause) as refusal:
        migrated(address.format(port=closed_port, folder=tmp_path))
    assert "hunter2" not in str(refusal.value)


def test_serve_ends_with_one_line_when_the_database_is_unreachable(closed_port):
    address = f"postgresql://me:hunter2@127.0.0.1:{closed_port}/labels"
    done = askance("serve", "--port", 0, "--database", address)
    (line,) = done.stderr.splitlines()
    assert done.returncode == 1
    assert "Connection refused" in line
    assert "hunter2" not in line
