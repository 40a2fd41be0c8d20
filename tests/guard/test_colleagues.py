"""The guard with no tolerance, through the API. The annotators are simulated."""

from random import Random

import pytest

from support.annotators import checks_in, follow, report_of
from support.labelling import CLASSES, blobs, labels_of, one, start, truth, work, wrong
from support.servers import client_of

pytestmark = pytest.mark.parametrize("server", ["sqlite"], indirect=True)


def unlabelled(client, rows=300, **settings):
    return start(client, blobs(rows, labelled=0), **{"guard": True, **settings})


def guessing(seed=0):
    random = Random(seed)
    return lambda query: random.choice(CLASSES)


def take_turns(client, session, team, rounds=1000):
    """Returns each query that was answered, after its annotator's name."""
    done = []
    for _ in range(rounds):
        turn = [(name, q) for name in team for q in work(client, session, 1, name, team[name])]
        if not turn:
            break
        done += turn
    return done


def flagged(client, session):
    return {e.annotator for e in client.guard.annotators(session.id) if e.verdict == "flagged"}


def open_check(client, session, team):
    """Let careful people work until one of them holds a check."""
    for _ in range(100):
        for name in team:
            query = one(client, session, name)
            if query.id in checks_in(client, session):
                return name, query
            client.queries.answer(query.id, label=truth(query))
    raise AssertionError("nobody was checked")


def test_a_guesser_is_caught_with_no_trusted_rows_and_their_labels_are_redone(client):
    session = unlabelled(client, 200)
    done = take_turns(client, session, {"ann": truth, "ben": truth, "gus": guessing()})
    report, labels = report_of(client, session, "gus"), labels_of(client, session)
    assert flagged(client, session) == {"gus"} and report.standing == "held"
    assert report.check_accuracy.value < report.check_bar
    assert sum(labels[query.row_id].label != truth(query) for _, query in done) <= 10
    progress = client.sessions.progress(session.id)
    assert (progress.remaining, progress.owed, progress.finished) == (0, 0, True)


@pytest.mark.parametrize("seed", range(2))
def test_the_careful_one_of_two_is_not_blamed_for_a_guesser(client, seed):
    session = unlabelled(client, seed=seed)
    take_turns(client, session, {"ann": truth, "gus": guessing(seed)}, 80)
    assert "ann" not in flagged(client, session)


@pytest.mark.parametrize(
    ("decide", "caught"), [(truth, set()), (follow, {"ann"}), (guessing(), {"ann"})]
)
def test_someone_alone_is_judged_too(client, decide, caught):
    session = unlabelled(client, 200)
    work(client, session, decide=decide)
    assert flagged(client, session) == caught
    assert client.sessions.progress(session.id).finished


def test_a_check_is_a_vote_and_shows_nobody_elses_answer_or_note(client, server):
    session, shown = unlabelled(client, 200, guard={"on_flag": "report"}), []
    with client_of(server, client.keys.invite(session.id, "ben").key) as ben:
        for _ in range(80):
            query = one(client, session)
            client.queries.answer(query.id, label=truth(query), note="Only for the owner")
            shown += ben.queries.next(session.id).queries
            ben.queries.answer(shown[-1].id, label=wrong(shown[-1]))
        assert "Only for the owner" not in str([*shown, *ben.queries.list(session.id)])
    checks = [query for query in shown if query.id in checks_in(client, session)]
    assert checks and {(query.label, query.note) for query in checks} == {(None, None)}
    differing = {query.row_id for query in checks}
    labels = labels_of(client, session)
    theirs = {q.row_id for q in client.queries.list(session.id, annotator="ann")} & differing
    assert theirs and all(labels[row_id].disputed for row_id in theirs)


def test_a_restart_changes_no_label_report_or_query(client, server):
    def run(restarts):
        session, done = unlabelled(client, 120), []
        team = {"ann": truth, "ben": truth, "gus": guessing()}
        for _ in range(12):
            done += take_turns(client, session, team, 4)
            if restarts:
                server.service.cache.drop(session.id)
        asked = [(name, q.row_id, q.suggestion, q.confidence) for name, q in done]
        return asked, labels_of(client, session), list(client.guard.annotators(session.id))

    assert run(restarts=True) == run(restarts=False)


def test_people_behind_a_shared_lease_are_compared_with_each_other(client):
    session = unlabelled(client, 240)
    team = {"ann": truth, "ben": truth, "gus": guessing()}
    while queries := client.queries.next(session.id, "tool", 3).queries:
        for query, name in zip(queries, team, strict=False):
            client.queries.answer(query.id, label=team[name](query), annotator=name)
    assert flagged(client, session) == {"gus"}
    assert client.sessions.progress(session.id).remaining == 0


