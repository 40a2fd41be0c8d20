"""The labelling loop."""

from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from typing import Any, TypedDict, Unpack

from askance.client.connection import Connection, given
from askance.schemas.queries import BulkItem, BulkResult, BulkResults, Next, Query, Receipt


class AnswerFields(TypedDict, total=False):
    """The fields of `Answer`."""

    agree: bool | None
    label: str | None
    skip: bool
    next: bool
    seconds: float | None
    note: str | None
    annotator: str | None
    suggestion_hidden: bool


@dataclass(frozen=True)
class Queries:
    _api: Connection

    def next(
        self,
        session_id: str,
        annotator: str | None = None,
        count: int = 1,
        *,
        row_ids: Iterable[Any] | None = None,
    ) -> Next:
        """The annotator's open queries, topped up to `count`. An owner may choose the rows."""
        if isinstance(row_ids, str):
            row_ids = [row_ids]
        chosen = None if row_ids is None else [str(row_id) for row_id in row_ids]
        body = given({"annotator": annotator, "count": count, "row_ids": chosen})
        return self._api.post(Next, f"/sessions/{session_id}/next", **body)

    def clear_queue(self, session_id: str, annotator: str) -> None:
        """Take back the rows that were chosen for an annotator and are not answered."""
        self._api.delete(f"/sessions/{session_id}/queue", annotator=annotator)

    def answer(self, query_id: str, **answer: Unpack[AnswerFields]) -> Receipt:
        """Agree, correct or skip. With `next=True` the receipt holds the next query."""
        return self._api.post(Receipt, f"/queries/{query_id}/answer", **answer)

    def answer_many(self, answers: Iterable[BulkItem]) -> list[BulkResult]:
        """Store answers to any sessions with one commit. A refused item has a `problem`."""
        items = [answer.model_dump(exclude_defaults=True) for answer in answers]
        return self._api.post(BulkResults, "/answers", answers=items).results

    def undo(self, query_id: str, *, ask_again: bool = False) -> Receipt:
        return self._api.post(Receipt, f"/queries/{query_id}/undo", ask_again=ask_again)

    def revise(self, query_id: str, label: str, note: str | None = None) -> Receipt:
        return self._api.post(Receipt, f"/queries/{query_id}/revise", label=label, note=note)

    def get(self, query_id: str) -> Query:
        return self._api.get(Query, f"/queries/{query_id}")

    def list(self, session_id: str, annotator: str | None = None) -> Iterator[Query]:
        """A session's queries, oldest first. An annotator's key sees only their own."""
        return self._api.items(Query, f"/sessions/{session_id}/queries", annotator=annotator)
