"""Use cases on studies. Nothing here runs one: the worker does, through the API."""

from collections.abc import Iterator, Sequence

from askance import limits
from askance.datasets import loading
from askance.errors import Conflict, InvalidInput, NotFound, TooLarge
from askance.learning import check_model, check_strategy
from askance.schemas.base import Page
from askance.schemas.plans import Plan
from askance.schemas.sessions import SessionSettings, Settings
from askance.schemas.studies import NewStudy, Report, Run, Status, Study
from askance.service import Service
from askance.sessions import lifecycle, settings
from askance.simulation.recording import Recording
from askance.store import claims, datasets, studies, webhooks
from askance.store.paging import Paging
from askance.store.schema import new_id


def create(service: Service, request: NewStudy, plan: Plan, idempotency_key: str | None) -> Study:
    recorded = request.recorded_answers
    check(service, plan, Recording(recorded) if recorded else None)
    claim = claims.Claim.of("studies", idempotency_key, request.model_dump_json())
    new = new_id("st")
    with service.store.write() as db:
        if (study_id := claims.stake(db, claim, new)) == new:
            datasets.get(db, plan.dataset_id, lock=True)
            studies.add(db, study_id, plan)
            if recorded:
                studies.add_recording(db, study_id, recorded)
        return studies.get(db, study_id)


def check(service: Service, plan: Plan, recording: Recording | None) -> None:
    """Refuse now what the runs' sessions would. No swept setting bears on the rows or budget."""
    for check_name, setting in ((check_model, "model"), (check_strategy, "strategy")):
        for name in {str(arm.settings[setting]) for arm in plan.arms if setting in arm.settings}:
            check_name(name)
    corpus = loading.corpus(service, plan.dataset_id, plan.rows)
    started = settings.resolve(SessionSettings.model_validate(plan.settings_of(0)), corpus)
    if recording:
        recording.check_rows(corpus.table.ids.to_pylist())
    answered = recording.rows.keys() if recording else None
    each = plan.expected_answers(Settings.model_validate(started.settings), answered)
    if each == 0:
        raise InvalidInput(
            "A run would have nothing to ask. Raise `session.budget`, or leave more rows out of "
            "`session.initial` and `session.holdout`."
        )
    if each * plan.runs > limits.STUDY_ANSWERS:
        raise TooLarge(
            f"{plan.runs:,} runs of {each:,} answers pass the limit of {limits.STUDY_ANSWERS:,} "
            "answers for a study. Lower `session.budget`, or use fewer seeds or oracles."
        )


def get(service: Service, study_id: str) -> Study:
    with service.store.read() as db:
        return studies.get(db, study_id)


def page(service: Service, paging: Paging, dataset_id: str | None) -> Page[Study]:
    with service.store.read() as db:
        return studies.page(db, paging, dataset_id)


def cancel(service: Service, study_id: str) -> Study:
    end(service, study_id, "cancelled")
    study = get(service, study_id)
    if study.status != "cancelled":
        raise Conflict(f"This study is already over ({study.status}). DELETE removes it.")
    return study


def delete(service: Service, study_id: str) -> None:
    """The study goes last, so that a delete that is cut off can be sent again."""
    get(service, study_id)
    end(service, study_id, "cancelled")
    lifecycle.delete_runs(service, study_id)
    with service.store.write() as db:
        studies.remove(db, study_id)
    lifecycle.delete_runs(service, study_id)  # a worker may have started more meanwhile


def report(service: Service, study_id: str) -> Report:
    with service.store.read() as db:
        study, found = studies.get(db, study_id), studies.report(db, study_id)
    if found is None:
        mend = "Start another." if study.finished_at else "Ask again once its status is done."
        raise Conflict(f"This study has no report: its status is {study.status}. {mend}")
    return found


def runs(service: Service, study_id: str, paging: Paging) -> Page[Run]:
    with service.store.read() as db:
        studies.fetch(db, study_id)
        found = studies.runs(db, study_id, paging.number(), paging.limit + 1)
    cursor = str(found[-1].run) if len(found) > paging.limit else None
    return Page(items=found[: paging.limit], next_cursor=cursor)


def answers(
    service: Service, study_id: str, run: int | None
) -> Iterator[tuple[int, str, int, studies.Answers]]:
    """The number, title, seed and answers of one finished run, or of each."""
    planned, finished = plan(service, study_id), count_runs(service, study_id)
    if run is not None and run >= finished:
        raise NotFound(f"Run {run} is not one of the {finished} finished runs, which count from 0.")
    for number in range(finished) if run is None else [run]:
        with service.store.read() as db:
            given = studies.answers(db, study_id, number)
        yield number, planned.arm_of(number).title, planned.settings_of(number)["seed"], given


# The rest is the worker's record of its jobs.


def plan(service: Service, study_id: str) -> Plan:
    with service.store.read() as db:
        return studies.plan(db, study_id)


def recording(service: Service, study_id: str) -> Recording | None:
    with service.store.read() as db:
        recorded = studies.recording(db, study_id)
    return Recording(recorded) if recorded else None


def is_taken(service: Service, study_id: str, worker: str) -> bool:
    """Whether the study goes on without this worker."""
    with service.store.read() as db:
        return any(one.study_id == study_id and one.worker != worker for one in studies.leases(db))


def advance(service: Service, study_id: str, progress: float) -> bool:
    """Note how far a study has come. False if it is over or gone."""
    with service.store.write() as db:
        return studies.advance(db, study_id, progress)


def count_runs(service: Service, study_id: str) -> int:
    with service.store.read() as db:
        return studies.count_runs(db, study_id)


def add_runs(service: Service, study_id: str, found: Sequence[tuple[Run, studies.Answers]]) -> None:
    with service.store.write() as db:
        if studies.advance(db, study_id, 0):
            studies.add_runs(db, study_id, found)


def end(
    service: Service,
    study_id: str,
    status: Status,
    *,
    error: str | None = None,
    report: Report | None = None,
) -> bool:
    """Give a study its final status, and tell webhooks. False if it already had one."""
    with service.store.write() as db:
        if report is not None:
            studies.add_report(db, study_id, report)
        if ended := studies.end(db, study_id, status, error):
            dataset_id = studies.fetch(db, study_id)["dataset_id"]
            news = {"study_id": study_id, "dataset_id": dataset_id, "status": status}
            webhooks.announce(db, "study.finished", news)
    return ended
