"""Expanding oracles and sweeps into arms, with the baselines that they are compared with."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field
from itertools import groupby, product

from askance import limits
from askance.errors import TooLarge
from askance.schemas.guard import GuardSettings
from askance.schemas.plans import SESSION_SWEEPS
from askance.schemas.recordings import RECORDED
from askance.schemas.studies import Arm, Member, OracleSpec, Role, Setting, StudySettings, behaviour
from askance.simulation.catalogue import Catalogue

Choice = dict[str, Setting]

ORACLE_SWEEPS = ("onset", "strength", "error_rate")
IDEAL = Member(name="ideal", onset=0, strength=0, error_rate=0)


@dataclass
class Arms:
    """The arms of a study, each once, numbered in the order that they are first needed."""

    study: StudySettings
    catalogue: Catalogue
    _found: dict[str, Arm] = field(default_factory=dict)

    def expand(self, teams: Sequence[Sequence[OracleSpec]]) -> list[Arm]:
        asked = [
            (team, self._add([self._member(spec, choice) for spec in team], choice, "result"))
            for team in teams
            for choice in self._choices(team)
        ]
        if self.study.baselines:
            for team, arm in asked:
                self._add_baselines(team, arm)
        linked = 0
        while linked < len(self._found):  # linking may add arms, which need links too
            arms = list(self._found.values())[linked:]
            for arm in arms:
                self._link(arm)
            linked += len(arms)
        return list(self._found.values())

    def _choices(self, team: Sequence[OracleSpec]) -> Iterator[Choice]:
        """Every combination of the swept values that makes a difference to this team."""
        names = [name for name in ORACLE_SWEEPS if any(is_open(spec, name) for spec in team)]
        axes = {
            name: {repr(value): value for value in values}.values()
            for name in (*names, *SESSION_SWEEPS)
            if (values := getattr(self.study.sweep, name))
        }
        return (dict(zip(axes, values, strict=True)) for values in product(*axes.values()))

    def _member(self, spec: OracleSpec, choice: Choice) -> Member:
        swept = {name: value for name, value in choice.items() if is_open(spec, name)}
        given = spec.model_dump(exclude_none=True)
        given["recorded_model"] = self.study.recorded_model if spec.name == RECORDED else None
        return Member.model_validate({**self._defaults(behaviour(spec)), **swept, **given})

    def _defaults(self, name: str) -> Choice:
        oracle = self.catalogue[name]
        return {"onset": oracle.default_onset, "strength": oracle.default_strength, "error_rate": 0}

    def _add_baselines(self, team: Sequence[OracleSpec], arm: Arm) -> None:
        session = session_part(arm.settings)
        if session.get("strategy", self.study.session.strategy) != "random":
            self._add([IDEAL], {**session, "strategy": "random"}, "random_sampling", arm.swept)
        if any(member.bias for member in arm.members):
            self._add([*map(without_bias, arm.members)], session, "unbiased", arm.swept)
        member = arm.members[0]
        left_open = len(team) == 1 and team[0].strength is None and not self.study.sweep.strength
        if left_open and 0 < member.strength < 1:
            full = member.model_copy(update={"strength": 1.0})
            self._add([full], session, "full_strength", arm.swept)

    def _link(self, arm: Arm) -> None:
        session, sweep = session_part(arm.settings), self.study.sweep
        if arm.role == "random_sampling":
            session = {name: value for name, value in session.items() if name != "strategy"}
            session |= {"strategy": sweep.strategy[0]} if sweep.strategy else {}
        arm.ideal = self._add([IDEAL], session, "ideal").arm
        if session.get("guard") and False in (sweep.guard or ()) and arm.role != "random_sampling":
            off = {**session, "guard": False}
            honest = [*map(without_bias, arm.members)]
            arm.unguarded = self._add(arm.members, off, arm.role).arm
            arm.unbiased = self._add(honest, off, "unbiased").arm

    def _add(
        self, members: list[Member], choice: Choice, role: Role, swept: str | None = None
    ) -> Arm:
        session = session_part(choice)
        identity = repr((members, session))
        if identity not in self._found:
            self._refuse_one_more()
            names = [member.name for member in members]
            own = members[0].model_dump(include=set(ORACLE_SWEEPS)) if len(members) == 1 else {}
            self._found[identity] = Arm(
                arm=len(self._found),
                oracle="+".join(names),
                title=", ".join([self._team_title(members), *words(session)]),
                role=role,
                settings={**own, **choice},
                swept=", ".join(words(choice)) if swept is None else swept,
                members=members,
                ideal=0,
            )
        return self._found[identity]

    def _team_title(self, members: list[Member]) -> str:
        """Recorded seats have long titles, so like ones are counted rather than repeated."""
        parts: list[str] = []
        for member, like in groupby(members):
            title, count = self._title(member), len(list(like))
            parts += (
                [f"{count} x {title}"] if member.name == RECORDED and count > 1 else [title] * count
            )
        return " + ".join(parts)

    def _title(self, member: Member) -> str:
        defaults = self._defaults(behaviour(member))
        own = {name: getattr(member, name) for name in ORACLE_SWEEPS}
        apart = words({name: value for name, value in own.items() if value != defaults[name]})
        apart += ["shuffled"] * member.shuffle
        apart += [whom(member)] if member.people or member.except_people else []
        name = f"model {member.recorded_model}" if member.recorded_model else member.name
        name = f"{name} with {member.bias}" if member.bias else name
        return f"{name} ({', '.join(apart)})" if apart else name

    def _refuse_one_more(self) -> None:
        if (len(self._found) + 1) * self.study.seeds > limits.STUDY_RUNS:
            raise TooLarge(
                f"This study needs more than {limits.STUDY_RUNS:,} runs, baselines included. "
                "Use fewer seeds, oracles or swept values, or split it."
            )


def without_bias(member: Member) -> Member:
    """The same slips, and the same recorded people."""
    name = RECORDED if member.name == RECORDED else IDEAL.name
    kept = member.model_dump(include={"error_rate", "people", "except_people", "recorded_model"})
    return IDEAL.model_copy(update={"name": name, **kept})


def whom(member: Member) -> str:
    """The people that a recorded oracle replays, in words."""
    people = few(member.people) if member.people else "all"
    return f"{people} but {few(member.except_people)}" if member.except_people else people


def few(names: Sequence[str]) -> str:
    return ", ".join(names[:3]) + (f" and {len(names) - 3} more" if len(names) > 3 else "")


def is_open(spec: OracleSpec, name: str) -> bool:
    """Whether a sweep sets this for the oracle. The ideal one has no onset and no strength."""
    applies = name == "error_rate" or (name in ORACLE_SWEEPS and behaviour(spec) != "ideal")
    return applies and getattr(spec, name) is None


def session_part(choice: Choice) -> Choice:
    return {name: choice[name] for name in SESSION_SWEEPS if name in choice}


def words(choice: Choice) -> list[str]:
    return [f"{name.replace('_', ' ')} {word(value)}" for name, value in choice.items()]


def word(value: Setting) -> str:
    match value:
        case GuardSettings():
            apart = words(value.model_dump(exclude_defaults=True))
            return f"on ({', '.join(apart)})" if apart else "on"
        case bool():
            return "on" if value else "off"
        case str():
            return value
        case _:
            return f"{value:g}"
