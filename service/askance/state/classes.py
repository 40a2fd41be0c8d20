"""Class names and their codes."""

from collections.abc import Iterable, Mapping, Sequence
from typing import NamedTuple

from askance.errors import InvalidInput, listed
from askance.formulas import restored
from askance.state.corpus import NO_LABEL


class Renumbering(NamedTuple):
    """What merging or removing classes did to the codes, which always run from 0 with no gap."""

    position: int
    codes: list[int]
    """The new code for each old one, or NO_LABEL for a class that was removed."""
    names: list[str]
    """The name for each old code."""


class ClassBook:
    """A class keeps its code when it is renamed, or when others are added before it."""

    def __init__(self, names: Iterable[str]) -> None:
        self.names: list[str] = []
        self.codes: dict[str, int] = {}
        self.first_codes: dict[str, int] = {}
        """What each name meant when first used: the dataset's labels still go by these."""
        self.renumberings: list[Renumbering] = []
        self._add(names)

    def __len__(self) -> int:
        return len(self.names)

    def _add(self, names: Iterable[str]) -> None:
        for name in names:
            if name not in self.codes:
                self.codes[name] = len(self.names)
                self.first_codes.setdefault(name, len(self.names))
                self.names.append(name)

    def change(
        self, renames: Mapping[str, str], classes: Sequence[str], position: int
    ) -> Renumbering | None:
        """Rename, which merges classes that get one name; then keep just `classes`."""
        renamed, wanted = [renames.get(name, name) for name in self.names], set(classes)
        self.names = [name for name in dict.fromkeys(renamed) if name in wanted]
        self.codes = {name: code for code, name in enumerate(self.names)}
        moved = [self.codes.get(name, NO_LABEL) for name in renamed]
        former = {name: moved[code] for name, code in self.first_codes.items()}
        self.first_codes = self.codes | {n: code for n, code in former.items() if code != NO_LABEL}
        renumbered = len(self.names) < len(renamed)
        self._add(classes)
        if not renumbered:
            return None
        self.renumberings.append(Renumbering(position, moved, renamed))
        return self.renumberings[-1]

    def renumbered_at(self, position: int) -> Renumbering | None:
        latest = self.renumberings[-1] if self.renumberings else None
        return latest if latest and latest.position == position else None

    def code(self, label: str) -> int:
        """The code of a name, or of a former one that a page may still show.

        Failing those, the name may be as a CSV export writes it: `'+ve` for `+ve`.
        """
        code = self._find(label)
        if code is None and (code := self._find(restored(label))) is None:
            raise InvalidInput(
                f'Label "{label}" is not a class of this session. '
                f"Use one of: {listed(self.names, 100)}."
            )
        return code

    def _find(self, name: str) -> int | None:
        return self.codes.get(name, self.first_codes.get(name))

    def name(self, code: int | None) -> str | None:
        return None if code is None else self.names[code]

    def name_at(self, position: int, code: int | None) -> str | None:
        """The present name for a code in the event at `position`, or a removed class's last."""
        for each in self.renumberings:
            if code is not None and each.position > position:
                if each.codes[code] == NO_LABEL:
                    return each.names[code]
                code = each.codes[code]
        return self.name(code)
