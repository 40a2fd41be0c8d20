"""Schemathesis against the OpenAPI document: no 5xx, and no reply outside the document.

Nothing here may make the service look up a host, so webhooks are not created from drawn input
and no pretrained model is named. No worker runs.
"""

from pathlib import Path

import pytest
import schemathesis
import yaml
from hypothesis import HealthCheck, Phase, given, settings
from hypothesis import strategies as st
from schemathesis.checks import not_a_server_error
from schemathesis.specs.openapi import checks

from support.databases import KINDS, fresh_database
from support.labelling import blobs, one, start, work
from support.servers import client_of, thread_server

CHECKS = [
    not_a_server_error,
    checks.status_code_conformance,
    checks.content_type_conformance,
    checks.response_schema_conformance,
]
MODEL_FIELDS = "text_model", "image_model"
DOCUMENT = yaml.load((Path(__file__).parents[2] / "openapi.yaml").read_text(), yaml.CSafeLoader)
CALLS = [
    f"{method.upper()} {path}"
    for path, methods in DOCUMENT["paths"].items()
    for method in methods
    if (method, path) != ("post", "/v1/webhooks")
]


@pytest.fixture(scope="module")
def schema():
    for component in DOCUMENT["components"]["schemas"].values():
        for name in MODEL_FIELDS:
            component.get("properties", {}).pop(name, None)
    return schemathesis.openapi.from_dict(DOCUMENT)


@pytest.fixture(scope="module", params=KINDS)
def server(request, tmp_path_factory):
    with (
        fresh_database(request.param, tmp_path_factory.mktemp("fuzzed")) as url,
        thread_server(url, allow_private_webhooks=True) as running,
    ):
        yield running


def real_values(server, client):
    """By field name, values that get a call past its 404 or its first 422."""
    session = start(client, guard=True)
    answered = work(client, session, 2)
    values = {
        "dataset_id": [session.dataset_id],
        "session_id": [session.id],
        "query_id": [one(client, session).id, answered[0].id],
        "key_id": [client.keys.invite(session.id, "ann").id],
        "study_id": [client.studies.create(session.dataset_id, seeds=1, oracles=["ideal"]).id],
        "webhook_id": [client.webhooks.create(f"{server.url}/health").id],
        "repair_id": [client.guard.repair(session.id, "ann").id],
        "row_id": [answered[0].row_id],
    }
    return values | {"annotator": ["ann"], "label": ["a", "b"], "file": [blobs(9, start=60)]}


def made_real(value, values, draws):
    if isinstance(value, list):
        return [made_real(item, values, draws) for item in value]
    if not isinstance(value, dict):
        return value
    return {
        name: draws.choice(values[name])
        if name in values and draws.random() < 0.85
        else made_real(item, values, draws)
        for name, item in value.items()
        if name not in MODEL_FIELDS
    }


def fuzz(server, operation, values, examples):
    cases = st.one_of(operation.as_strategy(mode) for mode in schemathesis.GenerationMode)

    @settings(
        max_examples=examples, phases=[Phase.generate], suppress_health_check=list(HealthCheck)
    )
    @given(cases, st.randoms(use_true_random=True))
    def check(case, draws):
        case.path_parameters = made_real(case.path_parameters, values, draws)
        case.body = made_real(case.body, values, draws)
        headers = {"Authorization": f"Bearer {server.key}"}
        reply = case.call(server.url, headers=headers, allow_redirects=False, timeout=60)
        case.validate_response(reply, checks=CHECKS)

    check()


@pytest.mark.parametrize("server", ["sqlite"], indirect=True)
def test_the_calls_of_the_loop_briefly(server, schema):
    with client_of(server) as client:
        values = real_values(server, client)
    loop = [call for call in CALLS if "/queries/" in call or call.endswith(("/next", "/answers"))]
    for call in ["POST /v1/sessions", *loop]:
        fuzz(server, schema.find_operation_by_label(call), values, examples=8)


@pytest.mark.slow
@pytest.mark.parametrize("call", CALLS)
def test_each_call_at_length(server, schema, call):
    with client_of(server) as client:
        values = real_values(server, client)
    fuzz(server, schema.find_operation_by_label(call), values, examples=30)