def test_a_row_that_only_a_check_holds_is_not_the_end_for_others(client):
    session = unlabelled(client, 60)
    name, check = open_check(client, session, ["ann", "ben"])
    work(client, session, annotator="cy")
    for query in client.queries.list(session.id):
        if query.row_id == check.row_id and query.state == "answered":
            client.queries.undo(query.id)
    assert client.sessions.progress(session.id).remaining == 1
    assert client.queries.next(session.id, "dee").reason == "all_leased"
    client.queries.answer(check.id, label=truth(check))
    assert labels_of(client, session)[check.row_id].annotator == name
    assert client.sessions.progress(session.id).finished


@pytest.mark.parametrize("tolerance", [None, 0.2])
def test_checks_go_on_when_every_trusted_row_is_disputed(client, tolerance):
    session = start(client, blobs(200, labelled=40), guard={"tolerance": tolerance})
    errors = {f"r{9000 - n}": CLASSES[n % 3 - 1] for n in range(40)}
    for query in client.queries.next(session.id, "old", row_ids=list(errors)).queries:
        client.queries.answer(query.id, label=wrong(query))
    take_turns(client, session, {"ann": truth, "ben": truth}, 60)
    report = report_of(client, session)
    assert report.checks >= 3 and report.check_accuracy.value == 1


def test_following_the_guards_wrong_suggestions_overturns_no_label_in_the_file(client):
    session = start(client, blobs(180, labelled=20), guard={"on_flag": "report"})
    before = labels_of(client, session)
    take_turns(client, session, dict.fromkeys(["ann", "ben", "cy"], follow), 30)
    after = labels_of(client, session)
    assert any(after[row_id].disputed for row_id in before)
    assert all(after[row_id].label == each.label for row_id, each in before.items())


def test_a_change_of_the_guard_keeps_what_it_leaves_out(client):
    session = unlabelled(client, 30, guard={"on_flag": "hold", "alpha": 0.01})

    def changed(guard):
        now = client.sessions.change(session.id, guard=guard).guard
        return now and (now.tolerance, now.alpha, now.on_flag)

    assert changed({"tolerance": 0.1}) == changed(True) == (0.1, 0.01, "hold")
    assert changed({"tolerance": None}) == (None, 0.01, "hold")
    assert changed(False) is False
    assert changed(True) == (None, 0.05, "auto")


@pytest.mark.parametrize("guard", [False, {"tolerance": 0.2}, {"alpha": 0.01}])
def test_a_check_that_is_open_when_the_guard_changes_still_counts(client, server, guard):
    session = unlabelled(client, 80)
    _, check = open_check(client, session, ["ann", "ben"])
    client.sessions.change(session.id, guard=guard)
    client.queries.answer(check.id, label=wrong(check))
    assert labels_of(client, session)[check.row_id].disputed
    take_turns(client, session, {"ann": truth, "ben": truth})
    reports = list(client.guard.annotators(session.id))
    server.service.cache.drop(session.id)
    assert list(client.guard.annotators(session.id)) == reports
    assert client.sessions.progress(session.id).finished and not flagged(client, session)


def test_people_are_told_when_the_guard_is_switched_on(client):
    session = unlabelled(client, 200, guard=False)
    work(client, session, 20)
    before = client.queries.next(session.id, "ann")
    client.sessions.change(session.id, guard=True)
    after = client.queries.next(session.id, "ann")
    assert "wrong on purpose" in after.notice and after.guide_version > before.guide_version
    work(client, session, 1)
    client.sessions.change(session.id, guard={"on_flag": "report"})
    later = client.queries.next(session.id, "ann")
    assert (later.notice, later.guide_version) == (None, after.guide_version)
    work(client, session, decide=follow)
    assert flagged(client, session) == {"ann"}


def test_someone_who_gives_one_class_is_caught(client):
    session = unlabelled(client)
    take_turns(client, session, {"ann": truth, "ben": truth, "cy": lambda _: "a"}, rounds=45)
    assert flagged(client, session) == {"cy"}


def test_a_surprising_label_gets_a_second_look_that_counts_against_nobody(client):
    session = start(client, blobs(900, labelled=0, spread=0.3), guard=True, strategy="random")
    take_turns(client, session, {"ann": truth, "ben": truth}, rounds=20)
    while (slip := one(client, session)).id in checks_in(client, session):
        client.queries.answer(slip.id, label=truth(slip))
    client.queries.answer(slip.id, label=wrong(slip))
    asked = work(client, session, 250, "ben")
    assert slip.row_id in {query.row_id for query in asked}
    assert labels_of(client, session)[slip.row_id].label == truth(slip)
    assert report_of(client, session, "ben").check_accuracy.value == 1
