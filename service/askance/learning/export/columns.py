"""The features of a dataset, rebuilt from scikit-learn transformers that read raw rows."""

from functools import partial
from itertools import groupby
from typing import Any

import numpy as np
from sklearn.compose import ColumnTransformer
from sklearn.impute import SimpleImputer
from sklearn.pipeline import make_pipeline
from sklearn.preprocessing import OneHotEncoder
from sklearn.utils import check_array

from askance.errors import InvalidInput
from askance.learning.encoders import Category, Embedding, Number, Terms, Transformed
from askance.learning.encoders.cells import FARTHEST
from askance.learning.features import Features
from askance.learning.matrices import is_dense
from askance.learning.steps import call
from askance.learning.types import Estimator

NOT_A_TIME = float(np.iinfo(np.int64).min)


def assembled(estimator: Estimator, **learned: Any) -> Estimator:
    """Give an estimator the attributes that fitting would have."""
    estimator.__dict__.update(learned)
    return estimator


def _cast(dtype: str) -> Estimator:
    return call(np.asarray, dtype=dtype)


def _filled(missing: Any, value: Any, width: int, dtype: type) -> Estimator:
    imputer = SimpleImputer(
        missing_values=missing, strategy="constant", fill_value=value, keep_empty_features=True
    )
    return imputer.fit(np.zeros((1, width), dtype))


def _blanks(value: Any, width: int = 1) -> list[Estimator]:
    """Give steps that replace NaN, None and the empty string with one value."""
    fill = [_filled(blank, "", width, object) for blank in (np.nan, None)]
    return [_cast("object"), *fill, *([_filled("", value, width, object)] if value else [])]


def _scaled(scale: Any, shift: Any) -> list[Estimator]:
    return [
        call(partial(np.multiply, np.asarray(scale))),
        call(partial(np.add, np.asarray(shift))),
        call(np.nan_to_num),
        call(np.clip, a_min=-FARTHEST, a_max=FARTHEST),
    ]


def _as_floats(width: int, are_dates: bool) -> list[Estimator]:
    if not are_dates:
        return [*_blanks("nan", width), _cast("float64")]
    seconds = [*_blanks("", width), _cast("datetime64[s]"), _cast("float64")]
    return [*seconds, _filled(NOT_A_TIME, np.nan, width, float)]


def _numbers(numbers: list[Number]) -> list[Estimator]:
    read = _as_floats(len(numbers), numbers[0].is_date)
    shifts = [-number.median * number.scale for number in numbers]
    return [*read, *_scaled([number.scale for number in numbers], shifts)]


def _category(category: Category) -> list[Estimator]:
    levels = np.array(category.levels, object)
    encoder = OneHotEncoder(categories=[levels], handle_unknown="ignore", sparse_output=False)
    return [*_blanks(""), _cast("str"), _cast("object"), encoder.fit(levels[:, None])]


def _embedding(embedding: Embedding) -> list[Estimator]:
    scaled = _scaled(embedding.scale, -embedding.centre * embedding.scale)
    return [_cast("object"), call(np.ravel), call(np.stack), _cast("float64"), *scaled]


def _terms(terms: Terms) -> list[Estimator]:
    scale = call(partial(np.multiply, np.float32(terms.scale)))
    return [*_blanks(""), call(np.ravel), terms.vectorizer, scale]


def _transformed(encoder: Transformed) -> list[Estimator]:
    strings = [*_blanks(""), _cast("str"), _cast("object")]
    read = {
        "text": [*_blanks(""), call(np.ravel)],
        "categorical": strings,
        "numeric": _as_floats(1, are_dates=False),
        "date": _as_floats(1, are_dates=True),
        "embedding": [_cast("object"), call(np.ravel), call(np.stack), _cast("float64")],
    }
    # A pipeline counts as fitted if its last step does, which a plug-in's may not show.
    return [*read[encoder.column_type], encoder.transformer, call(None)]


def column_steps(features: Features) -> list[Estimator]:
    """Give the steps from raw rows to the matrix: a data frame by name, or lists by position."""
    layout = features.layout
    runs = [list(run) for _, run in groupby(layout.numbers, lambda number: number.is_date)]
    parts = [([number.name for number in run], _numbers(run)) for run in runs]
    parts += [([each.name], _category(each)) for each in layout.categories if each.levels]
    parts += [([each.name], _embedding(each)) for each in layout.embeddings]
    parts += [([each.name], _terms(each)) for each in layout.terms]
    parts += [([each.name], _transformed(each)) for each in layout.transformed]
    if not parts:
        raise InvalidInput(
            "This dataset has no column to learn from, so there is no model to export. "
            "Upload it again with learn_columns."
        )
    position = {name: index for index, name in enumerate(layout.names)}
    columns = [[position[name] for name in names] for names, _ in parts]
    # Fitting on stand-ins lets scikit-learn set up its own bookkeeping of the columns.
    table = ColumnTransformer([(f"part{i}", call(None), each) for i, each in enumerate(columns)])
    table.fit(np.zeros((1, len(position))))
    table.transformers_[: len(parts)] = [
        (f"part{index}", make_pipeline(*steps), columns[index])
        for index, (_, steps) in enumerate(parts)
    ]
    names = np.array(layout.names, object)
    table = assembled(table, feature_names_in_=names, sparse_output_=not is_dense(features.matrix))
    return [table, call(check_array, accept_sparse="csr", dtype="float32")]
