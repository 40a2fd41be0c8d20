"""Turning whatever a plug-in's code raises into an error that names the plug-in."""

import logging
from collections.abc import Iterator
from contextlib import contextmanager

from askance.errors import PluginFailed

log = logging.getLogger(__name__)

CAUSE_CHARACTERS = 600


@contextmanager
def blamed_on(kind: str, name: str, failure: str = "failed") -> Iterator[None]:
    """Raise `PluginFailed` in place of any exception, and log the traceback for the author."""
    try:
        yield
    except PluginFailed:
        raise  # One plug-in called another, which is the one to name.
    except (Exception, SystemExit) as error:
        cause = " ".join(str(error).replace("\0", "").split())[:CAUSE_CHARACTERS]
        message = f'The {kind} "{name}" {failure}. {type(error).__name__}: {cause}'
        log.warning("%s", message, exc_info=True)
        raise PluginFailed(message) from error
