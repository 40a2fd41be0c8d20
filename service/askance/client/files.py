"""Turning a file, a folder, bytes or a DataFrame into an upload."""

import io
import os
import tempfile
import zipfile
from collections.abc import Iterator
from contextlib import contextmanager
from os import PathLike
from pathlib import Path
from typing import Any, BinaryIO, Protocol, runtime_checkable

from askance import limits
from askance.errors import InvalidInput, TooLarge, listed


@runtime_checkable
class Frame(Protocol):
    """A table with the Arrow stream interface, such as a pandas or polars DataFrame."""

    def __arrow_c_stream__(self, requested_schema: Any = None) -> Any: ...


Source = str | PathLike[str] | bytes | Frame


@contextmanager
def upload(source: Source) -> Iterator[dict[str, tuple[str, BinaryIO]]]:
    """The `files` of a multipart request. A frame goes as Parquet, which keeps its types."""
    if isinstance(source, bytes):
        yield {"file": ("table", io.BytesIO(source))}
    elif isinstance(source, Frame):
        from pyarrow import parquet

        buffer = io.BytesIO()
        parquet.write_table(arrow(source), buffer)
        yield {"file": ("table.parquet", buffer)}
    elif Path(source).is_dir():
        with tempfile.TemporaryFile() as zipped:
            write_zip(Path(source), zipped)
            yield {"file": (Path(source).resolve().name, zipped)}
    else:
        with Path(source).open("rb") as file:
            yield {"file": (Path(source).name, file)}


def write_zip(folder: Path, out: BinaryIO) -> None:
    """Paths start with the folder's name, as when a file manager zips it. Nothing hidden goes."""
    name = folder.resolve().name.lstrip(".")
    with zipfile.ZipFile(out, "w", strict_timestamps=False) as archive:
        for parent, folders, files in os.walk(folder, followlinks=True):
            folders[:] = sorted(each for each in folders if not each.startswith("."))
            for path in (Path(parent, each) for each in sorted(files) if not each.startswith(".")):
                archive.write(path, name / path.relative_to(folder))
                if out.tell() > limits.UPLOAD_BYTES:
                    raise TooLarge(
                        f"{folder} has more than {limits.UPLOAD_BYTES:,} bytes. "
                        "Upload a part of it, and send the rest with add_rows."
                    )


def arrow(frame: Frame) -> Any:
    """The frame as an Arrow table."""
    import pyarrow

    return pyarrow.table(from_pandas(frame) if hasattr(frame, "reset_index") else frame)


def from_pandas(frame: Any) -> Any:
    """Make a named index a column, and a column that mixes numbers and words text, as in a CSV."""
    import pyarrow
    from pandas.api.types import infer_dtype

    named = [name for name in frame.index.names if name is not None and name not in frame]
    frame = (frame.reset_index(named) if named else frame).rename(columns=str)
    if repeated := frame.columns[frame.columns.duplicated()].unique().tolist():
        raise InvalidInput(f"Several columns are named {listed(repeated)}. Rename them.")
    mixed = [
        name
        for name, column in frame.items()
        if infer_dtype(column).startswith("mixed") and column.map(type).eq(str).any()
    ]
    return pyarrow.Table.from_pandas(
        frame.astype(dict.fromkeys(mixed, "string")), preserve_index=False
    )
