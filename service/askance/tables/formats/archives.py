"""A table that comes compressed, or as the one file of a zip or tar archive."""

import bz2
import gzip
import lzma
import re
import tarfile
import tempfile
import zipfile
from collections.abc import Callable, Iterator, Sequence
from contextlib import ExitStack, contextmanager
from typing import IO, Any, BinaryIO

import pyarrow as pa

from askance import limits
from askance.errors import InvalidInput, TooLarge, Unavailable, listed
from askance.tables.formats.foreign import refusal
from askance.tables.grid import check_unpacked_size

_MOST_LAYERS = 3
_PIECE = 1024**2
_COMPRESSIONS: dict[bytes, Callable[[BinaryIO], Any]] = {
    rb"\x1f\x8b": gzip.open,
    rb"BZh\d(1AY|\x17rE)": bz2.open,
    rb"\xfd7zXZ|\x5d\0\0": lzma.open,
    rb"\x28\xb5\x2f\xfd": lambda file: pa.CompressedInputStream(_Borrowed(file), "zstd"),
    rb"\x04\x22\x4d\x18": lambda file: pa.CompressedInputStream(_Borrowed(file), "lz4"),
}
_WORKBOOK_PARTS = {
    "xl/workbook.xml", "xl/workbook.bin", "xl/_rels/workbook.xml.rels", "content.xml",
}  # fmt: skip
_DOCUMENTS = {
    "word/document.xml": "a Word document",
    "ppt/presentation.xml": "a PowerPoint presentation",
    "Index/Document.iwa": "an Apple Numbers or Pages document",
}
_LITTER = re.compile(
    r"(?i)(^|/)(__MACOSX/|@eaDir/|\$RECYCLE\.BIN/|\.[^./]|~\$|Icon\r$|(eh)?thumbs\.db$|desktop\.ini$"
    r"|(read_?me|licen[cs]e)(\.(?!jpe?g|png)\w+)?$)|:Zone\.Identifier$"
)
_ENTRIES, _DIRECTORY_BYTES = 4, 5
"""Places in a zip's last record."""
_MOST_ENTRIES = 5 * limits.IMAGES // 2
"""macOS adds an entry for each file, and folders are entries too."""


class _Borrowed:
    """A file that Arrow may read but not close."""

    closed = False

    def __init__(self, file: BinaryIO) -> None:
        self.read = file.read

    def close(self) -> None:
        pass


@contextmanager
def unpacked(file: BinaryIO, filename: str) -> Iterator[tuple[BinaryIO, str]]:
    """The innermost file and its name. It is unpacked to disk, and never past the limit."""
    with ExitStack() as stack:
        for _ in range(_MOST_LAYERS + 1):
            if (inner := _inside(file, filename, stack)) is None:
                yield file, filename
                return
            file, filename = stack.enter_context(tempfile.TemporaryFile()), inner[1]
            _copy(stack.enter_context(inner[0]), file)
    raise InvalidInput("The file is an archive of archives. Unpack the table first.")


def _inside(file: BinaryIO, filename: str, stack: ExitStack) -> tuple[IO[bytes], str] | None:
    file.seek(0)
    magic = file.read(512)
    file.seek(0)
    for pattern, decompress in _COMPRESSIONS.items():
        if re.match(pattern, magic):
            return decompress(file), filename
    if magic[257:263] in (b"ustar\0", b"ustar ") and b"\0" in magic[:257]:
        tar = stack.enter_context(tarfile.open(fileobj=file))  # noqa: SIM115
        name = _only_file([member.name for member in tar if member.isfile()])
        return (member, name) if (member := tar.extractfile(name)) else None
    if magic.startswith((b"PK\x03\x04", b"PK\x05\x06")):
        return _inside_zip(stack.enter_context(open_zip(file)))
    return None


def open_zip(file: BinaryIO) -> zipfile.ZipFile:
    """Refuse a zip of too many files by its last record, before their list is read into memory."""
    end = zipfile._EndRecData(file)  # type: ignore[attr-defined]
    if end and (end[_ENTRIES] > _MOST_ENTRIES or end[_DIRECTORY_BYTES] > 200 * _MOST_ENTRIES):
        raise TooLarge(
            f"The zip has too many files: one upload may have {limits.IMAGES:,} images. "
            "Send some now, and add the rest."
        )
    return zipfile.ZipFile(file)


def is_document(archive: zipfile.ZipFile) -> bool:
    """Whether the zip is a workbook or the like, whose pictures are only a part of it."""
    return not {*_WORKBOOK_PARTS, *_DOCUMENTS}.isdisjoint(archive.namelist())


def is_litter(name: str) -> bool:
    return _LITTER.search(name) is not None


def _inside_zip(archive: zipfile.ZipFile) -> tuple[IO[bytes], str] | None:
    names = [member.filename for member in archive.infolist() if not member.is_dir()]
    if not _WORKBOOK_PARTS.isdisjoint(names):
        return None
    for part in _DOCUMENTS.keys() & names:
        raise refusal(_DOCUMENTS[part])
    member = archive.getinfo(_only_file(names))
    if member.flag_bits & 1:
        raise InvalidInput("The zip archive has a password. Unpack the table first.")
    check_unpacked_size(member.file_size, limits.UPLOAD_BYTES)
    return archive.open(member), member.filename


def _only_file(names: Sequence[str]) -> str:
    files = [name for name in names if not is_litter(name)]
    if len(files) != 1:
        held = f"{len(files):,} files: {listed(files, 5)}" if files else "no table"
        raise InvalidInput(f"The archive holds {held}. Send one table, or images in a zip.")
    return files[0]


def _copy(source: IO[bytes], target: BinaryIO) -> None:
    while piece := source.read(_PIECE):
        check_unpacked_size(target.tell() + len(piece), limits.UPLOAD_BYTES)
        try:
            target.write(piece)
        except OSError as error:
            raise Unavailable(
                "There is no room to unpack the file. Free some in TMPDIR."
            ) from error
