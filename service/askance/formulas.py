"""What in a CSV cell a spreadsheet would run. The patterns suit both `re` and Arrow's RE2."""

import re

FORMULA = r"^'*(\s*[=+\-@]|[\t\r\n])"
"""Text that has apostrophes there already gets one more, so that taking one off restores it."""
HARMLESS = r"^[+-]?([$€£¥]?[\d.,]*\d[.,]?([eE][+-]?\d+)? ?[%$€£¥]?)?$"
"""A number or a lone sign starts like a formula, and is left as it is."""
DEFUSED = f"^'({FORMULA[1:]})"
"""The start of a defused cell. Its first group is that start without our apostrophe."""


def defused(text: str) -> str:
    """Put an apostrophe before text that would run."""
    return f"'{text}" if re.match(FORMULA, text) and not re.match(HARMLESS, text) else text


def restored(text: str) -> str:
    """The text that `defused` was given."""
    return re.sub(DEFUSED, r"\1", text)
