"""Plug-ins that last for one test, in this process."""

from askance.plugins.registry import FromFile


def plug(monkeypatch, registry, **plugins):
    for name, plugin in plugins.items():
        monkeypatch.setitem(registry.from_files, name, FromFile("test.py", plugin))
