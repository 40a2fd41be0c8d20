import pytest

from askance.integrations.language_model import Endpoint
from support.chat import chatting
from support.databases import fresh_database
from support.servers import thread_server


@pytest.fixture(scope="package")
def server(tmp_path_factory):
    """One kind of database will do, since all of this runs on the caller's side."""
    folder = tmp_path_factory.mktemp("server")
    with fresh_database("sqlite", folder) as url, thread_server(url) as running:
        yield running


@pytest.fixture(autouse=True)
def replies_file(tmp_path, monkeypatch):
    file = tmp_path / "replies.db"
    monkeypatch.setattr("askance.integrations.language_model.labelling.default_file", lambda: file)
    monkeypatch.setattr("askance.integrations.language_model.endpoint.FIRST_PAUSE", 0.001)
    monkeypatch.delenv("ASKANCE_LLM_KEY", raising=False)
    return file


@pytest.fixture
def chat():
    with chatting() as running:
        yield running


@pytest.fixture
def endpoint(chat):
    return Endpoint(chat.url, "stand-in")


@pytest.fixture
def start(client, tmp_path):
    """Start a session on synthetic rows that end in their class, or on the texts given."""

    def start(texts=12, **settings):
        if isinstance(texts, int):
            texts = [f"note {n} on the {('cat', 'dog')[n % 2]}" for n in range(texts)]
        file = tmp_path / "pets.csv"
        file.write_text("id,text\n" + "".join(f"r{n},{text}\n" for n, text in enumerate(texts)))
        dataset = client.datasets.upload(file, id_column="id", column_types=["text:text"])
        return client.sessions.create(dataset.id, **{"classes": ["cat", "dog"], **settings}).id

    return start
