"""Reading how long another server asks to be left alone."""

from datetime import UTC, datetime
from email.utils import parsedate_to_datetime

import httpx

LONGEST_SECONDS = 36 * 3600


def seconds_asked(reply: httpx.Response) -> float:
    """`Retry-After`, which is a number of seconds or a date (RFC 9110); 0 if it is neither."""
    text = reply.headers.get("retry-after", "")
    try:
        seconds = float(text) if text.isdecimal() else seconds_until(parsedate_to_datetime(text))
    except (ValueError, OverflowError):
        return 0
    return min(max(seconds, 0), LONGEST_SECONDS)


def seconds_until(moment: datetime) -> float:
    """A date that names no zone is in UTC, as all of HTTP's are."""
    return (moment.replace(tzinfo=moment.tzinfo or UTC) - datetime.now(UTC)).total_seconds()
