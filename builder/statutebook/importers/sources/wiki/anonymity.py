"""Keeping out the names of editors who have no account: IP addresses, and temporary accounts."""

import ipaddress
import re
from collections.abc import Iterable

_IP = r"\d{1,3}(?:\.\d{1,3}){3}|[0-9A-Fa-f]{0,4}(?::[0-9A-Fa-f]{0,4}){2,7}"
_TEMPORARY = r"(?:~|&#126;)\d+(?:-\d+)*|(?:\*|&#42;)Unregistered[ _]\d+"
"""MediaWiki's two defaults, the older one last. A dump marks such an account in no other way."""
_BARE_NAME = re.compile(rf"(?<![\w.])(?:{_IP})(?![\w:]|\.\d)|{_TEMPORARY}")
_LINK_TO_NAME = re.compile(rf"\[\[[^\[\]|]*?[:/](?:{_IP}|{_TEMPORARY})(?:\|[^\[\]]*)?\]\]")
_TEMPORARY_WITH_YEAR = re.compile(r"~2\d{3}-[\d-]+")
_NOBODY = "an anonymous editor"


def is_anonymous(editor: str) -> bool:
    """An editor who was imported from another wiki has that wiki's name and a > in front."""
    name = editor.rpartition(">")[2]
    return _is_ip(name) or bool(re.fullmatch(_TEMPORARY, name))


class Anonymity:
    def __init__(self, editors: Iterable[str]) -> None:
        self._editors = {editor.rpartition(">")[2].casefold() for editor in editors}

    def text(self, text: str) -> str:
        """Removes only signatures and the names of known editors, since 1.2.3.4 may be a rule's number."""
        if not self._editors and "ontributions" not in text and "talk:" not in text:
            return text
        unsigned = _LINK_TO_NAME.sub(_NOBODY, text)
        return _BARE_NAME.sub(
            lambda found: _NOBODY if found[0].casefold() in self._editors else found[0], unsigned
        )

    def summary(self, summary: str) -> str:
        """In a summary, any address is taken for an editor's unless it is cited as a rule."""

        def published(found: re.Match[str]) -> str:
            name = found[0]
            is_cited = re.search(rf"(?i)(?:rule|section|§) ?{re.escape(name)}", summary)
            is_editor = (_is_ip(name) and len(name) > 2 and not is_cited) or _TEMPORARY_WITH_YEAR.fullmatch(
                name
            )
            return _NOBODY if is_editor else name

        return _BARE_NAME.sub(published, self.text(summary))


def _is_ip(name: str) -> bool:
    try:
        ipaddress.ip_address(name)
    except ValueError:
        return False
    return True
