import threading
from xml.etree import ElementTree

import httpx
import pytest

from askance.errors import InvalidInput, NotFound, Unauthorized, Unavailable
from askance.integrations.label_studio import Bridge, LabelStudio, api
from support.label_studio import (
    LEGACY_TOKEN,
    PERSONAL_TOKEN,
    USERS,
    FakeLabelStudio,
    choice,
    suggestion,
)
from support.labelling import blobs, labels_of, start, truth
from support.receiver import eventually
from support.servers import client_of

pytestmark = pytest.mark.parametrize("server", ["sqlite"], indirect=True)

ANN, BOB = USERS.values()
URL = "http://label-studio.invalid"


@pytest.fixture
def fake():
    return FakeLabelStudio()


@pytest.fixture
def session(client):
    return start(client)


def connect(client, fake, session, token=LEGACY_TOKEN, open_tasks=4):
    bridge = Bridge(client, LabelStudio(URL, token, fake), session.id, open_tasks)
    bridge.sync()
    return bridge


@pytest.fixture(params=["running", "restarted"])
def sync(request, client, fake, session):
    """One more round: of the same bridge, or of a new one that knows nothing."""
    bridge = connect(client, fake, session)
    return bridge.sync if request.param == "running" else lambda: connect(client, fake, session)


def story(client, session):
    events = client.sessions.history(session.id)
    kinds = ("answer", "skip", "revision", "undo")
    return [(each.type, each.annotator, each.label) for each in events if each.type in kinds]


def query_of(client, task):
    return client.queries.get(task["meta"]["askance_query"])


def test_answers_and_skips_arrive_once_under_their_names(client, fake, session, sync):
    first, second, third, _ = fake.waiting()
    note = {"from_name": "note", "value": {"text": ["hard"]}}
    fake.annotate(second, 2, "b", result=[choice("b"), note])
    fake.annotate(first, 1, "a")
    fake.annotate(third, 1, suggestion(third), was_cancelled=True)
    sync()
    sync()
    expected = [("answer", BOB, "b"), ("answer", ANN, "a"), ("skip", ANN, None)]
    assert story(client, session) == expected
    assert query_of(client, second).note.startswith("hard\n")
    assert (len(fake.projects), len(fake.waiting()), len(fake.tasks)) == (1, 4, 7)
    assert query_of(client, third).row_id not in {
        query_of(client, task).row_id for task in fake.waiting()
    }


def test_an_edit_a_deletion_and_a_new_annotation_follow_each_other(client, fake, session, sync):
    task = fake.waiting()[0]
    annotation = fake.annotate(task, 1, "a")
    sync()
    fake.save(task, annotation, 1, "b")
    sync()
    fake.delete(task, annotation)
    sync()
    row = query_of(client, task).row_id
    assert row not in labels_of(client, session)
    fake.annotate(task, 1, "c")
    sync()
    sync()
    assert [kind for kind, *_ in story(client, session)] == ["answer", "revision", "undo", "answer"]
    label = labels_of(client, session)[row]
    assert (label.label, label.annotator) == ("c", ANN)


@pytest.mark.parametrize("user", USERS)
def test_a_task_is_answered_again_after_its_row_went_elsewhere(client, fake, session, user):
    bridge = connect(client, fake, session, open_tasks=1)
    (task,) = fake.waiting()
    annotations = [fake.annotate(task, each, "a") for each in USERS]
    bridge.sync()
    for annotation in annotations:
        fake.delete(task, annotation)
    bridge.sync()
    client.queries.next(session.id, "someone else", 100)
    fake.annotate(task, user, "b")
    bridge.sync()
    assert labels_of(client, session)[query_of(client, task).row_id].annotator == USERS[user]


def test_a_skip_becomes_an_answer_and_back(client, fake, session, sync):
    task = fake.waiting()[0]
    annotation = fake.annotate(task, 1, "a", was_cancelled=True)
    for cancelled in (False, True):
        sync()
        fake.save(task, annotation, 1, "a", was_cancelled=cancelled)
    sync()
    kinds = [kind for kind, *_ in story(client, session)]
    assert kinds == ["skip", "undo", "answer", "undo", "skip"]


def test_two_people_on_one_task_each_keep_their_answer(client, fake, session, sync):
    task = fake.waiting()[0]
    fake.annotate(task, 1, "a")
    second = fake.annotate(task, 2, "b")
    sync()
    fake.save(task, second, 2, "c")
    sync()
    (conflict,) = client.labels.conflicts(session.id)
    assert [(each.annotator, each.label) for each in conflict.answers] == [(ANN, "a"), (BOB, "c")]


