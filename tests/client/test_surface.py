import inspect
import re
import subprocess
import sys
from collections.abc import Iterator
from contextlib import suppress
from pathlib import Path

import httpx

from askance.api.app import create_app
from askance.client import Client
from askance.errors import NotFound
from support.labelling import blobs

MANUAL = Path(__file__).parents[2] / "docs" / "client.md"
ARGUMENTS = {"source": b"", "labels": {}, "answers": [], "rows": [], "suggestions": []}


def methods(client):
    groups = {name: group for name, group in vars(client).items() if not name.startswith("_")}
    return {
        f"{group_name}.{name}": method
        for group_name, group in groups.items()
        for name, method in inspect.getmembers(group, inspect.ismethod)
        if not name.startswith("_")
    }


def call(method):
    parameters = inspect.signature(method).parameters.values()
    needed = [p.name for p in parameters if p.default is p.empty and p.kind != p.VAR_KEYWORD]
    with suppress(NotFound):
        result = method(*(ARGUMENTS.get(name, "ID") for name in needed))
        if isinstance(result, Iterator):
            next(result)


def test_the_client_makes_exactly_the_calls_of_the_api():
    def note(request):
        made.add((request.method.lower(), request.url.path))
        return httpx.Response(404)

    made = set()
    with Client(transport=httpx.MockTransport(note)) as client:
        for method in (*methods(client).values(), client.send_suggestions):
            call(method)
    paths = create_app().openapi()["paths"]
    assert made == {
        (method, re.sub(r"{\w+}", "ID", path))
        for path, operations in paths.items()
        for method in operations
        if path.startswith("/v1")
    }


def test_the_manual_names_every_method():
    lines = MANUAL.read_text().splitlines()
    with Client() as client:
        for group, name in (each.split(".") for each in methods(client)):
            assert any(line.startswith(f"| `{group}`") and f"`{name}`" in line for line in lines)


def test_the_manuals_first_example_runs(server, tmp_path, monkeypatch, capsys):
    (tmp_path / "patients.csv").write_bytes(blobs().replace(b"label", b"diagnosis"))
    monkeypatch.chdir(tmp_path)
    monkeypatch.setenv("ASKANCE_URL", server.url)
    monkeypatch.setenv("ASKANCE_KEY", server.key)
    example = MANUAL.read_text().split("```python\n")[1].split("```")[0]
    exec(example, {"input": lambda _: "a"})
    assert 0 < float(capsys.readouterr().out) <= 1
    assert len((tmp_path / "labelled.csv").read_text().splitlines()) == 61


def test_importing_the_client_loads_nothing_heavy():
    code = "import sys, askance.client; print(*sys.modules)"
    loaded = set(subprocess.check_output([sys.executable, "-c", code], text=True).split())
    assert "httpx" in loaded
    assert not loaded & {"sklearn", "fastapi", "sqlalchemy", "numpy", "pandas", "pyarrow"}
