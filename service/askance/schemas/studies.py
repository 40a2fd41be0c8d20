"""Studies: what to simulate, and what came of it."""

from datetime import datetime
from typing import Annotated, Literal

from pydantic import ConfigDict, Field, StrictBool, StrictInt

from askance.schemas.base import Name, Reply, Request
from askance.schemas.guard import Diagnosis, GuardSettings, Standing
from askance.schemas.recordings import RECORDED, People, RecordedAnswers
from askance.schemas.results import Basis
from askance.schemas.sessions import Classes, SessionSettings

Share = Annotated[float, Field(ge=0, le=1, strict=True)]
Status = Literal["queued", "running", "done", "failed", "cancelled"]
Role = Literal["result", "ideal", "random_sampling", "full_strength", "unbiased"]
ReportFormat = Literal["html", "csv", "json"]
Setting = bool | float | str | GuardSettings

SOME = Field(min_length=1, max_length=100)


class OracleSpec(Request):
    """An oracle. What is left out is swept, or else takes the oracle's default."""

    name: Name = Field(examples=["hot_hand"])
    """One of the oracles that `GET /v1/plugins` lists, or `recorded`."""
    onset: Share | None = None
    """The share of the budget after which the bias sets in."""
    strength: Share | None = None
    """The chance that the bias acts on a query."""
    error_rate: Share | None = None
    """The chance of an honest slip on a query that the bias leaves alone."""
    shuffle: StrictBool = False
    """For `gamblers`: give another row's label, which may be right, rather than a wrong one."""
    bias: Name | None = None
    """For `recorded`: an oracle whose bias is laid over the recorded answers."""
    people: People | None = None
    """For `recorded`: replay only these annotators."""
    except_people: People | None = None
    """For `recorded`: replay none of these annotators."""


class Team(Request):
    """Oracles that work on one session side by side, and share its budget."""

    team: Annotated[list[Name | OracleSpec], Field(min_length=1, max_length=20)]


class Sweep(Request):
    """Values to try. Every combination is run."""

    onset: Annotated[list[Share], SOME] | None = None
    strength: Annotated[list[Share], SOME] | None = None
    error_rate: Annotated[list[Share], SOME] | None = None
    model: Annotated[list[Name], SOME] | None = None
    strategy: Annotated[list[Name], SOME] | None = None
    guard: Annotated[list[StrictBool | GuardSettings], SOME] | None = None
    """`[false, true]` shows who is caught, when, and what is won back."""


class StudySettings(Request):
    """What a study can be told."""

    name: Name | None = None
    seeds: Annotated[StrictInt, Field(ge=1)] = 30
    """How many runs of each kind. Their seeds count up from `session.seed`."""
    oracles: Annotated[list[Name | OracleSpec | Team], SOME] | None = None
    """By default the eight built-in ones or, with `recorded_answers`, `recorded`."""
    recorded_answers: RecordedAnswers | None = None
    """Real answers for `recorded` oracles. `POST /v1/studies/read-answers` reads a file of them."""
    recorded_model: Name | None = None
    """The model that gave the `recorded_answers`, if people did not. The report says so."""
    classes: Classes | None = None
    """From least to most severe. Regret aversion needs this order."""
    session: SessionSettings = SessionSettings()
    """The settings of every run, on top of the preset `paper`."""
    sweep: Sweep = Sweep()
    baselines: StrictBool = True
    """Also run random sampling, and at strength 1 the biases whose default is 0.5."""


class NewStudy(StudySettings):
    """A study to start."""

    model_config = ConfigDict(
        json_schema_extra={
            "examples": [
                {"dataset_id": "ds_3f9c2a61d07b45e8", "seeds": 3, "oracles": ["ideal", "herding"]}
            ]
        }
    )

    dataset_id: Name
    """A dataset with a label on every row."""


class Member(Reply):
    """An oracle with every setting resolved."""

    name: str
    onset: float
    strength: float
    error_rate: float
    shuffle: bool = False
    bias: str | None = None
    """The simulated bias that is laid over a `recorded` oracle."""
    people: list[str] | None = None
    except_people: list[str] | None = None
    recorded_model: str | None = None
    """The model whose answers a `recorded` oracle gives; null for people's."""


def behaviour(oracle: OracleSpec | Member) -> str:
    """The name of the class that decides its answers. With no bias, recorded ones go unchanged."""
    return (oracle.bias or "ideal") if oracle.name == RECORDED else oracle.name


