"""Bytes to a typed table with notes on what was assumed, and back to a file."""

from askance.tables.chunks import from_chunks, to_chunks
from askance.tables.demos import demos
from askance.tables.exported import EXPORT_PREFIX, EXPORTED, ORIGINAL_LABEL, SUGGESTED
from askance.tables.originals import original_labels, original_values
from askance.tables.reading import read_more, read_table, read_text_columns
from askance.tables.records import from_records
from askance.tables.searching import matching_rows
from askance.tables.summaries import copy_groups, spreads
from askance.tables.table import ImageFiles, Table
from askance.tables.writing import MEDIA_TYPES, write_table

__all__ = [
    "EXPORTED",
    "EXPORT_PREFIX",
    "MEDIA_TYPES",
    "ORIGINAL_LABEL",
    "SUGGESTED",
    "ImageFiles",
    "Table",
    "copy_groups",
    "demos",
    "from_chunks",
    "from_records",
    "matching_rows",
    "original_labels",
    "original_values",
    "read_more",
    "read_table",
    "read_text_columns",
    "spreads",
    "to_chunks",
    "write_table",
]
