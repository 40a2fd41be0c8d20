"""Fresh databases for tests."""

import os
from contextlib import contextmanager

import pytest

from benchmarks.harness import scratch_database

POSTGRES = os.environ.get("ASKANCE_TEST_POSTGRES")
KINDS = [
    "sqlite",
    pytest.param(
        "postgres",
        marks=pytest.mark.skipif(not POSTGRES, reason="no Postgres: set ASKANCE_TEST_POSTGRES"),
    ),
]


@contextmanager
def fresh_database(kind, folder):
    if kind == "sqlite":
        yield f"sqlite:///{folder / 'askance.db'}"
    else:
        with scratch_database(POSTGRES) as url:
            yield url
