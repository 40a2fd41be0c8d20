"""Small synthetic tables, and an honest annotator for them."""

import numpy as np

CLASSES = ["a", "b", "c"]


def blobs(rows=60, labelled=None, seed=0, start=0, spread=1.0):
    """A CSV of three Gaussian classes whose ids are not positions; `labelled` rows keep a label."""
    random = np.random.default_rng(seed)
    lines = ["id,x,y,label"]
    for row in range(start, start + rows):
        x, y = random.normal([(0, 0), (3, 0), (0, 3)][row % 3], spread)
        label = CLASSES[row % 3] if labelled is None or row - start < labelled else ""
        lines.append(f"r{9000 - row},{x:.4f},{y:.4f},{label}")
    return "\n".join(lines).encode()


def truth(query):
    return CLASSES[(9000 - int(query.row_id[1:])) % 3]


def wrong(query):
    return CLASSES[CLASSES.index(truth(query)) - 1]


def start(client, table=None, **settings):
    """A kNN session with no guard, unless `settings` say otherwise."""
    dataset = client.datasets.upload(table or blobs(), label_column="label", id_column="id")
    defaults = {"model": "knn", "guard": False}
    if set(dataset.classes) <= set(CLASSES):
        defaults["classes"] = CLASSES
    return client.sessions.create(dataset.id, **(defaults | settings))


def one(client, session, annotator="ann"):
    (query,) = client.queries.next(session.id, annotator).queries
    return query


def work(client, session, answers=10**6, annotator="ann", decide=truth):
    """Answer until `answers` are given or the queue stops; returns the queries answered."""
    done = []
    while len(done) < answers and (queries := client.queries.next(session.id, annotator).queries):
        client.queries.answer(queries[0].id, label=decide(queries[0]))
        done.append(queries[0])
    return done


def labels_of(client, session):
    return {item.row_id: item for item in client.labels.list(session.id)}
