"""Tell categories, free text, image addresses and identifiers apart."""

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc

from askance.schemas.datasets import ColumnType
from askance.tables import names
from askance.tables.masks import all_match, any_match, count, share
from askance.tables.numbers import without_missing

_SAMPLE_ROWS = 5000
_ENOUGH_ROWS = 20
"""In fewer rows, values that are all different say nothing about a column."""
_IMAGE = r"(?i)^data:image/|^(https?://.*|\S*)\.(png|jpe?g|gif|webp|bmp|svg|avif)([?#]\S*)?$"
_ENDINGS = (
    "wav|mp3|flac|ogg|opus|m4a|aac|aiff?|wma|amr|mp4|mov|avi|mkv|webm|wmv|mpe?g|pdf|docx?|pptx?"
    "|xlsx?|txt|rtf|csv|json|xml|html?|eml|msg|tiff?|heic|png|jpe?g|gif|webp|bmp|svg|dcm|nii|svs"
    "|npy|npz|mat|h5|edf|dat|bin|log|zip|gz"
)
_ADDRESS = (
    rf"(?i)^(([a-z][a-z\d+]*://|www\.|[a-z]:\\|[.~]*/\w+/)\S+|(\S+ ){{0,5}}\S+\.({_ENDINGS}))$"
)
_UNSPACED_SCRIPTS = r"[\p{Han}\p{Hiragana}\p{Katakana}\p{Thai}]{6}"


def are_codes(text: pa.ChunkedArray) -> bool:
    """Whether digits would lose something as numbers: leading zeros, or a 16th digit."""
    if not all_match(text[:100].fill_null("0"), r"^\d+$") or not all_match(text, r"^\d+$"):
        return False
    return any_match(text, r"^0\d") or all_match(text, r"^\d{16,24}$")


def are_words(text: pa.ChunkedArray) -> bool:
    """Whether so few cells start with a figure that the column need not be tried as numbers."""
    sample = without_missing(_sample(text))
    figures = pc.match_substring_regex(sample, r"^\PL*\pN")
    return sample.null_count < len(sample) and share(figures) < 0.25


def string_type(name: str, text: pa.ChunkedArray) -> ColumnType:
    """The type of a column that holds no numbers, dates or vectors."""
    sample = _sample(text)
    if not len(sample):
        return "categorical"
    named = {"image", "img", "photo", "picture", "thumbnail"}.intersection(names.words(name))
    if all_match(sample, _IMAGE) or (named and all_match(sample, r"^https?://\S+$")):
        return "image"
    variety = pc.count_distinct(sample).as_py() / len(sample)
    spaces = pc.mean(pc.count_substring(sample, " ")).as_py()
    unspaced = count(pc.match_substring_regex(sample, _UNSPACED_SCRIPTS)) > len(sample) / 2
    if (spaces >= 3 or unspaced) and (variety > 0.05 or names.names_text(name)):
        return "text"
    if names.names_text(name) and (spaces >= 1 or variety > 0.5):
        return "text"
    return "text" if variety > 0.5 and len(sample) >= _ENOUGH_ROWS else "categorical"


def are_addresses(cells: pa.ChunkedArray) -> bool:
    """Whether a column holds file names or links, but for a few gaps such as `n/a`."""
    if not pa.types.is_string(cells.type) or not len(sample := _sample(cells)):
        return False
    found = pc.match_substring_regex(without_missing(sample), _ADDRESS)
    return share(found) >= 0.9


def looks_like_id(name: str, kind: ColumnType, cells: pa.ChunkedArray) -> bool:
    """Whether a column names rows rather than describes them."""
    if kind not in ("numeric", "categorical", "text") or not len(sample := _sample(cells)):
        return False
    if kind == "numeric" and not pc.floor(sample).equals(sample):
        return False
    variety = pc.count_distinct(sample).as_py() / len(sample)
    if names.names_an_id(name):
        return bool(name.lower() == "id" or variety > 0.5 or variety * len(sample) > 50)
    if kind == "numeric":
        return variety == 1 and _counts_rows(name, cells)
    coded = len(sample) >= _ENOUGH_ROWS and all_match(sample, r"^\S*[\d@/]\S*$")
    return bool(coded and variety > 0.9 and not names.names_text(name))


def _counts_rows(name: str, numbers: pa.ChunkedArray) -> bool:
    fewest = 3 if name == "column_1" else _ENOUGH_ROWS
    if len(numbers) < fewest or numbers.null_count or names.names_a_variable(name):
        return False
    return bool((np.diff(np.asarray(numbers)) == 1).all())


def _sample(cells: pa.ChunkedArray) -> pa.ChunkedArray:
    """Filled cells from the start, middle and end of the column."""
    filled = cells.drop_null()
    if len(filled) <= _SAMPLE_ROWS:
        return filled
    starts = range(0, len(filled), len(filled) // 5 + 1)
    parts = (filled.slice(start, _SAMPLE_ROWS // 5) for start in starts)
    return pa.chunked_array([chunk for part in parts for chunk in part.chunks])
