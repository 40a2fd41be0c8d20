"""SQL: the engine, the tables and the statements on them."""

from askance.store.engine import Store

__all__ = ["Store"]
