"""Marking the values that stood in a file without quotes."""


class Unquoted(str):
    """It is kept as typed, like any text. Among an experiment's own fields it may be a number, or true or false."""

    __slots__ = ()
