"""The order of numbers and names."""

import re


def natural_key(label: str) -> tuple[tuple[int, int, str], ...]:
    """Sorts 9 before 10, 4E2 before 4E10, and numbers before words."""
    parts = re.findall(r"([0-9]+)|([^0-9]+)", label)
    return tuple((0, int(digits), digits) if digits else (1, 0, text.casefold()) for digits, text in parts)
