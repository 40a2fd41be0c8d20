"""Telling a dataset's sessions what became of it, in the commit that changes it."""

import time
from collections.abc import Sequence

from sqlalchemy import Connection

from askance.schemas.datasets import Dataset
from askance.schemas.sessions import Session
from askance.state import codec, events
from askance.store import sessions


def tell(db: Connection, session_id: str, last: int, news: Sequence[events.Event]) -> None:
    """Add events to a locked session, whose position is `last`."""
    for position, event in enumerate(news, last + 1):
        record = sessions.StoredEvent(position, event.kind, time.time(), codec.encode(event))
        sessions.append(db, [(session_id, record)])
    sessions.amend(db, session_id, position=last + len(news))


def goes_on_meanwhile(session: Session, dataset: Dataset) -> bool:
    """Whether a session is to use interim features for now.

    A study's runs and the paper's sessions wait instead: their results must not depend on timing.
    """
    return dataset.is_embedding and not (session.study_id or session.preset)


def tell_of_embeddings(db: Connection, dataset_id: str) -> None:
    """Have the sessions on interim features switch."""
    kinds = events.Started.kind, events.RowsAdded.kind, events.Embedded.kind
    for session_id, last in sessions.lock(db, sessions.ids(db, dataset_id)).items():
        latest = sessions.events_of_kinds(db, session_id, kinds)[-1]
        event = codec.decode(latest.kind, latest.data)
        if isinstance(event, events.Started | events.RowsAdded) and event.interim:
            tell(db, session_id, last, [events.Embedded()])
