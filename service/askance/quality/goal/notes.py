"""A certificate in words."""

from collections import Counter

from askance.quality.goal.forecast import Forecast
from askance.schemas.goals import Certificate
from askance.state.session import SessionState


def percent(share: float) -> str:
    return f"{100 * share:.3g}%"


def reference(readings: int, audited: int, by_one_person: int, settled: int) -> str:
    words = "One blind answer to the row, by an annotator who is not flagged."
    if readings > 1:
        words = "The majority of three blind answers to the row, by annotators who are not flagged."
        if by_one_person:
            words += f" For {by_one_person:,} of {audited:,} rows, one person gave them all."
    return f"{words} The {settled:,} settled rows count as right." if settled else words


def note(state: SessionState, now: Certificate, forecast: Forecast) -> str:
    if now.state == "met":
        return _promise(now)
    if now.obstacle == "no_reader":
        return (
            "Everyone who has answered is flagged, so nobody's answers can check the table. "
            "Invite someone else, or release an annotator whom you trust."
        )
    if now.obstacle == "unresolved":
        return (
            "Too many rows were skipped, or have a label that differs from their blind answers. "
            "Settle the conflicts, invite someone else, or loosen the goal."
        )
    if now.obstacle == "disagreement":
        return _on_disagreement(state, now, forecast, "people's own labels would miss the goal")
    doing = "The model is learning, and people get the rows that it is unsure of."
    if now.state == "auditing":
        doing = f"People are checking a random sample blind: {now.audited:,} rows so far."
    if state.budget_spent:
        doing = "The budget is spent before the goal is met. Raise it to go on."
    if now.answers_needed is None:
        return f"{doing} It is too early to say how many answers it will take."
    note = f"{doing} About {now.answers_needed:,} more answers should do."
    if forecast.slips_are_costly(now.goal):
        return f"{note} {_on_disagreement(state, now, forecast, 'it may well take more')}"
    return note


def _promise(now: Certificate) -> str:
    parts = [
        f'at least {percent(_down(1 - bound))} of the "{name}" rows are found'
        for name, bound in now.miss_bounds.items()
    ]
    if now.error_bound is not None:
        most = percent(1 - _down(1 - now.error_bound))
        parts.insert(0, f"at most {most} of the labels differ from people's blind answers")
    sure = f"With {100 * now.confidence:g}% confidence"
    return f"All {now.rows:,} rows have a label. {sure}, {' and '.join(parts)}."


def _down(share: float) -> float:
    """A promise is rounded to the safe side."""
    return int(round(share * 1000, 6)) / 1000


def _on_disagreement(state: SessionState, now: Certificate, forecast: Forecast, result: str) -> str:
    mixed = Counter(tuple(sorted(pair.labels)) for pair in forecast.latest_pairs if pair.differs)
    first, second = (state.classes.names[code] for code in mixed.most_common(1)[0][0])
    mends = [f'sharpen the definitions of "{first}" and "{second}", which are confused most']
    if len(state.classes) > 2:
        mends[0] += ", or merge them"
    if state.settings.overlap < 3:
        mends.append("have three people answer each row")
    looser = (cost.error for cost in now.costs if cost.error > (now.goal.error or 1))
    goals = (now.goal.model_copy(update={"error": error}) for error in looser)
    reachable = next((goal.error for goal in goals if not forecast.slips_are_costly(goal)), None)
    mends.append(f"loosen the goal to {percent(reachable)}" if reachable else "loosen the goal")
    return (
        f"Two answers to one row differ on {mixed.total()} of {forecast.pairs} rows, so "
        f"{result}. What would help: {'; '.join(mends[:-1])}; or {mends[-1]}."
    )
