"""The examples, copied out of the checkout and run by real processes."""

import os
import re
import shutil
import subprocess
import sys
from pathlib import Path

import numpy as np
import pytest
import skops.io

from askance.errors import PluginFailed
from askance.plugins import MODELS, ORACLES, STRATEGIES
from askance.simulation import run_study
from support.labelling import blobs, start, work
from support.plugins import install, plug
from support.servers import KEY, client_of

EXAMPLES = Path(__file__).parents[2] / "examples"
FILES = ["naive_bayes.py", "core_set.py", "letters.py", "tired.py"]
OPTIONS = [word for file in FILES for word in ("--plugin", file)]
ENTRY_POINTS = """
[askance.models]
nb = sklearn.naive_bayes:GaussianNB
pca_nb = naive_bayes:pca_nb
broken = not_installed:Model
[askance.strategies]
core_set = core_set:core_set
[askance.encoders]
letters = letters:letters
[askance.oracles]
tired = tired:Tired
"""
DATABASE = "sqlite:///askance.db"


@pytest.fixture(autouse=True)
def outside(tmp_path, monkeypatch):
    for file in FILES:
        shutil.copy(EXAMPLES / file, tmp_path)
    monkeypatch.chdir(tmp_path)


def sequences(rows, start=0):
    random = np.random.default_rng(start)
    ends = ["".join(random.choice(list("ACGT"), 8)) for _ in range(rows)]
    lines = [f"{['AAAAA', 'CCCCC'][n % 2]}{end},{'ab'[n % 2]}" for n, end in enumerate(ends)]
    return "\n".join(["sequence,label", *lines]).encode()


def label_with_each(client):
    """From no labels, with the guard on, as far as the model file."""
    table = blobs(90, labelled=0)
    session = start(client, table, model="pca_nb", strategy="core_set", guard=True)
    assert len(work(client, session, 16)) == 16
    content = client.results.model(session.id)
    model = skops.io.loads(content, skops.io.get_untrusted_types(data=content))
    assert model.predict([[-1, -1], [4, 0], [0, 4]]).tolist() == ["a", "b", "c"]

    options = {"column_types": ["sequence:text"], "encoders": ["sequence:letters"]}
    dataset = client.datasets.upload(sequences(40), label_column="label", **options)
    dataset = client.datasets.add_rows(dataset.id, sequences(10, 1), label_column="label")
    assert [column.encoder for column in dataset.columns] == ["letters"]
    session = client.sessions.create(dataset.id, model="knn", strategy="core_set", initial=20)
    assert client.queries.next(session.id, "ann").queries
    rows = [{"sequence": "GTAAAAAG"}, {"sequence": "GTCCCCCG"}]
    assert [one.label for one in client.results.predict(session.id, rows)] == ["a", "b"]


def study_with_each(client):
    dataset = client.datasets.upload(blobs(), label_column="label")
    session = {"model": "nb", "strategy": "core_set", "initial": 15, "budget": 8, "guard": True}
    study = client.studies.create(
        dataset.id, oracles=["tired"], seeds=1, baselines=False, session=session
    )
    (result,) = client.studies.wait(study.id).results
    assert (result.oracle, result.answers) == ("tired", 8) and result.final_accuracy > 0.6


def test_as_files(serve):
    with client_of(serve(DATABASE, *OPTIONS)) as client:
        added = {p.name: p.source for p in client.plugins.list() if p.source != "askance"}
        assert added["core_set"] == "core_set.py" and len(added) == 5
        label_with_each(client)
        study_with_each(client)


def test_as_entry_points_beside_a_broken_one(serve, tmp_path):
    site = tmp_path / "site"
    site.mkdir()
    for file in FILES:
        shutil.move(file, site)
    install(site, "ours", ENTRY_POINTS)
    path = os.pathsep.join([str(site), os.environ.get("PYTHONPATH", "")])
    with client_of(serve(DATABASE, PYTHONPATH=path)) as client:
        added = {p.name: p for p in client.plugins.list() if p.source == "ours"}
        assert added["nb"].summary == "Gaussian Naive Bayes (GaussianNB)."
        assert "No module named 'not_installed'" in added["broken"].error
        with pytest.raises(PluginFailed, match='"broken" could not be loaded'):
            start(client, model="broken")
        label_with_each(client)
        study_with_each(client)


def test_the_manuals_plug_ins_work_together(client, monkeypatch):
    manual = (EXAMPLES.parent / "docs" / "extending.md").read_text()
    declared = {}
    for code in re.findall(r"```python\n((?:#|from ).*?)```", manual, re.DOTALL):
        exec(code, declared)
    for registry in (MODELS, STRATEGIES, ORACLES):
        plug(monkeypatch, registry, **declared[registry.plural.upper()])
    dataset = client.datasets.upload(blobs(), label_column="label")
    session = {"model": "nb", "strategy": "far_and_unsure", "initial": 12, "budget": 6}
    settings = {"oracles": ["first_class"], "seeds": 1, "baselines": False, "session": session}
    (result,) = run_study(client, dataset.id, **settings).report.results
    assert (result.oracle, result.answers) == ("first_class", 6)


def askance(*arguments):
    return [sys.executable, "-m", "askance", *arguments]


@pytest.mark.parametrize("command", [["worker"], ["simulate", "--demo", "iris"], ["serve"]])
@pytest.mark.slow
def test_a_broken_file_stops_the_command(command):
    Path("broken.py").write_text("import not_installed")
    done = subprocess.run(
        askance(*command, "--plugin", "broken.py"), capture_output=True, text=True
    )
    assert done.returncode == 1
    assert 'Error: The plug-in file "broken.py" could not be loaded' in done.stderr


@pytest.mark.slow
def test_in_every_process_and_in_a_worker_of_its_own(serve):
    files = os.pathsep.join(FILES[1:])
    options = ["--workers", "2", "--no-worker", "--plugin", FILES[0]]
    server = serve(DATABASE, *options, ASKANCE_PLUGINS=files)
    command = askance("worker", "--database", DATABASE, "--url", server.url, "--plugin", "tired.py")
    worker = subprocess.Popen(command, env=os.environ | {"ASKANCE_KEY": KEY})
    try:
        for _ in range(4):  # Each new connection may go to either process.
            with client_of(server) as client:
                label_with_each(client)
        with client_of(server) as client:
            study_with_each(client)
    finally:
        worker.terminate()
        worker.wait()
        server.stop()


@pytest.mark.slow
def test_in_a_simulation_even_if_they_print(server):
    noise = "print('x' * 100_000, flush=True)"
    Path("loud.py").write_text(
        f"{noise}\nSTRATEGIES = {{'loud': lambda rows: {noise} or rows.features[:, 0]}}"
    )
    Path("study.yaml").write_text("session: {model: nb, strategy: loud, budget: 6}")
    command = askance("simulate", "--demo", "iris", "--seeds", "1", "--oracle", "tired", *OPTIONS)
    for options in (["--plugin", "loud.py", "--config", "study.yaml"], ["--url", server.url]):
        environment = os.environ | {"ASKANCE_KEY": server.key}
        printed = subprocess.check_output([*command, *options], env=environment, timeout=120)
        assert b"\ntired " in printed
