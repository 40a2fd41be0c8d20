import json
import shutil
import subprocess
import sys
from pathlib import Path

import pytest

from support.labelling import CLASSES, blobs

HERE = Path(__file__).parent
# The generator pins an older httpx than ours, so it runs in an environment of its own.
GENERATOR = [sys.executable, "-m", "uv", "tool", "run", "--from", "openapi-python-client==0.29.1"]


@pytest.fixture(scope="module")
def folder(tmp_path_factory):
    folder = tmp_path_factory.mktemp("generated")
    document = HERE.parents[1] / "openapi.yaml"
    options = ["--path", document, "--meta=none", "--output-path=generated", "--fail-on-warning"]
    command = [*GENERATOR, "openapi-python-client", "generate", *options]
    subprocess.run(command, cwd=folder, check=True)
    shutil.copy(HERE / "generated_loop.py", folder)
    (folder / "table.csv").write_bytes(blobs())
    return folder


@pytest.mark.slow
def test_a_generated_client_completes_the_loop(server, folder):
    command = [*GENERATOR, "python", "generated_loop.py", server.url, server.key, "table.csv"]
    outcome = json.loads(subprocess.check_output(command, cwd=folder))
    assert outcome.pop("prediction") in CLASSES
    assert outcome == {
        "reason": "budget_spent",
        "problem": 422,
        "points": 11,
        "labels": 6 + 10,
        "exported": 1 + 60,
    }
