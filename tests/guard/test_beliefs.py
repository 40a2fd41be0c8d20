"""Beliefs, on simulated votes whose truth is known."""

import numpy as np
import pytest

from askance.quality.beliefs import MOST_CANDIDATES, Votes, weigh


def simulated(skills, shares=(0.25,) * 4, rows=1000):
    """Each source knows a row with its skill, or else guesses evenly."""
    random = np.random.default_rng(0)
    truths = random.choice(len(shares), rows, p=shares)
    row, source = np.divmod(np.arange(rows * len(skills)), len(skills))
    knows = random.random(len(row)) < np.array(skills)[source]
    labels = np.where(knows, truths[row], random.integers(len(shares), size=len(row)))
    return Votes(row, source, labels), truths


def best(votes, classes=4, opinions=None):
    beliefs = weigh(votes, votes.rows.max() + 1, classes, opinions or {}, {})
    return beliefs.likeliest(beliefs.chances, slice(None))[0]


def test_skills_are_recovered_and_guessers_do_not_outvote_the_careful():
    votes, truths = simulated([0.9, 0.6, 0.6, 0, 0, 0])
    assert weigh(votes, 1000, 4, {}, {}).skills == pytest.approx([0.9, 0.6, 0.6, 0, 0, 0], abs=0.1)
    assert (best(votes) == truths).mean() > 0.9


def test_a_source_that_swaps_two_classes_is_read_the_other_way_round():
    votes, truths = simulated([0.5, 0.5, 0.5, 1])
    swapped = np.where(votes.sources == 3, np.array([1, 0, 2, 3])[votes.labels], votes.labels)
    assert (best(votes._replace(labels=swapped)) == truths).mean() > 0.9


def test_a_split_vote_goes_to_the_commoner_class():
    votes, _ = simulated([0.7, 0.7], shares=(0.85, 0.1, 0.05))
    split = (votes.labels.reshape(-1, 2) == 0).sum(axis=1) == 1
    assert (best(votes, 3)[split] == 0).mean() > 0.9


def test_a_good_model_helps_and_a_useless_one_does_no_harm():
    votes, truths = simulated([0.6, 0.6])
    alone, good, useless = (
        (best(votes, opinions={row: [(c, 0.9)] for row, c in enumerate(said)}) == truths).mean()
        for said in ([], truths, np.roll(truths, 1))
    )
    assert good > alone + 0.2
    assert useless > alone - 0.03


def test_a_row_with_more_answers_than_candidates_keeps_its_commonest():
    labels = np.array([*range(3 * MOST_CANDIDATES), 30, 30])
    assert best(Votes(np.zeros_like(labels), np.arange(len(labels)), labels), 50) == [30]
