"""Reading a dataset's stored images: a column of them to learn from, or one to show."""

from collections.abc import Iterator

import numpy as np

from askance.errors import NotFound
from askance.schemas.datasets import IMAGE_ADDRESS
from askance.service import Service
from askance.store import Store, images, sessions
from askance.tables import Table, pictures

ROWS_AT_ONCE = 256


def read(
    store: Store, dataset_id: str, table: Table, column: str, first_row: int = 0
) -> Iterator[bytes | None]:
    """Each row's file as it was uploaded, from `first_row` on; None where a row has none.

    `table` has the dataset's first rows. A few megabytes are held at a time, and no connection
    between rows. `pictures.decoded` turns a file into upright pixels.
    """
    for start in range(first_row, len(table), ROWS_AT_ONCE):
        cells = table.values[column].slice(start, ROWS_AT_ONCE).to_pylist()
        digests = [_digest(cell) for cell in cells]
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
