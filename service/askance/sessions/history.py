"""A session's events, told with names and ids."""

from bisect import bisect_left
from datetime import UTC, datetime
from functools import partial
from typing import Any

import orjson

from askance.schemas.base import Page
from askance.schemas.sessions import Event
from askance.service import Service
from askance.sessions import journal
from askance.sessions.runtime.loaded import LoadedSession
from askance.state import events
from askance.state.query_record import QueryRecord
from askance.store import sessions
from askance.store.paging import Paging


def page(service: Service, session_id: str, paging: Paging) -> Page[Event]:
    """The events after the cursor, which is a position. Classes go by their present names."""
    with service.store.read() as db:
        records = sessions.history(db, session_id, paging.number(-1), paging.limit + 1)
    session = journal.read(service, session_id, lambda session: session)
    items = [describe(session, record) for record in records[: paging.limit]]
    cursor = str(items[-1].position) if len(records) > paging.limit else None
    return Page(items=items, next_cursor=cursor)


def describe(session: LoadedSession, record: sessions.StoredEvent) -> Event:
    state, details = session.state, orjson.loads(record.data)
    at = datetime.fromtimestamp(record.at, UTC)
    told = {"annotator": details.pop("annotator", None)}
    told["label"] = state.classes.name_at(record.position, details.pop("label", None))
    for internal in ("stake", "reference", "is_judged"):
        details.pop(internal, None)
    query = None
    if record.kind == events.Issued.kind:
        number = bisect_left(state.queries, record.position, key=lambda query: query.position)
        query = state.queries[number]
        details = {"confidence": details["confidence"], "model": details["model"]}
    elif "query" in details:
        query = state.queries[details.pop("query")]
    if query is not None:
        told["annotator"] = told["annotator"] or query.annotator
        told |= {
            "query_id": session.query_id(query.number),
            "row_id": state.corpus.row_id(query.row),
        }
        details |= shown(session, query)
    details = named(session, record, details)
    return Event(position=record.position, type=record.kind, at=at, details=details, **told)


def shown(session: LoadedSession, query: QueryRecord) -> dict[str, Any]:
    suggestion = session.state.classes.name_at(query.position, query.first_suggestion)
    return {"purpose": query.issued.purpose, "suggestion": suggestion}


def named(
    session: LoadedSession, record: sessions.StoredEvent, details: dict[str, Any]
) -> dict[str, Any]:
    """Put ids and names in the place of lists of positions and codes."""
    state, kind = session.state, record.kind
    if kind == events.Started.kind:
        return {"settings": details["settings"], "rows": details["rows"]}
    if kind == events.Fit.kind:
        return {}
    if kind == events.Estimated.kind:
        return {"labels": details["labels"], "expected_errors": details["losses"][0][0]}
    if kind == events.AuditOpened.kind:
        return {"rows": len(details["labels"]), "readings": details["readings"]}
    if kind == events.Audited.kind:
        return {name: details["report"][name] for name in ("verdict", "explanation")}
    if kind == events.Weighed.kind:
        changes = details["chosen"] + details["predicted"]
        name_at = partial(state.classes.name_at, record.position)
        return {"labels": {state.corpus.row_id(row): name_at(code) for row, code in changes}}
    if kind in (
        events.Reserved.kind,
        events.Predicted.kind,
        events.Sampled.kind,
        events.Drawn.kind,
        events.ReserveCut.kind,
    ):
        return {"rows": len(set(details["rows"]))}
    if kind == events.Suggested.kind:
        return {"name": details["name"], "rows": len(details["rows"])}
    if kind == events.Queued.kind:
        return {"row_ids": state.corpus.table.ids.take(details["rows"]).to_pylist()}
    if kind == events.LabelsImported.kind:
        row_ids = state.corpus.table.ids.take(details.pop("rows")).to_pylist()
        labels = [state.classes.name_at(record.position, code) for code in details["labels"]]
        details["labels"] = dict(zip(row_ids, labels, strict=True))
    for name in details.keys() & {"imported", "superseded_imports"}:
        if rows := details.pop(name):
            details[name] = state.corpus.table.ids.take(rows).to_pylist()
    for name in details.keys() & {"queries", "superseded"}:
        details[name] = [session.query_id(number) for number in details[name]]
    return details
