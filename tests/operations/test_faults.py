"""The short form of `benchmarks.faults`, with faults that need no privileges."""

import resource
import sys
from contextlib import contextmanager

import httpx
import pytest
from sqlalchemy import make_url

from benchmarks import faults
from support.operations import administer


@contextmanager
def no_writes(server):
    """A limit of 0 on file size fails the server's writes, as a full disk does."""
    before = resource.prlimit(server.process.pid, resource.RLIMIT_FSIZE)
    resource.prlimit(server.process.pid, resource.RLIMIT_FSIZE, (0, before[1]))
    yield
    resource.prlimit(server.process.pid, resource.RLIMIT_FSIZE, before)


@contextmanager
def no_connections(server):
    name = make_url(server.database).database
    administer(f"ALTER DATABASE {name} ALLOW_CONNECTIONS false")
    administer(f"SELECT pg_terminate_backend(pid) FROM pg_stat_activity WHERE datname = '{name}'")
    yield
    assert httpx.get(f"{server.url}/ready").status_code == 503
    assert httpx.get(f"{server.url}/health").status_code == 200
    administer(f"ALTER DATABASE {name} ALLOW_CONNECTIONS true")


def outage(crowd):
    on_sqlite = crowd.server.database.startswith("sqlite")
    with (no_writes if on_sqlite else no_connections)(crowd.server):
        crowd.wait_for(refusals=10)
        if on_sqlite:
            faults.check_upload_is_refused(crowd.server)


def graceful_stop(crowd):
    crowd.server.process.terminate()
    crowd.server.process.join()
    assert crowd.server.process.exitcode == 0
    crowd.server.start()


@pytest.mark.skipif(sys.platform != "linux", reason="needs prlimit")
def test_no_answer_is_lost_to_a_kill_an_outage_or_a_stop(database):
    crowd = faults.endure(database, [faults.kill, outage, graceful_stop], rows=3000)
    assert crowd.broken
    assert crowd.refusals
