"""What `askance simulate` does, kept apart so that `askance --help` need not import it."""

import csv
import os
import sys
from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager, nullcontext, suppress
from dataclasses import dataclass
from pathlib import Path
from typing import Any

from rich.console import Console
from rich.progress import Progress
from rich.table import Column, Table

from askance import plugins
from askance.cli.local import local_service
from askance.client import Client
from askance.errors import AskanceError, InvalidInput
from askance.schemas.datasets import Dataset
from askance.schemas.recordings import RECORDED
from askance.schemas.studies import Report, Study, StudyResult, Team
from askance.simulation import Oracle, files, run_study
from askance.simulation.runner import Watch
from askance.simulation.settings_file import import_oracle, read_settings, validated

PLAIN: dict[str, Any] = {"markup": False, "emoji": False, "highlight": False}


def study_settings(
    config: Path | None,
    classes: str | None,
    seeds: int | None,
    oracles: Sequence[str],
    biases: Sequence[str] = (),
    *,
    guard: bool,
) -> tuple[dict[str, Any], list[type[Oracle]]]:
    """The file's settings with the options on top, and the user's own oracles."""
    study = validated(read_settings(config) if config else {})
    settings = study.model_dump(mode="json", exclude_unset=True)
    if classes is not None:
        names = next(csv.reader([classes], skipinitialspace=True))
        settings["classes"] = [name.strip() for name in names if name.strip()]
    if seeds is not None:
        settings["seeds"] = seeds
    if guard:
        settings.setdefault("sweep", {})["guard"] = [False, study.session.guard or True]
    own = {name: import_oracle(name) for name in (*oracles, *biases) if ":" in name}
    named = {reference: oracle.__name__ for reference, oracle in own.items()}
    entries = [one for e in study.oracles or [] for one in (e.team if isinstance(e, Team) else [e])]
    in_file = {e if isinstance(e, str) else e.bias or e.name for e in entries}
    asked = [named.get(name, name) for name in oracles]
    over = [{"name": RECORDED, "bias": named.get(name, name)} for name in biases]
    if added := [*(name for name in asked if name not in in_file), *over]:
        settings["oracles"] = [*(settings.get("oracles") or []), *added]
    validated(settings)
    return settings, list(own.values())


@dataclass(frozen=True)
class Simulation:
    """A study from a file, or from a demo's name, to a folder of results."""

    source: Path | str
    columns: dict[str, Any]
    settings: dict[str, Any]
    own: list[type[Oracle]]
    folder: Path
    answers: Path | None = None
    ask_model: Callable[[Client, Dataset, dict[str, Any]], dict[str, Any]] | None = None
    """Gives the settings that replay a language model's answers."""

    def run(self, url: str | None) -> None:
        check_writable(self.folder)
        # A running service's workers may lack the oracles of the files given to this command.
        here = self.own or (url and plugins.ORACLES.from_files)
        with (
            nullcontext((url, None)) if url else local_service() as (url, key),
            Client(url, key) as client,
        ):
            dataset = self._dataset(client)
            report = self._run_here(client, dataset) if here else self._queue(client, dataset)
        show(report, self.folder)

    def _dataset(self, client: Client) -> Dataset:
        if isinstance(self.source, Path):
            dataset = client.datasets.upload(self.source, **self.columns)
        else:
            dataset = client.datasets.load_demo(self.source)
            severity = next(d.severity for d in client.datasets.demos() if d.name == self.source)
            if severity and "classes" not in self.settings.get("session", {}):
                self.settings.setdefault("classes", severity)
        notes = dataset.notes
        if self.answers:
            read = client.studies.read_answers(dataset.id, self.answers)
            self.settings["recorded_answers"], notes = read.answers, notes + read.notes
        for note in notes:
            Console(stderr=True, soft_wrap=True, **PLAIN).print(printable(note))
        if self.ask_model:
            self.settings.update(self.ask_model(client, dataset, self.settings))
        return dataset

    def _run_here(self, client: Client, dataset: Dataset) -> Report:
        with progress_bar() as watch:
            findings = run_study(client, dataset.id, own=self.own, watch=watch, **self.settings)
        findings.save(self.folder)
        return findings.report

    def _queue(self, client: Client, dataset: Dataset) -> Report:
        studies = client.studies
        study = studies.create(dataset.id, **self.settings)
        told = set(study.notes)

        def show(now: Study) -> None:
            watch(now.progress)
            for note in set(now.notes) - told:
                print(printable(note), file=sys.stderr)
            told.update(now.notes)

        try:
            with progress_bar() as watch:
                studies.wait(study.id, show)
        except KeyboardInterrupt:
            with suppress(AskanceError):
                studies.cancel(study.id)
            raise
        report = studies.report(study.id)
        files.save(report, studies.runs(study.id), [studies.answers(study.id)], self.folder)
        return report


def check_writable(folder: Path) -> None:
    """Find out before the study, not after it."""
    nearest = next(path for path in (folder.resolve(), *folder.resolve().parents) if path.exists())
    if not (nearest.is_dir() and os.access(nearest, os.W_OK)):
        raise InvalidInput(f"The report cannot be written to {folder}. Give another --out.")


@contextmanager
def progress_bar() -> Iterator[Watch]:
    with Progress(console=Console(stderr=True)) as bar:
        task = bar.add_task("Simulating", total=1)
        yield lambda progress: bar.update(task, completed=progress)
        bar.update(task, completed=1)


def printable(text: str) -> str:
    return text if text.isprintable() else repr(text)


def show(report: Report, folder: Path) -> None:
    console = Console(**PLAIN)
    headings = ["Final\naccuracy", "95%\ninterval", "Loss,\npoints"]
    guarded = any(arm.catches for arm in report.results)
    headings += ["Runs\nflagged", "Won\nback"] * guarded
    columns = (Column(heading, justify="right", no_wrap=True) for heading in headings)
    table = Table(Column("Oracle", overflow="fold"), *columns, box=None, pad_edge=False)
    for arms in (report.results, report.baselines):
        for arm in arms:
            table.add_row(*cells(arm)[: len(headings) + 1])
        if arms is report.results and report.baselines:
            table.add_row("\nBaselines")
    console.print(table)
    seeds = f"Means of {report.seeds} seeds" if report.seeds > 1 else "One seed"
    start = f"{seeds}, from {report.results[0].start_accuracy:.1%} at the start."
    for line in (
        "",
        start,
        *map(printable, report.notes),
        f"The report is {folder / 'report.html'}",
    ):
        console.print(line, soft_wrap=True)


def cells(arm: StudyResult) -> list[str]:
    low, high = arm.final_low, arm.final_high
    return [
        printable(arm.title),
        f"{arm.final_accuracy:.1%}",
        "" if low is None or high is None else f"{100 * low:.1f} to {100 * high:.1f}",
        "" if arm.arm == arm.ideal else f"{arm.loss_points.value:z.1f}",
        ", ".join(f"{one.flagged}/{arm.runs}" for one in arm.catches),
        "" if arm.won_back is None else f"{arm.won_back:z.0%}",
    ]
