"""Makes the stored database of the present schema, for tests/fixtures. Its data is synthetic.

Run `PYTHONPATH=tests:. python -m support.fixture` once for each schema that is released.
"""

import gzip
import json
import tempfile
from contextlib import closing
from pathlib import Path

from askance.cli.local import ServiceProcess
from askance.state.codec import KINDS
from askance.store import Store
from askance.store.backup import back_up
from askance.store.migrate import revisions
from support.annotators import FIXED
from support.hub import MODEL, running_hub, texts
from support.images import swatch_zip
from support.labelling import CLASSES, blobs, one, start, truth, work, wrong
from support.operations import everything, run_sql
from support.receiver import eventually, receiving
from support.servers import KEY, client_of, http_of

FOLDER = Path(__file__).parents[1] / "fixtures"


def mixed_table(client):
    lines = ["id,x,ward,seen,remark,label"]
    for n in range(20):
        x, ward, label = n / 4 if n % 5 else "", "AB"[n % 2], "ab"[n // 10]
        lines.append(f"00{n},{x},{ward},2024-01-{n + 1:02},größer als {n},{label}")
    types = ["ward:categorical", "remark:text"]
    options = {"label_column": "label", "id_column": "id", "column_types": types}
    client.datasets.upload("\n".join(lines).encode(), **options)


def everyday_session(client, hook):
    """A slow model, scored blind, with each thing that a person or an owner can do."""
    session = start(client, blobs(60, labelled=9), model="auto", budget=12, lease_seconds=1e-6)
    client.webhooks.create(hook, session_id=session.id)
    one(client, session, "late")
    client.sessions.change(session.id, lease_seconds=600, instructions="Look twice.")
    first, second, *_ = work(client, session, 4)
    client.queries.undo(first.id, ask_again=True)
    client.queries.revise(second.id, wrong(second), note="On second thought")
    client.queries.answer(second.id, label=truth(second), annotator="ben")
    client.queries.answer(one(client, session).id, skip=True)
    while (query := one(client, session)).suggestion is None:
        client.queries.answer(query.id, label=truth(query))
    client.queries.answer(query.id, agree=False)
    client.datasets.add_rows(session.dataset_id, blobs(6, labelled=2, start=60, seed=1))
    client.labels.add(session.id, {"r8935": "c"})
    client.send_suggestions(session.id, [{"row_id": "r8950", "label": "c", "confidence": 0.9}])
    client.labels.settle(session.id, second.row_id, truth(second))
    client.queries.next(session.id, "cat", row_ids=["r9000"])
    client.queries.clear_queue(session.id, "cat")
    client.sessions.order_blind_round(session.id, 2)
    work(client, session)
    client.sessions.change(session.id, rename={"c": "d"}, classes=["a", "b", "d", "e"])


def guarded_session(client):
    """kNN, and a simulated annotator who is caught. Returns a key that goes on working."""
    session = start(client, blobs(150, spread=0.7), guard=FIXED, classes=CLASSES, holdout=15)
    work(client, session, 6)
    work(client, session, 40, "herd", wrong)
    client.guard.undo_repair(session.id, client.guard.repair(session.id, "ann").id)
    client.guard.hold(session.id, "herd")
    one(client, session)
    return client.keys.invite(session.id, "ann").key


def echoing_session(client):
    """No trusted labels, and a simulated annotator who takes every suggestion."""
    session = start(client, blobs(120, labelled=0, spread=0.7), guard=True)
    work(client, session, 12)
    work(client, session, 60, "echo", lambda query: query.suggestion or truth(query))


def imported_session(client):
    """Three simulated sources of imported labels, of which one is always wrong."""
    session = start(client, blobs(60, labelled=0, spread=0.7), guard=True)
    for name, rows, shift in [("careless", 60, 1), ("first", 45, 0), ("second", 45, 0)]:
        labels = {f"r{9000 - row}": CLASSES[(row + shift) % 3] for row in range(rows)}
        client.labels.add(session.id, labels, annotator=name)
    client.sessions.change(session.id, guard={"alpha": 0.01})
    work(client, session, 3)


def review_session(client):
    """A correction of the file, and a random sample that is partly read."""
    session = start(client, blobs(30), review=True)
    work(client, session, 1, decide=wrong)
    client.results.order_sample(session.id, 3)
    work(client, session, 2)


def goal_session(client):
    """A certificate that is withdrawn, an audit that is given up, and a goal out of reach."""
    session = start(client, blobs(240, labelled=0, spread=0.6), goal={"error": 0.2})
    work(client, session)
    client.sessions.change(session.id, goal={"error": 0.02})
    client.datasets.add_rows(session.dataset_id, blobs(90, labelled=0, start=240, spread=0.6))
    work(client, session, 30, "ben", wrong)
    client.sessions.change(session.id, goal={"error": 0.001})


def embedded_session(client):
    """Stored embeddings, of a model that no later test can fetch."""
    options = {"label_column": "label", "id_column": "id", "column_types": ["text:text"]}
    dataset = client.datasets.upload(texts(), text_model=MODEL, **options)
    work(client, client.sessions.create(dataset.id, model="knn", guard=False, holdout=3), 4)
    client.datasets.add_rows(dataset.id, texts(9, start=30))
    client.datasets.add_rows(dataset.id, texts(3, start=39, words=5_000))
    client.datasets.wait(dataset.id)


def fill(client, hook):
    mixed_table(client)
    client.datasets.upload(swatch_zip(1, 1))
    embedded_session(client)
    everyday_session(client, hook)
    echoing_session(client)
    imported_session(client)
    review_session(client)
    goal_session(client)
    dataset_id = start(client, blobs(30), preset="paper").dataset_id
    client.studies.wait(client.studies.create(dataset_id, seeds=2, oracles=["herding"]).id)
    key, (webhook,) = guarded_session(client), client.webhooks.list()
    eventually(lambda: list(client.webhooks.deliveries(webhook.id, "delivered")))
    eventually(lambda: not list(client.webhooks.deliveries(webhook.id, "pending")))
    return key


def make(folder, hub):
    database = f"sqlite:///{folder}/askance.db"
    environment = {"ASKANCE_ALLOW_PRIVATE_WEBHOOKS": "true", **hub.environment(folder)}
    server = ServiceProcess(database, KEY, [], environment)
    try:
        with client_of(server) as client, http_of(server) as http, receiving() as receiver:
            record = {"key": fill(client, receiver.url), "shown": everything(http)}
    finally:
        server.stop()
    stored = {kind for (kind,) in run_sql(database, "SELECT DISTINCT kind FROM events")}
    assert stored == set(KINDS), f"no event of the kinds {set(KINDS) - stored}"
    with closing(Store(database)) as store:
        back_up(store, folder / "backup")
    return {"sqlite": (folder / "backup").read_bytes(), "json": json.dumps(record).encode()}


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as scratch, running_hub() as hub:
        for suffix, content in make(Path(scratch), hub).items():
            with (FOLDER / f"{revisions()[-1]}.{suffix}.gz").open("xb") as file:
                file.write(gzip.compress(content, mtime=0))
