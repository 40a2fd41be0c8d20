"""The errors that callers can mend. The API sends each as an RFC 9457 problem document."""

from collections.abc import Iterable, Mapping
from itertools import islice


class AskanceError(Exception):
    """An error whose message names the cause and the mend."""

    status = 500
    slug = "internal"
    title = "The service failed"


class Unauthorized(AskanceError):
    status = 401
    slug = "unauthorized"
    title = "A valid key is needed"


class Forbidden(AskanceError):
    status = 403
    slug = "forbidden"
    title = "This key does not reach that"


class NotFound(AskanceError):
    status = 404
    slug = "not-found"
    title = "There is no such thing"


class Conflict(AskanceError):
    status = 409
    slug = "conflict"
    title = "That contradicts what is already stored"


class NewClasses(Conflict):
    """Added rows have labels that the caller must first confirm as classes."""

    slug = "new-classes"
    title = "These rows would add classes"

    def __init__(self, message: str, resemblances: Mapping[str, str | None]) -> None:
        super().__init__(message)
        self.resemblances = resemblances
        """For each new label, the class that it may be a misspelling of."""


class TooLarge(AskanceError):
    status = 413
    slug = "too-large"
    title = "The input is past a limit"


class InvalidInput(AskanceError):
    status = 422
    slug = "invalid-input"
    title = "The input cannot be used"


class PluginFailed(AskanceError):
    """A plug-in is missing, raised an exception or gave a malformed result. Retrying won't help."""

    status = 424
    slug = "plugin-failed"
    title = "A plug-in failed"


class Unavailable(AskanceError):
    status = 503
    slug = "unavailable"
    title = "The store cannot be used right now"


def listed(names: Iterable[str], most: int = 20) -> str:
    """Join names for a message, cutting a long list short."""
    shown = list(islice(names, most + 1))
    return ", ".join(shown[:most]) + (", ..." if len(shown) > most else "")
