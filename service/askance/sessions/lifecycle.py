"""Starting, changing, reading and deleting sessions."""

from itertools import islice

import numpy as np

from askance.accounts.callers import Caller
from askance.datasets import announcing, appending, loading
from askance.schemas.base import Page
from askance.schemas.sessions import Guide, NewSession, Progress, Session, Settings
from askance.service import Service
from askance.sessions import journal, settings
from askance.sessions.purposes import blind
from askance.sessions.runtime.loaded import LoadedSession
from askance.state import codec
from askance.state.corpus import NO_LABEL, Corpus
from askance.state.events import Decision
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
    started = settings.resolve(request, loading.corpus(service, dataset.id, dataset.rows))
    started.settings["name"] = request.name or dataset.name
    origin = {"dataset_id": dataset.id, "study_id": request.study_id, "created_at": utc_now()}
    session = Session(id=new_id("se"), answers=0, position=0, **origin, **started.settings)
    with service.store.write() as db:
        if (session_id := claims.stake(db, claim, session.id)) != session.id:
            return sessions.get(db, session_id)
        now = datasets.get(db, dataset.id, lock=True)
        sessions.add(db, session)
        started.interim = announcing.goes_on_meanwhile(session, now)
        at = session.created_at.timestamp()
        first = sessions.StoredEvent(0, started.kind, at, codec.encode(started))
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
    def work(session: LoadedSession) -> Decision[Progress]:
        yield from blind.order_round(session.state, count)
        return progress_of(session)

    return journal.decide(service, session_id, work)


def progress(service: Service, session_id: str) -> Progress:
    return journal.read(service, session_id, progress_of)


def progress_of(session: LoadedSession) -> Progress:
    state = session.state
    standing = state.standing_labels()
    counts = np.bincount(standing.label[standing.label != NO_LABEL], minlength=len(state.classes))
    return Progress(
        rows=state.rows,
        labelled=state.rows - state.remaining,
        remaining=state.remaining,
        owed=sum(map(len, state.queues.rows.values()))
        if state.goal.certificate
        else state.pool.owed + state.queues.extra,
        queued={name: len(rows) for name, rows in state.queues.rows.items()},
        answers=state.answers,
        budget=state.settings.budget,
        leased=len(state.pool.leases),
        skipped=sum(query.state == "skipped" for query in state.queries),
        suspect=int(standing.suspect.sum()),
        conflicts=int(state.labels.standing.disputed.sum()),
        blind_round=min(state.blind_round, state.pool.blind_left),
        finished=state.finished,
        class_counts={n: int(counts[state.classes.codes[n]]) for n in state.settings.classes},
    )


def guide(service: Service, session_id: str, caller: Caller) -> Guide:
    caller.require_session(session_id)

    def look(session: LoadedSession) -> tuple[Settings, int, Corpus, frozenset[str]]:
        state = session.state
        return state.settings, state.guide_version, state.corpus, session.aliases.hidden

    now, version, corpus, hidden = journal.read(service, session_id, look)
    return Guide(
        version=version,
        name=now.name,
        instructions=now.instructions,
        classes=now.classes,
        definitions=now.definitions,
        notice=now.notice,
        columns=[c for c in corpus.table.columns if c.use != "ignore" and c.name not in hidden],
        spreads=corpus.spreads,
    )
