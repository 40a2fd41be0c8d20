"""Starting, changing, reading and deleting sessions."""

from itertools import islice

import numpy as np

from askance.schemas.base import Page
from askance.schemas.sessions import Guide, NewSession, Progress, Session, Settings
from askance.sessions import appending, blind, guarding, settings
from askance.sessions.access import Caller
from askance.sessions.runtime.live import Live
from askance.sessions.service import Service
from askance.sessions.state import events
from askance.sessions.state.corpus import NO_LABEL, Corpus
from askance.store import claims, datasets, sessions
from askance.store.paging import Paging
from askance.store.schema import new_id, utc_now

DELETED_AT_ONCE = 50


def create(service: Service, request: NewSession, idempotency_key: str | None = None) -> Session:
    lifts_budget = request.preset and "budget" in request.model_fields_set
    asked = request.model_dump_json() + (" with a budget" if lifts_budget else "")
    claim = claims.Claim.of("sessions", idempotency_key, asked)
    with service.store.read() as db:
        if (session_id := claims.earlier(db, claim)) is not None:
            return sessions.get(db, session_id)
        dataset = datasets.get(db, request.dataset_id)
    started = settings.resolve(request, service.cache.corpus(dataset.id, dataset.rows))
    started.settings["name"] = request.name or dataset.name
    origin = {"dataset_id": dataset.id, "study_id": request.study_id, "created_at": utc_now()}
    session = Session(id=new_id("se"), answers=0, position=0, **origin, **started.settings)
    first = sessions.Record(0, started.kind, session.created_at.timestamp(), events.encode(started))
    with service.store.write() as db:
        if (session_id := claims.stake(db, claim, session.id)) != session.id:
            return sessions.get(db, session_id)
        now = datasets.get(db, dataset.id, lock=True)
        sessions.add(db, session)
        sessions.append(db, [(session.id, first)])
        if now.rows == dataset.rows or session.study_id:
            return session
        appending.hand_over(db, now, [session.id], now.classes)  # Rows were added meanwhile.
        return sessions.get(db, session.id)


def get(service: Service, session_id: str) -> Session:
    with service.store.read() as db:
        return sessions.get(db, session_id)


def page(
    service: Service, paging: Paging, dataset_id: str | None, study_id: str | None
) -> Page[Session]:
    with service.store.read() as db:
        return sessions.page(db, paging, dataset_id, study_id)


def delete(service: Service, session_id: str) -> None:
    delete_all(service, [get(service, session_id).id])


def delete_runs(service: Service, study_id: str) -> None:
    with service.store.read() as db:
        session_ids = sessions.ids(db, study_id=study_id)
    delete_all(service, session_ids)


def delete_all(service: Service, session_ids: list[str]) -> None:
    left = iter(session_ids)
    while some := list(islice(left, DELETED_AT_ONCE)):
        with service.store.write() as db:
            sessions.remove(db, some)
        for session_id in some:
            service.cache.drop(session_id)
    service.store.scrub()


def order_blind_round(service: Service, session_id: str, count: int) -> Progress:
    def work(live: Live) -> Progress:
        blind.order_round(live, count)
        return progress_of(live)

    return service.journal.write(session_id, work)


def progress(service: Service, session_id: str) -> Progress:
    return service.journal.read(session_id, progress_of)


def progress_of(live: Live) -> Progress:
    ledger = live.ledger
    sheet = ledger.sheet()
    counts = np.bincount(sheet.label[sheet.label != NO_LABEL], minlength=len(ledger.classes))
    return Progress(
        rows=ledger.rows,
        labelled=ledger.rows - ledger.pool.remaining,
        remaining=ledger.pool.remaining,
        owed=ledger.pool.owed,
        answers=ledger.answers,
        budget=ledger.settings.budget,
        leased=len(ledger.pool.leases),
        skipped=sum(query.state == "skipped" for query in ledger.queries),
        suspect=int(sheet.suspect.sum()),
        conflicts=int(ledger.labels.sheet.disputed.sum()),
        blind_round=min(ledger.blind_round, ledger.pool.blind_left),
        finished=ledger.finished,
        class_counts={n: int(counts[ledger.classes.codes[n]]) for n in ledger.settings.classes},
    )


def guide(service: Service, session_id: str, caller: Caller) -> Guide:
    caller.require_session(session_id)

    def look(live: Live) -> tuple[Settings, int, Corpus, frozenset[str]]:
        ledger = live.ledger
        return ledger.settings, ledger.guide_version, ledger.corpus, live.aliases.hidden

    now, version, corpus, hidden = service.journal.read(session_id, look)
    return Guide(
        version=version,
        name=now.name,
        instructions=now.instructions,
        classes=now.classes,
        definitions=now.definitions,
        notice=guarding.notice(now),
        columns=[c for c in corpus.table.columns if c.use != "ignore" and c.name not in hidden],
        spreads=corpus.spreads,
    )
