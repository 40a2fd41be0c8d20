"""Describing every plug-in, which loads them all."""

import inspect
from functools import partial

from askance.errors import PluginFailed
from askance.plugins import built_in
from askance.plugins.failures import blamed_on
from askance.plugins.registry import REGISTRIES, Registry
from askance.schemas.plugins import Plugin, PluginKind


def installed(kind: PluginKind | None = None) -> list[Plugin]:
    wanted = (registry for registry in REGISTRIES if kind in (None, registry.kind))
    return [describe(registry, name) for registry in wanted for name in registry]


def describe(registry: Registry, name: str) -> Plugin:
    titles = built_in.TITLES if name in registry.built_in else {}
    title = titles.get(name, name[0].upper() + name[1:].replace("_", " "))
    known = {"kind": registry.kind, "name": name, "title": title, "source": registry.source(name)}
    try:
        with blamed_on(registry.kind, name, "could not be loaded"):
            needs_order = bool(getattr(registry[name], "needs_order", False))
            found = {"summary": summary(registry[name]), "needs_order": needs_order}
    except PluginFailed as error:
        found = {"summary": "", "error": str(error)}
    return Plugin.model_validate(known | found)


def summary(plugin: object) -> str:
    """Give a plug-in's `summary` if it has one, or else the first paragraph of its docstring."""
    plugin = plugin.func if isinstance(plugin, partial) else plugin
    text = inspect.cleandoc(str(getattr(plugin, "summary", plugin.__doc__) or ""))
    return " ".join(text.split("\n\n")[0].split())
