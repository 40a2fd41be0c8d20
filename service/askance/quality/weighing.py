"""A session's votes as beliefs: which label is likeliest, and which imported source is at fault."""

from collections import Counter
from collections.abc import Callable, Iterator
from typing import NamedTuple

import numpy as np

from askance.learning.types import Floats, Integers, Mask
from askance.quality import beliefs
from askance.quality.beliefs import Beliefs, Opinions, Votes
from askance.quality.guard import repairs, response
from askance.quality.guard.batch import UNKNOWN, Answers, BatchGuard
from askance.quality.guard.report import report
from askance.quality.guard.state import GuardState
from askance.state.corpus import NO_LABEL
from askance.state.events import Audited, Decision, Event, Flagged, Weighed
from askance.state.labelbook import Vote
from askance.state.session import SessionState
from askance.state.standing import SOURCES

FILE = 0
"""The source of trusted labels. Annotators are numbered after it."""
FILE_PRIOR = 12.0, 0.5
REVIEWED_FILE_PRIOR = 1.0, 1.0
"""In a review, the file's labels that get votes were picked for being doubtful."""
FINAL = "settled", "imported"
"""The sources of trusted labels that no vote overturns."""
VOTES_PER_DISPUTE = 500
"""Weighing takes longer as votes grow, so it waits for one new dispute for each so many."""
POOR = 0.4
"""An imported label gives way to the model's if its source has under this part of the top skill."""
AUDIT_GROWTH, MOST_AUDITED = 1.25, 400


class Evidence(NamedTuple):
    """All that beliefs rest on, safe to use after the session's lock is let go."""

    rows: Integers
    """The session's rows that have votes. Elsewhere here, a row is a place in this array."""
    votes: Votes
    imported: Mask
    """(votes,)"""
    names: list[str]
    """The sources after `FILE`."""
    opinions: Opinions
    classes: int
    file_prior: tuple[float, float]

    def weigh(self) -> Beliefs:
        given = self.votes, len(self.rows), self.classes, self.opinions
        return beliefs.weigh(*given, {FILE: self.file_prior})


def evidence(state: SessionState) -> Evidence:
    """Take one sound vote of each source on each row, and a trusted label as the file's vote."""
    book, sources, found, opinions = state.labels, dict[str, int](), [], {}
    for place, (row, votes) in enumerate(book.votes.items()):
        if book.trusted[row]:
            found.append((place, FILE, book.trusted_label(row), False))
        voters = set()
        for vote in _most_repeated_first(votes):
            if not (vote.suspect or vote.superseded or vote.is_echo or vote.annotator in voters):
                voters.add(vote.annotator)
                source = sources.setdefault(vote.annotator, len(sources) + 1)
                found.append((place, source, vote.label, vote.source == "imported"))
        if opinion := state.opinions.get(row):
            opinions[place] = opinion
    *columns, imported = np.array(found, np.int64).reshape(-1, 4).T
    rows = np.fromiter(book.votes, np.int64, len(book.votes))
    given = rows, Votes(*columns), imported > 0, [*sources], opinions, len(state.classes)
    return Evidence(*given, REVIEWED_FILE_PRIOR if book.review else FILE_PRIOR)


def _most_repeated_first(votes: list[Vote]) -> list[Vote]:
    """Of one person's answers, the one given most often counts, and then that to an audit."""
    if len(votes) < 2:
        return votes
    said = Counter((vote.annotator, vote.label) for vote in votes if not vote.suspect)
    return sorted(votes, key=lambda vote: (-said[vote.annotator, vote.label], not vote.is_audit))


def reweigh(guard: GuardState) -> Decision[None]:
    """Bring labels and the verdicts on imports up to date, if enough has changed."""
    state, book = guard.state, guard.state.labels
    enough = len(book.unweighed) * VOTES_PER_DISPUTE >= len(book.votes)
    due = book.has_new_imports or (book.unweighed and (enough or state.finished))
    if not (due and (book.likeliest_stands or (guard.enabled and book.imports))):
        return
    given = evidence(state)
    weighed, position = given.weigh(), state.position
    if guard.enabled and given.imported.any():
        yield from _audit_imports(guard, given, weighed)
    if state.position > position and book.unweighed:  # A repair may have taken votes out.
        given = evidence(state)
        weighed = given.weigh()
    yield _relabelling(state, given, weighed) if book.likeliest_stands else Weighed()


def _may_stand(state: SessionState, given: Evidence) -> Mask:
    """(votes,). In a review an answer stands over the file, unless it is a lone one to a check.

    Nothing cast doubt on a check's label, and whoever is given many checks is under suspicion.
    """
    book, votes = state.labels, given.votes
    to_answers, to_file = np.zeros((2, len(given.rows)), bool)
    for place in np.flatnonzero(book.under_review[given.rows]).tolist():
        checks = [vote.is_check for vote in book.sound_answers(int(given.rows[place]))]
        to_answers[place], to_file[place] = not all(checks), checks == [True]
    is_file = votes.sources == FILE
    barred: Mask = (to_answers[votes.rows] & (is_file | given.imported)) | (
        to_file[votes.rows] & ~is_file
    )
    return ~barred


