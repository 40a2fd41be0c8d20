"""The ideal oracle and the seven biases of section III of Agarwal, Covarrubias-Zambrano,
Bossmann and Natarajan, "Impacts of Behavioral Biases on Active Learning Strategies"."""

from dataclasses import dataclass

from askance.simulation.oracle import Decision, Oracle, Turn


class Ideal(Oracle):
    """Agrees if the suggestion is true, and otherwise gives the truth."""

    default_strength = 0.0

    def biased(self, turn: Turn) -> Decision:
        return self.honest(turn)


class Herding(Oracle):
    """Always agrees.

    With no suggestion there is nothing to follow, so it answers honestly.
    """

    def biased(self, turn: Turn) -> Decision:
        return self.honest(turn) if turn.suggestion is None else turn.give(turn.suggestion)


class Cognitive(Oracle):
    """Always disagrees, then guesses.

    It draws uniformly from all classes (the paper's equation 1).
    """

    def biased(self, turn: Turn) -> Decision:
        return turn.reject(turn.random.choice(turn.classes))


class HotHand(Cognitive):
    """Is right for 60% of the queries, then disagrees and guesses."""

    default_onset = 0.6


@dataclass(frozen=True)
class Gamblers(Oracle):
    """Gives a wrong class on some queries.

    With `shuffle` it gives the label of a random row.
    """

    default_strength = 0.5

    shuffle: bool = False

    def biased(self, turn: Turn) -> Decision:
        if self.shuffle:
            return turn.give(turn.random.choice(turn.labels or turn.classes))
        return turn.give(turn.wrong_class())


class Representative(Herding, Cognitive):
    """Is right for 40% of the queries, then agrees on a coin flip and otherwise guesses."""

    default_onset = 0.4

    def biased(self, turn: Turn) -> Decision:
        agrees = turn.random.random() < 0.5
        return Herding.biased(self, turn) if agrees else Cognitive.biased(self, turn)


class Anchoring(Herding):
    """Is right for half of the queries, then always agrees."""

    default_onset = 0.5


class RegretAversion(Oracle):
    """Gives the next more severe class on some queries. It needs ordered classes."""

    default_strength = 0.5
    needs_order = True

    def biased(self, turn: Turn) -> Decision:
        worse = min(turn.classes.index(turn.own_label) + 1, len(turn.classes) - 1)
        return turn.give(turn.classes[worse])


GROUPS = {
    "Chasing trends": ("representative", "anchoring"),
    "Overconfidence": ("hot_hand", "gamblers"),
    "Limited attention span": ("herding", "cognitive"),
    "Regret aversion": ("regret_aversion",),
}
"""The paper's groups, in the order of its Figures 2 to 5."""
