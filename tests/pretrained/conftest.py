import pytest

from support.hub import hub_of_this_process


@pytest.fixture(scope="module")
def hub(tmp_path_factory):
    with hub_of_this_process(tmp_path_factory.mktemp("home")) as running:
        yield running
