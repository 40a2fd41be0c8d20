"""Studies from the request to the report, on a real server with its worker."""

import csv
import io
import re
import time
from statistics import mean

import pytest

from askance.cli.local import ServiceProcess
from askance.errors import Conflict, Forbidden, InvalidInput, NotFound, TooLarge
from askance.simulation import ORACLES, run_study
from support.databases import KINDS, fresh_database
from support.servers import KEY, client_of, http_of

SEVERITY = ["healthy", "pancreatitis", "localized", "metastatic"]
SMALL = {"seeds": 2, "classes": SEVERITY, "session": {"budget": 20}}


@pytest.fixture(scope="module", params=KINDS)
def server(request, tmp_path_factory):
    with fresh_database(request.param, tmp_path_factory.mktemp("studies")) as database:
        process = ServiceProcess(database, KEY)
        yield process
        process.kill()


@pytest.fixture(scope="module")
def dataset(server):
    with client_of(server) as client:
        return client.datasets.load_demo("synthetic-enzymes").id


@pytest.fixture(scope="module")
def study(server, dataset):
    with client_of(server) as client:
        return client.studies.wait(client.studies.create(dataset, **SMALL).id)


def table(content):
    return list(csv.DictReader(io.StringIO(content.decode())))


def test_results_are_what_the_sessions_hold(client, study):
    assert [result.oracle for result in study.results] == list(ORACLES)
    assert (len(study.baselines), study.progress, study.runs) == (3, 1, 22)
    runs = list(client.studies.runs(study.id))
    finals = [client.results.curve(run.session_id).points[-1].accuracy for run in runs]
    for result in study.results:
        own = finals[2 * result.arm : 2 * result.arm + 2]
        assert (result.runs, result.answers) == (2, 20)
        assert result.final_accuracy == pytest.approx(mean(own))
        assert result.loss_points.value == pytest.approx(100 * (mean(finals[:2]) - mean(own)))


def test_a_seed_gives_every_oracle_the_same_initial_rows(client, study):
    initial = {
        (run.seed, *(x.row_id for x in client.labels.list(run.session_id) if x.source == "initial"))
        for run in client.studies.runs(study.id)
    }
    assert len(initial) == len({rows[1:] for rows in initial}) == 2


def test_runs_stay_out_of_peoples_lists(client, study):
    assert list(client.sessions.list()) == []
    assert len(list(client.sessions.list(study_id=study.id))) == study.runs


def test_exported_answers_are_the_stored_labels(client, dataset, study):
    run = list(client.studies.runs(study.id))[5]
    given = table(client.studies.answers(study.id, run.run))
    stored = {x.row_id: x.label for x in client.labels.list(run.session_id) if x.source == "answer"}
    truth = {row.id: row.label for row in client.datasets.rows(dataset)}
    assert {line["row_id"]: line["answer"] for line in given} == stored
    assert run.wrong_labels == mean(label != truth[row] for row, label in stored.items()) > 0
    assert len(table(client.studies.answers(study.id))) == 22 * 20
    assert client.guard.audit(client.studies.answers(study.id, run.run))[0].answers == 20
    with pytest.raises(NotFound, match="22 finished runs"):
        client.studies.answers(study.id, 22)


def test_the_same_study_on_the_callers_side_gives_the_same_report(client, dataset, study):
    findings = run_study(client, dataset, **SMALL)
    assert findings.report == client.studies.report(study.id)
    with pytest.raises(NotFound):
        client.sessions.get(findings.records[0].run.session_id)


def test_the_csv_report_has_the_results(client, study):
    lines = table(client.studies.report_file(study.id, "csv"))
    assert [float(line["final_accuracy"]) for line in lines] == [
        arm.final_accuracy for arm in (*study.results, *study.baselines)
    ]


def test_users_text_stays_text_in_the_files(client, http):
    names = ["<script>alert(1)</script>", "=1+1", "$\\frac$"]
    rows = "".join(f"{n},{n % 3 + n / 100},{names[n % 3]}\n" for n in range(30))
    dataset = client.datasets.upload(f"id,x,label\n{rows}".encode(), label_column="label")
    settings = {"name": names[0], "seeds": 1, "oracles": ["cognitive"], "baselines": False}
    study = client.studies.wait(client.studies.create(dataset.id, **settings).id)
    page = http.get(f"/studies/{study.id}/report").text
    assert "<script" not in page and "&lt;script&gt;" in page and "<svg" in page
    assert not re.search(r"""(src|href)=["'](?!#|data:)""", page)
    assert {line["truth"] for line in table(client.studies.answers(study.id))} == {
        names[0], "'=1+1", names[2]
    }  # fmt: skip
    client.datasets.delete(dataset.id, force=True)
    assert http.get(f"/studies/{study.id}").status_code == 404


