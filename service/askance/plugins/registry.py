"""The plug-ins of one kind by name. Each is imported when it is first needed."""

import logging
from collections.abc import Iterator, Mapping
from functools import cached_property
from importlib.metadata import EntryPoint, entry_points
from typing import Any, NamedTuple

from askance.errors import InvalidInput, PluginFailed, listed
from askance.plugins import built_in
from askance.plugins.failures import blamed_on

log = logging.getLogger(__name__)


class FromFile(NamedTuple):
    file: str
    plugin: Any


class Registry(Mapping[str, Any]):
    """A name means the built-in plug-in, else the one from a file, else the installed one.

    So installing a package never changes what a stored session's built-in name means.
    """

    def __init__(self, kind: str, plural: str, own: Mapping[str, str]) -> None:
        self.kind, self.plural, self.group = kind, plural, f"askance.{plural}"
        self.built_in = {name: EntryPoint(name, value, self.group) for name, value in own.items()}
        self.from_files: dict[str, FromFile] = {}
        self._loaded: dict[str, Any] = {}

    @cached_property
    def _installed(self) -> dict[str, list[EntryPoint]]:
        found: dict[str, list[EntryPoint]] = {}
        for entry in sorted(entry_points(group=self.group), key=lambda entry: entry.name):
            if entry.name in self.built_in:
                log.warning('%s is ignored: "%s" is built in.', entry.value, entry.name)
            else:
                found.setdefault(entry.name, []).append(entry)
        return found

    def __iter__(self) -> Iterator[str]:
        return iter({**self.built_in, **self.from_files, **self._installed})

    def __len__(self) -> int:
        return sum(1 for _ in self)

    def __contains__(self, name: object) -> bool:
        return name in self.built_in or name in self.from_files or name in self._installed

    def __getitem__(self, name: str) -> Any:
        """Give what the name refers to. Raises `PluginFailed` if that is missing or broken."""
        if name in self.from_files:
            return self.from_files[name].plugin
        if name not in self._loaded:
            with blamed_on(self.kind, name, "could not be loaded"):
                self._loaded[name] = self._entry_point(name).load()
        return self._loaded[name]

    def _entry_point(self, name: str) -> EntryPoint:
        if name in self.built_in:
            return self.built_in[name]
        if name not in self._installed:
            raise PluginFailed(
                f'The {self.kind} "{name}" is not installed here. Install its package, or give '
                "its file with --plugin, wherever Askance serves or runs studies."
            )
        first, *others = self._installed[name]
        if any(other.value != first.value for other in others):
            raise PluginFailed(
                f'The {self.kind} "{name}" is defined by more than one package: '
                f"{self.source(name)}. Uninstall all but one."
            )
        return first

    def require(self, name: str) -> None:
        """Refuse a name that a caller chose, unless it is known."""
        if name not in self:
            raise InvalidInput(
                f'There is no {self.kind} "{name}". Use one of: {listed(self, 200)}.'
            )

    def source(self, name: str) -> str:
        """Say where a plug-in comes from: `askance`, a file's name or a package's."""
        if name in self.built_in:
            return "askance"
        if name in self.from_files:
            return self.from_files[name].file
        return listed(
            each.dist.name if each.dist else each.module for each in self._installed[name]
        )


MODELS = Registry("model", "models", built_in.MODELS)
STRATEGIES = Registry("strategy", "strategies", built_in.STRATEGIES)
ENCODERS = Registry("encoder", "encoders", built_in.ENCODERS)
ORACLES = Registry("oracle", "oracles", built_in.ORACLES)
REGISTRIES = (MODELS, STRATEGIES, ENCODERS, ORACLES)
