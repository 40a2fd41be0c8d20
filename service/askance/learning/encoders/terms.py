"""Turn text into features: TF-IDF over words and their pieces."""

from dataclasses import dataclass
from typing import ClassVar, Self

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc

from askance.learning.encoders.cells import VECTOR_LENGTH, texts_of
from askance.learning.matrices import chunks, evenly
from askance.learning.types import Estimator, Matrix

SPELLING_CHARACTERS = 5_000_000
"""Character n-grams cost ten times what words do, so only columns up to this size get them."""
VOCABULARY_ROWS = 50_000
TERMS = 30_000


def _vectorizers(spelling: bool, rows: int) -> list[Estimator]:
    from sklearn.feature_extraction.text import TfidfVectorizer

    common = {
        "sublinear_tf": True,
        "min_df": 2 if rows >= 20 else 1,
        "max_features": TERMS,
        "dtype": np.float32,
    }
    words = TfidfVectorizer(token_pattern=r"\w+", **common)
    pieces = TfidfVectorizer(analyzer="char_wb", ngram_range=(2, 4), **common)
    return [words, pieces] if spelling else [words]


@dataclass(frozen=True)
class Terms:
    """TF-IDF over the words of a column, or over their pieces of two to four characters."""

    column_types: ClassVar = ("text", "categorical")

    name: str
    vectorizer: Estimator
    scale: float

    @classmethod
    def fit(cls, name: str, column: pa.ChunkedArray) -> list[tuple[Self, Matrix]]:
        """Give each vocabulary that the column yields, with the column's own features."""
        characters = pc.sum(pc.utf8_length(column.cast(pa.large_string()))).as_py() or 0
        vectorizers = _vectorizers(characters <= SPELLING_CHARACTERS, len(column))
        sample = texts_of(column.take(evenly(len(column), VOCABULARY_ROWS)))
        fitted = []
        for vectorizer in vectorizers:
            terms = cls(name, vectorizer, VECTOR_LENGTH / len(vectorizers) ** 0.5)
            try:
                found = vectorizer.fit_transform(sample)
            except ValueError:  # No term occurs twice, so there is nothing to learn from.
                continue
            whole = len(sample) == len(column)
            fitted.append((terms, terms._scaled(found) if whole else terms.encode(column)))
        return fitted

    def encode(self, column: pa.ChunkedArray) -> Matrix:
        from scipy import sparse

        runs = chunks(len(column), 1, VOCABULARY_ROWS)
        parts = [self._scaled(self.vectorizer.transform(texts_of(column[run]))) for run in runs]
        nothing = sparse.csr_array((0, len(self.vectorizer.idf_)), dtype=np.float32)
        return sparse.vstack([nothing, *parts], format="csr")

    def _scaled(self, found: Matrix) -> Matrix:
        from scipy import sparse

        return sparse.csr_array(found, dtype=np.float32) * np.float32(self.scale)
