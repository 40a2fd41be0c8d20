"""What every use case is handed."""

from askance.config import Config
from askance.sessions.runtime.cache import Cache
from askance.sessions.runtime.journal import Journal
from askance.store import Store, datasets
from askance.store.migrate import migrate


class Service:
    """One process's view of a database, which it migrates first."""

    def __init__(self, config: Config) -> None:
        self.config = config
        self.store = Store(config.database_url)
        self.cache = Cache(self.store, config.cache_megabytes * 1024**2)
        self.journal = Journal(self.store, self.cache)
        try:
            migrate(self.store)
            datasets.sweep(self.store)
        except BaseException:
            self.close()
            raise

    def close(self) -> None:
        self.cache.close()
        self.store.close()
