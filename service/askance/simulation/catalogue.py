"""The oracles that a study can name."""

from collections.abc import Iterator, Mapping
from contextlib import AbstractContextManager, nullcontext

from askance import plugins
from askance.errors import InvalidInput
from askance.schemas.studies import OracleSpec
from askance.simulation.oracle import Oracle

ORACLES: dict[str, type[Oracle]] = {
    name: plugins.ORACLES[name] for name in plugins.ORACLES.built_in
}
"""The built-in oracles, which a study runs unless it names others."""


class Catalogue(Mapping[str, type[Oracle]]):
    """The registry's oracles, and the classes that the caller of a local study passes in."""

    def __init__(self) -> None:
        self._own: dict[str, type[Oracle]] = {}

    def __iter__(self) -> Iterator[str]:
        return iter([*plugins.ORACLES, *self._own])

    def __len__(self) -> int:
        return len(plugins.ORACLES) + len(self._own)

    def __contains__(self, name: object) -> bool:
        return name in self._own or name in plugins.ORACLES

    def __getitem__(self, name: str) -> type[Oracle]:
        if name in self._own:
            return self._own[name]
        oracle = plugins.ORACLES[name]
        with plugins.blamed_on("oracle", name, "cannot be used"):
            if not (isinstance(oracle, type) and issubclass(oracle, Oracle)):
                raise TypeError("An oracle is a subclass of askance.simulation.Oracle.")
            OracleSpec(name=name, onset=oracle.default_onset, strength=oracle.default_strength)
        return oracle

    def name_of(self, oracle: type[Oracle]) -> str:
        """Give a class's name in this catalogue, adding it under its own name if it is new."""
        name = next((name for name in ORACLES if ORACLES[name] is oracle), oracle.__name__)
        if name not in self:
            self._own[name] = oracle
        if self[name] is not oracle:
            raise InvalidInput(f"Two oracles are called {name}. Rename one of the classes.")
        return name

    def running(self, name: str) -> AbstractContextManager[None]:
        """Wrap a call of an oracle's code. What the caller's own class raises is left as it is."""
        return nullcontext() if name in self._own else plugins.blamed_on("oracle", name)
