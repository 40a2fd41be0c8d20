"""Label through the `generated` package beside this file. Takes a URL, a key and a table."""

import json
import sys
from pathlib import Path

from generated import AuthenticatedClient, models
from generated.api.datasets import create_dataset
from generated.api.labelling import answer_query, next_queries
from generated.api.labels import export_table, list_labels
from generated.api.results import get_curve, predict_rows
from generated.api.sessions import create_session
from generated.types import File

url, key, table = sys.argv[1:]
client = AuthenticatedClient(url, token=key, raise_on_unexpected_status=True)

with Path(table).open("rb") as file:
    body = models.DatasetForm(file=File(file, "table.csv"), label_column="label", id_column="id")
    dataset = create_dataset.sync(client=client, body=body)
settings = models.NewSession(dataset_id=dataset.id, preset="paper", budget=10)
session = create_session.sync(client=client, body=settings)

batch = next_queries.sync(session.id, client=client, body=models.Ask(annotator="ann"))
first = batch.queries[0]
problem = answer_query.sync(first.id, client=client, body=models.Answer(label="no such class"))
while batch.queries:
    answer = models.Answer(agree=True, next_=True)
    batch = answer_query.sync(batch.queries[0].id, client=client, body=answer).next_

rows = models.Rows.from_dict({"rows": [first.values.to_dict()]})
outcome = {
    "reason": batch.reason,
    "problem": problem.status,
    "points": len(get_curve.sync(session.id, client=client).points),
    "labels": len(list_labels.sync(session.id, client=client).items),
    "prediction": predict_rows.sync(session.id, client=client, body=rows).predictions[0].label,
    "exported": len(export_table.sync_detailed(session.id, client=client).content.splitlines()),
}
print(json.dumps(outcome))
