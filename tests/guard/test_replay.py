from askance.quality.guard import belief, evidence, response
from support.annotators import follow, guarded, report_of
from support.labelling import work, wrong
from support.servers import client_of, thread_server


def test_another_replica_replays_to_the_same_verdicts_and_queries(client, server):
    first, second = guarded(client), guarded(client)
    for session in (first, second):
        work(client, session, 10)
        work(client, session, 20, decide=follow)
    with thread_server(server.database) as replica, client_of(replica) as other:
        assert report_of(other, first) == report_of(client, second)
        assert report_of(other, first).verdict == "flagged"
        ours, theirs = work(client, second, 15, "bob"), work(other, first, 15, "bob")
    assert [(q.row_id, q.suggestion) for q in ours] == [(q.row_id, q.suggestion) for q in theirs]


def test_retuning_the_guard_does_not_change_what_it_said(client, server, monkeypatch):
    session = guarded(client)
    work(client, session, 15)
    work(client, session, 25, decide=wrong)
    before = report_of(client, session)
    monkeypatch.setattr(evidence, "BOLDNESS", 0.5)
    monkeypatch.setattr(response, "SURE_OF_BIAS", 1)
    monkeypatch.setattr(belief, "TRUST_AT_START", belief.TRUST_AT_START[::-1])
    monkeypatch.setattr(belief, "chain_for", belief.Chain)
    server.service.cache.drop(session.id)
    assert before.verdict == "flagged" and report_of(client, session) == before
