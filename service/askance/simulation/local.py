"""A study run on the caller's side, which is how a user's own oracles take part."""

import secrets
from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from os import PathLike
from pathlib import Path
from typing import Any

from askance.client import Client
from askance.client.studies import with_answers_read
from askance.schemas.studies import Report
from askance.simulation import files
from askance.simulation.catalogue import Catalogue
from askance.simulation.oracle import Oracle
from askance.simulation.planning import plan_study
from askance.simulation.recording import Recording
from askance.simulation.runner import Runner, Watch, batches
from askance.simulation.scoring import FinishedRun
from askance.simulation.settings_file import validated
from askance.simulation.statistics import summarise


@dataclass(frozen=True)
class Findings:
    """A finished study: its report, and each run's scores and answers."""

    report: Report
    records: list[FinishedRun]

    def answers(self) -> Iterator[bytes]:
        """Every answer as CSV, a run at a time."""
        titles = {arm.arm: arm.title for arm in (*self.report.results, *self.report.baselines)}
        return files.answers_csv((r.run, titles[r.arm], r.seed, given) for r, given in self.records)

    def save(self, folder: str | PathLike[str]) -> None:
        """Write the files that `askance simulate` writes."""
        runs = (record.run for record in self.records)
        files.save(self.report, runs, self.answers(), Path(folder))


def run_study(
    client: Client,
    dataset_id: str,
    *,
    own: Iterable[type[Oracle]] = (),
    watch: Watch = lambda progress: None,
    **settings: Any,
) -> Findings:
    """Run a study in this process, against the client's service, and remove its sessions.

    Settings are the fields of `StudySettings`. A subclass of `Oracle` may stand wherever the name
    of an oracle does. So may its name, if it is in `own`. `recorded_answers` may be a file.
    """
    catalogue = Catalogue()
    by_name(list(own), catalogue)
    study = validated(with_answers_read(client.studies, dataset_id, by_name(settings, catalogue)))
    plan = plan_study(study, client.datasets.get(dataset_id), catalogue)
    recording = Recording(study.recorded_answers) if study.recorded_answers else None
    runner = Runner(client, f"local_{secrets.token_hex(8)}", plan, catalogue, recording)
    if recording:
        recording.check_rows(runner.truth.labels)
    client.datasets.wait(dataset_id)
    try:
        records = [record for batch in batches(plan) for record in runner.run(batch, watch)]
        first = client.sessions.get(records[0].run.session_id)
    finally:
        for session in list(client.sessions.list(study_id=runner.study_id)):
            client.sessions.delete(session.id)
    return Findings(summarise(plan, [record.run for record in records], first), records)


def by_name(settings: Any, catalogue: Catalogue) -> Any:
    """The settings with each oracle class replaced by its name, which joins the catalogue."""
    if isinstance(settings, dict):
        return {key: by_name(value, catalogue) for key, value in settings.items()}
    if isinstance(settings, list | tuple):
        return [by_name(value, catalogue) for value in settings]
    is_oracle = isinstance(settings, type) and issubclass(settings, Oracle)
    return catalogue.name_of(settings) if is_oracle else settings