def _relabelling(state: SessionState, given: Evidence, weighed: Beliefs) -> Weighed:
    book, votes, size = state.labels, given.votes, len(given.rows)
    voted = np.zeros(weighed.chances.shape, bool)
    may_stand = _may_stand(state, given)[:, None]
    places = np.nonzero((weighed.candidates[votes.rows] == votes.labels[:, None]) & may_stand)
    voted[votes.rows[places[0]], places[1]] = True
    best_given, _ = weighed.likeliest(weighed.chances + voted, slice(None))
    best, _ = weighed.likeliest(weighed.chances, slice(None))
    skills = weighed.skills[votes.sources]
    worthy = ~given.imported | (skills >= POOR * skills.max(initial=0))
    unsupported = ~np.isin(np.arange(size), votes.rows[worthy])
    has_votes, event = voted.sum(axis=1) > 0, Weighed()
    standing = book.standing.label[given.rows]
    is_models = book.standing.source[given.rows] == SOURCES.index("model")
    for place in np.flatnonzero(unsupported | is_models | (best_given != standing)).tolist():
        row = int(given.rows[place])
        to_model = unsupported[place] and place in given.opinions
        if to_model and book.has_only_imports(row):
            label = int(best[place])
            was_given = any(vote.label == label for vote in book.votes[row])
            if label != standing[place] or (was_given and is_models[place]):
                (event.chosen if was_given else event.predicted).append((row, label))
        elif is_models[place] or (has_votes[place] and best_given[place] != standing[place]):
            event.chosen += [] if book.is_final(row) else [(row, int(best_given[place]))]
    return event


def probabilities(state: SessionState) -> Callable[[], Floats]:
    """Take what it needs to give the chance of each row's label. The call needs no lock."""
    given, standing, leaders = evidence(state), state.standing_labels(), state.copies.leaders
    own = standing.source != SOURCES.index("copy")
    final = state.labels.trusted & np.isin(standing.source, [SOURCES.index(each) for each in FINAL])
    final[given.rows] = [state.labels.is_final(row) for row in given.rows.tolist()]

    audit = state.goal.audit if state.goal.certificate else None
    by_model = np.flatnonzero(~state.pool.covered[: audit.rows if audit else 0])

    def work() -> Floats:
        weighed = given.weigh()
        skill = weighed.skills[FILE]
        chances = np.full(len(own), skill + (1 - skill) / given.classes)
        places = np.arange(len(given.rows))
        chances[given.rows] = weighed.chance_of(places, standing.label[given.rows])
        chances[chances == 0] = 1 / given.classes  # Only suspect votes gave these labels.
        chances[final] = 1
        lent, lends = np.zeros(len(own)), own & (standing.label != NO_LABEL)
        lends[by_model] = False
        np.maximum.at(lent, leaders[lends], chances[lends])
        if audit:
            chances[by_model] = audit.thousandths[by_model] / 1000
        return np.where(own, chances, lent[leaders]).round(4)

    return work


def _audit_imports(guard: GuardState, given: Evidence, weighed: Beliefs) -> Iterator[Event]:
    """Judge each imported source again whenever there is clearly more to judge it on."""
    votes, size = given.votes, len(given.rows)
    opinions = np.bincount(votes.rows, minlength=size)
    opinions[list(given.opinions)] += 1
    others = opinions[votes.rows] - 1
    # Suspect votes count too, or a repair would put off judging the other sources again.
    book = guard.state.labels
    suspect = np.array([sum(v.suspect for v in book.votes[row]) for row in given.rows.tolist()])
    compared = (others + suspect[votes.rows]) * given.imported
    grounds = np.bincount(votes.sources, compared, len(given.names) + 1)
    due = {
        source: person
        for source, name in enumerate(given.names, 1)
        if grounds[source] > AUDIT_GROWTH * (person := guard.people[name]).audited_on
        and person.is_audited
        and not person.watch.alarm
    }
    if not due:
        return
    truths = np.full(size, UNKNOWN)
    if guard.settings.tolerance is not None:
        truths[votes.rows[votes.sources == FILE]] = votes.labels[votes.sources == FILE]
    answers = Answers(votes, np.full(len(others), UNKNOWN), truths[votes.rows], others > 0)
    watches = BatchGuard(answers, weighed, given.classes, guard.settings).watches(due, MOST_AUDITED)
    for (source, person), watch in zip(due.items(), watches, strict=True):
        watch.is_in_order = False
        if watch.alarm:  # The whole of an import is at fault, or none of it.
            watch.alarm = watch.alarm._replace(onset=0)
        found = report(person.name, watch, ordered=False)
        yield Audited(person.name, int(grounds[source]), found.model_dump(mode="json"))
        if found.diagnosis:
            yield Flagged(person.name, found.diagnosis, 0, watch.answers)
            if guard.settings.on_flag != "report" and response.does_harm(watch):
                yield repairs.of_imports(guard, person)
