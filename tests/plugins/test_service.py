"""Plug-ins behind the API: their names, and what a failing or missing one takes down."""

from functools import partial
from io import BytesIO
from types import SimpleNamespace

import pandas as pd
import pytest
from sklearn.naive_bayes import GaussianNB
from sklearn.preprocessing import StandardScaler
from sklearn.svm import SVC

from askance.errors import Conflict, InvalidInput, PluginFailed
from askance.plugins import ENCODERS, MODELS, ORACLES, STRATEGIES
from askance.simulation import Oracle
from support.labelling import blobs, labels_of, one, start, truth, work
from support.plugins import plug
from support.servers import client_of, thread_server, working


def upload(client, **options):
    return client.datasets.upload(blobs(), label_column="label", id_column="id", **options)


def test_the_list_has_a_line_on_each_and_is_the_owners(client, http):
    listed = list(client.plugins.list())
    registries = (MODELS, STRATEGIES, ENCODERS, ORACLES)
    assert [(p.kind, p.name) for p in listed] == [(r.kind, name) for r in registries for name in r]
    assert all(p.summary and not p.error for p in listed if p.source == "askance")
    assert [p.name for p in client.plugins.list("oracle") if p.needs_order] == ["regret_aversion"]
    key = client.keys.invite(start(client).id, "ann").key
    assert http.get("/plugins", headers={"Authorization": f"Bearer {key}"}).status_code == 403


def test_an_unknown_name_is_refused_with_the_known_ones(client):
    dataset = upload(client).id
    refusals = [
        ("model", "auto, knn", lambda name: start(client, model=name)),
        ("strategy", "coverage", lambda name: start(client, strategy=name)),
        ("encoder", "standard", lambda name: upload(client, encoders=[f"x:{name}"])),
        ("oracle", "ideal", lambda name: client.studies.create(dataset, oracles=[name])),
        ("model", "auto", lambda n: client.studies.create(dataset, sweep={"model": ["knn", n]})),
    ]
    for kind, known, call in refusals:
        with pytest.raises(InvalidInput, match=f'no {kind} "os.system". Use one of: {known}'):
            call("os.system")


def test_what_cannot_work_is_refused_before_it_is_stored(client, monkeypatch):
    plug(monkeypatch, MODELS, svc=SVC)
    plug(monkeypatch, ENCODERS, broken=object)
    with pytest.raises(PluginFailed, match=r'"svc".*predict_proba'):
        start(client, model="svc")
    with pytest.raises(PluginFailed, match='"broken" failed on column "x"'):
        upload(client, name="never stored", encoders=["x:broken"])
    with pytest.raises(InvalidInput, match="one of these columns: x, y"):
        upload(client, name="never stored", encoders=["z:standard"])
    assert "never stored" not in [dataset.name for dataset in client.datasets.list()]


def test_a_row_that_an_encoder_refuses_is_not_added(client, monkeypatch):
    plug(monkeypatch, ENCODERS, scaler=StandardScaler)  # It leaves an empty cell as NaN.
    dataset = upload(client, encoders=["x:scaler"])
    session = client.sessions.create(dataset.id, initial=9)
    with pytest.raises(PluginFailed, match=r'Nothing was added.*"scaler" failed on column "x"'):
        client.datasets.add_rows(dataset.id, b"id,x,y\nr1,,0.5")
    assert client.datasets.add_rows(dataset.id, b"id,x,y\nr1,2.5,0.5").rows == 61
    assert len(work(client, session, 3)) == 3


@pytest.mark.parametrize("failing", ["fit", "predict_proba", "strategy"])
def test_a_plug_in_that_throws_stops_only_its_own_sessions_queries(
    client, http, monkeypatch, failing
):
    broken = set()

    def check(step):
        if step in broken:
            raise RuntimeError("out of order")

    class Flaky(GaussianNB):
        def fit(self, features, classes):
            check("fit")
            return super().fit(features, classes)

        def predict_proba(self, features):
            check("predict_proba")
            return super().predict_proba(features)

    plug(monkeypatch, MODELS, flaky=Flaky)
    plug(monkeypatch, STRATEGIES, flaky=lambda rows: check("strategy") or rows.features[:, 0])
    session, other = start(client, model="flaky", strategy="flaky", initial=9), start(client)
    query = one(client, session).model_dump()
    broken.add(failing)
    for _ in range(9):  # The last good fit serves a few more queries.
        answered = query
        reply = http.post(f"/queries/{query['id']}/answer", json={"label": "a", "next": True})
        if reply.is_error:
            break
        (query,) = reply.json()["next"]["queries"]
    problem, kind = reply.json(), "strategy" if failing == "strategy" else "model"
    assert (reply.status_code, problem["type"]) == (424, "urn:askance:plugin-failed")
    assert f'{kind} "flaky"' in problem["detail"] and "out of order" in problem["detail"]
    assert labels_of(client, session)[answered["row_id"]].label == "a"
    assert len(work(client, other, 3)) == 3

    broken.clear()
    assert len(work(client, session, 3)) == 3


