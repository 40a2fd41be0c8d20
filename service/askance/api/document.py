"""The OpenAPI document. `python -m askance.api.document` prints it as YAML."""

from typing import Any

import yaml
from fastapi import FastAPI
from fastapi.openapi.utils import get_openapi

from askance import __version__
from askance.api.problems import ERRORS, MEDIA_TYPE
from askance.schemas.base import Problem

DESCRIPTION = """\
Active learning that does not take its oracle on trust.

Upload a table, start a session on it, then ask for the next query and answer it. Every call under
`/v1` needs a key. A 2xx reply to a write means that it is synced to disk. Errors are RFC 9457
problem documents whose `detail` names the cause and the mend.
"""


def document(app: FastAPI) -> dict[str, Any]:
    """FastAPI's document, with the key and the errors that the gate and the handlers add."""
    spec = get_openapi(
        title="Askance", version=__version__, description=DESCRIPTION, routes=app.routes
    )
    schemas = spec["components"]["schemas"]
    for unused in ("HTTPValidationError", "ValidationError"):
        schemas.pop(unused, None)
    place = "#/components/schemas/{model}"
    schemas["Problem"] = Problem.model_json_schema(ref_template=place, mode="serialization")
    schemas |= schemas["Problem"].pop("$defs")
    spec["components"]["securitySchemes"] = {"key": {"type": "http", "scheme": "bearer"}}
    content = {MEDIA_TYPE: {"schema": {"$ref": "#/components/schemas/Problem"}}}
    spec["components"]["responses"] = {
        error.__name__: {"description": f"{error.title}.", "content": content}
        for error in ERRORS.values()
    }
    for path, operations in spec["paths"].items():
        for method, operation in operations.items():
            if path.startswith("/v1"):
                operation["security"] = [{"key": []}]
            for status in statuses(method, path):
                reference = f"#/components/responses/{ERRORS[status].__name__}"
                operation["responses"][str(status)] = {"$ref": reference}
            operation["responses"] = dict(sorted(operation["responses"].items()))
    return spec


def statuses(method: str, path: str) -> list[int]:
    if not path.startswith("/v1"):
        return [503] if path == "/ready" else []
    named = [404, 409, 424] if "{" in path or method != "get" else []
    return [401, 403, 422, 503, *named, *([413] if method != "get" or "{" in path else [])]


def as_yaml(app: FastAPI) -> str:
    class Plain(yaml.SafeDumper):
        def ignore_aliases(self, data: Any) -> bool:
            return True

    return yaml.dump(app.openapi(), Dumper=Plain, sort_keys=False, allow_unicode=True, width=100)


if __name__ == "__main__":
    from askance.api.app import create_app

    print(as_yaml(create_app()), end="")
