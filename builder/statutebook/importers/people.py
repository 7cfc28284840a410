"""The names under which people are published."""

import datetime
import re
from collections.abc import Iterable, Mapping
from functools import partial

from statutebook.events.values import MAX_NAME
from statutebook.rulebooks.addresses import AT_SIGN, unescaped

PERSONAL_LABEL = re.compile(
    r"(?i)(?:\w+[ _-])?(?:(?:tele)?phone|tel|mobile|cell|fax|zip|post(?:al)?[ _-]?code|e-?mail|born"
    r"|birth\w*|dob|discord|telegram|slack|whatsapp)(?:[ _-](?:id|no|number|code|address))?\.?"
    r"|(?:user|chat|account)[ _-]?id"
)
"""That of a field with a person's own details, which are no part of a game."""
_NAME_WITH_ADDRESS = re.compile(
    rf"(?i)(?P<name>.*?)\s*[<(]?(?:mailto:)?(?P<local>[^\s<>()@]+?){AT_SIGN}(?P<host>[^\s<>()]+)[>)]?"
)


class People:
    def __init__(self, players: Mapping[str, tuple[str, ...]]) -> None:
        self.current: dict[str, str] = {}
        """Former names and addresses, in lower case, with the name that their owner now uses."""
        self.replacements: dict[str, str] = {}
        """Names that were given up. They are replaced within longer names too."""
        self.committers: set[str] = set()
        self._others: set[str] = set()
        """Longer names that hold one that was given up, and are other people's."""
        self._settled = {
            other.casefold(): name for name, others in players.items() for other in (name, *others)
        }
        self._namesakes: dict[str, list[str | None]] = {}

    def name(self, written: str) -> str | None:
        written = " ".join(written.split())
        name, address = _parted(written)
        former = (written.casefold(), address or "", name.casefold(), f"@{name.casefold()}")
        now = next((self.current[each] for each in former if each in self.current), None)
        name = self.replaced(_parted(now)[0] if now else name)
        if settled := next(filter(None, map(self._settled.get, (name.casefold(), *former))), None):
            return _parted(settled)[0]
        name = name[: MAX_NAME - len(" (999)")].strip()
        return (name if now else self._told_apart(name, address)) or None

    def learn_namesakes(self, appearances: Iterable[tuple[str, datetime.date]]) -> None:
        """A longer name is another person's if it is no committer's, and is met only before the short one."""
        days: dict[str, list[datetime.date]] = {}
        for name, day in appearances:
            days.setdefault(name.casefold(), []).append(day)
        committers = {self.replaced(name).casefold() for name in self.committers}
        for old in map(str.casefold, self.replacements):
            self._others |= {
                name
                for name in days
                if f" {old} " in f" {name} "
                and max(days[name]) < min(days.get(old, [datetime.date.min]))
                and self.replaced(name).casefold() not in committers
            }

    def replaced(self, text: str) -> str:
        """With each name that was given up replaced, in any letter case."""
        for old, new in self.replacements.items():
            was, now, folded = old.casefold(), new.casefold(), text.casefold()
            if was in folded and not (was in now and now in folded):
                others = "|".join(map(re.escape, sorted(self._others))) or "(?!)"
                pattern = rf"(?i)(?<!\w)(?:({others})|{re.escape(old)})(?!\w)"
                text = re.sub(pattern, partial(_unless_another, new), text)
        return text

    def _told_apart(self, name: str, address: str | None) -> str:
        """The second address behind a name is taken for a second person."""
        if address is None:
            return name
        addresses = self._namesakes.setdefault(name.casefold(), [])
        if address not in addresses:
            addresses.append(address)
        return f"{name} ({count})" if (count := addresses.index(address) + 1) > 1 else name


def _unless_another(name: str, match: re.Match[str]) -> str:
    return match[1] or name


def _parted(written: str) -> tuple[str, str | None]:
    """The name, and any address. Someone who goes by an address is named by the part before the @."""
    if not (match := _NAME_WITH_ADDRESS.match(written)):
        return written.removeprefix("@"), None
    name = f"{match['name'] or match['local']} {_parted(written[match.end() :].strip())[0]}".strip()
    return name.removeprefix("@"), unescaped(f"{match['local']}@{match['host']}")
