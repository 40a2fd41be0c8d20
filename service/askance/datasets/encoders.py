"""The encoders that an upload chooses for its columns."""

from collections.abc import Sequence

from askance.errors import InvalidInput, PluginFailed, listed
from askance.learning import Features, check_encoder
from askance.plugins import ENCODERS
from askance.schemas.datasets import Column
from askance.state.corpus import Corpus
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


def try_on_added_rows(corpus: Corpus, more: Table) -> None:
    """Rows cannot be taken out again, so one that a plug-in refuses would stop every session."""
    if any(column.encoder not in (None, *ENCODERS.built_in) for column in corpus.table.columns):
        try:
            for encoder in corpus.interim.features().layout.transformed:
                encoder.encode(more.values[encoder.name])
        except PluginFailed as error:
            raise PluginFailed(f"Nothing was added. {error}") from error
