"""A session's report."""

import re
from html import unescape

import pytest

from askance.errors import Forbidden
from askance.schemas.base import Estimate
from support.goals import play, with_goal
from support.labelling import CLASSES, blobs, start, truth, work, wrong
from support.servers import client_of, http_of

MARKUP = "<script>alert(1)</script>{{ 7 * 7 }}"


def text_of(client, session):
    page = client.results.report(session.id).decode()
    words = re.sub(r"</?(b|bdi)>", "", re.sub(r"<(style|svg).*?</\1>", "", page, flags=re.S))
    return " ".join(unescape(re.sub(r"<.*?>", " ", words)).replace("\N{EN DASH}", "-").split())


def test_it_promises_nothing_until_the_goal_is_met_and_then_names_the_reference(client):
    session = with_goal(client, rows=300, error=0.15)
    assert "Nobody has answered yet" in text_of(client, session)
    play(client, session, until="auditing")
    early = text_of(client, session)
    assert "nothing is certified" in early and "differ from the reference" not in early
    play(client, session)
    end, text = client.results.certificate(session.id), text_of(client, session)
    assert end.note in text and f"{end.reference} Blind means" in text
    shown = float(re.search(r"At most ([\d.]+)% of the 300 labels differ", text)[1])
    assert 0 <= shown - 100 * end.error_bound < 0.1
    assert f"The model {end.by_model} " in text and f"ann {end.answers} " in text
    assert "own disagreement" in text and "One annotator read the whole audit" in text


def test_it_has_agreement_repairs_classes_and_an_outside_models_suggestions(client):
    session = start(client, blobs(90, spread=2), overlap=2, initial=9, holdout=30, guard=True)
    rows = [{"row_id": f"r{9000 - n}", "label": CLASSES[min(n % 3, 1)]} for n in range(90)]
    client.send_suggestions(session.id, rows, name="outsider")
    work(client, session, 26, "ann")
    work(client, session, 26, "ben", lambda q: wrong(q) if truth(q) == "a" else truth(q))
    repair = client.guard.repair(session.id, "ben")
    text, agreement = text_of(client, session), client.labels.agreement(session.id)
    assert re.search(rf"alpha {agreement.alpha:.2f} -?[\d.]+ to [\d.]+", text)
    assert f"ben All their work {repair.suspect} " in text
    counts = client.results.confusion(session.id).matrix[0]
    recall = Estimate.of(counts[0], sum(counts))
    assert f"{recall.value:.0%} {100 * recall.low:.0f}-{recall.high:.0%}".rstrip("%") in text
    assert "labels in the file that it never trained on" in text
    assert "Suggestions from outsider" in text and "c b - 0% 0-11, of 30" in text


def test_a_review_a_table_with_no_features_and_the_papers_score_say_what_they_are(client):
    review = start(client, review=True)
    work(client, review, 3)
    assert "3 of the file's 60 labels were read again" in text_of(client, review)
    ids = client.datasets.upload(b"id,photo\n1,a.png\n2,b.png", column_types=["photo:image"])
    bare = client.sessions.create(ids.id, classes=["cat", "dog"])
    assert "there is no model" in text_of(client, bare)
    assert "counts the rows that it trained on" in text_of(client, start(client, preset="paper"))


@pytest.mark.parametrize("server", ["sqlite"], indirect=True)
def test_it_is_the_owners_holds_no_cell_and_keeps_text_as_text(server):
    owner = client_of(server)
    lines = [f"secret{n},{n},secret{n % 2},{MARKUP if n % 2 else 'b'},secret" for n in range(40)]
    table = "\n".join([f"id,{MARKUP},ward,label,guess", *lines]).encode()
    reading = {"label_column": "label", "id_column": "id", "suggestion_column": "guess"}
    dataset = owner.datasets.upload(table, name=MARKUP, **reading)
    texts = {"name": MARKUP, "instructions": MARKUP, "definitions": {MARKUP: MARKUP}}
    session = owner.sessions.create(
        dataset.id, model="knn", group_column="ward", initial=["secret0", "secret1"], **texts
    )
    (query,) = owner.queries.next(session.id, MARKUP).queries
    owner.queries.answer(query.id, label="b", note="secret")
    key = owner.keys.invite(session.id, "reader").key
    with http_of(server) as http:
        reply = http.get(f"/sessions/{session.id}/report")
    assert reply.headers["content-type"] == "text/html; charset=utf-8"
    assert "default-src 'none'" in reply.headers["content-security-policy"]
    assert not any(each in reply.text for each in ("<script", "secret", key, server.key))
    assert unescape(reply.text).count(MARKUP) >= 8
    assert not re.findall(r'(?:src|href)="(?!#|data:)', reply.text)
    with client_of(server, key) as reader, pytest.raises(Forbidden):
        reader.results.report(session.id)
    owner.close()
