import pytest

from support.databases import fresh_database
from support.servers import thread_server


@pytest.fixture(scope="package")
def server(tmp_path_factory):
    """How a file is read does not depend on the database, so one kind will do."""
    folder = tmp_path_factory.mktemp("server")
    with fresh_database("sqlite", folder) as url, thread_server(url) as running:
        yield running
