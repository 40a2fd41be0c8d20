"""Driving a study's runs in lockstep, through the client and nothing else."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass, field
from functools import cached_property, partial

from askance.client import Client
from askance.client.connection import ERRORS
from askance.errors import AskanceError, Conflict
from askance.schemas.plans import Plan
from askance.schemas.queries import BulkItem
from askance.simulation.catalogue import Catalogue
from askance.simulation.drive import Drive, Seat, Truth
from askance.simulation.recording import Recording, Replay
from askance.simulation.scoring import FinishedRun, record

Watch = Callable[[float], object]

ANSWERS_A_CALL = 40
"""A bulk call holds the write lock, so people's answers wait for as long as one takes."""
ROWS_AT_ONCE = 400_000
"""Each open run keeps a learner in the service's memory, of a size that grows with the rows."""


def batches(plan: Plan) -> list[range]:
    """The run numbers, in the groups that advance together. Grouping changes no result."""
    largest_team = max(len(arm.members) for arm in plan.arms)
    width = max(1, min(ANSWERS_A_CALL // largest_team, ROWS_AT_ONCE // plan.rows))
    return [range(start, min(start + width, plan.runs)) for start in range(0, plan.runs, width)]


@dataclass
class Runner:
    """Runs batches of one study. Running a batch again takes it up where it stopped."""

    client: Client
    study_id: str
    plan: Plan
    catalogue: Catalogue = field(default_factory=Catalogue)
    recording: Recording | None = None

    @cached_property
    def truth(self) -> Truth:
        rows = self.client.datasets.rows(self.plan.dataset_id)
        labels = {row.id: row.label or "" for row in rows}
        self._check_rows(len(labels))
        return Truth(labels)

    def run(self, batch: range, watch: Watch) -> list[FinishedRun]:
        """Drive a batch to its end.

        `watch` gets the study's progress whenever the service has answered, and may raise to stop.
        """
        drives: list[Drive] = []
        for run in batch:
            drives.append(self._open(run))
            watch(batch.start / self.plan.runs)
        while answers := [answer for drive in drives for answer in drive.round()]:
            self._send(answers)
            done = sum(min(drive.answers / max(drive.expected, 1), 1) for drive in drives)
            watch((batch.start + done) / self.plan.runs)
        records = [record(drive, self.plan.arm_of(drive.run)) for drive in drives]
        self._check_rows(self.client.datasets.get(self.plan.dataset_id).rows)
        return records

    def _open(self, run: int) -> Drive:
        arm, settings = self.plan.arm_of(run), self.plan.settings_of(run)
        session = self.client.sessions.create(
            self.plan.dataset_id,
            idempotency_key=f"{self.study_id}-{run}",
            study_id=self.study_id,
            **{"name": f"{arm.title[:400]}, seed {settings['seed']}", **settings},
        )
        replay = Replay(self.recording, arm.members, session.seed) if self.recording else None
        expect = partial(self.plan.expected_answers, session)
        expected = expect(set().union(*replay.rows) if replay else None)
        most = [*map(expect, replay.rows)] if replay else [expected] * len(arm.members)
        drive = Drive(self.client, run, session, expected, self.truth, replay)
        drive.seat(arm.members, self.catalogue, most)
        return drive

    def _send(self, answers: Sequence[tuple[Seat, BulkItem]]) -> None:
        results = self.client.queries.answer_many(item for _, item in answers)
        for (seat, _), result in zip(answers, results, strict=True):
            if result.problem:
                raise ERRORS.get(result.problem.status, AskanceError)(result.problem.detail)
            assert result.receipt and result.receipt.next
            seat.told = result.receipt.next

    def _check_rows(self, rows: int) -> None:
        if rows != self.plan.rows:
            raise Conflict("Rows were added to the dataset while the study ran. Start it again.")
