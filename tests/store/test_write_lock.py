"""No write may begin while another's checkpoint can still run: see `store/write_lock.py`."""

import subprocess
import sys
from concurrent.futures import ThreadPoolExecutor, wait
from contextlib import closing

import pytest

from askance.errors import Unavailable
from askance.store import Store
from support.operations import run_sql

# After COMMIT, SQLite's own lock is free, as it is during the checkpoint at the end of a commit.
STAYS_IN_ITS_COMMIT = """
import sys
from askance.store import Store
with Store(sys.argv[1]).write() as db:
    db.exec_driver_sql("CREATE TABLE numbers (n INTEGER)")
    db.exec_driver_sql("COMMIT")
    print(flush=True)
    sys.stdin.read()
"""


def test_writes_and_checkpoints_wait_for_another_process_until_it_is_done_or_dead(tmp_path):
    database = f"sqlite:///{tmp_path}/askance.db"
    (tmp_path / "link.db").symlink_to("askance.db")
    command = [sys.executable, "-c", STAYS_IN_ITS_COMMIT, database]
    with (
        closing(Store(database)) as store,
        ThreadPoolExecutor(2) as threads,
        subprocess.Popen(command, stdin=subprocess.PIPE, stdout=subprocess.PIPE) as other,
    ):
        other.stdout.readline()
        linked = f"sqlite:///{tmp_path}/link.db"
        calls = [
            threads.submit(run_sql, linked, "INSERT INTO numbers VALUES (1)"),
            threads.submit(store.scrub),
        ]
        assert not wait(calls, timeout=0.3).done
        with store.read() as db:
            assert db.exec_driver_sql("SELECT * FROM numbers").all() == []
        other.kill()
    assert [call.result() for call in calls] == [None, None]
    assert run_sql(database, "SELECT * FROM numbers") == [(1,)]


def test_a_writer_that_waits_too_long_is_told_to_try_again(tmp_path, monkeypatch):
    monkeypatch.setattr("askance.store.write_lock.BUSY_SECONDS", 0.01)
    database = f"sqlite:///{tmp_path}/askance.db"
    with closing(Store(database)) as first, closing(Store(database)) as second:
        with first.write(), pytest.raises(Unavailable, match="busy"), second.write():
            pass
        with second.write() as db:
            db.exec_driver_sql("CREATE TABLE numbers (n INTEGER)")
