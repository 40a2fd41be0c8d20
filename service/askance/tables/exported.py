"""The columns that an export adds, and how to know them when it is uploaded again."""

import re
from collections.abc import Iterable, Sequence

EXPORTED = ("source", "annotator", "suspect", "prediction", "confidence")
"""The columns that follow the label in every export, in order."""
ORIGINAL_LABEL = "original_label"
SUGGESTED = ("suggestion", "suggestion_confidence")
"""The last columns, where another model's suggestions were sent to the session."""
EXPORT_PREFIX = "askance_"
"""Goes before a name of ours, as often as it takes to differ from the table's own names."""

_OPINIONS = ("disputed", "answers", "notes", "probability")
"""These come next. The first release did not write them."""


def unprefixed(name: str) -> str:
    return re.sub(f"^({EXPORT_PREFIX})+", "", name)


def is_export(names: Iterable[str]) -> bool:
    return bool(_ours(list(names), EXPORTED, "suspect"))


def is_csv_export(opening: str) -> bool:
    return is_export(opening.partition("\n")[0].strip().split(","))


def exported_columns(names: Sequence[str]) -> list[str]:
    """The columns that Askance added, if the file is an export, or an export of an export."""
    if not (added := _ours(names, EXPORTED, "suspect")):
        return []
    after = names[min(map(names.index, added)) :]
    originals = [name for name in after if unprefixed(name) == ORIGINAL_LABEL]
    later = [*_ours(names, _OPINIONS, "disputed"), *_ours(after, SUGGESTED, SUGGESTED[1])]
    return [*added, *later, *originals]


def _ours(names: Sequence[str], keys: Sequence[str], rarest: str) -> list[str]:
    """Each export adds all the `keys`, under the longest names. The user may have deleted one."""
    if not any(name.endswith(rarest) for name in names):
        return []
    found = {key: sorted((n for n in names if unprefixed(n) == key), key=len) for key in keys}
    exports = min(len(found[rarest]), sorted(map(len, found.values()))[1])
    return [name for alike in found.values() for name in alike[::-1][:exports]]
