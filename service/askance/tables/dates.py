"""Dates as people write them: 2024-01-31, 31.01.2024, 1/31/24 2:30 PM and 31 Jan 2024."""

import re
from contextlib import suppress
from datetime import UTC, datetime

import pyarrow as pa
import pyarrow.compute as pc

from askance.tables.table import MOMENT

_MONTHS = (
    "january", "february", "march", "april", "may", "june", "july", "august", "september",
    "october", "november", "december",
)  # fmt: skip
_MONTH_NUMBERS = {name[:n]: number for number, name in enumerate(_MONTHS, 1) for n in (3, 4, 9)}
_MONTH = f"({'|'.join(_MONTH_NUMBERS)})\\.?"
_DAYS = {
    "ymd": r"(\d{4})[-/.](\d\d?)[-/.](\d\d?)",
    "either": r"(\d\d?)[-/.](\d\d?)[-/.](\d{4})|(\d\d?)/(\d\d?)/(\d\d)|(\d\d)\.(\d\d)\.(\d\d)",
    "dmy": rf"(\d\d?)\.?[ -]{_MONTH},?[ -](\d{{4}}|\d\d)",
    "mdy": rf"{_MONTH} (\d\d?),? (\d{{4}})",
}
_TIME = r"(?:,?[ t](\d\d?):(\d\d(?::\d\d(?:\.\d+)?)?) ?([ap]m)? ?(z|utc|[+-]\d\d(?::?\d\d)?)?)?"
_FORMS = {order: re.compile(f"(?:{day}){_TIME}") for order, day in _DAYS.items()}
_EXCEL_DAYS_TO_1970 = 25_569
_DAYS_1900_TO_1904 = 1_462


def look_like_dates(text: pa.ChunkedArray) -> pa.ChunkedArray:
    return pc.match_substring_regex(text, f"(?i)^(?:{'|'.join(_DAYS.values())}){_TIME}$")


def is_date(cell: str) -> bool:
    return any(form.fullmatch(cell.lower()) for form in _FORMS.values())


def read_dates(text: pa.ChunkedArray, order: str) -> pa.ChunkedArray:
    """Timestamps, null where a cell is no date. `order` says how to take 01/02/2024."""
    with suppress(pa.ArrowInvalid):
        return in_calendar(text.cast(MOMENT))
    distinct = pc.unique(text).drop_null()
    moments = pa.array([read_date(cell, order) for cell in distinct.to_pylist()], MOMENT)
    return pa.chunked_array([moments]).take(pc.index_in(text, distinct))


def read_date(cell: str, order: str) -> datetime | None:
    """One date. A time with a zone becomes UTC."""
    for form_order, form in _FORMS.items():
        if match := form.fullmatch(cell.lower()):
            *day, hour, minutes, half, zone = match.groups()
            fields = order if form_order == "either" else form_order
            parts = dict(zip(fields, filter(None, day), strict=False))
            with suppress(ValueError, OverflowError, KeyError):
                return _moment(parts, int(hour or 0), minutes or "00", half, zone or "z")
    return None


def _moment(day: dict[str, str], hour: int, minutes: str, half: str | None, zone: str) -> datetime:
    year = int(day["y"])
    if len(day["y"]) == 2:
        year += 1900 if year >= 69 else 2000  # as POSIX does
    if half:
        hour = hour % 12 + 12 * (half == "pm")
    month = _MONTH_NUMBERS.get(day["m"]) or int(day["m"])
    offset = "Z" if zone.isalpha() else zone
    text = f"{year:04}-{month:02}-{int(day['d']):02}T{hour:02}:{minutes}{offset}"
    return datetime.fromisoformat(text).astimezone(UTC).replace(tzinfo=None)


def from_serials(days: pa.ChunkedArray, *, from_1904: bool) -> pa.ChunkedArray:
    """Timestamps from the day counts that spreadsheets keep, null outside 1900 to 9999."""
    days = pc.add(days, _DAYS_1900_TO_1904 if from_1904 else 0)
    days = pc.if_else(pc.and_(pc.greater(days, 60), pc.less(days, 2_958_465)), days, None)
    seconds = pc.round(pc.multiply(pc.subtract(days, _EXCEL_DAYS_TO_1970), 86_400))
    return seconds.cast(pa.int64()).cast(pa.timestamp("s")).cast(MOMENT)


def in_calendar(moments: pa.ChunkedArray) -> pa.ChunkedArray:
    """Make the years empty that Arrow can hold and Python cannot."""
    after, before = pc.greater_equal(moments, datetime.min), pc.less_equal(moments, datetime.max)
    return pc.if_else(pc.and_(after, before), moments, None)
