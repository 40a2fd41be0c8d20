"""A real PgBouncer on loopback, in transaction mode, in front of the tests' Postgres."""

import os
import shutil
import socket
import subprocess
import tempfile
from contextlib import contextmanager, suppress
from pathlib import Path

import pytest
from sqlalchemy import make_url

from support.databases import POSTGRES
from support.receiver import eventually

PROGRAM = shutil.which("pgbouncer", path=f"{os.environ['PATH']}{os.pathsep}/usr/sbin")
needs_pgbouncer = pytest.mark.skipif(
    not (POSTGRES and PROGRAM), reason="needs pgbouncer, and ASKANCE_TEST_POSTGRES"
)
SETTINGS = """
[databases]
{url.database} = host={url.host} port={port_behind} user={url.username} {password}
[pgbouncer]
listen_addr = 127.0.0.1
listen_port = {port}
unix_socket_dir =
auth_type = any
pool_mode = transaction
default_pool_size = 4
server_round_robin = 1
"""


@contextmanager
def behind_pgbouncer(database):
    """The address of `database` through a pool whose server connections take turns."""
    url = make_url(database)
    with socket.create_server(("127.0.0.1", 0)) as free:
        port = free.getsockname()[1]
    password = f"password={url.password}" if url.password else ""
    with tempfile.TemporaryDirectory() as folder:
        settings = Path(folder) / "pgbouncer.ini"
        settings.write_text(
            SETTINGS.format(url=url, port=port, port_behind=url.port or 5432, password=password)
        )
        user = "nobody" if os.geteuid() == 0 else None  # It will not run as root.
        if user:
            shutil.chown(folder, user)
        with subprocess.Popen([PROGRAM, "--quiet", settings], user=user) as process:
            try:
                eventually(lambda: listens(port))
                yield url.set(host="127.0.0.1", port=port).render_as_string(hide_password=False)
            finally:
                process.kill()


def listens(port):
    with suppress(ConnectionRefusedError), socket.create_connection(("127.0.0.1", port)):
        return True
