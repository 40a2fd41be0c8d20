"""What in a CSV cell a spreadsheet would run. The patterns suit both `re` and Arrow's RE2."""

import re

FORMULA = r"^(\s*[=+\-@]|[\t\r])"
HARMLESS = r"^[+-]?((\d+\.?\d*|\.\d+)([eE][+-]?\d+)?)?$"
"""A number or a lone sign starts like a formula, and is left as it is."""


def defused(text: str) -> str:
    """Put an apostrophe before text that would run."""
    return f"'{text}" if re.match(FORMULA, text) and not re.match(HARMLESS, text) else text
