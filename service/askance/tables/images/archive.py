"""The files of a zip of images: sorted by kind, held to the limits, and checked."""

import hashlib
import re
import zipfile
from collections.abc import Iterator
from concurrent.futures import ThreadPoolExecutor
from contextlib import suppress
from typing import BinaryIO

from askance import limits
from askance.errors import InvalidInput, TooLarge, listed
from askance.schemas.datasets import IMAGE_ADDRESS
from askance.tables import pictures
from askance.tables.formats.archives import is_document, is_litter, open_zip
from askance.tables.grid import check_unpacked_size
from askance.tables.table import ImageFiles, natural
from askance.tables.text import quoted

IMAGE = re.compile(
    r"(?i)\.(jpe?g|jpe|jfif|png|webp|gif|bmp|tiff?|avif|jp2|p[bgpn]m|"
    r"hei[cf]|svg|jxl|psd|dcm|dng|cr[23]|nef|arw)$"
)
"""The endings in the second line are of formats that are not read, and are named as such."""
_TABLE = re.compile(r"(?i)\.(csv|tsv|xlsx?|ods|jsonl|ndjson|parquet)$")
_READ = "Askance reads JPEG, PNG, WebP, GIF, BMP, TIFF, AVIF, JPEG 2000 and PNM."
_UTF8_FLAG, _PASSWORD_FLAG = 0x800, 0x1
_METHODS = zipfile.ZIP_STORED, zipfile.ZIP_DEFLATED
"""The others are not unpacked a piece at a time, or not at all."""
_HEADER_BYTES = 128 * 1024
"""Most files give their size within these, and the others are read whole."""
_THREADED_BYTES = 20_000
"""Smaller files are checked more quickly by one thread."""


