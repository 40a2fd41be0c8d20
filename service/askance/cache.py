"""The sessions and datasets in memory, within a bound."""

import threading
from collections import OrderedDict, deque
from collections.abc import Callable, Hashable
from typing import Protocol, TypeVar, cast
from weakref import WeakValueDictionary

from askance.state.corpus import Corpus
from askance.state.session import SessionState

MOST_RUNS = 320
"""How many runs of studies are kept. A finished run is not wanted again, unlike a session."""


class CachedSession(Protocol):
    id: str
    state: SessionState
    of_study: bool

    @property
    def nbytes(self) -> int: ...

    @property
    def stale(self) -> bool: ...


Loaded = TypeVar("Loaded", bound=CachedSession)


class Cache:
    """Drops what was used longest ago. Anything dropped is loaded from the store again."""

    def __init__(self, most_bytes: int) -> None:
        self._most_bytes = most_bytes
        self._lock = threading.Lock()
        self._sessions: dict[Hashable, CachedSession] = {}
        self._corpora: dict[Hashable, Corpus] = {}
        self._by_last_use: OrderedDict[Hashable, int] = OrderedDict()
        """Every key, with a session's size as it was last weighed."""
        self._session_bytes = 0
        self._runs: deque[str] = deque()
        self._loading: WeakValueDictionary[Hashable, threading.Lock] = WeakValueDictionary()

    @property
    def nbytes(self) -> int:
        return self._session_bytes + sum(c.nbytes for c in list(self._corpora.values()))

    def session(self, session_id: str, load: Callable[[str], Loaded]) -> Loaded:
        session = self._sessions.get(session_id)
        if session is None or session.stale:
            with self._loading_lock(session_id):
                session = self._sessions.get(session_id)
                if session is None or session.stale:
                    self.drop(session_id)
                    self._admit(session := load(session_id))
        return cast(Loaded, session)

    def corpus(self, dataset_id: str, rows: int, load: Callable[[Corpus | None], Corpus]) -> Corpus:
        """`load` gets the dataset's largest smaller corpus in memory, if there is one."""
        with self._loading_lock((dataset_id, rows)):
            corpus = self._corpora.get((dataset_id, rows))
            if corpus is None:
                its = [
                    each for each in list(self._corpora.values()) if each.dataset_id == dataset_id
                ]
                earlier = max((each for each in its if len(each) < rows), key=len, default=None)
                corpus = load(earlier)
            self.keep_corpus(corpus)
            return corpus

    def _loading_lock(self, key: Hashable) -> threading.Lock:
        with self._lock:
            return self._loading.setdefault(key, threading.Lock())

    def _admit(self, session: CachedSession) -> None:
        with self._lock:
            self._sessions[session.id] = session
            if session.of_study:
                self._runs.append(session.id)
            if len(self._runs) > MOST_RUNS:
                self._remove(self._runs.popleft())
        self.keep_session(session)

    def keep_session(self, session: CachedSession) -> None:
        """Note that a session was just used, and weigh it again."""
        size = session.nbytes
        with self._lock:
            if self._sessions.get(session.id) is session:
                self._use(session.id, size)
                # A corpus is always newer than its sessions, so it is dropped after them.
                self._use_corpus(session.state.final_corpus)

    def drop_corpus(self, corpus: Corpus) -> None:
        """For one that has been outgrown. A session that still uses it will bring it back."""
        with self._lock:
            self._remove((corpus.dataset_id, len(corpus)))

    def keep_corpus(self, corpus: Corpus) -> None:
        with self._lock:
            self._use_corpus(corpus)

    def _use(self, key: Hashable, size: int) -> None:
        self._session_bytes += size - self._by_last_use.pop(key, 0)
        self._by_last_use[key] = size

    def _use_corpus(self, corpus: Corpus) -> None:
        key = corpus.dataset_id, len(corpus)
        self._corpora.setdefault(key, corpus)
        self._use(key, 0)
        while len(self._by_last_use) > 2 and self._is_over():
            self._remove(next(iter(self._by_last_use)))

    def _is_over(self) -> bool:
        """The largest corpus counts for half the bound at most, or it would push out all else."""
        sizes = [corpus.nbytes for corpus in self._corpora.values()]
        excused = max(0, max(sizes, default=0) - self._most_bytes // 2)
        return self._session_bytes + sum(sizes) - excused > self._most_bytes

    def _remove(self, key: Hashable) -> None:
        self._sessions.pop(key, None)
        self._corpora.pop(key, None)
        self._session_bytes -= self._by_last_use.pop(key, 0)

    def drop(self, session_id: str) -> None:
        with self._lock:
            self._remove(session_id)

    def drop_dataset(self, dataset_id: str) -> None:
        with self._lock:
            corpora = {key: each.state.final_corpus for key, each in self._sessions.items()}
            for key, corpus in (corpora | self._corpora).items():
                if corpus.dataset_id == dataset_id:
                    self._remove(key)
