"""What a task shows, and what the bridge does when either side says no."""

from types import SimpleNamespace
from xml.etree import ElementTree

import httpx
import pytest

from askance.integrations.label_studio import Bridge, LabelStudio
from support.label_studio import LEGACY_TOKEN, FakeLabelStudio, cells, wide_table
from support.labelling import start

pytestmark = pytest.mark.parametrize("server", ["sqlite"], indirect=True)


@pytest.fixture
def fake():
    return FakeLabelStudio()


def connect(client, fake, session):
    studio = LabelStudio("http://label-studio.invalid", LEGACY_TOKEN, fake)
    bridge = Bridge(client, studio, session.id, 4)
    bridge.sync()
    return bridge


def test_a_task_shows_all_of_a_wide_row_in_the_files_order(client, fake):
    names, table = wide_table()
    project = fake.projects[connect(client, fake, start(client, table)).project]
    tags = ElementTree.fromstring(project["label_config"])
    assert [tag.tag for tag in tags if tag.get("value") == "$row"] == ["Text"]
    for task in fake.waiting():
        values = client.queries.get(task["meta"]["askance_query"]).values
        assert list(cells(task).items()) == [(name, str(values[name])) for name in names]


def test_a_project_with_a_table_tag_is_brought_up_to_date(client, fake):
    session = start(client, wide_table()[1])
    project = fake.projects[connect(client, fake, session).project]
    config = project["label_config"].replace("<View>", '<View><Header value="Their own"/>')
    project["label_config"] = config.replace('<Text name="row"', '<Table name="row"')
    shown = [task["data"]["row"] for task in fake.waiting()]
    for task in fake.waiting()[1:]:
        task["data"]["row"] = dict(sorted(cells(task).items()))
    connect(client, fake, session)
    assert project["label_config"] == config
    assert [task["data"]["row"] for task in fake.waiting()] == shown


@pytest.mark.parametrize("status", [429, 503])
def test_the_bridge_waits_as_long_as_label_studio_asks(client, fake, status):
    bridge, pauses = connect(client, fake, start(client)), []
    fake.refusal = httpx.Response(status, headers={"Retry-After": "120"})
    bridge.run(SimpleNamespace(is_set=lambda: bool(pauses), wait=pauses.append))
    assert pauses == [120]
