import pytest

from support.databases import fresh_database
from support.servers import client_of, thread_server


@pytest.fixture(scope="module")
def client(tmp_path_factory):
    """These tests play whole sessions, so most run on SQLite alone."""
    folder = tmp_path_factory.mktemp("goal")
    with (
        fresh_database("sqlite", folder) as url,
        thread_server(url) as server,
        client_of(server) as connected,
    ):
        yield connected
