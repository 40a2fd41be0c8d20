import re
import sys
from pathlib import Path

import pytest

from askance.cli.simulating import study_settings
from askance.errors import InvalidInput
from askance.simulation.settings_file import import_oracle, read_settings, validated

ROOT = Path(__file__).parents[2]


@pytest.fixture(autouse=True)
def own_import_path(monkeypatch):
    monkeypatch.setattr(sys, "path", sys.path[:])


def read(tmp_path, name, content):
    (tmp_path / name).write_bytes(content)
    return validated(read_settings(tmp_path / name))


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig"])
@pytest.mark.parametrize(
    ("name", "text"),
    [
        ("a.yml", "seeds: 3\r\nclasses: [no, 007, 1.0, é]\r\nsession: {initial: [01]}\r\n"),
        ("a.JSON", '{\t"seeds":3,"classes":["no","007","1.0","é"],"session":{"initial":["01"]}}'),
        ("a.toml", 'seeds = 3\nclasses = ["no", "007", "1.0", "é"]\nsession.initial = ["01"]'),
    ],
)
def test_labels_and_ids_are_read_as_typed(tmp_path, name, text, encoding):
    study = read(tmp_path, name, text.encode(encoding))
    assert (study.seeds, study.session.initial) == (3, ["01"])
    assert study.classes == ["no", "007", "1.0", "é"]


@pytest.mark.parametrize(
    ("content", "cause"),
    [
        (b"sedes: 3", "`sedes` .* no such setting"),
        (b"oracles: [{name: herding, onset: 40}]", "onset` .* less than or equal to 1"),
        (b"oracles: [{team: [ideal, {name: herding, onset: 40}]}]", "onset` .* less than"),
        (b"seeds: [3", "line 1"),
        (b"name: caf\xe9 study", "UTF-8"),
        (b"", "settings by name"),
    ],
)
def test_a_bad_file_gets_its_cause(tmp_path, content, cause):
    with pytest.raises(InvalidInput, match=cause):
        read(tmp_path, "a.yaml", content)


def test_the_documented_settings_are_valid(tmp_path):
    teams, text = re.findall(r"```yaml\n(.*?)```", (ROOT / "docs/studies.md").read_text(), re.S)
    (tmp_path / "teams.yaml").write_text(teams)
    assert len(validated(read_settings(tmp_path / "teams.yaml")).oracles) == 2
    assert read(tmp_path, "a.yaml", text.encode()).sweep.model == ["knn", "logistic"]
    assert validated(read_settings(ROOT / "examples/guard.yaml")).sweep.guard == [False, True]


def test_options_go_on_top_of_the_file(tmp_path):
    (tmp_path / "a.yaml").write_text("seeds: 9\noracles: [{team: [Tired, ideal]}]")
    oracles = [f"{ROOT}/examples/tired.py:Tired", "herding"]
    settings, own = study_settings(tmp_path / "a.yaml", 'a, "b, c" ', 2, oracles, guard=True)
    assert [oracle.__name__ for oracle in own] == ["Tired"]
    assert settings == {
        "seeds": 2,
        "classes": ["a", "b, c"],
        "oracles": [{"team": ["Tired", "ideal"]}, "herding"],
        "sweep": {"guard": [False, True]},
    }


@pytest.mark.parametrize("reference", ["nowhere:Tired", "json:Tired", "json:JSONDecoder", ":"])
def test_a_reference_to_no_oracle_is_refused(reference):
    with pytest.raises(InvalidInput, match=reference):
        import_oracle(reference)