def test_whoever_saves_over_an_annotation_answers_for_it(client, fake, session, sync):
    task = fake.waiting()[0]
    annotation = fake.annotate(task, 1, "a")
    sync()
    fake.save(task, annotation, 2, "b")
    sync()
    label = labels_of(client, session)[query_of(client, task).row_id]
    assert (label.label, label.annotator) == ("b", BOB)


def test_what_the_owner_changes_in_the_session_stands(client, fake, session, sync):
    revised, undone, answered, _ = fake.waiting()
    fake.annotate(revised, 1, "a")
    fake.annotate(undone, 1, "a")
    sync()
    client.queries.revise(query_of(client, revised).id, "b")
    client.queries.undo(query_of(client, undone).id)
    client.queries.answer(query_of(client, answered).id, label="c")
    before = story(client, session)
    sync()
    assert story(client, session) == before


def test_deleted_tasks_and_accounts_take_no_answer_back(client, fake, session, sync):
    deleted, orphaned, unanswered, _ = fake.waiting()
    fake.annotate(deleted, 1, "a")
    annotation = fake.annotate(orphaned, 2, "b")
    sync()
    del fake.tasks[deleted["id"]], fake.tasks[unanswered["id"]], fake.users[2]
    annotation["updated_by"] = None
    sync()
    assert story(client, session) == [("answer", ANN, "a"), ("answer", BOB, "b")]
    assert unanswered["meta"] in [task["meta"] for task in fake.waiting()]


def test_unusable_annotations_hold_nothing_up(client, fake, session, sync, caplog):
    copied, unknown, empty, good = fake.waiting()
    fake.annotate(copied, None, suggestion(copied))
    annotation = fake.annotate(unknown, 1, "no such class")
    fake.annotate(empty, 1, "a", result=[])
    fake.annotate(good, 2, "b")
    fake.add_tasks(good["project"], [{"meta": {}}])
    fake.annotate(fake.waiting()[0], 1, "a")
    sync()
    assert story(client, session) == [("answer", BOB, "b")]
    assert "no such class" in caplog.text
    assert copied["meta"] in [task["meta"] for task in fake.waiting()]
    fake.save(unknown, annotation, 1, "c")
    sync()
    assert story(client, session)[1:] == [("answer", ANN, "c")]


def test_old_tasks_follow_a_renaming_and_new_ones_show_it(client, fake, session, sync):
    task = fake.waiting()[0]
    client.sessions.change(session.id, rename={"a": "b", "b": "a", "c": "z"}, instructions="New")
    fake.annotate(task, 1, "a")
    sync()
    assert story(client, session) == [("answer", ANN, "b")]
    assert fake.waiting()[-1]["data"]["classes"] == ["b", "a", "z"]
    assert fake.projects[task["project"]]["expert_instruction"] == "<p>New</p>"


def test_a_lost_reply_doubles_neither_a_task_nor_an_answer(server, client, fake, session):
    class LosesFirstReceipt(httpx.HTTPTransport):
        lost = False

        def handle_request(self, request):
            response = super().handle_request(request)
            if request.url.path.endswith("/answer") and not self.lost:
                self.lost = True
                response.close()
                raise httpx.ReadError("lost")
            return response

    with client_of(server, transport=LosesFirstReceipt()) as flaky:
        bridge = connect(flaky, fake, session)
        fake.annotate(fake.waiting()[0], 1, "a")
        fake.lose_next_import_reply = True
        for _ in range(2):
            with pytest.raises(Unavailable):
                bridge.sync()
        bridge.sync()
    assert story(client, session) == [("answer", ANN, "a")]
    assert len({task["meta"]["askance_query"] for task in fake.waiting()}) == len(fake.tasks) - 1


def test_an_import_that_lands_late_leaves_no_second_task(fake, sync):
    fake.annotate(fake.waiting()[0], 1, "a")
    sync()
    before = dict(fake.tasks)
    for task in before.values():
        fake.add_tasks(task["project"], [{"meta": task["meta"]}])
    sync()
    assert fake.tasks == before


def test_the_bridge_waits_out_an_outage(client, fake, session, caplog):
    bridge, stop = connect(client, fake, session), threading.Event()
    fake.annotate(fake.waiting()[0], 1, "a")
    fake.down = True
    thread = threading.Thread(target=bridge.run, args=(stop, 0.01))
    thread.start()
    try:
        eventually(lambda: "keeps trying" in caplog.text)
        fake.down = False
        assert eventually(lambda: story(client, session)) == [("answer", ANN, "a")]
    finally:
        stop.set()
        thread.join()


def test_a_deleted_project_stops_the_bridge_and_a_new_start_makes_another(client, fake, session):
    bridge = connect(client, fake, session)
    fake.projects.clear()
    with pytest.raises(NotFound, match="Start the bridge again"):
        bridge.sync()
    project = connect(client, fake, session).project
    assert sum(task["project"] == project for task in fake.waiting()) == 4


