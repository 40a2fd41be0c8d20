"""Fresh databases for tests."""

import os
import secrets
from contextlib import contextmanager

import psycopg
import pytest
from sqlalchemy import make_url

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
        return
    name = f"askance_test_{secrets.token_hex(6)}"
    administer(f"CREATE DATABASE {name}")
    try:
        yield make_url(POSTGRES).set(database=name).render_as_string(hide_password=False)
    finally:
        administer(f"DROP DATABASE {name} WITH (FORCE)")


def administer(statement):
    with psycopg.connect(POSTGRES, autocommit=True) as connection:
        connection.execute(statement)
