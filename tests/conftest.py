import os
from pathlib import Path

import pytest
from hypothesis import settings

settings.register_profile("seeded", derandomize=True, deadline=None, database=None)
settings.load_profile("seeded")


@pytest.fixture(scope="session")
def shared_data():
    default = Path(__file__).parents[2] / "shared" / "data"
    folder = Path(os.environ.get("ASKANCE_TEST_DATA", default))
    if not folder.is_dir():
        pytest.skip("no folder of real tables: set ASKANCE_TEST_DATA")
    return folder
