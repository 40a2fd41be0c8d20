"""Replies that are files."""

import tempfile
from collections.abc import Callable, Iterator
from typing import Any, BinaryIO

from fastapi import Response
from fastapi.responses import StreamingResponse

PIECE = 1 << 20


def documented(*media_types: str) -> dict[int | str, dict[str, Any]]:
    """The `responses` of a route that can send these kinds of file."""
    schema = {"schema": {"type": "string", "format": "binary"}}
    return {200: {"content": {kind.partition(";")[0]: schema for kind in media_types}}}


def attachment(name: str) -> dict[str, str]:
    """`name` is ours, never a user's text."""
    return {"Content-Disposition": f'attachment; filename="{name}"'}


def download(name: str, media_type: str, write: Callable[[BinaryIO], object]) -> Response:
    """Write the whole file first, so that an error is a problem and never a cut download."""
    file = tempfile.TemporaryFile()  # noqa: SIM115
    try:
        write(file)
    except BaseException:
        file.close()
        raise
    headers = attachment(name) | {"Content-Length": str(file.seek(0, 2))}
    return StreamingResponse(pieces(file), headers=headers, media_type=media_type)


def pieces(file: BinaryIO) -> Iterator[bytes]:
    with file:
        file.seek(0)
        yield from iter(lambda: file.read(PIECE), b"")
