"""Copying the values that other people's programs hand us."""

from collections.abc import Iterator, Mapping, MappingView
from enum import Enum
from typing import Any


def plain_copy(value: Any) -> Any:
    """A program's value as JSON would hold it. It is a copy, since the program may go on changing its own."""
    if isinstance(value, Enum):
        return plain_copy(value.value)
    if hasattr(value, "tolist"):  # NumPy's numbers and arrays.
        value = value.tolist()
    if isinstance(value, Mapping):
        return {plain_copy(key): plain_copy(each) for key, each in value.items()}
    if isinstance(value, set | frozenset):
        return sorted(map(plain_copy, value), key=str)
    is_list = isinstance(value, list | tuple | MappingView | Iterator)
    return list(map(plain_copy, value)) if is_list else value
