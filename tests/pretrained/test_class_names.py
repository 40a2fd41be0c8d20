"""A session on a dataset with a text model starts from its classes' names and definitions."""

import numpy as np
import pytest

from askance.datasets import embeddings
from askance.errors import Conflict, InvalidInput
from support import hub as stand_in
from support.labelling import CLASSES, one, truth

pytestmark = pytest.mark.parametrize("server", ["sqlite"], indirect=True)

MEANINGS = {name: words[0] for name, words in stand_in.WORDS.items()}


@pytest.fixture
def dataset(client, hub, monkeypatch):
    """Unlabelled texts, with a synthetic model in which the words of a class lie together."""
    vectors = np.eye(8, dtype=np.float32)[[7, 7, 7, 0, 0, 0, 1, 1, 1, 2, 2, 2]]
    monkeypatch.setattr(stand_in, "word_vectors", lambda _: vectors)
    hub.publish("tests/topical", {"onnx/model.onnx": stand_in.network()})
    options = {"ignore_columns": ["label"], "column_types": ["text:text"]}
    return client.datasets.upload(stand_in.texts(words=9), text_model="tests/topical", **options)


def test_the_first_query_has_a_suggestion(client, dataset):
    query = one(client, client.sessions.create(dataset.id, classes=[*MEANINGS.values()]))
    assert query.suggestion == MEANINGS[truth(query)]


def test_letters_suggest_nothing_until_they_are_defined(client, dataset):
    session = client.sessions.create(dataset.id, classes=CLASSES, blind_share=0)
    assert one(client, session).suggestion is None
    with pytest.raises(Conflict, match="no labels yet"):
        client.results.predict(session.id, [{"text": "oak"}])
    client.sessions.change(session.id, definitions=MEANINGS)
    query = one(client, session, "ben")
    assert query.suggestion == truth(query)
    assert client.results.predict(session.id, [{"text": "elm ash"}])[0].label == "b"


def test_labelling_goes_on_if_the_names_cannot_be_embedded(client, dataset, monkeypatch):
    def refuse(*_):
        raise InvalidInput("The model cannot be had.")

    monkeypatch.setattr(embeddings.pretrained, "text_model", refuse)
    session = client.sessions.create(dataset.id, classes=[*MEANINGS.values()])
    assert one(client, session).suggestion is None