class ImageArchive:
    """A zip with images and at most one table. A path has `/` between its folders."""

    def __init__(self, archive: zipfile.ZipFile, encoding: str | None) -> None:
        self._zip = archive
        self.notes: list[str] = []
        self.addresses: dict[str, str] = {}
        """By path, the address of each image that `check` found whole."""
        members = [member for member in archive.infolist() if _is_file(member)]
        tables = [member for member in members if _TABLE.search(member.filename)]
        paths = [self._path(member, None if tables else encoding) for member in members]
        self._members = dict(zip(paths, members, strict=True))
        self.images = sorted(filter(IMAGE.search, self._members), key=natural)
        self.table = _only_table(list(filter(_TABLE.search, self._members)))
        if others := sorted(self._members.keys() - {*self.images, self.table}):
            self.notes.append(f"Left out, as no images ({len(others):,}): {listed(others, 5)}.")
        self._check_directory()

    @classmethod
    def of(cls, file: BinaryIO, encoding: str | None) -> "ImageArchive | None":
        """None unless the file is a zip with an image in it. Others are left to be tables."""
        file.seek(0)
        if file.read(4) == b"PK\x03\x04":
            with suppress(zipfile.BadZipFile, NotImplementedError, UnicodeError):
                archive = open_zip(file)
                names = (member.filename for member in archive.infolist() if _is_file(member))
                if not is_document(archive) and any(map(IMAGE.search, names)):
                    return cls(archive, encoding)
        return None

    def read(self, path: str, most: int = limits.IMAGE_BYTES) -> bytes:
        member = self._members[path]
        try:
            with self._zip.open(member) as file:
                return file.read(min(most, member.file_size))
        except MemoryError:
            raise
        except Exception as error:
            raise InvalidInput(f"The zip is damaged at {quoted(path)}. Make it again.") from error

    def check(self) -> None:
        """Hold every header to the limits, and only then decode each image."""
        pixels, opened = 0, []
        for path in self.images:
            if size := self._pixels(path):
                pixels += size
                opened.append(path)
            if pixels > limits.UPLOAD_PIXELS:
                raise TooLarge(
                    f"The images have more than {limits.UPLOAD_PIXELS:,} pixels in all. "
                    "Scale them down, or send some now and add the rest."
                )
        with ThreadPoolExecutor(pictures.DECODERS, "images") as threads:
            is_large = self._bytes(opened) > _THREADED_BYTES * len(opened)
            found = list(
                threads.map(self._address, opened) if is_large else map(self._address, opened)
            )
        self.addresses = {path: at for path, at in zip(opened, found, strict=True) if at}
        broken = [path for path in self.images if path not in self.addresses]
        if not self.addresses:
            raise InvalidInput(f"No image in the zip can be read: {listed(broken, 5)}. {_READ}")
        if broken:
            self.notes.append(
                f"Left out, as broken or in another format ({len(broken):,}): "
                f"{listed(broken, 50)}. {_READ}"
            )

    def files(self) -> ImageFiles:
        """The distinct images, to be read while the upload is still open."""
        paths = {at.removeprefix(IMAGE_ADDRESS): path for path, at in self.addresses.items()}

        def read() -> Iterator[tuple[str, bytes]]:
            return ((digest, self.read(path)) for digest, path in paths.items())

        return ImageFiles(self._bytes(list(paths.values())), read)

    def _path(self, member: zipfile.ZipInfo, encoding: str | None) -> str:
        """macOS writes UTF-8 without saying so, and Windows its own code page and backslashes."""
        name = member.filename
        if not member.flag_bits & _UTF8_FLAG and not name.isascii():
            with suppress(UnicodeError):  # Python 3.12 may have found the Unicode name itself.
                name = self._decoded(name.encode("cp437"), encoding)
        return name.replace("\\", "/").removeprefix("./").lstrip("/")

    def _decoded(self, name: bytes, encoding: str | None) -> str:
        with suppress(UnicodeError):
            return name.decode()
        try:
            text = name.decode(encoding or "cp850")
        except (LookupError, UnicodeError) as error:
            raise InvalidInput(f"The zip's names are not in the encoding {encoding}.") from error
        if not encoding and not self.notes:
            self.notes.append(
                f"The zip does not say how its names are spelt. If {quoted(text)} is wrong, send "
                "the code page of the Windows that made it, such as encoding=cp866 or cp932."
            )
        return text

    def _check_directory(self) -> None:
        if len(self.images) > limits.IMAGES:
            raise TooLarge(
                f"The zip has {len(self.images):,} images, and one upload may have "
                f"{limits.IMAGES:,}. Send some now, and add the rest."
            )
        used = [*self.images, *filter(None, [self.table])]
        check_unpacked_size(self._bytes(used), limits.UNPACKED_BYTES)
        for path in used:
            member = self._members[path]
            if member.flag_bits & _PASSWORD_FLAG:
                raise InvalidInput("The zip has a password. Make it again without one.")
            if member.compress_type not in _METHODS:
                raise InvalidInput(
                    f"{quoted(path)} is packed in an unusual way. Make the zip again with "
                    "Deflate, or choose the folder itself in the page."
                )
            if member.file_size > limits.IMAGE_BYTES:
                raise TooLarge(
                    f"{quoted(path)} has more than {limits.IMAGE_BYTES:,} bytes. Make it smaller."
                )

    def _bytes(self, paths: list[str]) -> int:
        return sum(self._members[path].file_size for path in paths)

    def _pixels(self, path: str) -> int:
        """0 if the file does not begin as an image."""
        for most in (_HEADER_BYTES, limits.IMAGE_BYTES):
            data = self.read(path, most)
            with suppress(Exception):  # the decoders raise all sorts
                width, height = pictures.dimensions(data)
                break
        else:
            return 0
        if width * height > limits.IMAGE_PIXELS:
            raise TooLarge(
                f"{quoted(path)} has {width:,} x {height:,} pixels, and the limit is "
                f"{limits.IMAGE_PIXELS:,}. Scale it down."
            )
        return width * height

    def _address(self, path: str) -> str | None:
        data = self.read(path)
        try:
            pictures.check(data)
        except MemoryError:
            raise
        except Exception:
            return None
        return IMAGE_ADDRESS + hashlib.sha256(data).hexdigest()[:32]


def _is_file(member: zipfile.ZipInfo) -> bool:
    name = member.filename.replace("\\", "/")
    return not name.endswith("/") and not is_litter(name)


def _only_table(paths: list[str]) -> str | None:
    if len(paths) > 1:
        raise InvalidInput(
            f"The zip has {len(paths):,} tables beside its images: {listed(paths, 5)}. Keep one."
        )
    return next(iter(paths), None)
