"""Ways to add plug-ins for one test."""

from askance.plugins.registry import FromFile


def plug(monkeypatch, registry, **plugins):
    """Register plug-ins in this process."""
    for name, plugin in plugins.items():
        monkeypatch.setitem(registry.from_files, name, FromFile("test.py", plugin))


def install(folder, package, entry_points):
    """Write the metadata that pip would. The package is installed once `folder` is on the path."""
    metadata = folder / f"{package}-1.0.dist-info"
    metadata.mkdir()
    (metadata / "METADATA").write_text(f"Metadata-Version: 2.1\nName: {package}\nVersion: 1.0\n")
    (metadata / "entry_points.txt").write_text(entry_points)
