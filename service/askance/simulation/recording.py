"""Real people's answers, and which of them each seat of a team gives."""

from collections import Counter
from collections.abc import Collection, Iterable, Sequence
from random import Random

from askance.errors import InvalidInput, listed
from askance.schemas.recordings import RECORDED, RecordedAnswer
from askance.schemas.studies import Member


class Recording:
    """Answers by row and person. Where someone answered a row twice, the later answer stands."""

    def __init__(self, answers: Iterable[RecordedAnswer]) -> None:
        self.rows: dict[str, dict[str, str]] = {}
        for one in answers:
            self.rows.setdefault(one.row_id, {})[one.annotator] = one.answer
        self.people = {name for said in self.rows.values() for name in said}
        self.size = sum(map(len, self.rows.values()))
        self._rows_of: dict[frozenset[str], set[str]] = {}

    def people_of(self, member: Member) -> frozenset[str]:
        """Whose rows a seat answers. A simulated oracle's are everyone's."""
        return frozenset(member.people or self.people).difference(member.except_people or ())

    def rows_of(self, people: frozenset[str]) -> set[str]:
        """The rows that any of these people answered."""
        if people not in self._rows_of:
            found = {row for row, said in self.rows.items() if not people.isdisjoint(said)}
            self._rows_of[people] = found
        return self._rows_of[people]

    def check_rows(self, row_ids: Iterable[str]) -> None:
        """Refuse answers to rows other than the dataset's, which are `row_ids`."""
        known = list(row_ids)
        if unknown := sorted(self.rows.keys() - known):
            raise InvalidInput(
                f"The dataset lacks {len(unknown):,} of the rows that the recorded answers name: "
                f"{listed(unknown, 5)}. Its ids begin {listed(known[:3])}. Upload it with the "
                "`id_column` that `row_id` refers to, or leave those answers out."
            )

    def check_classes(self, classes: Collection[str]) -> None:
        given = {answer for said in self.rows.values() for answer in said.values()}
        if unknown := [f'"{answer}"' for answer in sorted(given.difference(classes))]:
            raise InvalidInput(
                f"The recorded answers hold {listed(unknown)}, and the classes are: "
                f"{listed(classes)}. Correct or remove those answers, or add them to `classes`."
            )


class Replay:
    """A recording shared out among the seats of one run. Seats count from 0."""

    def __init__(self, recording: Recording, members: Sequence[Member], seed: int) -> None:
        self._recording, self._seed = recording, seed
        people = [recording.people_of(member) for member in members]
        self.rows = [recording.rows_of(theirs) for theirs in people]
        """For each seat, the rows that it answers. It skips the others."""
        self._people = {n: people[n] for n, one in enumerate(members) if one.name == RECORDED}

    def answer(self, seat: int, row_id: str) -> str | None:
        """What a recorded seat says about one of its rows; None for a simulated seat.

        The row's people are put in an order that only the seed and the row decide. Each seat takes
        the first of its own who has been taken least, and seats with less choice go first.
        """
        if seat not in self._people:
            return None
        said = self._recording.rows[row_id]
        order = Random(f"{self._seed}/{row_id}").sample(sorted(said), len(said))
        choices = {n: [name for name in order if name in own] for n, own in self._people.items()}
        ahead = sorted((n for n in choices if choices[n]), key=lambda n: len(choices[n]))
        taken: Counter[str] = Counter()
        for other in ahead[: ahead.index(seat)]:
            taken[min(choices[other], key=taken.__getitem__)] += 1
        return said[min(choices[seat], key=taken.__getitem__)]
