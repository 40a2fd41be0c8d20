"""The sessions and datasets in memory, within a bound."""

import threading
from collections import OrderedDict, deque
from collections.abc import Hashable
from concurrent.futures import ThreadPoolExecutor
from functools import partial
from weakref import WeakValueDictionary

from askance import tables
from askance.sessions import embeddings
from askance.sessions.runtime.live import Live
from askance.sessions.state import events
from askance.sessions.state.corpus import Corpus
from askance.sessions.state.ledger import Ledger
from askance.store import Store, datasets, sessions

MOST_RUNS = 320
"""How many runs of studies are kept. A finished one is not wanted again, and a person's is."""


class Cache:
    """Drops what was used longest ago. Anything dropped is rebuilt from the store."""

    def __init__(self, store: Store, most_bytes: int) -> None:
        self._store = store
        self._most_bytes = most_bytes
        self._lock = threading.Lock()
        self._entries: OrderedDict[Hashable, Live | Corpus] = OrderedDict()
        self._sizes: dict[Hashable, int] = {}
        self._session_bytes = 0
        self._runs: deque[str] = deque()
        self._loading: WeakValueDictionary[Hashable, threading.Lock] = WeakValueDictionary()
        # Studies fit apart, so that a person's fit never queues behind theirs.
        self._fits = ThreadPoolExecutor(4, "fit")
        self._study_fits = ThreadPoolExecutor(1, "study-fit")
        self._corpora: dict[Hashable, Corpus] = {}

    @property
    def nbytes(self) -> int:
        return self._session_bytes + sum(c.nbytes for c in list(self._corpora.values()))

    def session(self, session_id: str) -> Live:
        live = self._entries.get(session_id)
        if not isinstance(live, Live) or live.spoiled:
            with self._loading_lock(session_id):
                live = self._entries.get(session_id)
                if not isinstance(live, Live) or live.spoiled:
                    self.drop(session_id)
                    live = self._load_session(session_id)
                    self.keep(live)
        return live

    def corpus(self, dataset_id: str, rows: int) -> Corpus:
        with self._loading_lock((dataset_id, rows)):
            corpus = self._corpora.get((dataset_id, rows))
            if corpus is None:
                corpus = self._load_corpus(dataset_id, rows)
            self.keep(corpus)
            return corpus

    def prepare(self, corpus: Corpus) -> None:
        """Start on the features that a session will want."""
        self._fits.submit(corpus.features)

    def _loading_lock(self, key: Hashable) -> threading.Lock:
        with self._lock:
            return self._loading.setdefault(key, threading.Lock())

    def _load_corpus(self, dataset_id: str, rows: int) -> Corpus:
        with self._store.read() as db:
            dataset = datasets.get(db, dataset_id)
        chunks = datasets.read_chunks(self._store, dataset_id, rows)
        table = tables.from_chunks(chunks, dataset.columns, dataset.id_column, dataset.label_column)
        return Corpus(dataset_id, table, partial(embeddings.features, self._store, dataset))

    def _load_session(self, session_id: str) -> Live:
        with self._store.read() as db:
            session = sessions.get(db, session_id)
            records = sessions.history(db, session_id, after=-1)
        if not records:
            raise sessions.missing(session_id)
        sized = (events.Started.kind, events.RowsAdded.kind)
        sizes = [events.decode(r.kind, r.data) for r in records if r.kind in sized]
        started, last = sizes[0], sizes[-1]
        assert isinstance(started, events.Started)
        assert isinstance(last, events.Started | events.RowsAdded)
        ledger = Ledger(self.corpus(session.dataset_id, last.rows), started)
        live = Live(session_id, ledger, self._study_fits if session.study_id else self._fits)
        live.replay(records[1:])
        if session.study_id:
            self._admit_run(session_id)
        return live

    def _admit_run(self, session_id: str) -> None:
        with self._lock:
            self._runs.append(session_id)
            if len(self._runs) > MOST_RUNS:
                self._remove(self._runs.popleft())

    def keep(self, entry: Live | Corpus) -> None:
        """Note that an entry was just used, and weigh it again."""
        corpus = entry.ledger.corpus if isinstance(entry, Live) else entry
        corpus_key = corpus.dataset_id, len(corpus)
        with self._lock:
            if isinstance(entry, Live):
                size = entry.nbytes
                self._session_bytes += size - self._sizes.get(entry.id, 0)
                self._sizes[entry.id] = size
                self._entries[entry.id] = entry
                self._entries.move_to_end(entry.id)
            # A corpus is always newer than its sessions, so it is dropped after them.
            self._entries[corpus_key] = self._corpora.setdefault(corpus_key, corpus)
            self._entries.move_to_end(corpus_key)
            while len(self._entries) > 2 and self._is_over():
                self._remove(next(iter(self._entries)))

    def _is_over(self) -> bool:
        """The largest corpus counts for half the bound at most, or it would push out all else."""
        sizes = [corpus.nbytes for corpus in self._corpora.values()]
        excused = max(0, max(sizes, default=0) - self._most_bytes // 2)
        return self._session_bytes + sum(sizes) - excused > self._most_bytes

    def _remove(self, key: Hashable) -> None:
        self._entries.pop(key, None)
        self._corpora.pop(key, None)
        self._session_bytes -= self._sizes.pop(key, 0)

    def drop(self, session_id: str) -> None:
        with self._lock:
            self._remove(session_id)

    def drop_dataset(self, dataset_id: str) -> None:
        with self._lock:
            for key, entry in list(self._entries.items()):
                corpus = entry.ledger.corpus if isinstance(entry, Live) else entry
                if corpus.dataset_id == dataset_id:
                    self._remove(key)

    def close(self) -> None:
        for threads in (self._fits, self._study_fits):
            threads.shutdown(wait=False, cancel_futures=True)
