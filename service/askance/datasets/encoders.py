"""The encoders that an upload chooses for its columns."""

from collections.abc import Sequence

from askance.errors import InvalidInput, listed
from askance.learning import Features, check_encoder
from askance.schemas.datasets import Column
from askance.tables import Table


def choose(table: Table, choices: Sequence[str]) -> None:
    """Set each `column:encoder` on the table's columns, and try them before anything is stored."""
    columns = {column.name: column for column in table.columns}
    chosen: list[Column] = []
    for choice in choices:
        name, _, encoder = choice.rpartition(":")
        if name not in columns:
            raise InvalidInput(
                f'`encoders` has "{choice}". Write column:encoder, with one of these columns: '
                f"{listed(columns, 100)}."
            )
        if columns[name].encoder is not None:
            raise InvalidInput(f'`encoders` names "{name}" twice. A column takes one encoder.')
        columns[name].encoder = encoder.strip()
        check_encoder(columns[name])
        chosen.append(columns[name])
    if chosen:
        Features.build(table.values, chosen)
