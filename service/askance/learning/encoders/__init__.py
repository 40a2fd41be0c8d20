"""Encoders turn one column into float32 features."""

from askance.errors import InvalidInput, listed
from askance.learning.encoders.category import Category
from askance.learning.encoders.embedding import Embedding
from askance.learning.encoders.number import Number
from askance.learning.encoders.scikit_learn import Transformed
from askance.learning.encoders.terms import Terms
from askance.plugins import ENCODERS
from askance.schemas.datasets import Column

__all__ = ["Category", "Embedding", "Number", "Terms", "Transformed", "check_encoder", "encoder_of"]

DEFAULTS = {
    "numeric": "standard",
    "date": "standard",
    "categorical": "one_hot",
    "text": "tfidf",
    "embedding": "vector",
}


def encoder_of(column: Column) -> type | None:
    """Give the class that encodes a column; None if the column is not learned from."""
    if column.use != "learn" or column.type not in DEFAULTS:
        return None
    name = column.encoder or DEFAULTS[column.type]
    return ENCODERS[name] if name in ENCODERS.built_in else Transformed


def check_encoder(column: Column) -> None:
    """Refuse the encoder that a caller chose for a column, if it is unknown or cannot read it."""
    ENCODERS.require(str(column.encoder))
    if (encoder := encoder_of(column)) is None:
        raise InvalidInput(
            f'Column "{column.name}" is not learned from, so it takes no encoder. '
            "Name it in `learn_columns`, or leave it out of `encoders`."
        )
    if column.type not in (types := getattr(encoder, "column_types", DEFAULTS)):
        raise InvalidInput(
            f'The encoder "{column.encoder}" cannot read "{column.name}", whose type is '
            f"{column.type}. It reads: {listed(types)}. `column_types` changes a column's type."
        )
