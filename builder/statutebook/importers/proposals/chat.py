"""People in a file of proposals, who may be known only by a chat service's id. No id is ever published."""

import re
from collections.abc import Callable, Iterable
from typing import Any, TypeVar

from pydantic import BaseModel

from statutebook import events as ev
from statutebook.importers.proposals.docket import BadCell
from statutebook.importers.proposals.vocabulary import folded
from statutebook.importers.settings import Settings

T = TypeVar("T")

LONG_ID = re.compile(r"\b(?:\d{7,22}|[UW](?=[A-Z]*\d)[A-Z\d]{8,11})\b")
"""Discord's, Telegram's and Slack's."""
_ID = re.compile(rf"(?:<@!?)?(\d+|{LONG_ID.pattern})(?:\|[^<>]*)?>?")
_ROUNDED_ID = re.compile(r"\d[.,]\d+[eE]\+\d\d")
_TAG = re.compile(r"(?<=\S)#\d{4}$|(?<=\w):[\w-]+(?:\.[\w-]+)+$")
"""What follows a name on Discord or Matrix."""
_PHONE = re.compile(r"\+\d[\d ().-]{6,}\d|\d{7,}@[\w.]+")
_MARKUP = re.compile(
    r"<@!?(?P<person>\d{5,}|[UW][A-Z\d]{8,})(?:\|[^<>]*)?>|<@&(?P<role>\d{5,})>"
    r"|<#(?P<channel>\d{5,}|C[A-Z\d]{8,})(?:\|(?P<label>[^<>]*))?>|<a?(?P<emoji>:\w+:)\d{5,}>"
    r"|(?P<link><?https?://(?:[\w-]+\.)*(?:discord(?:app)?\.(?:com|net)|slack\.com)/[^\s<>()]*\d{9}[^\s<>()]*>?"
    r"|<?https?://(?:discord\.gg|discord(?:app)?\.com/invite|join\.slack\.com)/[^\s<>()]*>?)"
)
_PERSON_KEYS = (
    "display name",
    "nick",
    "nickname",
    "name",
    "username",
    "real name",
    "first name",
    "login",
    "tag",
)
_ID_KEYS = ("id", "pid", "user id", "discord id", "uid")