def test_the_guard_catches_a_team_mate_and_wins_accuracy_back(client, dataset):
    created = client.studies.create(
        dataset,
        seeds=4,
        baselines=False,
        oracles=[{"team": ["cognitive", "ideal"]}],
        session={"initial": 40},
        sweep={"guard": [False, True]},
    )
    off, on = client.studies.wait(created.id).results
    biased, honest = on.catches
    assert (off.catches, biased.flagged, honest.flagged) == ([], 4, 0)
    assert biased.held > 0 and 0 < biased.median_delay < 30
    assert (off.answers, on.answers) == (80, 80)
    assert on.won_back > 0.3
    assert b"Won back" in client.studies.report_file(created.id)


def test_a_run_ends_when_its_only_oracle_is_held(client, dataset):
    session = {"initial": 40, "guard": {"on_flag": "hold"}}
    created = client.studies.create(
        dataset, seeds=2, oracles=["herding"], session=session, baselines=False
    )
    (result,) = client.studies.wait(created.id).results
    assert result.catches[0].held == 2 and result.answers < 80


@pytest.mark.parametrize(
    ("settings", "error", "cause"),
    [
        ({"session": {"initial": 500}}, InvalidInput, "asks for 500 rows"),
        ({"session": {"budget": 0}}, InvalidInput, "nothing to ask"),
        ({"oracles": ["regret_aversion"]}, InvalidInput, "order of severity"),
        ({"sedes": 3}, InvalidInput, "sedes"),
        ({"seeds": 10**12}, TooLarge, "20,000 runs"),
        ({"seeds": 2000, "session": {"overlap": 100, "budget": None}}, TooLarge, "20,000,000"),
    ],
)
def test_what_cannot_run_is_refused_and_not_stored(client, dataset, settings, error, cause):
    before = len(list(client.studies.list()))
    with pytest.raises(error, match=cause):
        client.studies.create(dataset, **settings)
    assert len(list(client.studies.list())) == before


def test_a_repeated_request_makes_one_study_and_annotators_see_none(server, client, dataset, study):
    tiny = {"seeds": 1, "oracles": ["ideal"], "session": {"budget": 1}, "idempotency_key": "k"}
    assert client.studies.create(dataset, **tiny).id == client.studies.create(dataset, **tiny).id
    key = client.keys.invite(next(client.studies.runs(study.id)).session_id, "reader").key
    with client_of(server, key) as annotator, pytest.raises(Forbidden):
        annotator.studies.answers(study.id)


def running(client, dataset):
    study = client.studies.create(dataset, seeds=1000)
    while client.studies.get(study.id).progress == 0:
        time.sleep(0.05)
    return study


def test_a_cancelled_study_stops(client, dataset, study):
    long = running(client, dataset)
    assert client.studies.cancel(long.id).status == client.studies.cancel(long.id).status
    time.sleep(1.5)
    stopped = list(client.sessions.list(study_id=long.id))
    time.sleep(0.5)
    assert list(client.sessions.list(study_id=long.id)) == stopped
    with pytest.raises(Conflict, match="cancelled"):
        client.studies.report(long.id)
    with pytest.raises(Conflict, match="already over"):
        client.studies.cancel(study.id)


def test_deleting_a_running_study_leaves_nothing(server, client, dataset):
    long = running(client, dataset)
    client.studies.delete(long.id)
    time.sleep(1.5)
    assert list(client.sessions.list(study_id=long.id)) == []
    with http_of(server) as http:
        assert http.get(f"/studies/{long.id}/runs").status_code == 404


def test_a_study_fails_with_the_cause_if_its_dataset_grows(client):
    rows = "".join(f"{n},{n % 7},{'ab'[n % 2]}\n" for n in range(20))
    dataset = client.datasets.upload(f"id,x,label\n{rows}".encode(), label_column="label").id
    long = running(client, dataset)
    client.datasets.add_rows(dataset, b"id,x,label\n99,1,a\n")
    with pytest.raises(Conflict, match="Rows were added"):
        client.studies.wait(long.id)
