"""Keys: who may call what."""

from datetime import datetime
from typing import Literal

from pydantic import ConfigDict

from askance.schemas.base import Name, Reply, Request

Role = Literal["owner", "annotator", "reviewer"]
OWNER = "owner"
"""The name under which an owner's rulings are recorded."""


class NewKey(Request):
    """A key to make. An annotator's or a reviewer's works for one session under one name."""

    model_config = ConfigDict(
        json_schema_extra={
            "examples": [
                {"role": "annotator", "session_id": "se_8d1e04c7a2f95b36", "annotator": "reader-1"}
            ]
        }
    )

    role: Role
    session_id: Name | None = None
    annotator: Name | None = None
    """The name that their work is recorded under. For a reviewer, `name` by default."""
    name: Name | None = None
    """What it is for."""


class Identity(Reply):
    """Whose key a call was made with."""

    role: Role
    session_id: str | None
    annotator: str | None


class Key(Identity):
    """A stored key, without its secret."""

    id: str
    name: str | None
    created_at: datetime
    expires_at: datetime | None


class IssuedKey(Key):
    """A new key. Only its hash is stored, so the secret cannot be read again."""

    key: str
    link: str
    """Opens the pages with this key: for an annotator or a reviewer, their invitation."""
