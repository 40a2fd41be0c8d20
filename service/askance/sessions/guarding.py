"""Where the guard meets the labelling loop."""

from askance.guard import response
from askance.guard.observation import Opinion
from askance.learning import Probabilities
from askance.schemas.guard import Standing
from askance.schemas.sessions import Settings
from askance.sessions import guard_repairs
from askance.sessions.guard_checks import Planner
from askance.sessions.runtime.live import Live
from askance.sessions.state.asked import Asked
from askance.sessions.state.events import Doubted, Flagged, Issued
from askance.sessions.state.oversight import Person, draw_of

LIKELIEST = 4
"""How many of the model's probabilities are stored with a query."""
STRICTNESS: tuple[Standing, ...] = ("active", "blind", "held")


def notice(settings: Settings) -> str | None:
    """What annotators must be told."""
    if not settings.guard:
        return None
    checked = "Some rows have a known label and are there to check the quality of answers."
    if settings.suggestions == "never" or not settings.guard.wrong_suggestions:
        return checked
    return f"Some suggestions are wrong on purpose, so judge each row for yourself. {checked}"


def inspect(live: Live, query: Issued, probabilities: Probabilities | None) -> Issued:
    """See the query that is about to be issued; return it, altered, or a check in its place."""
    oversight = live.oversight
    if not oversight.enabled or len(live.ledger.classes) < 2:
        return query
    opinion = _opinion(query.predicted, probabilities)
    query.guard = {"opinion": list(opinion.items())}
    if query.purpose == "blind" or query.annotator not in oversight.people:
        return query
    if all(live.ledger.standing(each.name) != "active" for each in oversight.crew(query.annotator)):
        query.suggestion = query.confidence = None
    return Planner(oversight, query).plan(opinion)


def _opinion(predicted: int | None, probabilities: Probabilities | None) -> Opinion:
    if predicted is None or probabilities is None:
        return {}
    codes = [predicted, *(-probabilities).argsort(kind="stable")[:LIKELIEST].tolist()]
    chances = probabilities.tolist()
    return {code: round(chances[code], 4) for code in codes if chances[code] > 0}


def review(live: Live, query: Asked) -> None:
    """Act on an answer that was just recorded. One from someone who is held is kept as suspect."""
    person = live.oversight.people[query.annotator]
    was_held = live.ledger.standing(person.name) == "held"
    if live.oversight.enabled:
        _judge(live, person, query)
    if was_held:
        guard_repairs.mark(live, person, query)


def review_revision(live: Live, query: Asked) -> None:
    """A label that was just changed is suspect if its annotator's other answers are."""
    person = live.oversight.people[query.annotator]
    if person.watch.flagged and person.repair is not None:
        guard_repairs.mark(live, person, query)


def _judge(live: Live, person: Person, query: Asked) -> None:
    oversight, watch = live.oversight, person.watch
    if watch.due and watch.due_despite(oversight.stakes_left_behind(person)):
        diagnosis = watch.diagnosis(ordered=live.ledger.settings.ordered)
        live.emit(Flagged(person.name, diagnosis, watch.onset(), watch.answers))
    if watch.flagged and oversight.settings.on_flag != "report":
        _respond(live, person)
    sound = query.vote is not None and not query.vote.suspect
    if sound and draw_of(query) and response.may_be_an_echo(watch, person.given[-1][1]):
        live.emit(Doubted(query.number))


def _respond(live: Live, person: Person) -> None:
    """Restrain and repair as far as the evidence now goes. Only the owner eases a standing."""
    now = live.ledger.standing(person.name)
    others = live.oversight.others_can_take_over(person)
    due = response.standing_for(person.watch, live.oversight.settings.on_flag, others=others)
    mended = now == "blind" and response.swayed(person.watch)
    if STRICTNESS.index(due) > STRICTNESS.index(now) and not mended:
        guard_repairs.set_standing(live, person, due, "guard")
        guard_repairs.repair(live, person)
    elif person.repair is None:
        if response.needs_repair(person.watch, others=others):
            guard_repairs.repair(live, person)
    elif now == "held" or person.watch.belief.harm > 0.5:
        guard_repairs.extend(live, person)
