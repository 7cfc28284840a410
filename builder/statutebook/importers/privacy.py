"""Keeping e-mail addresses and passwords out of what is published.

Addresses are told apart by the order in which they first appear. A hash would let anyone confirm a guess.
"""

import html
import re
from collections.abc import Mapping
from urllib.parse import unquote

from statutebook.events.values import MAX_NAME

_AT = (
    r"(?:\\*[@＠﹫]|%(?:25)*40|=40|&(?:amp;)*(?:#0*64|#x0*40|commat);"
    r"|\\(?:u00|x)40| ?[\[({<](?:at|@)[\])}>] ?|_at_)"
)
_DOT = r"(?:\\*\.|%(?:25)*2e|&period;| ?[\[({<](?:dot|\.)[\])}>] ?|_dot_)"
_ENTITY = r"&#x?[0-9a-f]{2,7};"
_LOCAL = rf"(?:\w|{_ENTITY})(?:[\w.+%'-]|\\[_.+-]|{_ENTITY}| ?[\[(]dot[\])] ?){{0,200}}?"
_DOMAIN = rf"(?:(?:[\w-]|\\[_-]){{1,63}}{_DOT}){{1,8}}[^\W\d_]{{2,}}(?![^\W_])|(?:[\w.-]{{0,63}}{_ENTITY}){{1,99}}[\w-]*"
# Mailing lists write "at" for the sign. It is an ordinary word too, so it takes brackets or a "dot" as well.
_SPELT_OUT = (
    r"(?<=[<(])[\w.+-]+ at (?:[\w-]+\.)+[a-z]{2,}(?=>)|[\w.+-]+ at (?!the )(?:[\w-]+ dot )+[a-z]{2,3}\b"
)
_MAILBOX = rf"(?<![^\W_]|[.+%-])(?P<mailbox>{_LOCAL}{_AT}(?:{_DOMAIN})|{_SPELT_OUT})"
_ADDRESS = re.compile(rf"(?i)(?P<bracket><)?(?:mailto:)?{_MAILBOX}(?(bracket)>?)")
_MAY_HOLD_ONE = re.compile(rf"(?i)[@＠﹫]|{_AT}| dot | at \S+>")
_MAIL_LINK = re.compile(r"(?i)\[([^\[\]]*)\]\(mailto:([^\s()?]+)[^\s()]*\)")
_CREDENTIALS = re.compile(r"(?<=://)[^\s/]+@")
_NAME_WITH_ADDRESS = re.compile(
    rf"(?i)(?P<name>.*?)\s*[<(]?(?:mailto:)?(?P<local>[^\s<>()@]+?){_AT}(?P<host>[^\s<>()]+)[>)]?"
)


class AddressRemover:
    """Replaces each address by a mark that is the same for the same address, so that a change still shows."""

    def __init__(self) -> None:
        self._counts: dict[str, int] = {}

    def __call__(self, text: str) -> str:
        if not _MAY_HOLD_ONE.search(text):
            return text
        unlinked = _MAIL_LINK.sub(
            lambda link: link[2] if link[1] == link[2] else f"{link[1]} {link[2]}", text
        )
        return _ADDRESS.sub(self._mark, _CREDENTIALS.sub("", unlinked))

    def _mark(self, address: re.Match[str]) -> str:
        count = self._counts.setdefault(_unescaped(address["mailbox"]), len(self._counts) + 1)
        return "(address withheld)" if count == 1 else f"(address {count} withheld)"


class People:
    """The names under which people are published."""

    def __init__(self, players: Mapping[str, tuple[str, ...]]) -> None:
        self.current: dict[str, str] = {}
        """Former names and addresses, in lower case, with the name that their owner now uses."""
        self.replacements: dict[str, str] = {}
        """Names that were given up. They are replaced within longer names too."""
        self._settled = {
            other.casefold(): name for name, others in players.items() for other in (name, *others)
        }
        self._namesakes: dict[str, list[str | None]] = {}

    def name(self, written: str) -> str | None:
        written = " ".join(written.split())
        name, address = _parted(written)
        former = (written.casefold(), address or "", name.casefold(), f"@{name.casefold()}")
        now = next((self.current[each] for each in former if each in self.current), None)
        name = self._replaced(_parted(now)[0] if now else name)
        if settled := next(filter(None, map(self._settled.get, (name.casefold(), *former))), None):
            return _parted(settled)[0]
        name = name[: MAX_NAME - len(" (999)")].strip()
        return (name if now else self._told_apart(name, address)) or None

    def _replaced(self, name: str) -> str:
        for old, new in self.replacements.items():
            if old in name and not re.search(rf"(?<!\w){re.escape(new)}(?!\w)", name):
                name = re.sub(rf"(?<!\w){re.escape(old)}(?!\w)", new.replace("\\", r"\\"), name)
        return name

    def _told_apart(self, name: str, address: str | None) -> str:
        """The second address behind a name is taken for a second person."""
        if address is None:
            return name
        addresses = self._namesakes.setdefault(name.casefold(), [])
        if address not in addresses:
            addresses.append(address)
        return f"{name} ({count})" if (count := addresses.index(address) + 1) > 1 else name


def _parted(written: str) -> tuple[str, str | None]:
    """The name, and any address. Someone who goes by an address is named by the part before the @."""
    if not (match := _NAME_WITH_ADDRESS.match(written)):
        return written.removeprefix("@"), None
    name = f"{match['name'] or match['local']} {_parted(written[match.end() :].strip())[0]}".strip()
    return name.removeprefix("@"), _unescaped(f"{match['local']}@{match['host']}")


def _unescaped(address: str) -> str:
    return re.sub(_DOT, ".", re.sub(_AT, "@", unquote(html.unescape(address)).casefold())).replace("\\", "")
