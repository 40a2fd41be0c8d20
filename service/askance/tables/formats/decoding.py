"""Bytes to text."""

import io
import re
from codecs import BOM_UTF8
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from typing import IO, AnyStr, BinaryIO, TextIO

from askance.errors import InvalidInput, TooLarge

_LATIN = ["utf-8", "utf-8-sig", "utf-16", "utf-16-le", "utf-16-be", "utf-32", "cp1252", "cp1250"]
_OTHERS = ["cp1251", "cp1253", "cp1255", "cp1256", "cp932", "cp949", "gb18030", "big5"]
_LINE_CHARACTERS = 32 * 1024**2


@contextmanager
def decoded(file: BinaryIO, encoding: str | None, notes: list[str]) -> Iterator[TextIO]:
    """The file as text with every line end as `\\n`. The file stays open."""
    name = encoding or _detect(file)
    if not encoding and not name.startswith(("utf", "ascii")):
        notes.append(f"Read the text as {name}. If letters look wrong, send another encoding.")
    file.seek(0)
    try:
        text = io.TextIOWrapper(file, "utf-8-sig" if name in ("utf-8", "ascii") else name)
    except (LookupError, ValueError):
        raise InvalidInput(f'"{name}" is not an encoding. Try utf-8 or cp1252.') from None
    try:
        yield text
    except UnicodeError:
        text.seek(0)
        text.reconfigure(errors="replace")
        line = next((n for n, line in enumerate(text, 1) if "\ufffd" in line), 1)
        raise InvalidInput(
            f"The text in line {line} is not {name}. Save the file as UTF-8, or send its encoding."
        ) from None
    finally:
        text.detach()


def utf8_blocks(text: TextIO, first_line: int) -> Callable[[int], bytes]:
    """A function that takes whole lines of about a given size, from `first_line` on, as UTF-8.

    The opening of `text` must have been read, so that its line ends are known.
    """
    if text.encoding == "utf-8-sig" and text.newlines in ("\n", "\r\n"):  # no need to decode
        file = text.buffer
        file.seek(0)
        file.seek(len(BOM_UTF8) if file.read(len(BOM_UTF8)) == BOM_UTF8 else 0)

        def take(size: int) -> bytes:
            return file.read(size) + read_line(file)
    else:
        text.seek(0)

        def take(size: int) -> bytes:
            return (text.read(size) + read_line(text)).encode()

    for _ in range(first_line - 1):
        take(0)
    return take


def read_line(text: IO[AnyStr]) -> AnyStr:
    line = text.readline(_LINE_CHARACTERS)
    if len(line) == _LINE_CHARACTERS:
        raise TooLarge(f"A line has more than {_LINE_CHARACTERS:,} characters. Send a row a line.")
    return line


def _detect(file: BinaryIO) -> str:
    """Ask chardet about the first part of the file that is not plain ASCII."""
    file.seek(0)
    while (part := file.read(2**16)).isascii() and b"\0" not in part:
        if not part:
            return "utf-8"
    part += file.readline(2**16)
    import chardet

    # A lone ° or µ is taken for Korean unless scripts are ruled out that never stand alone.
    encodings = _LATIN + _OTHERS if re.search(rb"[\x80-\xff]{3}", part) else _LATIN
    found = chardet.detect(part, include_encodings=encodings)["encoding"]
    return (found or "utf-8").lower()
