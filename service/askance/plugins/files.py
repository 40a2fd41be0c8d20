"""Plug-ins from Python files that the operator names."""

import importlib.util
import sys
from collections.abc import Iterable, Mapping
from hashlib import sha256
from pathlib import Path
from types import ModuleType

from askance.errors import InvalidInput, PluginFailed, listed
from askance.plugins.failures import blamed_on
from askance.plugins.registry import REGISTRIES, FromFile, Registry


def load_files(paths: Iterable[Path]) -> None:
    """Run each file, and register its `MODELS`, `STRATEGIES`, `ENCODERS` and `ORACLES`."""
    for path in paths:
        module = import_file(path)
        tables = [(each, getattr(module, each.plural.upper(), each)) for each in REGISTRIES]
        # A file that imports one of the registries under its own name declares nothing by that.
        declared = [(registry, table) for registry, table in tables if table is not registry]
        if not declared:
            raise PluginFailed(
                f'The plug-in file "{path}" declares nothing. Give it a dict such as '
                f'MODELS = {{"name": factory}}: {listed(r.plural.upper() for r in REGISTRIES)}.'
            )
        with blamed_on("plug-in file", str(path), "cannot be used"):
            for registry, table in declared:
                _register(registry, table, path)


def _register(registry: Registry, table: object, path: Path) -> None:
    if not isinstance(table, Mapping) or not all(name and isinstance(name, str) for name in table):
        raise TypeError(f"{registry.plural.upper()} must be a dict with names as its keys.")
    for name, plugin in table.items():
        earlier = registry.from_files.get(name)
        if name in registry.built_in or (earlier and earlier.plugin is not plugin):
            raise ValueError(
                f'{registry.source(name)} has a {registry.kind} "{name}" too. Rename this one.'
            )
        registry.from_files[name] = FromFile(path.name, plugin)


def import_file(path: Path) -> ModuleType:
    """Run a Python file once. It can import the files beside it."""
    if path.suffix != ".py" or not path.is_file():
        raise InvalidInput(f"There is no Python file at {path}. A plug-in's name ends in .py.")
    file = path.resolve()
    if str(file.parent) not in sys.path:
        sys.path.append(str(file.parent))
    with blamed_on("plug-in file", str(path), "could not be loaded"):
        name = _module_name(file)
        if name not in sys.modules:
            spec = importlib.util.spec_from_file_location(name, file)
            assert spec and spec.loader
            sys.modules[name] = importlib.util.module_from_spec(spec)
            try:
                spec.loader.exec_module(sys.modules[name])
            except BaseException:
                del sys.modules[name]
                raise
        return sys.modules[name]


def _module_name(file: Path) -> str:
    """The file's own name, which is how a model file refers to its classes, unless it is taken."""
    found = importlib.util.find_spec(file.stem) if file.stem.isidentifier() else None
    if found and found.origin and Path(found.origin).resolve() == file:
        return file.stem
    return f"askance_plugin_{sha256(bytes(file)).hexdigest()[:12]}"
