"""The guard: its settings, what it says about an annotator, and its repairs."""

from typing import Literal

from pydantic import Field, StrictBool

from askance.schemas.base import Estimate, Name, Reply, Request

OnFlag = Literal["auto", "hold", "blind", "report"]
Verdict = Literal["too_little_evidence", "no_sign", "flagged"]
Standing = Literal["active", "blind", "held"]
Harm = Literal["unlikely", "likely", "sure"]
Diagnosis = Literal[
    "follows_suggestions", "rejects_suggestions", "answers_at_random", "leans_severe", "inaccurate"
]


class Strictness(Request):
    """What counts as acceptable work, and how sure an alarm must be."""

    tolerance: float | None = Field(None, ge=0.001, lt=1)
    """A fixed limit on the chance of erring on a trusted row. Without one, people are judged
    against their colleagues, chance and their own earlier work."""
    alpha: float = Field(0.05, ge=1e-12, lt=1)
    """The most that an acceptable annotator risks of ever being flagged."""


class GuardSettings(Strictness):
    """How strict the guard is, and what it does at an alarm."""

    on_flag: OnFlag = "auto"
    """`hold`: no more queries until released. `blind`: no more suggestions. `report`: only tell
    the owner. `auto`: hold someone who does harm while others can take over."""
    wrong_suggestions: bool = True
    """Whether a suggestion may be wrong on purpose."""


class AnnotatorRef(Request):
    """Names one annotator of a session."""

    annotator: Name


class RepairRequest(AnnotatorRef):
    """Whose labels to mark as suspect, and from where."""

    onset: int | None = Field(None, ge=0, le=10**9)
    """Mark their answers after this many: by default the `onset` of their report, or else 0."""
    dry_run: StrictBool = False
    """Only say what would be marked."""


class EvidencePoint(Reply):
    """The evidence against an annotator after some of their answers."""

    answers: int
    evidence: float
    """On a log scale where 0 or less is none, and 1 is the alarm."""


class AnnotatorReport(Reply):
    """What the guard knows about one annotator."""

    annotator: str
    answers: int
    """Checks included."""
    checks: int
    verdict: Verdict
    """`no_sign` means that no bias has shown so far. It does not clear anyone."""
    diagnosis: Diagnosis | None = None
    """What is wrong; null unless flagged."""
    onset: int | None = None
    """How many answers they likely gave before the trouble began; null unless flagged."""
    flagged_at: int | None = None
    """How many answers they had given at the alarm."""
    standing: Standing = "active"
    """`blind`: they get no suggestions. `held`: they get no queries."""
    explanation: str = ""
    """The verdict and its grounds, in plain words."""
    biases: list[str] = Field([], examples=[["herding"]])
    """The simulated oracles whose answers would look like these."""
    check_accuracy: Estimate | None = None
    """The share of checks on which they gave the trusted label, or their colleagues'."""
    check_bar: float | None = None
    """The share of those checks that they needed to get right."""
    imported: int = 0
    """How many labels were imported under their name."""
    follows_wrong: Estimate | None = None
    """The share of wrong suggestions on checks that they agreed with."""
    follows_drawn: Estimate | None = None
    """The share of suggestions drawn by lot that they agreed with; unswayed, half at most."""
    agreement: Estimate | None = None
    """The share of all suggestions that they agreed with."""
    evidence: list[EvidencePoint] = Field([])
    """The evidence over time, thinned to at most 200 points."""


class Repair(Reply):
    """One marking of an annotator's labels as suspect. Nothing is deleted."""

    id: int
    annotator: str
    onset: int
    """Their answers after this many are covered."""
    suspect: int
    """How many labels were marked."""
    relabelled: int
    """How many of those rows have been answered again. An undo leaves those answers standing."""
    weight: float
    """What a suspect label counts for in training, on average, from 0 to 1."""
    undone: bool
    releases: bool
    """Whether an undo would also lift the guard's hold or blinding of the annotator."""
