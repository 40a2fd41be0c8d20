"""What a goal adds to the wait for a query, and how long its calls take, on synthetic tables.

python -m benchmarks.goal_speed [ROWS ...]
"""

import sys
from collections import defaultdict
from statistics import median

import numpy as np

from askance.client import Client
from benchmarks.harness import fresh_server, milliseconds, print_table

CLASSES, COLUMNS = 4, 16


def table(rows: int) -> tuple[bytes, np.ndarray]:
    random = np.random.default_rng(rows)
    truth = random.integers(CLASSES, size=rows)
    cells = 3.6 * np.eye(CLASSES, COLUMNS)[truth] + random.standard_normal((rows, COLUMNS))
    lines = [",".join(f"x{n}" for n in range(COLUMNS))]
    lines += [",".join(map(str, row)) for row in cells.round(3).tolist()]
    return "\n".join(lines).encode(), truth


def measure(client: Client, rows: int) -> list[object]:
    content, truth = table(rows)
    dataset, classes = client.datasets.upload(content), list(map(str, range(CLASSES)))
    session = client.sessions.create(dataset.id, classes=classes, goal={"error": 0.05})
    queries, steps = client.queries.next(session.id, "me").queries, defaultdict(list)

    def step() -> None:
        label = classes[truth[int(queries[0].row_id) - 1]]
        queries[:] = client.queries.answer(queries[0].id, label=label, next=True).next.queries

    while queries:
        steps[client.results.certificate(session.id).state] += milliseconds(step)
    calls = client.results.certificate, client.labels.export, client.results.report
    return [
        f"{rows:,}",
        sum(map(len, steps.values())),
        *(f"{median(steps[state]):.0f}" for state in ("learning", "auditing")),
        f"{max(steps['learning'][1:]):,.0f}",
        *(f"{milliseconds(lambda call=call: call(session.id))[0]:,.0f}" for call in calls),
    ]


def main() -> None:
    with fresh_server() as (_, client):
        lines = [measure(client, int(rows)) for rows in sys.argv[1:] or (2_000, 20_000, 200_000)]
    steps = "Step, learning, ms", "Step, auditing", "Longest step"
    print_table(["Rows", "Answers", *steps, "Certificate", "Export", "Report"], lines)


if __name__ == "__main__":
    main()
