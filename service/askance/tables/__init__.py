"""Bytes to a typed table with notes on what was assumed, and back to a file."""

from askance.tables.chunks import from_chunks, to_chunks
from askance.tables.demos import Demo, demos
from askance.tables.leaks import EXPORT_PREFIX, EXPORTED
from askance.tables.reading import read_more, read_table, read_text_columns
from askance.tables.records import from_records
from askance.tables.summaries import copy_groups, spreads
from askance.tables.table import Table
from askance.tables.writing import MEDIA_TYPES, write_table

__all__ = [
    "EXPORTED",
    "EXPORT_PREFIX",
    "MEDIA_TYPES",
    "Demo",
    "Table",
    "copy_groups",
    "demos",
    "from_chunks",
    "from_records",
    "read_more",
    "read_table",
    "read_text_columns",
    "spreads",
    "to_chunks",
    "write_table",
]
