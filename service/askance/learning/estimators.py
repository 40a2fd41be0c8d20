"""Making a plug-in's scikit-learn estimator, and looking inside one."""

from typing import Any

from askance.learning.types import Estimator


def new_estimator(plugin: Any, seed: int) -> Estimator:
    """Give an unfitted estimator that nobody else holds, with every unset `random_state` seeded."""
    from sklearn.base import clone

    estimator = clone(plugin() if callable(plugin) else plugin, safe=False)
    for part in parts_of(estimator):
        if getattr(part, "random_state", seed) is None:
            part.random_state = seed
    return estimator


def parts_of(estimator: Estimator) -> list[Any]:
    """Give an estimator and its parameters at any depth: a pipeline's steps, a search's folds."""
    parameters = estimator.get_params(deep=True) if hasattr(estimator, "get_params") else {}
    return [estimator, *(part for part in parameters.values() if not isinstance(part, type))]
