"""What the guard decides when an answer comes: the stake, an alarm, a restraint, a repair."""

from collections.abc import Iterator

from askance.quality.guard import repairs, response
from askance.quality.guard.observing import draw_of, observation, reference_for
from askance.quality.guard.person import Person
from askance.quality.guard.state import GuardState
from askance.schemas.guard import Standing
from askance.state.events import Answered, Diagnosed, Doubted, Event, Flagged
from askance.state.query_record import QueryRecord

STRICTNESS: tuple[Standing, ...] = ("active", "blind", "held")


def staked(guard: GuardState, answer: Answered) -> Answered:
    """Add the guard's stake to the answer to a check. It does not depend on the answer's label."""
    if guard.enabled:
        person = guard.people.get(answer.annotator) or Person.new(answer.annotator, guard.settings)
        if reference := reference_for(
            guard.state, guard.comparisons, guard.state.queries[answer.query], person
        ):
            answer.reference = [*reference[:-1], list(reference.bar)]
        seen = observation(guard.state, guard.ranks, answer, person)
        answer.stake = None if seen.truth is None else person.watch.stake_on(seen)
    return answer


def review(guard: GuardState, query: QueryRecord) -> Iterator[Event]:
    """Act on an answer that was just recorded.

    It is kept as suspect if its annotator is held, or if it replaces a suspect one that they undid.
    """
    person = guard.people[query.annotator]
    was_held = guard.state.standing(person.name) == "held"
    if guard.enabled:
        yield from _judge(guard, person)
    if guard.enabled and person.watch.flagged and guard.settings.on_flag != "report":
        yield from _respond(guard, person)
    marked = [each.queries for each in guard.state.repairs.in_force.values()]
    if was_held or any(query.issued.repeats in queries for queries in marked):
        yield from repairs.mark(guard, person, query)


def review_revision(guard: GuardState, query: QueryRecord) -> Iterator[Event]:
    """A label that was just changed is suspect if its annotator's other answers are."""
    person = guard.people[query.annotator]
    if person.watch.flagged and person.repair is not None:
        yield from repairs.mark(guard, person, query)


def review_import(guard: GuardState, annotator: str, rows: list[int]) -> Iterator[Event]:
    """New imports are suspect if their source is held, or its earlier ones are."""
    person = guard.people[annotator]
    marked = guard.state.repairs.in_force.get(person.repair or 0)
    if guard.state.standing(annotator) == "held" or (marked and marked.imported):
        yield repairs.of_imports(guard, person, rows=rows)


def doubt_echo(guard: GuardState, query: QueryRecord) -> Iterator[Event]:
    """Have a row asked again if its answer may only echo a suggestion that was drawn by lot."""
    person, sound = guard.people[query.annotator], query.vote and not query.vote.suspect
    if (
        guard.enabled
        and sound
        and draw_of(query)
        and response.may_be_an_echo(person.watch, person.given[-1][1])
    ):
        yield Doubted(query.number)


def _judge(guard: GuardState, person: Person) -> Iterator[Event]:
    watch, ordered = person.watch, guard.state.settings.ordered
    if watch.due and watch.due_despite(guard.stakes_left_behind(person)):
        diagnosis = watch.diagnosis(ordered=ordered)
        yield Flagged(person.name, diagnosis, watch.onset(), watch.answers)
    if watch.flagged and (finding := response.finding(watch, ordered=ordered)) != person.finding:
        yield Diagnosed(person.name, *finding)


def _respond(guard: GuardState, person: Person) -> Iterator[Event]:
    """Restrain and repair as far as the evidence now goes. Only the owner eases a standing."""
    now = guard.state.standing(person.name)
    others = guard.others_can_take_over(person)
    due = response.standing_for(person.watch, guard.settings.on_flag, others=others)
    mended = now == "blind" and response.swayed(person.watch)
    if STRICTNESS.index(due) > STRICTNESS.index(now) and not mended:
        yield from repairs.set_standing(guard, person, due, "guard")
        yield repairs.since_onset(guard, person)
    elif person.repair is None:
        if response.needs_repair(person.watch, others=others):
            yield repairs.since_onset(guard, person)
    elif now == "held" or person.watch.belief.harm > 0.5:
        yield from repairs.extend(guard, person)