class Arm(Reply):
    """One oracle or team under one choice of swept settings. It is run once for each seed."""

    arm: int
    """Its number in the study."""
    oracle: str = Field(examples=["herding"])
    """A team's names are joined by `+`."""
    title: str
    """The oracle, and what sets this arm apart."""
    role: Role
    """`result` if it was asked for; otherwise which baseline it is."""
    settings: dict[str, Setting] = Field(examples=[{"onset": 0, "strength": 1, "error_rate": 0}])
    """The oracle's settings, and the swept ones."""
    swept: str = Field(examples=["strength 0.5, guard on"])
    """Its swept settings in words; empty if there are none."""
    members: list[Member]
    ideal: int
    """The arm that its loss is measured against: the ideal oracle on the same session settings."""
    unguarded: int | None = None
    """With the guard swept and on: the same arm with the guard off."""
    unbiased: int | None = None
    """With the guard swept and on: the same oracles with no bias, and the guard off."""


class Mean(Reply):
    """A mean over seeds, with its 95% interval. One seed gives no interval."""

    value: float
    low: float | None
    high: float | None


class Catch(Reply):
    """What the guard made of one oracle, over all seeds."""

    annotator: str
    oracle: str
    biased: bool
    flagged: int
    """In how many runs."""
    early: int
    """How many of those alarms came before the bias set in."""
    held: int
    median_delay: float | None
    """Their own answers from the onset to the alarm, in the runs where it came after."""
    diagnosis: Diagnosis | None
    """The commonest one."""
    check_share: float
    """The share of their answers that were checks."""


class StudyResult(Arm):
    """An arm's means over its runs. Accuracies and shares run from 0 to 1."""

    runs: int
    answers: float
    start_accuracy: float
    final_accuracy: float
    final_low: float | None
    final_high: float | None
    loss_points: Mean
    """The ideal oracle's final accuracy minus this one's, times 100, paired by seed."""
    loss_percent: Mean | None
    """That loss, in percent of the ideal's accuracy."""
    area: Mean
    """The area under the curve, divided by its length."""
    wrong_labels: Mean
    """The share of answers that were wrong."""
    unseen_accuracy: Mean | None
    """The final accuracy on rows never trained on; null if none are left."""
    catches: list[Catch]
    """Empty with the guard off."""
    guard_gain_points: Mean | None
    """With the guard swept: final accuracy minus that with the guard off, times 100."""
    won_back: float | None
    """That gain as a share of what the bias cost; null unless it clearly cost something."""


class Study(Reply):
    """Oracles, each run on one dataset with the same seeds."""

    id: str
    name: str
    dataset_id: str
    status: Status
    progress: float
    """From 0 to 1."""
    seeds: int
    runs: int
    """How many sessions it takes, baselines included."""
    notes: list[str]
    """What was left out or assumed. While the study cannot go on, the first says why."""
    error: str | None
    """Why it failed."""
    results: list[StudyResult]
    """One for each oracle and swept setting, once the study is done."""
    baselines: list[StudyResult]
    created_at: datetime
    finished_at: datetime | None


class Outcome(Reply):
    """Where one oracle stood with the guard at the end of a run."""

    annotator: str
    answers: int
    checks: int
    onset: int | None
    """How many answers it gave before its bias set in; null if it has none."""
    flagged_at: int | None
    diagnosis: Diagnosis | None
    standing: Standing


class Run(Reply):
    """One session, driven to its end."""

    run: int
    arm: int
    seed: int
    session_id: str
    basis: Basis
    answers: int
    onset: int | None
    """After how many of the session's answers the first bias set in."""
    final_accuracy: float
    unseen_accuracy: float | None
    area: float
    wrong_labels: float
    curve: list[tuple[int, float]]
    """Pairs of answers and accuracy, thinned to at most 501."""
    classes: list[str]
    matrix: list[list[int]]
    outcomes: list[Outcome]
    """Empty with the guard off."""


class Band(Reply):
    """An arm's mean curve with its 95% band, and its mean confusion matrix."""

    arm: int
    onset: int | None
    answers: list[int]
    accuracy: list[float]
    low: list[float]
    high: list[float]
    matrix: list[list[float]]
    """True class by row."""


class Report(Reply):
    """Everything that a study found. The same data and settings give the same report."""

    name: str
    dataset: str
    rows: int
    classes: list[str]
    basis: Basis
    seeds: int
    settings: dict[str, object]
    """The session settings that were not swept, as resolved."""
    notes: list[str]
    results: list[StudyResult]
    baselines: list[StudyResult]
    bands: list[Band]
