"""How the guard tests someone who reviews the file's labels.

A check costs a look, and its own label may be one of the mistakes. A suggestion that is drawn by
lot costs none and needs no label. So lots look for following, and checks wait for grounds.
"""

from askance.quality.guard import pacing
from askance.quality.guard.person import Person
from askance.quality.guard.planner import Planner
from askance.quality.guard.watch import Watch
from askance.state.events import Issued

GROUNDS = 0.2
"""The chance of a harmful habit, other than following, from which checks are worth their cost."""
FOLLOWING_GROUNDS = 0.9
"""Higher, since a sound reviewer also takes most suggestions."""
UNCHECKED = 100
"""After so many answers without a check, the guard may make one with no grounds."""
FIRST_ANSWERS, FIRST_RATE, LATER_RATE = 30, 0.25, 0.06
"""Lots come often at first, since here every suggestion that is taken may undo a right label."""


class ReviewPlanner(Planner):
    def check(self) -> Issued | None:
        is_strict = self.guard.settings.tolerance is not None
        return super().check() if is_strict or any(map(_needs_checks, self.crew)) else None

    def drawn(self) -> Issued:
        if not self.may_mislead:
            return self.query
        person = self._pick([self._draw_rate(each.watch) for each in self.crew])
        return self._draw(person, self.opinion) if person else self.query

    def _draw_rate(self, watch: Watch) -> float:
        least = FIRST_RATE if watch.answers + self._pending < FIRST_ANSWERS else LATER_RATE
        no_checks = pacing.Stock(0, 0, self._pending)
        return 0 if watch.flagged else max(pacing.draw_rate(watch, no_checks), least)


def _needs_checks(person: Person) -> bool:
    watch = person.watch
    following = watch.belief.chance_of("follows_suggestions")
    is_suspected = following > FOLLOWING_GROUNDS or watch.belief.harm - following > GROUNDS
    return watch.flagged or is_suspected or watch.answers - watch.last_check > UNCHECKED
