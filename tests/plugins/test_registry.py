"""Finding plug-ins in entry points and files."""

import os
import sys
from pathlib import Path

import pytest

from askance.config import Config
from askance.errors import InvalidInput, PluginFailed
from askance.plugins import MODELS, STRATEGIES, Registry, load_files
from askance.plugins.listing import describe
from support.plugins import install


@pytest.fixture(autouse=True)
def forget_plugins(monkeypatch, tmp_path):
    monkeypatch.setattr(sys, "path", sys.path[:])
    for registry in (MODELS, STRATEGIES):
        monkeypatch.setattr(registry, "from_files", {})
    yield
    for name, module in list(sys.modules.items()):
        if str(tmp_path) in str(vars(module).get("__file__")):
            del sys.modules[name]


def written(folder, name, code):
    folder.mkdir(exist_ok=True)
    (folder / name).write_text(code)
    return folder / name


def test_entry_points_load_one_by_one_and_never_replace_a_built_in_one(tmp_path, monkeypatch):
    written(tmp_path, "sound.py", 'def make():\n    """Says\n    this.\n\n    Not this."""')
    written(tmp_path, "unsound.py", "raise SystemExit('no licence')")
    names = "good = sound:make\nbad = unsound:make\nknn = unsound:make\ntwice = sound:make"
    install(tmp_path, "first", f"[askance.models]\n{names}")
    install(tmp_path, "second", "[askance.models]\ntwice = json:loads")
    monkeypatch.syspath_prepend(tmp_path)
    registry = Registry("model", "models", {"knn": "json:dumps"})
    assert list(registry) == ["knn", "bad", "good", "twice"]
    assert "sound" not in sys.modules

    knn, bad, good, twice = (describe(registry, name) for name in registry)
    assert (knn.source, knn.error, registry["knn"].__name__) == ("askance", None, "dumps")
    assert (good.source, good.summary, good.error) == ("first", "Says this.", None)
    assert bad.error == 'The model "bad" could not be loaded. SystemExit: no licence'
    assert "more than one package" in twice.error


def test_files_may_share_a_name_import_their_neighbours_and_be_given_twice(tmp_path):
    written(tmp_path / "a", "plugin_helper.py", "ONE = 1")
    first = written(tmp_path / "a", "mine.py", "from plugin_helper import ONE\nMODELS = {'a': ONE}")
    second = written(tmp_path / "b", "mine.py", "MODELS = {'b': 2}")
    third = written(tmp_path / "b", "json.py", "import json\nSTRATEGIES = {'c': json.dumps}")
    load_files([first, second, third, second])
    assert (MODELS["a"], MODELS["b"], STRATEGIES["c"]([])) == (1, 2, "[]")


@pytest.mark.parametrize(
    ("code", "cause"),
    [
        ("def f(:", "SyntaxError"),
        ("import not_installed", "No module named 'not_installed'"),
        ("from askance.plugins import MODELS", "declares nothing"),
        ("MODELS = [int]", "MODELS must be a dict"),
        ("MODELS = {'knn': int}", 'askance has a model "knn" too'),
    ],
)
def test_a_file_that_cannot_be_used_says_why(tmp_path, code, cause):
    with pytest.raises(PluginFailed, match=rf"mine\.py.*{cause}"):
        load_files([written(tmp_path, "mine.py", code)])


def test_a_missing_file_is_named(tmp_path):
    with pytest.raises(InvalidInput, match=r"no Python file at .*gone\.py"):
        load_files([tmp_path / "gone.py"])


def test_the_environment_names_files_as_path_does(monkeypatch):
    monkeypatch.setenv("ASKANCE_PLUGINS", os.pathsep.join(["my models.py", "b.py", ""]))
    assert Config().plugins == [Path("my models.py"), Path("b.py")]
