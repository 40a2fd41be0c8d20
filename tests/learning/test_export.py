import json
import re
import subprocess
import sys
from datetime import datetime
from pathlib import Path

import numpy as np
import pyarrow as pa
import pyarrow.csv
import pytest
import skops.io

from askance.errors import InvalidInput
from askance.learning import MODELS, Features, Recipe, export_model, fit
from support.learning import features_of, labelled, numeric

KINDS = {"a": "categorical", "b": "numeric", "c": "date", "d": "text", "e": "embedding"}
NAMES = ["z", "007", "unseen", "a"]
TRUTH = np.array([0, 1, 3] * 20)


def table():
    random = np.random.default_rng(0)
    noisy = np.where(random.random(60) < 0.3, random.integers(4, size=60), TRUTH)
    columns = {
        "a": [f"0{level}" for level in noisy],
        "b": random.normal(TRUTH).tolist(),
        "c": [datetime(1965, 1 + cls, random.integers(1, 28), 5) for cls in noisy],
        "d": [f"word{cls} and {random.integers(300)}" for cls in noisy],
    }
    holed = {k: [None if random.random() < 0.1 else x for x in v] for k, v in columns.items()}
    vectors = pa.array(list(random.normal(size=(60, 3))), pa.list_(pa.float32(), 3))
    return pa.table({**holed, "e": vectors})


def export(model, names, rows=range(30)):
    features = features_of(KINDS, **{name: table()[name] for name in names})
    recipe = Recipe(model, "margin", 1, 4)
    labels = labelled(TRUTH, rows, np.resize([1, 1, 0.5, 1], len(rows)))
    fitted = fit(recipe, features, labels)
    shares = fitted.probabilities(features.matrix)
    expected = [NAMES[cls] for cls in fitted.decide(shares)]
    return (
        export_model(recipe, features, labels, NAMES),
        expected,
        shares[:, np.unique(labels.classes)],
    )


def load(content):
    return skops.io.loads(content, trusted=skops.io.get_untrusted_types(data=content))


@pytest.mark.parametrize("model", MODELS)
@pytest.mark.parametrize("names", ["abce", "abcde"])
def test_the_file_predicts_what_the_service_does(model, names):
    content, expected, shares = export(model, names)
    pipeline = load(content)
    rows = [[row[name] for name in pipeline.feature_names_in_] for row in table().to_pylist()]
    assert pipeline.predict(rows).tolist() == expected
    assert pipeline.classes_.tolist() == ["z", "007", "a"]
    np.testing.assert_allclose(pipeline.predict_proba(rows), shares, atol=1e-4)
    assert pipeline.predict(table().to_pandas().iloc[:, ::-1]).tolist() == expected


@pytest.mark.parametrize("model", ["knn", "auto"])
@pytest.mark.parametrize("rows", [[1], [0, 2]])
def test_one_or_two_labels_export(model, rows):
    content, expected, _ = export(model, "d", rows)
    assert load(content).predict(table().select(["d"]).to_pandas()).tolist() == expected


def test_equally_near_labels_vote_as_in_the_service():
    content, expected, _ = export("knn", "a")
    assert (
        load(content).predict([[level] for level in table()["a"].to_pylist()]).tolist() == expected
    )


def test_the_documented_snippet_needs_neither_askance_nor_pandas(tmp_path):
    page = (Path(__file__).parents[2] / "docs" / "learning.md").read_text()
    (snippet,) = re.findall(r"```python\n(import csv.*?)```", page, re.DOTALL)
    content, expected, _ = export("auto", "abcd")
    (tmp_path / "model.skops").write_bytes(content)
    pyarrow.csv.write_csv(table().drop_columns("e"), tmp_path / "new.csv")
    blocked = """
import json, sys
class Blocker:
    def find_spec(self, name, path=None, target=None):
        if name.split(".")[0] in ("askance", "pandas", "pyarrow"):
            raise ModuleNotFoundError(name, name=name)
sys.meta_path.insert(0, Blocker())
"""
    script = f"{blocked}{snippet}print(json.dumps(labels.tolist()))"
    output = subprocess.check_output([sys.executable, "-W", "error", "-c", script], cwd=tmp_path)
    assert json.loads(output) == expected


def test_nothing_to_export_is_said():
    recipe = Recipe("auto", "margin", 0, 4)
    with pytest.raises(InvalidInput, match="Label some rows"):
        export_model(recipe, numeric(np.eye(3)), labelled(TRUTH, []), NAMES)
    with pytest.raises(InvalidInput, match="no column to learn from"):
        export_model(recipe, Features.build(table(), []), labelled(TRUTH, [0, 1]), NAMES)
