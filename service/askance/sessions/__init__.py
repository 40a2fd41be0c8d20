"""The use cases. `state` folds a session's events; `runtime` caches and stores them."""
