"""One run in progress: a session, and the oracles that answer its queries."""

from collections.abc import Callable, Mapping, Sequence
from contextlib import AbstractContextManager
from dataclasses import dataclass, field
from functools import partial
from typing import NamedTuple

from askance.client import Client
from askance.errors import Conflict, InvalidInput, listed
from askance.schemas.queries import BulkItem, Next
from askance.schemas.sessions import Session
from askance.schemas.studies import Member, behaviour
from askance.simulation.catalogue import Catalogue
from askance.simulation.oracle import Decision, Oracle, Turn
from askance.simulation.recording import Replay

ORACLE_OPTIONS = {"onset", "strength", "error_rate", "shuffle"}


class Given(NamedTuple):
    """One answer of a run."""

    annotator: str
    row_id: str
    suggestion: str | None
    answer: str
    truth: str


class Truth:
    """The true labels of a dataset, which only oracles may see."""

    def __init__(self, labels: Mapping[str, str]) -> None:
        self.labels = labels
        self.all = list(labels.values())

    def of(self, row_id: str) -> str:
        if row_id not in self.labels:
            raise Conflict("Rows were added to the dataset while the study ran. Start it again.")
        return self.labels[row_id]


@dataclass
class Seat:
    """An oracle's place in a session, and what the service last told it."""

    number: int
    """From 0."""
    annotator: str
    oracle: Oracle
    share: float
    """How many answers it is expected to give."""
    running: Callable[[], AbstractContextManager[None]]
    """Wraps a call of the oracle's code, so that a failure names it."""
    told: Next

    def sets_in(self) -> int:
        with self.running():
            return int(self.oracle.sets_in(self.share))

    @property
    def waiting(self) -> bool:
        return not self.told.queries and self.told.reason != "annotator_held"


@dataclass
class Drive:
    """A run advances in rounds, in which each oracle that holds a query answers it.

    A round depends only on what the session holds, so a run that is cut off anywhere and opened
    again goes on exactly as it would have. It must be the session's only driver: a seat that sits
    out a round keeps what it was last told, which another driver's answers would outdate.
    """

    client: Client
    run: int
    session: Session
    expected: int
    """How many answers the session should get."""
    truth: Truth
    replay: Replay | None = None
    seats: list[Seat] = field(default_factory=list)
    _given: list[Given] = field(default_factory=list)
    _over: bool = False

    def seat(self, members: Sequence[Member], catalogue: Catalogue, most: Sequence[int]) -> None:
        """`most` is how many answers each member would give if it worked alone."""
        for number, member in enumerate(members):
            annotator, name = f"oracle-{number + 1}", behaviour(member)
            running = partial(catalogue.running, name)
            options = member.model_dump(include=ORACLE_OPTIONS, exclude_defaults=True)
            with running():
                oracle = catalogue[name](**options)
            share = min(self.expected / len(members), most[number])
            told = self.client.queries.next(self.session.id, annotator)
            self.seats.append(Seat(number, annotator, oracle, share, running, told))

    @property
    def answers(self) -> int:
        return sum(seat.told.answers for seat in self.seats)

    def round(self) -> list[tuple[Seat, BulkItem]]:
        """The answers to send next; none once the run is over."""
        if self._over:
            return []
        for seat in self.seats:
            if seat.waiting and len(self.seats) > 1:  # a team-mate's answer may have freed a row
                seat.told = self.client.queries.next(self.session.id, seat.annotator)
            if seat.told.reason == "paused":
                raise Conflict(f"Session {self.session.id} was paused. Start the study again.")
        asked = [seat for seat in self.seats if seat.told.queries]
        self._over = not asked
        return self._skips(asked) or [(seat, self._answer(seat)) for seat in asked]

    def _skips(self, asked: Sequence[Seat]) -> list[tuple[Seat, BulkItem]]:
        """Pass over rows with no recorded answer. The others wait, so that shares stay equal."""
        return [
            (seat, BulkItem(query_id=query.id, skip=True, next=True))
            for seat in asked
            for query in seat.told.queries[:1]
            if self.replay and query.row_id not in self.replay.rows[seat.number]
        ]

    def _answer(self, seat: Seat) -> BulkItem:
        query = seat.told.queries[0]
        turn = Turn(
            truth=self.truth.of(query.row_id),
            suggestion=query.suggestion,
            classes=seat.told.classes,
            number=seat.told.answers,
            budget=seat.share,
            seed=self.session.seed,
            annotator=seat.annotator,
            confidence=query.confidence,
            values=query.values,
            labels=self.truth.all,
            recorded=self.replay.answer(seat.number, query.row_id) if self.replay else None,
        )
        with seat.running():
            agree, label = decision(seat.oracle, turn)
            item = BulkItem(
                query_id=query.id, agree=agree, label=None if agree else label, next=True
            )
        self._given.append(Given(seat.annotator, query.row_id, query.suggestion, label, turn.truth))
        return item

    def given(self) -> list[Given]:
        """Every answer in order, from the history if some were given before a restart."""
        if len(self._given) == self.answers:
            return self._given
        return [
            Given(e.annotator, e.row_id, e.details["suggestion"], e.label, self.truth.of(e.row_id))
            for e in self.client.sessions.history(self.session.id)
            if e.type == "answer" and e.annotator and e.row_id and e.label
        ]


def decision(oracle: Oracle, turn: Turn) -> Decision:
    """The oracle's answer, checked, since the oracle may be a user's own."""
    decided: object = oracle.decide(turn)
    if not isinstance(decided, Decision) or decided.label not in turn.classes:
        raise InvalidInput(
            f"{type(oracle).__name__} answered {decided!r}. Return turn.give(label) or "
            f"turn.reject(label), with one of: {listed(turn.classes)}."
        )
    return decided
