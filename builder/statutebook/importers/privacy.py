"""Keeping e-mail addresses and passwords out of what is published."""

import re

_CREDENTIALS = re.compile(r"(?<=://)[^\s/@]+@")
_ADDRESS = re.compile(r"<?(?:mailto:)?(?<![\w.+%-])(\w[\w.+%'-]*)@[\w-]+(?:\.[\w-]+)*\.[^\W\d_]{2,}\b>?")
_BRACKETED_ADDRESS = re.compile(r"\s*[<(][^\s<>()]+@[^\s<>()]+[>)]")


def without_addresses(text: str) -> str:
    return _ADDRESS.sub("(address withheld)", _CREDENTIALS.sub("", text)) if "@" in text else text


def public_name(name: str) -> str:
    """Someone who goes by an address keeps the part before the @, which tells them from others."""
    return re.sub(r"(?<=\S)@\S+", "", _BRACKETED_ADDRESS.sub("", name) or name.strip("<>()")).removeprefix(
        "@"
    )
