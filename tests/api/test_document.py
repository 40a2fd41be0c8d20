"""The OpenAPI document."""

import re
from pathlib import Path

import httpx
import yaml

from askance.api.app import create_app

COMMITTED = Path(__file__).parents[2] / "openapi.yaml"


def test_the_committed_document_is_current():
    committed = yaml.safe_load(COMMITTED.read_text(encoding="utf-8"))
    assert committed == create_app().openapi(), "run `make openapi`"


def test_every_operation_is_described_with_its_errors():
    for path, methods in create_app().openapi()["paths"].items():
        for operation in methods.values():
            assert operation["description"]
            assert not path.startswith("/v1") or {"401", "503"} <= set(operation["responses"])


def test_the_docs_page_needs_nothing_from_outside(server):
    with httpx.Client(base_url=server.url, verify=False) as http:
        addresses = re.findall(r'(?:src|href)="([^"]+)"', http.get("/docs").text)
        assert addresses and all(address.startswith("/") for address in addresses)
        assert all(http.get(address).status_code == 200 for address in addresses)
