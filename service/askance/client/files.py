"""Turning a path, bytes or a DataFrame into an upload."""

import io
from collections.abc import Iterator
from contextlib import contextmanager
from os import PathLike
from pathlib import Path
from typing import Any, BinaryIO, Protocol, runtime_checkable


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
    else:
        with Path(source).open("rb") as file:
            yield {"file": (Path(source).name, file)}


def arrow(frame: Frame) -> Any:
    """The frame's columns, without the one that pandas adds for an unnamed index."""
    import pyarrow

    table = pyarrow.table(frame)
    return table.drop_columns([n for n in table.column_names if n.startswith("__index_level_")])
