"""Looking at a service from outside: its command, and all that it says about a session."""

import os
import subprocess
import sys

import psycopg

from askance.store import Store
from support.databases import POSTGRES


def askance(*arguments):
    command = [sys.executable, "-m", "askance", *map(str, arguments)]
    environment = {name: value for name, value in os.environ.items() if "ASKANCE_" not in name}
    return subprocess.run(command, capture_output=True, text=True, env=environment, timeout=120)


def everything(http):
    """Every stored thing that the API shows, by path."""
    seen = {}

    def read(path):
        seen[path] = http.get(path).raise_for_status().json()
        return seen[path]

    for dataset in read("/datasets")["items"]:
        read(f"/datasets/{dataset['id']}/rows")
    for session in read("/sessions")["items"]:
        for part in ("history", "labels", "queries", "progress", "curve", "repairs"):
            read(f"/sessions/{session['id']}/{part}")
        read(f"/keys?session_id={session['id']}")
    for study in read("/studies")["items"]:
        read(f"/studies/{study['id']}/runs")
        read(f"/studies/{study['id']}/report?format=json")
    for webhook in read("/webhooks")["items"]:
        read(f"/webhooks/{webhook['id']}/deliveries")
    return seen


def run_sql(database, statement):
    store = Store(database)
    try:
        with store.write() as db:
            result = db.exec_driver_sql(statement)
            return result.all() if result.returns_rows else None
    finally:
        store.close()


def administer(statement):
    with psycopg.connect(POSTGRES, autocommit=True) as connection:
        connection.execute(statement)
