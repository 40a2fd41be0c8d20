"""Replies that are files."""

import os
import tempfile
from collections.abc import Callable, Iterator
from contextlib import ExitStack
from typing import Any, BinaryIO

from fastapi import Response
from fastapi.responses import StreamingResponse

from askance.api.problems import no_room

PIECE = 1 << 20
INERT = {"Content-Security-Policy": "default-src 'none'; style-src 'unsafe-inline'; img-src data:"}
"""The headers of a page that may run no script and load nothing."""


def documented(*media_types: str) -> dict[int | str, dict[str, Any]]:
    """The `responses` of a route that can send these kinds of file."""
    text, binary = {"type": "string"}, {"type": "string", "format": "binary"}
    content = {
        kind.partition(";")[0]: {"schema": text if kind.startswith("text/") else binary}
        for kind in media_types
    }
    return {200: {"content": content}}


def attachment(name: str) -> dict[str, str]:
    """`name` is ours, never a user's text."""
    return {"Content-Disposition": f'attachment; filename="{name}"'}


def download(name: str, media_type: str, write: Callable[[BinaryIO], object]) -> Response:
    """Write the whole file first, so that an error is a problem and never a cut download."""
    try:
        with ExitStack() as on_error:
            file = on_error.enter_context(tempfile.TemporaryFile())
            write(file)
            headers = attachment(name) | {"Content-Length": str(file.seek(0, os.SEEK_END))}
            on_error.pop_all()
    except OSError as error:
        raise no_room() from error
    return StreamingResponse(pieces(file), headers=headers, media_type=media_type)


def pieces(file: BinaryIO) -> Iterator[bytes]:
    with file:
        file.seek(0)
        yield from iter(lambda: file.read(PIECE), b"")
