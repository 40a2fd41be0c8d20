"""Behind a pooler in transaction mode, nothing may rest on keeping a server connection."""

from concurrent.futures import ThreadPoolExecutor
from contextlib import ExitStack, closing

import psycopg
import pytest
from sqlalchemy import make_url

from askance.store import Store
from askance.store.backup import back_up
from support.labelling import start, work
from support.operations import administer
from support.pgbouncer import behind_pgbouncer, needs_pgbouncer
from support.servers import client_of, thread_server

pytestmark = [needs_pgbouncer, pytest.mark.parametrize("database", ["postgres"], indirect=True)]

SETTINGS = """SELECT current_setting('synchronous_commit'),
    current_setting('idle_in_transaction_session_timeout')"""


@pytest.fixture
def pooled(database):
    """A pool with three server connections open, none of which syncs its commits by itself."""
    administer(f"ALTER DATABASE {make_url(database).database} SET synchronous_commit = off")
    with behind_pgbouncer(database) as url:
        with ExitStack() as others:
            for _ in range(3):
                others.enter_context(psycopg.connect(url)).execute("SELECT 1")
        yield url


def test_a_team_labels_and_a_backup_is_made(pooled, tmp_path):
    with thread_server(pooled) as server, client_of(server) as client:
        session = start(client)
        with ThreadPoolExecutor(3) as team:
            list(team.map(lambda name: work(client, session, 12, name), ["ann", "bob", "cy"]))
        assert back_up(server.service.store, tmp_path / "backup.db").answers == 36


def test_every_write_is_synced_and_no_setting_reaches_the_pools_other_clients(pooled):
    with closing(Store(pooled)) as store, psycopg.connect(pooled, autocommit=True) as other:
        for _ in range(4):
            with store.write() as db:
                assert db.exec_driver_sql(SETTINGS).one() == ("on", "1min")
        assert {other.execute(SETTINGS).fetchone() for _ in range(4)} == {("off", "0")}
