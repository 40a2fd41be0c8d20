"""The paper's protocol on five tables: the figures of docs/paper.md.

python -m benchmarks.paper DATA [--figure docs/images/study.svg]
"""

import argparse
from collections.abc import Callable, Iterator
from pathlib import Path

from askance.charts.study import curves
from askance.cli.local import local_service
from askance.client import Client
from askance.schemas.studies import Report, StudyResult
from askance.simulation.figures import bias_panels

SEVERITY = {
    "synthetic-enzymes": ["healthy", "pancreatitis", "localized", "metastatic"],
    "pancreatic": ["control", "benign", "stage I-II", "stage III-IV"],
}
SEEDS = {"synthetic-enzymes": 30, "pancreatic": 30, "wine": 30, "steel-plates": 10, "digits": 10}


def run(client: Client, name: str, data: Path) -> Report:
    if name in {demo.name for demo in client.datasets.demos()}:
        dataset = client.datasets.load_demo(name)
    else:
        file = data / "clean" / f"{name}.csv"
        dataset = client.datasets.upload(file, label_column="label", id_column="id")
    study = client.studies.create(dataset.id, seeds=SEEDS[name], classes=SEVERITY.get(name))
    return client.studies.report(client.studies.wait(study.id).id)


def lines(reports: dict[str, Report], cell: Callable[[StudyResult], str]) -> Iterator[str]:
    arms = [{arm.title: arm for arm in (*r.results, *r.baselines)} for r in reports.values()]
    for title in arms[0]:
        yield " | ".join([f"`{title}`", *(cell(of[title]) if title in of else "" for of in arms)])


def show(heading: str, reports: dict[str, Report], *rows: str) -> None:
    print(f"| {heading} | {' | '.join(reports)} |\n{'|---' * (len(reports) + 1)}|")
    print(*(f"| {row} |" for row in rows), "", sep="\n")


def final(arm: StudyResult) -> str:
    return f"{100 * arm.final_accuracy:.1f}"


def loss(arm: StudyResult) -> str:
    lost = arm.loss_percent
    assert lost is not None and lost.high is not None
    return f"{lost.value:z.1f} ± {lost.high - lost.value:.1f}"


def unseen(arm: StudyResult) -> str:
    return f"{100 * arm.unseen_accuracy.value:.1f}" if arm.unseen_accuracy else ""


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("data", type=Path)
    parser.add_argument("--figure", type=Path, help="where to draw the stand-in's curves, as SVG")
    options = parser.parse_args()
    with local_service() as (url, key), Client(url, key) as client:
        reports = {name: run(client, name, options.data) for name in SEEDS}
    facts = {
        "Rows, classes": lambda r: f"{r.rows:,}, {len(r.classes)}",
        "Queries, seeds": lambda r: f"{r.settings['budget']}, {r.seeds}",
        "At the start": lambda r: f"{100 * r.results[0].start_accuracy:.1f}",
    }
    head = [" | ".join([name, *map(fact, reports.values())]) for name, fact in facts.items()]
    show("Final accuracy, %", reports, *head, *lines(reports, final))
    show("Loss, % of the ideal", reports, *list(lines(reports, loss))[1:])
    show("Accuracy on rows never trained on, %", reports, *lines(reports, unseen))
    if options.figure:
        title = "Simulated oracles on a synthetic table of 159 rows: means of 30 seeds, 95% bands"
        panels = bias_panels(reports["synthetic-enzymes"])
        options.figure.write_bytes(curves(panels, "all_rows", "svg", title))


if __name__ == "__main__":
    main()
