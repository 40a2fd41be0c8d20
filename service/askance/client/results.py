"""Calls on a session's model."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Literal

from askance.client.connection import Connection
from askance.client.files import Frame, arrow
from askance.schemas.base import Values
from askance.schemas.goals import Certificate
from askance.schemas.results import Confusion, Curve, Groups, Prediction, Predictions
from askance.schemas.review import Review
from askance.schemas.suggestions import SuggestionReport


@dataclass(frozen=True)
class Results:
    _api: Connection

    def suggestions(self, session_id: str) -> SuggestionReport:
        """How another model's suggestions agree with blind answers, overall and by class."""
        return self._api.get(SuggestionReport, f"/sessions/{session_id}/suggestions")

    def curve(self, session_id: str) -> Curve:
        return self._api.get(Curve, f"/sessions/{session_id}/curve")

    def curve_file(self, session_id: str, format: Literal["csv", "svg"]) -> bytes:
        return self._api.download(f"/sessions/{session_id}/curve", format=format)

    def confusion(self, session_id: str) -> Confusion:
        return self._api.get(Confusion, f"/sessions/{session_id}/confusion")

    def groups(self, session_id: str) -> Groups:
        return self._api.get(Groups, f"/sessions/{session_id}/groups")

    def certificate(self, session_id: str) -> Certificate:
        return self._api.get(Certificate, f"/sessions/{session_id}/certificate")

    def report(self, session_id: str) -> bytes:
        """The session's report, as one HTML file."""
        return self._api.download(f"/sessions/{session_id}/report")

    def review(self, session_id: str) -> Review:
        return self._api.get(Review, f"/sessions/{session_id}/review")

    def order_sample(self, session_id: str, count: int) -> Review:
        return self._api.post(Review, f"/sessions/{session_id}/review/sample", count=count)

    def predict(self, session_id: str, rows: Sequence[Values] | Frame) -> list[Prediction]:
        records = arrow(rows).to_pylist() if isinstance(rows, Frame) else rows
        path = f"/sessions/{session_id}/predict"
        return self._api.post(Predictions, path, rows=records).predictions

    def model(self, session_id: str) -> bytes:
        """The model as a skops file."""
        return self._api.download(f"/sessions/{session_id}/model")
