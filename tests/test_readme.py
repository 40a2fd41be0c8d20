"""The README's examples, run as they stand."""

import os
import re
import shutil
import subprocess
import sys
from pathlib import Path

import pandas as pd
import pytest
from sklearn.datasets import load_digits

from support.servers import thread_server

README = (Path(__file__).parents[1] / "README.md").read_text(encoding="utf-8")


def run_example(language, command, folder):
    (code,) = re.findall(rf"```{language}\n(.*?)```", README, re.DOTALL)
    with thread_server(f"sqlite:///{folder}/askance.db") as server:
        environment = {**os.environ, "ASKANCE_URL": server.url, "ASKANCE_KEY": server.key}
        return subprocess.check_output([*command, code], env=environment, cwd=folder, text=True)


@pytest.mark.skipif(not (shutil.which("curl") and shutil.which("bash")), reason="no curl or bash")
def test_the_curl_loop(tmp_path):
    output = run_example("bash", ["bash", "-euc"], tmp_path)
    assert '"state":"answered","label":"virginica"' in output
    assert '"basis":"all_rows"' in output and '"answers":2,' in output


def test_the_python_example_ends_with_a_certified_table_and_its_report(tmp_path):
    output = run_example("python", [sys.executable, "-c"], tmp_path)
    bound = float(re.search(r"All 1,797 rows have a label.*at most ([\d.]+)%", output)[1])
    table = pd.read_csv(tmp_path / "labelled.csv")
    assert 100 * (table.label != load_digits().target).mean() <= bound <= 5
    assert (table.source == "model").mean() > 0.75
    assert f"{bound:g}%" in (tmp_path / "report.html").read_text(encoding="utf-8")


def test_help_imports_nothing_heavy():
    code = "import sys, askance.cli; print(*sys.modules)"
    loaded = subprocess.check_output([sys.executable, "-c", code], text=True).split()
    assert not {"fastapi", "numpy", "pydantic", "sklearn", "sqlalchemy"} & set(loaded)
