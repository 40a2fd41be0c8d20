"""Real image encoders, from the Hub. `make test-images` runs this."""

import base64
import io

import numpy as np
import pandas as pd
import pytest
import skops.io
from PIL import Image

from askance.errors import InvalidInput
from askance.pretrained import ImageModel, recommended
from askance.pretrained.hub import Repository
from support.files import zipped
from support.images import COLOURS, colour_of, encoded, swatch, swatch_zip
from support.servers import client_of, thread_server, working

pytestmark = pytest.mark.image_model

SMALL = "timm/resnet18.a1_in1k"
(OFFERED,) = (model for model in recommended() if model.reads == "image")


@pytest.fixture(scope="module")
def client(tmp_path_factory):
    database = f"sqlite:///{tmp_path_factory.mktemp('images')}/askance.db"
    with thread_server(database) as server, working(server), client_of(server) as connected:
        yield connected


def stripes(number, upright):
    rows = np.sin(np.arange(64) / (1 + number / 4))[:, None] * np.ones(64) * 120 + 128
    return encoded(Image.fromarray((rows.T if upright else rows).astype(np.uint8)))


def data_url(file):
    return f"data:image/png;base64,{base64.b64encode(file).decode()}"


def test_the_recommended_model_tells_shapes_apart_and_has_the_stated_size(client):
    files = {f"{'up' if n % 2 else 'across'}/{n}.png": stripes(n, n % 2) for n in range(8)}
    dataset = client.datasets.upload(zipped(files), image_model=OFFERED.name)
    session = client.sessions.create(dataset.id, initial=6, holdout=0)
    rows = [{"image": data_url(stripes(2.5, upright))} for upright in (True, False)]
    assert [each.label for each in client.results.predict(session.id, rows)] == ["up", "across"]
    weights = Repository(OFFERED.name, dataset.image_model_revision).file("model.safetensors")
    assert round(weights.stat().st_size / 1e6) == OFFERED.megabytes


def test_a_session_suggests_once_the_images_are_embedded_and_takes_up_more(client):
    dataset = client.datasets.upload(swatch_zip(), image_model=SMALL)
    session = client.sessions.create(dataset.id, guard=False, blind_share=0)
    for start in (None, 10):
        if start:
            client.datasets.add_rows(dataset.id, swatch_zip(0, 2, start=start))
        client.datasets.wait(dataset.id)
        for query in client.queries.next(session.id, "ann", count=6).queries:
            assert query.suggestion == colour_of(client.datasets.image(query.values["image"]))
            client.queries.answer(query.id, label=query.suggestion)
    assert client.sessions.progress(session.id).answers == 12

    content = client.results.model(session.id)
    pipeline = skops.io.loads(content, trusted=skops.io.get_untrusted_types(data=content))
    files = [swatch(colour, 20) for colour in COLOURS]
    vectors = ImageModel(SMALL, dataset.image_model_revision).embed(files)
    assert pipeline.predict(pd.DataFrame({"image": list(vectors)})).tolist() == list(COLOURS)
    stored = next(client.datasets.rows(dataset.id))
    assert client.results.predict(session.id, [stored.values])[0].label in COLOURS
    for cell in ("cat.png", "/v1/images/0", data_url(files[0][:40])):
        with pytest.raises(InvalidInput, match="is no image that can be read"):
            client.results.predict(session.id, [{"image": cell}])


def test_an_image_is_embedded_as_annotators_see_it():
    picture = Image.open(io.BytesIO(stripes(3, True))).convert("RGB")
    exif = Image.Exif()
    exif[0x0112] = 8
    turned = encoded(picture.rotate(-90), exif=exif)
    clear, white = (encoded(Image.new("RGBA", (9, 9), c)) for c in ((0, 0, 0, 0), "white"))
    strip = encoded(Image.new("RGB", (20_000, 1)))
    vectors = ImageModel.latest(SMALL).embed([encoded(picture), turned, clear, white, strip, None])
    assert vectors[[0, 2]] == pytest.approx(vectors[[1, 3]], abs=1e-5)
    assert np.isnan(vectors).any(axis=1).tolist() == [False] * 5 + [True]


def test_a_model_in_another_format_is_refused_with_the_cause(client):
    with pytest.raises(InvalidInput, match="not in timm's format"):
        client.datasets.upload(swatch_zip(), image_model="facebook/dinov2-small")
