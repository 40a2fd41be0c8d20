"""Sessions with a goal, on a synthetic table."""

from askance.schemas.queries import BulkItem
from support.labelling import CLASSES, blobs, labels_of, start, truth

ROWS = 600


def with_goal(client, rows=ROWS, spread=0.75, error=0.1, **settings):
    settings = {"model": "logistic", "guard": True, "goal": {"error": error}} | settings
    return start(client, blobs(rows, labelled=0, spread=spread), **settings)


def play(client, session, team=None, until=None, batch=8):
    """Let each annotator answer batches in turn. `until` is a state to stop at."""
    done = []
    while True:
        before = len(done)
        for name, decide in (team or {"ann": truth}).items():
            queries = client.queries.next(session.id, name, batch).queries
            labels = [decide(query) for query in queries]
            client.queries.answer_many(
                BulkItem(query_id=query.id, label=label, skip=label is None)
                for query, label in zip(queries, labels, strict=True)
            )
            done += queries
        if len(done) == before or (until and state_of(client, session) == until):
            return done


def state_of(client, session):
    return client.results.certificate(session.id).state


def wrong_share(client, session):
    labels = labels_of(client, session)
    return sum(each.label != CLASSES[(9000 - int(r[1:])) % 3] for r, each in labels.items()) / len(
        labels
    )


def events_of(client, session, kind):
    return [event for event in client.sessions.history(session.id) if event.type == kind]


def audit_answers(client, session):
    return [e for e in events_of(client, session, "answer") if e.details["purpose"] == "audit"]
