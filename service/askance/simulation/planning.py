"""From what a study is told to the plan of its runs, refusing what cannot run."""

from typing import Any

from askance import limits
from askance.errors import InvalidInput, TooLarge, listed
from askance.schemas.datasets import Dataset
from askance.schemas.plans import Plan
from askance.schemas.recordings import RECORDED
from askance.schemas.studies import OracleSpec, StudySettings, Team, behaviour
from askance.simulation.arms import Arms
from askance.simulation.catalogue import ORACLES, Catalogue
from askance.simulation.recorded_plans import recording_notes

# A lease that ran out during an outage would make a run depend on the clock.
LEASE_SECONDS = 365 * 24 * 3600
ORDER_MEND = "List the classes from least to most severe in `classes` (--classes a,b,c)."
STOPS_AT_GOAL = (
    "Each run stops when its goal is met, so runs differ in length. An onset is a share of the "
    "budget, or else of the whole pool, so a run may end before its bias sets in."
)


def plan_study(study: StudySettings, dataset: Dataset, catalogue: Catalogue | None = None) -> Plan:
    """Resolve a study. Its session settings are for the service to judge."""
    catalogue = Catalogue() if catalogue is None else catalogue
    check_labels(dataset)
    session = session_settings(study, dataset)
    teams, notes = chosen_teams(study, catalogue, ordered=bool(session.get("ordered")))
    seed, arms = first_seed(study), Arms(study, catalogue).expand(teams)
    notes += recording_notes(study, arms, session.get("classes") or dataset.classes, dataset.rows)
    notes += [STOPS_AT_GOAL] if study.session.goal else []
    return Plan(
        name=study.name or f"Biases on {dataset.name}"[: limits.NAME_CHARACTERS],
        dataset_id=dataset.id,
        dataset=dataset.name,
        rows=dataset.rows,
        seeds=study.seeds,
        first_seed=seed,
        session=session,
        arms=arms,
        notes=notes,
    )


def check_labels(dataset: Dataset) -> None:
    if dataset.labelled < dataset.rows:
        raise InvalidInput(
            f"Simulated oracles need the true label of every row, and {dataset.name} has none for "
            f"{dataset.rows - dataset.labelled:,} of its {dataset.rows:,} rows. Name its label "
            "column when you upload it, and leave out the rows with a blank label."
        )
    if len(dataset.classes) < 2:
        raise InvalidInput(f"{dataset.name} has one class only. A study needs two or more.")


def first_seed(study: StudySettings) -> int:
    seed = study.session.seed or 0
    if seed + study.seeds > 2**63:
        raise TooLarge("The study's seeds would pass 2^63. Use fewer, or a lower `session.seed`.")
    return seed


def session_settings(study: StudySettings, dataset: Dataset) -> dict[str, Any]:
    given = study.session.model_dump(mode="json", exclude_unset=True)
    if study.classes:
        if study.session.classes not in (None, study.classes):
            raise InvalidInput("`classes` and `session.classes` differ. Give only one of them.")
        given |= {"classes": study.classes, "ordered": study.session.ordered is not False}
    elif study.session.ordered and not study.session.classes:
        raise InvalidInput(f"`ordered` is true, but no order is given. {ORDER_MEND}")
    check_classes(given.get("classes") or dataset.classes, dataset)
    preset = None if study.session.goal else "paper"
    return {"preset": preset, **given, "lease_seconds": LEASE_SECONDS}


def check_classes(classes: list[str], dataset: Dataset) -> None:
    named = set(classes)
    if missing := [f'"{name}"' for name in dataset.classes if name not in named]:
        raise InvalidInput(
            f"`classes` leaves out {listed(missing)}. Name every label of the dataset, as it is "
            f"spelt there: {listed(dataset.classes)}."
        )


def chosen_teams(
    study: StudySettings, catalogue: Catalogue, *, ordered: bool
) -> tuple[list[list[OracleSpec]], list[str]]:
    """The oracles to run, a lone one as a team of one, and notes on those left out."""
    if study.oracles is not None:
        teams = [entry.team if isinstance(entry, Team) else [entry] for entry in study.oracles]
        return [[checked(spec, catalogue, ordered) for spec in team] for team in teams], []
    if study.recorded_answers:
        return [[OracleSpec(name=RECORDED)]], []
    left_out = [name for name, oracle in ORACLES.items() if oracle.needs_order and not ordered]
    notes = [
        f"{name} is left out: it needs an order of severity. {ORDER_MEND}" for name in left_out
    ]
    return [[OracleSpec(name=name)] for name in ORACLES if name not in left_out], notes


def checked(entry: str | OracleSpec, catalogue: Catalogue, ordered: bool) -> OracleSpec:
    spec = OracleSpec(name=entry) if isinstance(entry, str) else entry
    if spec.name != RECORDED and (spec.bias or spec.people or spec.except_people):
        raise InvalidInput(
            "`bias`, `people` and `except_people` are options of the recorded oracle. To lay a "
            f"bias over recorded answers, write {{name: recorded, bias: {spec.bias or spec.name}}}."
        )
    if (name := behaviour(spec)) not in catalogue:
        known = [*catalogue] if spec.bias else [*catalogue, RECORDED]
        kind = "bias" if spec.bias else "oracle"
        raise InvalidInput(f'There is no {kind} "{name}". Use one of: {listed(known, 200)}.')
    if catalogue[name].needs_order and not ordered:
        raise InvalidInput(f"{name} needs an order of severity. {ORDER_MEND}")
    if spec.shuffle and name != "gamblers":
        raise InvalidInput(f"`shuffle` is an option of gamblers only. Take it off {name}.")
    if name == "ideal" and (spec.onset or spec.strength):
        raise InvalidInput(
            f"The {spec.name} oracle has no bias: give it no `onset` and no `strength`."
        )
    return spec
