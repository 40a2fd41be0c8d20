"""Class names and their codes."""

from collections.abc import Iterable, Mapping

from askance.errors import InvalidInput, listed


class ClassBook:
    """A class keeps its code when it is renamed, or when others are added before it."""

    def __init__(self, names: Iterable[str]) -> None:
        self.names: list[str] = []
        self.codes: dict[str, int] = {}
        self.first_codes: dict[str, int] = {}
        """What each name meant when first used: the dataset's labels still go by these."""
        self.add(names)

    def __len__(self) -> int:
        return len(self.names)

    def add(self, names: Iterable[str]) -> None:
        for name in names:
            if name not in self.codes:
                self.codes[name] = len(self.names)
                self.first_codes.setdefault(name, len(self.names))
                self.names.append(name)

    def rename(self, renames: Mapping[str, str]) -> None:
        self.names = [renames.get(name, name) for name in self.names]
        self.codes = {name: code for code, name in enumerate(self.names)}
        self.first_codes = self.codes | self.first_codes

    def code(self, label: str) -> int:
        """The code of a name, or of a former one that a page may still show."""
        code = self.codes.get(label, self.first_codes.get(label))
        if code is None:
            raise InvalidInput(
                f'Label "{label}" is not a class of this session. '
                f"Use one of: {listed(self.names, 100)}."
            )
        return code

    def name(self, code: int | None) -> str | None:
        return None if code is None else self.names[code]
