"""Which columns of a table name the images beside it, and which image each cell means."""

import unicodedata
from collections import defaultdict
from collections.abc import Sequence

import pyarrow as pa

from askance.errors import InvalidInput, listed
from askance.tables.grid import Grid
from askance.tables.images.archive import IMAGE
from askance.tables.names import names_an_id, words
from askance.tables.numbers import is_number
from askance.tables.text import as_text, quoted

_SAMPLE_ROWS = 1_000
_FILE_WORDS = {"image", "img", "photo", "picture", "file", "filename", "name", "path"}


class PathIndex:
    """Finds an image by its path from anywhere, by its name, or by its name with no ending."""

    def __init__(self, paths: Sequence[str], table: str) -> None:
        self._folder = table[: table.rfind("/") + 1]
        self._paths = {_composed(path): path for path in paths}
        self._by_name: dict[str, list[str]] = defaultdict(list)
        for path in paths:
            name = _parts(path)[-1]
            self._by_name[name].append(path)
            self._by_name[IMAGE.sub("", name)].append(path)

    def candidates(self, cell: str) -> list[str]:
        """The images that share the most of the end of their path with the cell."""
        cell = cell.replace("\\", "/").removeprefix("./")
        for whole in (self._folder + cell, cell):
            if path := self._paths.get(_composed(whole)):
                return [path]
        *folders, name = _parts(cell)
        shared = {path: _shared(folders, _parts(path)[:-1]) for path in self._by_name.get(name, ())}
        most = max(shared.values(), default=0)
        return [path for path, count in shared.items() if count == most]


def naming_columns(grid: Grid, index: PathIndex) -> dict[str, list[str | None]]:
    """By column, the path of each row's image. A name with no ending is the last resort."""
    samples = {
        name: as_text(cells.drop_null()[:_SAMPLE_ROWS]).drop_null().to_pylist()
        for name, cells in grid.cells.items()
        if not pa.types.is_nested(cells.type)
    }
    samples = {name: cells for name, cells in samples.items() if _could_name_files(name, cells)}
    found = {
        name: len({path for cell in set(cells) for path in index.candidates(cell)})
        for name, cells in samples.items()
    }
    names = [name for name, cells in samples.items() if found[name] and _are_files(cells)]
    if not names and found:
        best = max(found, key=found.__getitem__)
        names = [best] if 2 * found[best] > len(samples[best]) else []
    columns: dict[str, list[str | None]] = {}
    for name in sorted(names, key=lambda name: -sum("/" in cell for cell in samples[name])):
        if not any(_repeats(grid, name, paths, index) for paths in columns.values()):
            columns[name] = _paths(grid, name, index)
    # What is left of the names would give the class away, as the paths would.
    for name in samples.keys() - columns.keys():
        has_files = _are_files([cell for cell in samples[name] if "://" not in cell])
        if has_files or (
            found[name] and any(_repeats(grid, name, paths, index) for paths in columns.values())
        ):
            grid.hidden[name] = "it holds the names of files"
    return columns


def _are_files(cells: list[str]) -> bool:
    return 2 * sum(bool(IMAGE.search(cell)) for cell in cells) > len(cells)


def _paths(grid: Grid, name: str, index: PathIndex) -> list[str | None]:
    paths = []
    for row, cell in enumerate(as_text(grid.cells[name]).to_pylist()):
        found = index.candidates(cell) if cell else []
        if len(found) > 1:
            raise InvalidInput(
                f"Column {quoted(name)} has {quoted(cell)} in {grid.place(row)}, which could be "
                f"any of: {listed(found, 3)}. Write the image's folder too."
            )
        paths.append(next(iter(found), None))
    return paths


def _repeats(grid: Grid, name: str, paths: list[str | None], index: PathIndex) -> bool:
    """Whether a column names the same images, as `file` does beside `path`."""
    cells = as_text(grid.cells[name][:_SAMPLE_ROWS]).to_pylist()
    pairs = zip(cells, paths, strict=False)
    return {path in index.candidates(cell) for cell, path in pairs if cell and path} == {True}


def _could_name_files(name: str, cells: list[str]) -> bool:
    """Numbers fit names such as 17.jpg by chance, so their column must say that it is meant to."""
    if not all(map(is_number, cells)):
        return True
    return names_an_id(name) or not _FILE_WORDS.isdisjoint(words(name))


def _shared(folders: list[str], others: list[str]) -> int:
    """How many innermost folders are equal."""
    pairs = list(zip(reversed(folders), reversed(others), strict=False))
    return next((n for n, (one, other) in enumerate(pairs) if one != other), len(pairs))


def _parts(path: str) -> list[str]:
    return _composed(path).casefold().split("/")


def _composed(path: str) -> str:
    return unicodedata.normalize("NFC", path)
