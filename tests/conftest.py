import os
from pathlib import Path

for library in ("OPENBLAS", "OMP", "MKL"):
    os.environ.setdefault(f"{library}_NUM_THREADS", "1")

import pytest
from hypothesis import settings

from askance.cli.local import ServiceProcess
from support.databases import KINDS, fresh_database
from support.servers import KEY, client_of, http_of, thread_server

settings.register_profile("seeded", derandomize=True, deadline=None, database=None)
settings.load_profile("seeded")

CLOSE_TO_THE_DATABASE = {"api", "operations", "store"}


@pytest.hookimpl(tryfirst=True)
def pytest_collection_modifyitems(items):
    """Mark what `make test` leaves to other targets: the browser, and most runs on Postgres."""
    for item in items:
        if "browser" in getattr(item, "fixturenames", ()):
            item.add_marker("browser")
        given = item.callspec.params.values() if hasattr(item, "callspec") else ()
        is_on_postgres = any(isinstance(each, str) and each == "postgres" for each in given)
        if is_on_postgres and item.path.parent.name not in CLOSE_TO_THE_DATABASE:
            item.add_marker("again_on_postgres")


@pytest.fixture(scope="session")
def shared_data():
    default = Path(__file__).parents[2] / "shared" / "data"
    folder = Path(os.environ.get("ASKANCE_TEST_DATA", default))
    if not folder.is_dir():
        pytest.skip("no folder of real tables: set ASKANCE_TEST_DATA")
    return folder


@pytest.fixture(scope="session", params=KINDS)
def server(request, tmp_path_factory):
    """One API server for each database, shared by the tests, with no worker."""
    folder = tmp_path_factory.mktemp("server")
    with fresh_database(request.param, folder) as url, thread_server(url) as running:
        yield running


@pytest.fixture
def client(server):
    with client_of(server) as connected:
        yield connected


@pytest.fixture
def http(server):
    with http_of(server) as connected:
        yield connected


@pytest.fixture(params=KINDS)
def database(request, tmp_path):
    """The URL of an empty database of each kind."""
    with fresh_database(request.param, tmp_path) as url:
        yield url


@pytest.fixture
def serve():
    """Start `askance serve` processes, as `serve(database, *options, **environment)`."""
    started = []

    def start(database, *options, **environment):
        started.append(ServiceProcess(database, KEY, options, environment))
        return started[-1]

    yield start
    for process in started:
        process.kill()
