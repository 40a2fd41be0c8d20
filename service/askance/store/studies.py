"""Statements on studies, their finished runs and their reports."""

from collections.abc import Sequence
from datetime import datetime, timedelta
from typing import Any, NamedTuple

import orjson
from pydantic import TypeAdapter
from sqlalchemy import (
    JSON,
    Column,
    Connection,
    Double,
    ForeignKey,
    Integer,
    RowMapping,
    Table,
    Text,
    case,
    delete,
    func,
    insert,
    select,
    update,
)

from askance.errors import Conflict, NotFound
from askance.schemas.base import Page
from askance.schemas.plans import Plan
from askance.schemas.recordings import RecordedAnswer
from askance.schemas.studies import Report, Run, Status, Study
from askance.store import claims
from askance.store.engine import insert_new
from askance.store.paging import Paging
from askance.store.schema import UtcTime, metadata, sessions, utc_now

Answers = Sequence[Sequence[str | None]]

# `findings` repeats the report's results, so that a list reads no curves.
studies = Table(
    "studies",
    metadata,
    Column("id", Text, primary_key=True),
    Column("dataset_id", ForeignKey("datasets.id", ondelete="CASCADE"), nullable=False, index=True),
    Column("status", Text, nullable=False, index=True),
    Column("progress", Double, nullable=False),
    Column("error", Text),
    Column("created_at", UtcTime, nullable=False),
    Column("finished_at", UtcTime),
    Column("plan", JSON, nullable=False),
    Column("findings", JSON, nullable=False),
    Column("worker", Text),
    Column("beat_at", UtcTime),
    Column("obstacle", Text),
)

study_runs = Table(
    "study_runs",
    metadata,
    Column("study_id", ForeignKey("studies.id", ondelete="CASCADE"), primary_key=True),
    Column("run", Integer, primary_key=True),
    Column("scores", Text, nullable=False),
    Column("answers", Text, nullable=False),
)

study_reports = Table(
    "study_reports",
    metadata,
    Column("study_id", ForeignKey("studies.id", ondelete="CASCADE"), primary_key=True),
    Column("report", Text, nullable=False),
)

study_recordings = Table(
    "study_recordings",
    metadata,
    Column("study_id", ForeignKey("studies.id", ondelete="CASCADE"), primary_key=True),
    Column("answers", Text, nullable=False),
)
RECORDING = TypeAdapter(list[RecordedAnswer])


class Lease(NamedTuple):
    """Which worker has an unfinished study, its last heartbeat, and what keeps it waiting."""

    study_id: str
    worker: str | None
    beat_at: datetime | None
    obstacle: str | None


UNFINISHED = studies.c.status.in_(["queued", "running"])
LEASES = select(*studies.c["id", *Lease._fields[1:]]).where(UNFINISHED).order_by(studies.c.id)
UNATTENDED_AFTER = timedelta(seconds=15)
UNATTENDED = (
    "No worker is running this study. Each takes two at a time, and a service started with "
    "--no-worker needs an `askance worker` beside it."
)


def shown(row: RowMapping) -> Study:
    plan = row["plan"]
    runs, notes = len(plan["arms"]) * plan["seeds"], [*why_it_waits(row), *plan["notes"]]
    return Study.model_validate({**plan, **row["findings"], **row, "runs": runs, "notes": notes})


def why_it_waits(row: RowMapping) -> list[str]:
    if row["finished_at"] is not None:
        return []
    if row["obstacle"] is not None:
        return [row["obstacle"]]
    silence = utc_now() - (row["beat_at"] or row["created_at"])
    return [UNATTENDED] if silence > UNATTENDED_AFTER else []


def fetch(db: Connection, study_id: str) -> RowMapping:
    row = db.execute(select(studies).where(studies.c.id == study_id)).mappings().first()
    if row is None:
        raise NotFound(f'There is no study "{study_id}". GET /v1/studies lists them.')
    return row


def get(db: Connection, study_id: str) -> Study:
    return shown(fetch(db, study_id))


def plan(db: Connection, study_id: str) -> Plan:
    return Plan.model_validate(fetch(db, study_id)["plan"])


def page(db: Connection, paging: Paging, dataset_id: str | None) -> Page[Study]:
    conditions = [] if dataset_id is None else [studies.c.dataset_id == dataset_id]
    return paging.fetch(db, studies, shown, *conditions)


def leases(db: Connection) -> list[Lease]:
    """Oldest study first."""
    return [Lease(*row) for row in db.execute(LEASES)]


