"""Simulated annotators, and studies that drive sessions with them through the client."""

from askance.simulation.catalogue import ORACLES
from askance.simulation.local import Findings, run_study
from askance.simulation.oracle import Decision, Oracle, Turn

__all__ = ["ORACLES", "Decision", "Findings", "Oracle", "Turn", "run_study"]
