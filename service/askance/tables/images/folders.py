"""Which of an image's folders names its class."""

import re
from collections.abc import Sequence
from itertools import takewhile

from askance.tables.text import folded

_NO_CLASS = re.compile(r"(?i)unlabell?ed|unsorted|to[ _-]?label")
_GROUPING = re.compile(
    r"(?i)(seg_)?(train(ing)?|test(ing)?|val(idation)?)([ _-]?set)?|images|imgs?"
)


def folder_classes(paths: Sequence[str], known: Sequence[str], asked: bool) -> list[str | None]:
    """Each image's outermost folder, after those that all share and those such as train/.

    If all are in one folder, that is a class only if it is `known` as one, or labels were `asked`.
    """
    folders = {path.rpartition("/")[0] for path in paths}
    has_splits = any("train" in folder.lower().split("/") for folder in folders)
    parts = {folder: _meaningful(folder, has_splits) for folder in folders}
    levels = zip(*parts.values(), strict=False)
    shared = len(list(takewhile(lambda level: len(set(level)) == 1, levels)))
    if all(len(names) == shared for names in parts.values()) and shared:
        names = next(iter(parts.values()))
        shared -= asked or folded(names[-1]) in map(folded, known)
    classes = {
        folder: names[shared] if names[shared:] and not _NO_CLASS.fullmatch(names[shared]) else None
        for folder, names in parts.items()
    }
    return [classes[path.rpartition("/")[0]] for path in paths]


def _meaningful(folder: str, has_splits: bool) -> list[str]:
    """A folder called valid is a split beside train, and otherwise a class."""
    names = [name for name in folder.split("/") if name and not _GROUPING.fullmatch(name)]
    if has_splits and "train" not in folder.lower().split("/") and "valid" in names:
        names.remove("valid")
    return names
