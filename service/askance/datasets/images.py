"""Reading a dataset's stored images: a column of them to learn from, or one to show."""

import base64
import math
from collections.abc import Iterator
from contextlib import suppress

import numpy as np
import pyarrow as pa

from askance import limits
from askance.errors import InvalidInput, NotFound
from askance.schemas.datasets import IMAGE_ADDRESS
from askance.service import Service
from askance.store import Store, images, sessions
from askance.tables import ImageFiles, Table, pictures
from askance.tables.text import quoted

ROWS_AT_ONCE = 256


def read(store: Store, dataset_id: str, cells: pa.ChunkedArray) -> Iterator[bytes | None]:
    """Each cell's file as it was uploaded; None where a cell has none.

    A few megabytes are held at a time, and no connection between cells. `pictures.decoded` turns
    a file into upright pixels.
    """
    for start in range(0, len(cells), ROWS_AT_ONCE):
        digests = [_digest(cell) for cell in cells.slice(start, ROWS_AT_ONCE).to_pylist()]
        with store.read() as db:
            sizes = images.sizes(db, dataset_id, set(digests))
        batches = np.cumsum([sizes.get(digest, 0) for digest in digests]) // images.BATCH_BYTES
        for batch in np.unique(batches):
            wanted = [digests[row] for row in np.flatnonzero(batches == batch)]
            with store.read() as db:
                files = images.read(db, dataset_id, set(wanted))
            if any(digest and digest not in files for digest in wanted):
                raise NotFound(f'Dataset "{dataset_id}" was just deleted.')
            yield from map(files.get, wanted)


def files_of(store: Store, dataset_id: str, table: Table) -> ImageFiles:
    """A stored table's images, to store them again."""
    stored = [table.values[column.name] for column in table.columns if column.stored]
    parts = [part for cells in stored for part in cells.chunks]
    addresses = pa.chunked_array([pa.chunked_array(parts, pa.string()).unique().drop_null()])

    def each() -> Iterator[tuple[str, bytes]]:
        files = zip(addresses.to_pylist(), read(store, dataset_id, addresses), strict=True)
        return ((_digest(address), data) for address, data in files if data)

    with store.read() as db:
        return ImageFiles(images.total_size(db, dataset_id), each)


def sent(store: Store, dataset_id: str, cell: str | None) -> bytes | None:
    """The file of a cell that a client sent: a `data:` URL, or the address of a stored image."""
    if cell is None:
        return None
    if digest := _digest(cell):
        with store.read() as db:
            if (stored := images.find(db, digest.replace("\x00", ""), dataset_id)) is not None:
                return stored
    with suppress(Exception):  # Pillow's decoders share no narrower base class.
        data = base64.b64decode(cell.removeprefix("data:").partition(";base64,")[2])
        if math.prod(pictures.dimensions(data)) <= limits.IMAGE_PIXELS:
            pictures.check(data)
            return data
    raise InvalidInput(
        f"{quoted(cell[:60])} is no image that can be read. Send one of the dataset's addresses, "
        f"or a file of up to {limits.IMAGE_PIXELS:,} pixels as data:image/png;base64,..."
    )


def _digest(cell: str | None) -> str:
    is_stored = cell is not None and cell.startswith(IMAGE_ADDRESS)
    return str(cell).removeprefix(IMAGE_ADDRESS) if is_stored else ""


def shown(
    service: Service, digest: str, session_id: str | None, size: int | None
) -> tuple[bytes, str]:
    """An image for a browser, and its media type. A session's key reaches its dataset's only."""
    with service.store.read() as db:
        dataset_id = session_id and sessions.get(db, session_id).dataset_id
        data = images.find(db, digest, dataset_id)
    if data is None:
        raise NotFound("There is no such image. Take its address from a row's values.")
    return pictures.for_browser(data, size)
