"""An oracle of your own: a reader who leans on the model more as the day wears on.

    askance simulate --demo synthetic-enzymes --plugin examples/tired.py --oracle tired

Or, against a running service, with ASKANCE_KEY set: `python examples/tired.py`.
"""

from askance.client import Client
from askance.simulation import Decision, Oracle, Turn, run_study


class Tired(Oracle):
    """Accepts a suggestion unread, with a chance that grows from none to certain."""

    def biased(self, turn: Turn) -> Decision:
        if turn.suggestion is not None and turn.random.random() < turn.number / turn.budget:
            return turn.give(turn.suggestion)
        return self.honest(turn)


ORACLES = {"tired": Tired}

if __name__ == "__main__":
    with Client() as client:
        dataset = client.datasets.load_demo("synthetic-enzymes")
        classes = ["healthy", "pancreatitis", "localized", "metastatic"]
        findings = run_study(
            client, dataset.id, oracles=["ideal", Tired], classes=classes, seeds=10
        )
    findings.save("tired-study")
    for result in findings.report.results:
        print(f"{result.title}: {result.final_accuracy:.1%}")
