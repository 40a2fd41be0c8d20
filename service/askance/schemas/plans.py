"""A study with everything resolved, as it is stored for the worker."""

from collections.abc import Set
from typing import Any

from pydantic import BaseModel

from askance.schemas.sessions import Settings
from askance.schemas.studies import Arm

SESSION_SWEEPS = ("model", "strategy", "guard")
WORKER_HEADER = "Askance-Worker"
"""Names the worker that makes a call, so that one whose study was taken can be refused."""


class Plan(BaseModel):
    """Every run of a study. Run `n` is arm `n // seeds` with seed `first_seed + n % seeds`."""

    name: str
    dataset_id: str
    dataset: str
    rows: int
    seeds: int
    first_seed: int
    session: dict[str, Any]
    arms: list[Arm]
    notes: list[str]

    @property
    def runs(self) -> int:
        return len(self.arms) * self.seeds

    def arm_of(self, run: int) -> Arm:
        return self.arms[run // self.seeds]

    def settings_of(self, run: int) -> dict[str, Any]:
        """The session settings of a run."""
        settings = self.arm_of(run).settings
        swept = {name: settings[name] for name in SESSION_SWEEPS if name in settings}
        return {**self.session, **swept, "seed": self.first_seed + run % self.seeds}

    def expected_answers(self, settings: Settings, answered: Set[str] | None = None) -> int:
        """The budget, or as many answers as the pool takes if that is fewer.

        If only the rows in `answered` get answers, drawn rows count as their expected share.
        """
        sizes = [settings.initial, settings.holdout]
        pool = self.rows - sum(size if isinstance(size, int) else len(size) for size in sizes)
        if answered is not None and pool > 0:
            named = {row for size in sizes if isinstance(size, list) for row in size}
            pool = round(pool * len(answered - named) / (self.rows - len(named)))
        most = pool * settings.overlap
        return most if settings.budget is None else min(settings.budget, most)