class ChatNames:
    """Whoever the floor names, under the name that is published."""

    def __init__(self, settings: Settings) -> None:
        self.settings = settings
        self.unnamed: dict[str, str] = {}
        """Each label that stands for an id, with where it was first met."""
        self._ranks: dict[str, int] = {}
        """Every id counts, named or not, so that naming one changes no other's label."""
        self._known: dict[str, str] = {}
        self._channels: dict[str, str] = {}
        self._tags: set[str] = set()
        self._owners: dict[str, str] = {}
        self._spellings: dict[str, str] = {}

    @property
    def met(self) -> list[str]:
        """Every name that is known so far, in each spelling."""
        players = self.settings.options.players
        return [*self._spellings.values(), *players, *(name for each in players.values() for name in each)]

    def meet(self, ids: Iterable[str]) -> None:
        for id_ in ids:
            self._ranks.setdefault(id_, len(self._ranks) + 1)

    def learn(self, id_: str, name: str) -> None:
        if _TAG.search(name):
            self._tags.add(name)
        if not _ID.fullmatch(bare := _TAG.sub("", name)):
            self._known[id_] = bare

    def learn_roster(self, roster: Any) -> bool:
        """A list of people, who go by their ids or else their positions, or a mapping from ids. False if empty."""
        inner = roster.get("players") or roster.get("users") if isinstance(roster, dict) else None
        roster, count = inner if isinstance(inner, dict | list) else roster, len(self._known)
        if not isinstance(roster, dict | list):
            return False
        pairs = roster.items() if isinstance(roster, dict) else enumerate(roster)
        for key, person in pairs:
            id_, name = _id_and_name(person) if isinstance(person, dict) else (None, person)
            if isinstance(name, str):
                self.learn(id_ or str(key), name)
        return len(self._known) > count

    def learn_within(self, value: Any) -> None:
        """From every record with an id and a name, at any depth. The latest stands."""
        if isinstance(value, dict):
            id_, name = _id_and_name(value)
            if id_ and name:
                self.learn(id_, name)
        for each in value.values() if isinstance(value, dict) else value if isinstance(value, list) else ():
            self.learn_within(each)

    def name(self, person: Any, where: str = "") -> str | None:
        """`person` is a name, an id, a mention, or a record with a name or an id."""
        if isinstance(person, dict):
            id_, name = _id_and_name(person)
            person = id_ if id_ and _ID.fullmatch(id_) else name or id_
        written = "" if person is None else str(person).strip()
        if _ROUNDED_ID.fullmatch(written):
            raise BadCell(
                "a spreadsheet has rounded a chat id", "format the column as text, and enter the ids again"
            )
        if match := _ID.fullmatch(written):
            return self._named(match[1], where)
        if _PHONE.fullmatch(written):
            return self._named(re.sub(r"@.*|\D", "", written), where)
        return self.spelt(_TAG.sub("", written))

    def spelt(self, written: str) -> str | None:
        """A name in the letter case in which it was first met."""
        name = self.settings.name(written) if written else None
        return name and self._spellings.setdefault(name.casefold(), name)

    def _named(self, id_: str, where: str) -> str:
        self.meet([id_])
        label = f"Unnamed player {self._ranks[id_]}"
        for alias in (id_, label):
            if (settled := self.settings.name(alias)) and settled != alias:
                return settled
        if not (name := self.settings.name(self._known.get(id_, ""))):
            self.unnamed.setdefault(label, where)
            return label
        is_namesake = self._owners.setdefault(name, id_) != id_ and name not in self.settings.options.players
        return f"{name} ({self._ranks[id_]})" if is_namesake else name

    def without_ids(self, events: Iterable[ev.Event]) -> list[ev.Event]:
        """Balances and seats under names, and every text without ids."""
        named = [self._seated(event) for event in events]
        self._learn_channels(named)
        ids = [id_ for id_ in self._ranks if LONG_ID.fullmatch(id_)]
        tags = sorted(self._tags, key=len, reverse=True)
        bare = re.compile("|".join([*(rf"\b{id_}\b" for id_ in ids), *map(re.escape, tags)]) or "(?!)")

        def unmarked(match: re.Match[str]) -> str:
            return self.name(match[0]) or ""

        def cleaned(text: str) -> str:
            return bare.sub(unmarked, _MARKUP.sub(self._plain, text))

        return [_with_texts(event, cleaned) for event in named]

    def _learn_channels(self, events: list[ev.Event]) -> None:
        """A rule that is titled "#general" and mentions one channel gives that channel's name."""
        starting = (rule for event in events[:1] if isinstance(event, ev.Start) for rule in event.rules)
        enacted = (event for event in events if isinstance(event, ev.Enact))
        rules: list[ev.StartingRule | ev.Enact] = [*starting, *enacted]
        for rule in rules:
            mentioned = {match["channel"] for match in _MARKUP.finditer(rule.text or "") if match["channel"]}
            if len(mentioned) == 1 and re.fullmatch(r"#[\w-]+", rule.title or ""):
                self._channels.setdefault(mentioned.pop(), (rule.title or "")[1:])

    def _seated(self, event: ev.Event) -> ev.Event:
        def holder(name: str) -> str:
            is_id = LONG_ID.fullmatch(name) or name in self._known or name in self._ranks
            return self._named(name, "among the balances") if is_id else name

        if isinstance(event, ev.Seat):
            return event.model_copy(update={"player": holder(event.player)})
        if isinstance(event, ev.Scores):
            balances = {holder(name): balance for name, balance in event.balances.items()}
            return event.model_copy(update={"balances": balances})
        return event

    def _plain(self, markup: re.Match[str]) -> str:
        if id_ := markup["person"]:
            is_known = id_ in self._ranks or id_ in self._known or self.settings.name(id_) != id_
            return f"@{self._named(id_, 'in a mention')}" if is_known else "@someone"
        if markup["channel"]:
            return f"#{markup['label'] or self._channels.get(markup['channel'], 'channel')}"
        return "@role" if markup["role"] else markup["emoji"] or "(link to the chat withheld)"


def is_chat_link(address: str) -> bool:
    return bool(_MARKUP.match(address))


def _id_and_name(person: dict[str, Any]) -> tuple[str | None, str | None]:
    fields = {folded(key): str(value) for key, value in person.items() if isinstance(value, str | int)}
    id_, name = (next(filter(None, map(fields.get, keys)), None) for keys in (_ID_KEYS, _PERSON_KEYS))
    return id_, name


def _with_texts(value: T, change: Callable[[str], str]) -> T:
    """`value` with `change` applied to every string within it."""
    changed: Any = value
    if isinstance(value, str):
        changed = change(value)
    elif isinstance(value, tuple):
        changed = tuple(_with_texts(each, change) for each in value)
    elif isinstance(value, BaseModel):
        fields = {name: _with_texts(each, change) for name, each in vars(value).items() if each}
        update = {name: each for name, each in fields.items() if each != getattr(value, name)}
        changed = value.model_copy(update=update) if update else value
    return changed  # type: ignore[no-any-return]
