"""What annotators, studies and the Label Studio bridge are told of a goal, and how they stop."""

from askance.integrations.label_studio import Bridge, LabelStudio
from askance.schemas.studies import StudySettings
from askance.simulation.catalogue import Catalogue
from askance.simulation.planning import plan_study
from askance.simulation.runner import Runner
from support.goals import events_of, play, state_of, with_goal
from support.label_studio import LEGACY_TOKEN, FakeLabelStudio
from support.labelling import blobs, start, truth, work


def test_annotators_count_down_to_the_goal_and_not_through_the_rows(client):
    plain = client.queries.next(start(client).id, "ann")
    assert (plain.has_goal, plain.answers_needed) == (False, None)
    session = with_goal(client, rows=2000)
    first = client.queries.next(session.id, "ann")
    assert (first.has_goal, first.answers_needed) == (True, None)
    work(client, session, 60)
    told = [client.queries.next(session.id, "ann").answers_needed]
    assert told[0] == client.results.certificate(session.id).answers_needed < 200
    play(client, session)
    assert client.queries.next(session.id, "ann").answers_needed == 0


def test_a_studys_runs_end_at_the_goal(client):
    dataset = client.datasets.upload(blobs(300, spread=0.6), label_column="label", id_column="id")
    session = {"goal": {"error": 0.2}, "model": "knn"}
    study = StudySettings(
        oracles=[{"team": ["ideal"] * 2}], seeds=1, baselines=False, session=session
    )
    plan = plan_study(study, dataset)
    runs = [
        each.run
        for each in Runner(client, "st_goal", plan, Catalogue(), None).run(
            range(plan.runs), lambda _: None
        )
    ]
    assert len(runs) == 2 and any("goal" in note for note in plan.notes)
    for run in runs:
        session = client.sessions.get(run.session_id)
        certified = events_of(client, session, "certified")[0]
        assert state_of(client, session) == "met" and run.answers < 150
        assert events_of(client, session, "query")[-1].position < certified.position
    assert b"Its annotators are programs" in client.results.report(session.id)


def test_the_bridge_leaves_no_task_once_the_goal_is_met_and_goes_on_if_it_tightens(client):
    session, fake = with_goal(client, rows=240, spread=0.5, error=0.25), FakeLabelStudio()
    bridge = Bridge(client, LabelStudio("http://ls.invalid", LEGACY_TOKEN, fake), session.id, 8)
    bridge.sync()
    while state_of(client, session) != "met":
        assert fake.waiting()
        for place, task in enumerate(fake.waiting()[:4]):
            query = client.queries.get(task["meta"]["askance_query"])
            fake.annotate(task, 1 + place % 2, truth(query))
        bridge.sync()
    assert not fake.waiting()
    client.sessions.change(session.id, goal={"error": 0.05})
    bridge.sync()
    assert len(fake.waiting()) == 8