def replace_lease(db: Connection, old: Lease, new: Lease) -> bool:
    """False if another worker changed the lease first, or the study is over."""
    statement = update(studies).filter_by(id=old.study_id, worker=old.worker, beat_at=old.beat_at)
    values = {"worker": new.worker, "beat_at": new.beat_at, "obstacle": new.obstacle}
    return db.execute(statement.where(UNFINISHED).values(values)).rowcount == 1


def require_lease(db: Connection, session_ids: list[str], worker: str) -> None:
    """Refuse a worker that does not hold the study of each of these sessions."""
    theirs = select(sessions.c.study_id).where(sessions.c.id.in_(session_ids))
    holders = db.scalars(select(studies.c.worker).where(studies.c.id.in_(theirs)))
    if set(holders) - {worker}:
        raise Conflict("This worker no longer holds the study, so its call changed nothing.")


def release_leases(db: Connection, worker: str) -> None:
    db.execute(update(studies).filter_by(worker=worker).values(worker=None, obstacle=None))


def add(db: Connection, study_id: str, plan: Plan) -> None:
    row = {"id": study_id, "dataset_id": plan.dataset_id, "plan": plan.model_dump(mode="json")}
    start = {"status": "queued", "progress": 0, "findings": {"results": [], "baselines": []}}
    db.execute(insert(studies), {**row, **start, "created_at": utc_now()})


def add_recording(db: Connection, study_id: str, answers: list[RecordedAnswer]) -> None:
    row = {"study_id": study_id, "answers": RECORDING.dump_json(answers).decode()}
    db.execute(insert(study_recordings), row)


def recording(db: Connection, study_id: str) -> list[RecordedAnswer]:
    """The real answers that a study replays; none for most studies."""
    text = db.scalar(select(study_recordings.c.answers).filter_by(study_id=study_id))
    return RECORDING.validate_json(text or "[]")


def remove(db: Connection, study_id: str) -> None:
    claims.release(db, [study_id])
    db.execute(delete(studies).where(studies.c.id == study_id))


def advance(db: Connection, study_id: str, progress: float) -> bool:
    """Mark a study as running. False if it is over or gone. Progress never goes back."""
    further = case((studies.c.progress < progress, progress), else_=studies.c.progress)
    return change(db, study_id, status="running", progress=further)


def end(db: Connection, study_id: str, status: Status, error: str | None = None) -> bool:
    """Give a study its final status. False if it already had one."""
    return change(db, study_id, status=status, error=error, finished_at=utc_now())


def change(db: Connection, study_id: str, **values: Any) -> bool:
    statement = update(studies).where(studies.c.id == study_id, UNFINISHED).values(values)
    return db.execute(statement).rowcount == 1


def add_report(db: Connection, study_id: str, report: Report) -> None:
    """Store the report of a study that has not ended yet."""
    findings = report.model_dump(mode="json", include={"results", "baselines"})
    if change(db, study_id, progress=1, findings=findings):
        db.execute(
            insert(study_reports), {"study_id": study_id, "report": report.model_dump_json()}
        )


def report(db: Connection, study_id: str) -> Report | None:
    text = db.scalar(select(study_reports.c.report).where(study_reports.c.study_id == study_id))
    return None if text is None else Report.model_validate_json(text)


def add_runs(db: Connection, study_id: str, runs: Sequence[tuple[Run, Answers]]) -> None:
    """Store finished runs. A step that is repeated finds the same ones, and the first stand."""
    rows = [
        {
            "study_id": study_id,
            "run": run.run,
            "scores": run.model_dump_json(),
            "answers": orjson.dumps(answers, default=tuple).decode(),
        }
        for run, answers in runs
    ]
    db.execute(insert_new(db, study_runs), rows)


def count_runs(db: Connection, study_id: str) -> int:
    """How many runs are stored. They are stored in order."""
    return db.scalar(select(func.count()).where(study_runs.c.study_id == study_id)) or 0


def runs(db: Connection, study_id: str, start: int, limit: int) -> list[Run]:
    statement = (
        select(study_runs.c.scores)
        .where(study_runs.c.study_id == study_id, study_runs.c.run >= start)
        .order_by(study_runs.c.run)
        .limit(limit)
    )
    return [Run.model_validate_json(text) for text in db.scalars(statement)]


def answers(db: Connection, study_id: str, run: int) -> Answers:
    its = (study_runs.c.study_id == study_id) & (study_runs.c.run == run)
    given: Answers = orjson.loads(db.scalar(select(study_runs.c.answers).where(its)) or "[]")
    return given
