"""What every use case is handed."""

from askance.cache import Cache
from askance.config import Config
from askance.jobs import Background, NamedThreads, Turnstile
from askance.store import Store, datasets
from askance.store.commits import Committer
from askance.store.migrate import migrate


class Service:
    """One process's view of a database, which it migrates first."""

    def __init__(self, config: Config) -> None:
        self.config = config
        self.store = Store(config.database_url)
        self.decisions = Turnstile(patience=0.01)
        self.committer = Committer(self.store, self.decisions)
        self.cache = Cache(config.cache_megabytes * 1024**2)
        self.background = Background(2, "fit")
        self.study_background = Background(1, "study-fit")
        """Studies fit apart, so that people's models are ready before they are needed."""
        self.reports = Turnstile(patience=0.5)
        """For the fits behind curves and confusion matrices."""
        self.embedders = NamedThreads()
        try:
            migrate(self.store)
            datasets.sweep(self.store)
        except BaseException:
            self.close()
            raise

    def close(self) -> None:
        self.embedders.close(patience=5)
        self.background.close()
        self.study_background.close()
        self.store.close()
