"""What a text model is told of each class."""

import re
from collections.abc import Mapping, Sequence

from askance.tables.names import words

_CODE = re.compile(r"[a-z]?\d*|\d+[a-z]?|[ivx]+|(class|label|cluster|group|cat|type)\d*")


def describe_classes(names: Sequence[str], definitions: Mapping[str, str]) -> dict[int, str]:
    """By code, each class's name in plain words, and its definition.

    A name such as `2`, `B` or `stage_II` says nothing. Unless most classes are described, none is.
    """
    spelt = [words(name) for name in names]
    shared = set.intersection(*map(set, spelt)) if spelt else set()
    found = {}
    for code, (name, its_words) in enumerate(zip(names, spelt, strict=True)):
        is_code = all(word in shared or _CODE.fullmatch(word) for word in its_words)
        is_code &= set(its_words) != shared or not shared  # "spam", beside "not spam"
        plain = "" if is_code else re.sub(r"(?<=[a-z])(?=[A-Z])|_+", " ", name)
        if text := ": ".join(filter(None, (plain, definitions.get(name, "").strip()))):
            found[code] = text
    return found if len(found) > max(1, len(names) / 2) else {}
