"""The order of numbers and names.

order.js does the same in the browser, and tests/fixtures/text/order.json holds the two together.
"""

import re

from statutebook.text.folding import fold

_PART = re.compile(r"([0-9]+)|([^0-9]+)")


def natural_key(label: str) -> tuple[tuple[int, int, str], ...]:
    """Sorts 9 before 10, 4E2 before 4E10, numbers before words, and Émile with the Es."""
    parts = _PART.findall(fold(label))
    return tuple((0, int(digits), digits) if digits else (1, 0, text) for digits, text in parts)
