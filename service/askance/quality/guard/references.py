"""The label that an answer is compared with, and the bar that colleagues have set for it."""

import math
from collections import Counter, defaultdict
from collections.abc import Container
from typing import NamedTuple

from askance.quality.guard.bars import REPEATED_SKILL, Bar, Matches, pooled
from askance.state.session import SessionState

TRUSTED = ""
"""The author of a trusted label. No annotator has this name."""
TEAM_SKILL = 0.5
"""How well two careful people are presumed to agree, until it is measured."""
LEAST_CONTROL = 2
MIX_PRIOR = 10


class Reference(NamedTuple):
    label: int
    authors: list[str]
    """Who gave it: `TRUSTED`, colleagues who all agree, or the annotator earlier on."""
    backed: bool
    """Whether the model had predicted it before anyone answered."""
    bar: Bar


class Comparisons:
    """How often each pair of sources has agreed, whichever of them answered second."""

    def __init__(self, state: SessionState, flagged: Container[str]) -> None:
        self._state, self._flagged = state, flagged
        self._pairs: defaultdict[str, dict[str, Matches]] = defaultdict(dict)
        self._totals: defaultdict[str, Matches] = defaultdict(Matches)
        self._team = Matches()
        self._backed: defaultdict[tuple[str, str], Matches] = defaultdict(Matches)
        """By who answered, and whose label the model backed."""
        self._best: defaultdict[tuple[str, str], float] = defaultdict(float)
        self.mixes: defaultdict[str, Counter[int]] = defaultdict(Counter)
        """How often each annotator has given each class."""

    def add(self, name: str, label: int, reference: Reference) -> None:
        outcome = label == reference.label, reference.bar.chance
        if len(reference.authors) > 1 or name in reference.authors:
            return  # Neither says how well two sources agree.
        (author,) = reference.authors
        pair = self._pairs[author].setdefault(name, Matches())
        self._pairs[name][author] = pair
        pair.add(*outcome)
        for key in ((name, author), (author, name)):
            self._best[key] = max(self._best[key], pair.proved_skill)
        if author != TRUSTED:
            for matches in (self._totals[name], self._totals[author], self._team):
                matches.add(*outcome)
        if reference.backed:
            self._backed[name, author].add(*outcome)

    def trusted(self, name: str, row: int) -> Reference:
        label = self._state.labels.trusted_label(row)
        skill = max(self._others(name, TRUSTED).skill(), self._best.get((name, TRUSTED), 0))
        return Reference(label, [TRUSTED], False, Bar.of(self._chance(name, label), skill))

    def own(self, name: str, row: int) -> Reference | None:
        votes = self._state.labels.votes.get(row, ())
        label = next((vote.label for vote in votes if vote.annotator == name), None)
        if label is None:
            return None
        return Reference(label, [name], False, Bar.of(self._chance(name, label), REPEATED_SKILL))

    def colleagues(self, name: str, row: int) -> Reference | None:
        """None unless those who have given the row a sound vote all agree."""
        votes = self._state.labels.votes.get(row, ())
        given = {v.annotator: v.label for v in votes if not v.suspect and v.annotator != name}
        authors = [author for author in given if author not in self._flagged]
        if len({given[author] for author in authors}) != 1:
            return None
        label, opinion = given[authors[0]], self._state.opinions.get(row)
        backed = bool(opinion and opinion[0][0] == label)
        controls = [self._control(name, author, backed) for author in authors]
        has_control, skill = max(controls)
        if has_control and len(authors) > 1 and len(self._state.classes) > 1:
            skill = _corroborated(skill, len(self._state.classes))
        bar = Bar.of(self._chance(name, label), skill, has_control=has_control)
        return Reference(label, authors, backed, bar)

    def _chance(self, name: str, label: int) -> float:
        mix = self.mixes.get(name) or Counter()
        return (mix[label] + MIX_PRIOR / len(self._state.classes)) / (mix.total() + MIX_PRIOR)

    def _others(self, name: str, author: str) -> Matches:
        """How third parties have agreed with the author."""
        left_out, partners = (name, TRUSTED), self._pairs.get(author, {})
        return pooled(
            matches
            for partner, matches in partners.items()
            if partner not in left_out and partner not in self._flagged
        )

    def _control(self, name: str, author: str, backed: bool) -> tuple[bool, float]:
        """Say whether anything shows how a sound annotator agrees with the author, and how well."""
        pair = self._pairs.get(author, {}).get(name, Matches())
        both = (self._totals.get(each, Matches()) for each in (name, author))
        rest = pooled([self._team, pair]).less(*both)  # The pair is in both of their totals.
        third = self._others(name, author)
        skills = []
        if third.count + rest.count >= LEAST_CONTROL:
            skills.append(third.skill(rest.skill(TEAM_SKILL)))
        elif backed and (mirror := self._backed.get((author, name))):
            # In a team of two, the model breaks the tie: does the author do better in their place?
            skills.append(mirror.skill(0))
        if earlier := self._best.get((name, author)):
            skills.append(earlier)
        return (True, max(skills)) if skills else (False, pair.skill(caution=0))


def _corroborated(skill: float, classes: int) -> float:
    """Give the skill to expect against a label that two gave, from that against one's."""
    each, chance = math.sqrt(max(skill, 0)), 1 / classes
    right = each + (1 - each) * chance
    both_right = right**2 / (right**2 + (1 - right) ** 2 / (classes - 1))
    return each * (both_right - chance) / (1 - chance)
