import io

import numpy as np
import pandas as pd
import pyarrow as pa
import pytest

from askance.errors import InvalidInput
from support.labelling import blobs, labels_of, start

pytestmark = pytest.mark.parametrize("server", ["sqlite"], indirect=True)

OPTIONS = {"label_column": "label", "id_column": "id"}


@pytest.fixture
def frame():
    return pd.read_csv(io.BytesIO(blobs(labelled=30)))


def stored(client, source, **options):
    dataset = client.datasets.upload(source, **(OPTIONS | options))
    return dataset.columns, dataset.classes, list(client.datasets.rows(dataset.id))


def test_a_frame_a_path_and_bytes_give_the_same_dataset(client, frame, tmp_path):
    path = tmp_path / "blobs.csv"
    path.write_bytes(blobs(labelled=30))
    expected = stored(client, blobs(labelled=30))
    assert len(expected[2]) == 60
    for source in (path, str(path), frame, pa.Table.from_pandas(frame), frame.set_index("id")):
        assert stored(client, source) == expected


@pytest.mark.parametrize(
    "change",
    [
        pytest.param(lambda frame: frame[frame.x > 0], id="filtered"),
        pytest.param(lambda frame: frame.assign(label=[0, 1, 2] * 20), id="whole labels"),
        pytest.param(lambda frame: frame.astype({"label": "category"}), id="categories"),
        pytest.param(lambda frame: frame.assign(x=[1.5, "<5", None] * 20), id="mixed"),
        pytest.param(lambda frame: frame.rename(columns={"x": 0}), id="number as name"),
    ],
)
def test_an_everyday_frame_reads_like_its_csv(client, frame, change):
    changed = change(frame)
    assert stored(client, changed) == stored(client, changed.to_csv(index=False).encode())


def test_a_named_range_index_and_whole_labels_with_gaps_keep_their_digits(client, frame):
    frame = frame.drop(columns="id").rename_axis("id").assign(label=[0, 1, np.nan] * 20)
    _, classes, rows = stored(client, frame)
    assert classes == ["0", "1"]
    assert [(row.id, row.label) for row in rows[:3]] == [("0", "0"), ("1", "1"), ("2", None)]


def test_repeated_column_names_are_named(client, frame):
    with pytest.raises(InvalidInput, match="named x"):
        client.datasets.upload(frame.rename(columns={"y": "x"}))


def test_numpy_and_pandas_values_go_as_settings_labels_and_rows(client, frame):
    session = start(
        client, frame.to_csv(index=False).encode(), initial=frame.id[:9], seed=np.int64(3)
    )
    assert (session.initial, session.seed) == (list(frame.id[:9]), 3)
    client.labels.add(session.id, pd.Series(["c"], index=[frame.id[40]]))
    assert labels_of(client, session)[frame.id[40]].label == "c"
    rows = pd.DataFrame({"x": [0.0, 3.0], "y": [np.nan, 0.0]})
    by_hand = [{"x": np.float32(0), "y": None}, {"x": 3, "y": 0}]
    assert client.results.predict(session.id, rows) == client.results.predict(session.id, by_hand)