OWN = {
    "model": (MODELS, GaussianNB),
    "strategy": (STRATEGIES, lambda candidates: candidates.features[:, 0]),
    "encoder": (ENCODERS, StandardScaler),
}


@pytest.fixture(scope="module", params=OWN)
def orphan(request, tmp_path_factory):
    """A session with an open query, on a server that was restarted without its plug-in."""
    kind, database = request.param, f"sqlite:///{tmp_path_factory.mktemp('orphan')}/askance.db"
    registry, plugin = OWN[kind]
    with pytest.MonkeyPatch.context() as patch, thread_server(database) as up, client_of(up) as api:
        plug(patch, registry, own=plugin)
        dataset = upload(api, encoders=["x:own"] if kind == "encoder" else [])
        settings = {} if kind == "encoder" else {kind: "own"}
        session = api.sessions.create(dataset.id, **{"model": "knn", **settings})
        work(api, session, 8)
        before = {"pending": one(api, session), "labels": labels_of(api, session)}
    with thread_server(database) as up, client_of(up) as api:
        yield SimpleNamespace(client=api, session=session, kind=kind, **before)


def test_a_session_without_its_plug_in_keeps_its_labels_and_takes_answers(orphan):
    client, session = orphan.client, orphan.session
    assert [each.id for each in client.sessions.list()] == [session.id]
    assert labels_of(client, session) == orphan.labels
    assert sum(event.type == "answer" for event in client.sessions.history(session.id)) == 8
    client.queries.answer(orphan.pending.id, label=truth(orphan.pending))
    assert client.sessions.progress(session.id).answers == 9
    with pytest.raises(PluginFailed, match=f'{orphan.kind} "own" is not installed'):
        client.queries.next(session.id, "ann")


READERS = {
    "csv": pd.read_csv,
    "xlsx": partial(pd.read_excel, engine="calamine"),
    "jsonl": partial(pd.read_json, lines=True),
    "parquet": pd.read_parquet,
}


@pytest.mark.filterwarnings("ignore:The default load_merged_cells")
@pytest.mark.parametrize("format", READERS)
def test_a_session_without_its_plug_in_exports_its_labels(orphan, format):
    exported = READERS[format](BytesIO(orphan.client.labels.export(orphan.session.id, format)))
    answered = exported[exported["source"] == "answer"]
    assert len(answered) > 0 and exported["prediction"].isna().all()
    assert dict(zip(answered["id"], answered["label"], strict=True)) == {
        row: each.label
        for row, each in labels_of(orphan.client, orphan.session).items()
        if each.source == "answer"
    }


class Crashing(Oracle):
    def biased(self, turn):
        raise KeyError("fell asleep")


class Mumbling(Oracle):
    def biased(self, turn):
        return "a"


def test_a_study_fails_with_the_plug_ins_message(tmp_path, monkeypatch):
    plug(monkeypatch, ORACLES, crashing=Crashing, mumbling=Mumbling, unfit=int)
    plug(monkeypatch, STRATEGIES, dividing=lambda candidates: 1 / 0)
    failures = {
        'oracle "crashing" failed.*fell asleep': {"oracles": ["crashing"]},
        'oracle "mumbling" failed.*Return turn.give': {"oracles": ["mumbling"]},
        'strategy "dividing" failed.*ZeroDivision': {"sweep": {"strategy": ["dividing"]}},
    }
    with (
        thread_server(f"sqlite:///{tmp_path / 'askance.db'}") as server,
        client_of(server) as client,
        working(server),
    ):
        dataset = upload(client).id
        with pytest.raises(PluginFailed, match=r'"unfit".*subclass of'):
            client.studies.create(dataset, oracles=["unfit"])
        for message, settings in failures.items():
            study = client.studies.create(dataset, seeds=1, baselines=False, **settings)
            with pytest.raises(Conflict, match=message):
                client.studies.wait(study.id)
            assert client.studies.get(study.id).status == "failed"
