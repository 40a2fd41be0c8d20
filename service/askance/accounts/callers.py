"""Who is calling, and what their key reaches."""

import hmac
from dataclasses import dataclass, field

from askance.errors import Forbidden, Unauthorized
from askance.schemas.keys import Role
from askance.service import Service
from askance.store import keys


@dataclass(frozen=True)
class Caller:
    """The owner, or one annotator or reviewer of one session."""

    role: Role
    secret: str = field(repr=False)
    session_id: str | None = None
    annotator: str | None = None
    worker: str | None = None
    """The worker that calls, which may change a study's sessions only while it holds the lease."""

    def require_owner(self, what: str = "This call") -> None:
        self.require_role("owner", what=what)

    def require_role(self, role: Role, what: str = "This call") -> None:
        """An owner's key may do whatever another may."""
        if self.role not in ("owner", role):
            needed = " or ".join(dict.fromkeys(["owner", role]))
            raise Forbidden(f"{what} needs an {needed} key, and this key's role is {self.role}.")

    def require_session(self, session_id: str) -> None:
        if self.session_id not in (None, session_id):
            raise Forbidden(f'This key works for session "{self.session_id}" only.')

    def acting_as(self, annotator: str | None) -> str | None:
        """The name that a call is made under."""
        if self.annotator is not None and annotator not in (None, self.annotator):
            raise Forbidden(f'This key works under the name "{self.annotator}" only.')
        return self.annotator or annotator


def configured_owner(service: Service, secret: str) -> Caller | None:
    """Recognise the keys that a server is started with, which needs no look-up."""
    known = [key for key in (service.config.key, service.config.worker_key) if key]
    matches = any(hmac.compare_digest(secret.encode(), key.encode()) for key in known)
    return Caller("owner", secret) if matches else None


def identify(service: Service, secret: str) -> Caller:
    with service.store.read() as db:
        key = keys.find(db, secret)
    if key is None or key.role == keys.LINK:
        raise Unauthorized(
            "This key is unknown, revoked or out of date. Ask the owner for a new one; "
            "`askance key` makes an owner key."
        )
    return Caller(key.role, secret, key.session_id, key.annotator)
