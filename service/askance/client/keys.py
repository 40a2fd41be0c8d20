"""Calls on keys."""

from collections.abc import Iterator
from dataclasses import dataclass

from askance.client.connection import Connection
from askance.schemas.keys import Identity, IssuedKey, Key


@dataclass(frozen=True)
class Keys:
    _api: Connection

    def invite(self, session_id: str, annotator: str) -> IssuedKey:
        """A key, and a link, that let one annotator work on one session."""
        body = {"role": "annotator", "session_id": session_id, "annotator": annotator}
        return self._api.create(IssuedKey, "/keys", json=body)

    def invite_reviewer(self, session_id: str, name: str) -> IssuedKey:
        """A key, and a link, that let one person settle one session's conflicts."""
        body = {"role": "reviewer", "session_id": session_id, "annotator": name}
        return self._api.create(IssuedKey, "/keys", json=body)

    def create_owner(self, name: str | None = None) -> IssuedKey:
        return self._api.create(IssuedKey, "/keys", json={"role": "owner", "name": name})

    def sign_in(self) -> IssuedKey:
        """Exchange the token of a sign-in link, given as this client's key, for an owner key."""
        return self._api.post(IssuedKey, "/sign-in")

    def get(self, key_id: str) -> Key:
        return self._api.get(Key, f"/keys/{key_id}")

    def revoke(self, key_id: str) -> None:
        self._api.delete(f"/keys/{key_id}")

    def me(self) -> Identity:
        return self._api.get(Identity, "/me")

    def list(self, session_id: str | None = None) -> Iterator[Key]:
        return self._api.items(Key, "/keys", session_id=session_id)