def test_a_list_that_shrinks_between_pages_is_read_again(client, fake, session, monkeypatch):
    def find_then_delete(params, find=fake.find_tasks):
        found = find(params)
        fake.tasks.pop(first["id"], None)
        return found

    bridge = connect(client, fake, session)
    first, _, third, _ = fake.waiting()
    fake.annotate(third, 1, "a")
    monkeypatch.setattr(api, "PAGE", 2)
    monkeypatch.setattr(fake, "find_tasks", find_then_delete)
    with pytest.raises(Unavailable):
        bridge.sync()
    bridge.sync()
    assert story(client, session) == [("answer", ANN, "a")]


def test_an_idle_bridge_writes_nothing(client, fake, session):
    bridge = connect(client, fake, session)
    position = client.sessions.get(session.id).position
    bridge.sync()
    bridge.sync()
    assert client.sessions.get(session.id).position == position


def test_a_pause_and_the_budget_limit_the_tasks(client, fake, monkeypatch):
    monkeypatch.setattr(api, "PAGE", 3)
    session = start(client, budget=10)
    client.sessions.change(session.id, paused=True)
    bridge = connect(client, fake, session)
    assert not fake.tasks
    client.sessions.change(session.id, paused=False)
    for _ in range(5):
        bridge.sync()
        for task in fake.waiting():
            fake.annotate(task, 1, "a")
    assert len(fake.tasks) == client.sessions.progress(session.id).answers == 10


def test_answers_count_after_their_leases_ran_out(client, fake):
    session = start(client, lease_seconds=0.001)
    connect(client, fake, session)
    client.queries.next(session.id, "someone else")
    connect(client, fake, session)
    assert len(fake.tasks) == 4
    for task in fake.waiting():
        fake.annotate(task, 1, "a")
    connect(client, fake, session)
    assert story(client, session) == [("answer", ANN, "a")] * 4


def test_the_guard_tells_two_people_apart(client, fake):
    session = start(client, blobs(400, spread=0.8), initial=60, guard=True)
    bridge = connect(client, fake, session, open_tasks=8)
    for _ in range(13):
        for n, task in enumerate(fake.waiting()):
            honest = n % 2 or not task["predictions"]
            label = truth(query_of(client, task)) if honest else suggestion(task)
            fake.annotate(task, 1 if n % 2 else 2, label)
        bridge.sync()
    flagged = [r.annotator for r in client.guard.annotators(session.id) if r.verdict == "flagged"]
    assert flagged == [BOB]
    labels = labels_of(client, session)
    assert {label.annotator for label in labels.values() if label.suspect} == {BOB}
    last = [e for e in client.sessions.history(session.id) if e.type == "answer"][-30:]
    theirs = [labels[e.row_id] for e in last if e.details["purpose"] == "learn"]
    assert {label.suspect for label in theirs if label.annotator == BOB} == {True}
    assert "on purpose" in fake.projects[bridge.project]["expert_instruction"]
    assert len({(*task["data"], *task["meta"]) for task in fake.tasks.values()}) == 1


def test_the_users_text_stays_text(client, fake):
    names = ["$row", "<b>&amp;"]
    rows = [f"r{n},{n % 7},{name}" for n, name in enumerate(names * 9)]
    table = "\n".join(["id,<i>$x</i>,label", *rows])
    session = start(client, table.encode(), instructions="<script>go()</script>")
    project = fake.projects[connect(client, fake, session).project]
    tags = ElementTree.fromstring(project["label_config"])
    assert {tag.get("value") for tag in tags} == {"$row", "$prompt", "$choices", None}
    assert project["expert_instruction"] == "<p>&lt;script&gt;go()&lt;/script&gt;</p>"
    data = fake.waiting()[0]["data"]
    assert data["row"].startswith("<i>$x</i>: ")
    assert data["classes"] == names
    assert data["choices"] == [{"value": "$classes[0]"}, {"value": names[1]}]


def test_a_personal_token_is_exchanged_again_when_it_runs_out(client, fake, session):
    bridge = connect(client, fake, session, PERSONAL_TOKEN)
    fake.access = "second"
    fake.annotate(fake.waiting()[0], 1, "a")
    bridge.sync()
    assert story(client, session) == [("answer", ANN, "a")]


@pytest.mark.parametrize("token", ["wrong", "wrong.personal.token"])
def test_a_wrong_token_says_where_to_get_one(client, fake, session, token):
    with pytest.raises(Unauthorized, match="LABEL_STUDIO_API_KEY"):
        connect(client, fake, session, token)


def test_an_annotators_key_is_refused_before_a_project_is_made(server, client, fake, session):
    key = client.keys.invite(session.id, "ann").key
    with client_of(server, key) as limited, pytest.raises(InvalidInput, match="owner key"):
        connect(limited, fake, session)
    assert not fake.projects
