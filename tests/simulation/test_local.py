"""Studies on the caller's side, and `askance simulate`."""

import json
import os
import subprocess
import sys
from pathlib import Path

import pytest

from askance.errors import InvalidInput
from askance.simulation import Oracle, run_study

EXAMPLES = Path(__file__).parents[2] / "examples"


class FirstClass(Oracle):
    default_onset = 0.5

    def biased(self, turn):
        return turn.give(turn.classes[0])


class Misspelling(Oracle):
    def biased(self, turn):
        return turn.give("setossa")


def test_an_own_oracle_takes_onset_and_sweeps_like_any_other(client):
    iris = client.datasets.load_demo("iris").id
    findings = run_study(
        client,
        iris,
        oracles=[FirstClass],
        seeds=1,
        baselines=False,
        session={"budget": 10},
        sweep={"onset": [0.2, 0.5]},
    )
    assert [arm.title for arm in findings.report.results] == [
        "FirstClass (onset 0.2)",
        "FirstClass",
    ]
    for (_, given), onset in zip(findings.records, [2, 5, 10], strict=True):
        truths = [one.truth for one in given]
        assert [one.answer for one in given] == truths[:onset] + ["setosa"] * (10 - onset)


def test_without_a_budget_the_onset_is_a_share_of_the_pool(client):
    iris = client.datasets.load_demo("iris").id
    session = {"budget": None, "initial": 100, "holdout": 30}
    findings = run_study(client, iris, oracles=["anchoring"], seeds=1, session=session)
    run = findings.records[0].run
    assert (run.answers, run.onset, run.basis) == (20, 10, "holdout")


def test_an_own_oracles_mistake_is_named(client):
    iris = client.datasets.load_demo("iris").id
    with pytest.raises(InvalidInput, match=r"Misspelling answered .*setossa.* one of: setosa"):
        run_study(client, iris, oracles=[Misspelling], seeds=1)


def test_a_team_with_a_model_that_fits_in_the_background_repeats(client):
    iris = client.datasets.load_demo("iris").id
    settings = {"oracles": [{"team": ["gamblers", "herding"]}], "seeds": 1, "baselines": False}
    session = {"model": "logistic", "budget": 12, "guard": True}
    first, second = (run_study(client, iris, session=session, **settings) for _ in range(2))
    assert first.report == second.report and list(first.answers()) == list(second.answers())
    assert first.report.results[0].answers == 12


def simulate(folder, *arguments, **environment):
    command = [sys.executable, "-m", "askance", "simulate", *map(str, arguments)]
    done = subprocess.run(
        command, cwd=folder, env=os.environ | environment, capture_output=True, text=True
    )
    assert done.returncode == 0, done.stderr
    return done.stdout


def test_simulate_goes_from_a_file_to_the_report(tmp_path):
    rows = "".join(f"{n},{n % 3 + n / 20},{'abc'[n % 3]}\n" for n in range(30))
    (tmp_path / "table.csv").write_text(f"id,x,kind\n{rows}")
    printed = simulate(tmp_path, "table.csv", "--label-column", "kind", "--seeds", 2)
    assert "regret_aversion is left out" in printed
    out = tmp_path / "table-study"
    results = json.loads((out / "report.json").read_text())["results"]
    assert len(results) == 7
    for result in results:
        line = next(line for line in printed.splitlines() if line.startswith(result["oracle"]))
        assert f"{result['final_accuracy']:.1%}" in line
    page = (out / "report.html").read_text()
    assert all(group in page for group in ("Chasing trends", "Overconfidence", "onset at 9"))
    assert (out / "biases.pdf").read_bytes().startswith(b"%PDF")


@pytest.mark.slow
def test_the_example_oracle_runs_both_ways(server, tmp_path):
    options = ["--demo", "synthetic-enzymes", "--seeds", 10, "--url", server.url]
    oracle = f"{EXAMPLES / 'tired.py'}:Tired"
    printed = simulate(tmp_path, *options, "--oracle", oracle, ASKANCE_KEY=server.key)
    environment = os.environ | {"ASKANCE_URL": server.url, "ASKANCE_KEY": server.key}
    script = subprocess.check_output(
        [sys.executable, EXAMPLES / "tired.py"], cwd=tmp_path, env=environment, text=True
    )
    (line,) = [line for line in printed.splitlines() if line.lower().startswith("tired")]
    assert script.split()[-1] == line.split()[1]
