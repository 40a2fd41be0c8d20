"""Random sequences of calls, held to a model that is only a list of queries."""

from dataclasses import dataclass

import pytest
from hypothesis import settings
from hypothesis import strategies as st
from hypothesis.stateful import (
    RuleBasedStateMachine,
    initialize,
    invariant,
    precondition,
    rule,
    run_state_machine_as_test,
)

from askance.errors import Conflict
from support.labelling import CLASSES, blobs, labels_of, start

POOL = [f"r{9000 - row}" for row in range(3, 8)]
names = st.sampled_from(["ann", "ben", "cy"])
labels = st.sampled_from(CLASSES)
picks = st.integers(0, 20)
with_queries = precondition(lambda self: self.queries)


@dataclass(eq=False)
class Asked:
    id: str
    row: str
    annotator: str
    suggestion: str
    state: str = "open"
    label: str | None = None
    leased: bool = True
    overdue: bool = False


class Labelling(RuleBasedStateMachine):
    def __init__(self, server, client, label_rule):
        super().__init__()
        self.server, self.client, self.label_rule = server, client, label_rule
        self.queries, self.answered = [], []

    @initialize(overlap=st.integers(1, 3), budget=st.sampled_from([None, 4]))
    def begin(self, overlap, budget):
        chosen = {"overlap": overlap, "budget": budget, "label_rule": self.label_rule}
        self.session = start(self.client, blobs(8, labelled=3), **chosen)
        self.ask("ann", 2)

    def leases(self, annotator=None):
        return [q for q in self.queries if q.leased and annotator in (None, q.annotator)]

    def free_rows(self, annotator):
        def is_free(row):
            taken = [q for q in self.queries if q.row == row and (q.leased or q.label)]
            skipped = [q for q in self.queries if q.row == row and q.state == "skipped"]
            theirs = any(q.annotator == annotator for q in taken + skipped)
            return len(taken) < self.session.overlap and not theirs

        return set(filter(is_free, POOL))

    def pick(self, number):
        return self.queries[-1 - number % len(self.queries)]

    @rule(annotator=names, count=st.integers(1, 3))
    def ask(self, annotator, count):
        held = self.leases(annotator)[:count]
        for query in self.leases():
            query.leased, query.overdue = query in held or not query.overdue, False
        free = self.free_rows(annotator)
        budget = (self.session.budget or 99) - len(self.answered) - len(self.leases())
        reply = self.client.queries.next(self.session.id, annotator, count)
        new = reply.queries[len(held) :]
        assert [query.id for query in reply.queries[: len(held)]] == [query.id for query in held]
        assert len(free & {query.row_id for query in new}) == len(new)
        assert len(new) == max(0, min(count - len(held), len(free), budget))
        assert (reply.reason is None) == bool(reply.queries)
        self.queries += [
            Asked(query.id, query.row_id, annotator, query.suggestion) for query in new
        ]

    @with_queries
    @rule(number=picks, label=st.none() | labels)
    def answer(self, number, label):
        query = self.pick(number)
        label = label or (None if query.suggestion else "a")  # No other fold may have labels yet.
        given = {"label": label} if label else {"agree": True}
        label = label or query.suggestion
        if query.state != "open" and query.label != label:
            return refused(self.client.queries.answer, query.id, **given)
        assert self.client.queries.answer(query.id, **given).label == label
        if query.state == "open":
            query.state, query.label, query.leased = "answered", label, False
            self.answered.append(query)
        return None

    @with_queries
    @rule(number=picks)
    def skip(self, number):
        query = self.pick(number)
        if query.state in ("open", "skipped"):
            query.state, query.leased = self.client.queries.answer(query.id, skip=True).state, False
            assert query.state == "skipped"
        else:
            refused(self.client.queries.answer, query.id, skip=True)

    @with_queries
    @rule(number=picks, label=labels)
    def revise(self, number, label):
        query = self.pick(number)
        if query.label:
            query.label = label
            self.client.queries.revise(query.id, label)
        else:
            refused(self.client.queries.revise, query.id, label)

    @with_queries
    @rule(number=picks)
    def undo(self, number):
        query = self.pick(number)
        if query.state == "open":
            refused(self.client.queries.undo, query.id)
        else:
            self.client.queries.undo(query.id)
            query.state, query.label = "undone", None
            self.answered = [other for other in self.answered if other is not query]

    @rule(annotator=names)
    def expire(self, annotator):
        """Renew the annotator's leases for a microsecond."""
        if held := self.leases(annotator):
            self.client.sessions.change(self.session.id, lease_seconds=1e-6)
            self.ask(annotator, len(held))
            self.client.sessions.change(self.session.id, lease_seconds=600)
            for query in held:
                query.overdue = True

    @rule()
    def restart(self):
        """All that a restart does to a session is to empty its memory."""
        before = self.predictions(), labels_of(self.client, self.session)
        self.server.service.cache.drop_dataset(self.session.dataset_id)
        assert (self.predictions(), labels_of(self.client, self.session)) == before

    def predictions(self):
        return self.client.results.predict(self.session.id, [{"x": 1, "y": 1}, {"x": 3, "y": 0}])

    @invariant()
    def the_service_agrees(self):
        queries = self.client.queries.list(self.session.id)
        expected = [(query.id, query.state, query.label) for query in self.queries]
        assert [(query.id, query.state, query.label) for query in queries] == expected
        first = {query.row: query.label for query in reversed(self.answered)}
        stored = labels_of(self.client, self.session)
        assert stored.keys() & POOL == first.keys()
        for row, label in first.items():
            votes = {(query.annotator, query.label) for query in self.answered if query.row == row}
            assert (stored[row].annotator, stored[row].label) in votes
            assert stored[row].disputed == (len({given for _, given in votes}) > 1)
            if self.label_rule == "first":
                assert (stored[row].label, stored[row].probability) == (label, None)
            else:
                assert 0 < stored[row].probability <= 1
        progress = self.client.sessions.progress(self.session.id)
        assert (progress.answers, progress.leased) == (len(self.answered), len(self.leases()))
        assert progress.remaining == len(POOL) - len(first)


def refused(call, *arguments, **fields):
    with pytest.raises(Conflict):
        call(*arguments, **fields)


@pytest.mark.parametrize("sequences", [3, pytest.param(50, marks=pytest.mark.slow)])
@pytest.mark.parametrize("label_rule", ["first", "likeliest"])
def test_the_service_follows_the_model(server, client, sequences, label_rule):
    run_state_machine_as_test(
        lambda: Labelling(server, client, label_rule),
        settings=settings(max_examples=sequences, stateful_step_count=35),
    )
