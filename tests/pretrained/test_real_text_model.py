"""The recommended text model, from the Hub. `make test-text` runs this."""

import pytest

from askance.pretrained import TextModel, recommended
from askance.pretrained.hub import Repository
from support.servers import client_of, thread_server, working

pytestmark = pytest.mark.text_model

ASKED = {
    "theft": ["My card was stolen", "Someone has robbed me of my purse"],
    "rates": ["What is the exchange rate?", "Which currencies can I convert?"],
}
PARAPHRASES = {"A thief took the wallet": "theft", "How many euros per dollar": "rates"}


def test_paraphrases_with_no_word_in_common_get_the_right_class(tmp_path):
    lines = [f'"{text}",{label}' for label, texts in ASKED.items() for text in texts]
    lines += [f"Message number {number} is about nothing," for number in range(1_100)]
    (offered,) = (model for model in recommended() if model.reads == "text")
    database = f"sqlite:///{tmp_path}/askance.db"
    with thread_server(database) as server, working(server), client_of(server) as client:
        table = "\n".join(["text,label", *lines]).encode()
        dataset = client.datasets.upload(table, label_column="label", text_model=offered.name)
        assert dataset.is_embedding
        session = client.sessions.create(dataset.id)
        predicted = client.results.predict(session.id, [{"text": x} for x in PARAPHRASES])
    assert [each.label for each in predicted] == list(PARAPHRASES.values())


def test_the_offer_states_the_size_of_the_download():
    (offered,) = (model for model in recommended() if model.reads == "text")
    model = TextModel.latest(offered.name)
    assert (model.usage.pooling, model.usage.prefix, model.usage.tokens) == ("mean", "", 256)
    files = Repository(model.name, model.revision)
    size = sum(files.file(name).stat().st_size for name in (model.usage.network, "tokenizer.json"))
    assert round(size / 1e6) == offered.megabytes
