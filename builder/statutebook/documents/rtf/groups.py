"""The syntax of RTF: groups in braces, control words, and text."""

import re
from collections.abc import Callable, Iterator
from typing import NamedTuple

from statutebook.documents.model import Unreadable
from statutebook.documents.wordprocessing.packages import DEEPEST

_TOKEN = re.compile(
    rb"\\(?P<word>[a-zA-Z]+)(?P<number>-?[0-9]{1,10})? ?"
    rb"|(?P<text>(?:[^\\{}]|\\'[0-9a-fA-F]{2}|\\[\\{}])++)"
    rb"|\\(?P<symbol>.)|(?P<brace>[{}])",
    re.DOTALL,
)
_ESCAPE = re.compile(rb"\\'(..)|\\(.)|[\r\n]")


class Word(NamedTuple):
    name: str
    number: int | None = None


class Group:
    """Its items are control words, groups, bytes in the font's encoding, and characters given by their code."""

    def __init__(self) -> None:
        self.items: list[Word | Group | bytes | str] = []
        self.is_optional = False
        """A reader that does not know its name must pass it over."""

    @property
    def name(self) -> str:
        first = next((item for item in self.items if not (isinstance(item, bytes) and item.isspace())), None)
        return first.name if isinstance(first, Word) else ""

    def words(self) -> dict[str, int | None]:
        return {item.name: item.number for item in self.items if isinstance(item, Word)}

    def groups(self, name: str | None = None) -> Iterator["Group"]:
        return (item for item in self.items if isinstance(item, Group) and name in (None, item.name))

    def first(self, name: str) -> "Group":
        """Returns an empty group if there is none of this name."""
        return next(self.groups(name), Group())

    def content(self, encoding: Callable[[], str]) -> "Iterator[Word | Group | str]":
        """Yields its items with each stretch of text as one string, in the encoding that is then in force."""
        pieces: list[str] = []
        for item in [*self.items, None]:
            if isinstance(item, bytes | str):
                pieces.append(item if isinstance(item, str) else item.decode(encoding(), "replace"))
                continue
            if pieces:
                # A character beyond the first 65,536 is given as two codes, as in UTF-16.
                yield "".join(pieces).encode("utf-16", "surrogatepass").decode("utf-16", "replace")
                pieces = []
            if item:
                yield item

    def text(self, encoding: str, is_deep: bool = False) -> str:
        """Returns its own text, and if it is to be deep, that of its groups which are not optional."""
        pieces = []
        for item in self.content(lambda: encoding):
            if isinstance(item, str):
                pieces.append(item)
            elif is_deep and isinstance(item, Group) and not item.is_optional:
                pieces.append(item.text(encoding, is_deep))
        return "".join(pieces)


def parsed(content: bytes) -> Group:
    content = content.removeprefix(b"\xef\xbb\xbf").lstrip()
    if not content.startswith(rb"{\rtf"):
        raise Unreadable("is not an RTF document")
    opened: list[Group] = []
    stand_ins: list[int] = [1]
    """For each open group, how many characters follow a Unicode character for the sake of older readers."""
    position = to_skip = 0
    while token := _TOKEN.match(content, position):
        position = token.end()
        if token["brace"] == b"{":
            if len(opened) > DEEPEST // 2:
                raise Unreadable(f"is nested too deeply at byte {position}")
            opened.append(Group())
            stand_ins.append(stand_ins[-1])
            to_skip = 0
        elif token["brace"]:
            group, _, to_skip = opened.pop(), stand_ins.pop(), 0
            if not opened:
                if re.search(rb"\\[a-z]", content[position:]):
                    raise Unreadable(f"is damaged: a brace at byte {position} ends it too early")
                return group
            opened[-1].items.append(group)
        elif token["word"] == b"bin":
            position += max(int(token["number"] or 0), 0)
        elif token["word"] == b"uc":
            stand_ins[-1] = max(int(token["number"] or 0), 0)
        else:
            to_skip = _add(token, opened[-1], to_skip, stand_ins[-1])
    raise Unreadable("is damaged: it ends before its last brace is closed")


def _add(token: re.Match[bytes], group: Group, to_skip: int, stand_ins: int) -> int:
    """Adds a control word or some text to the group, and returns how many characters are still to be skipped."""
    if token["text"]:
        text = _ESCAPE.sub(
            lambda each: bytes([int(each[1], 16)]) if each[1] else each[2] or b"", token["text"]
        )
        group.items += [text[to_skip:]] if text[to_skip:] else []
        return max(to_skip - len(text), 0)
    name, number = (token["word"] or token["symbol"]).decode("latin-1"), token["number"]
    if name == "u" and number:
        group.items.append(chr(int(number) % 0x10000))
        return stand_ins
    if name == "*":
        group.is_optional |= not group.name
    elif not to_skip:
        group.items.append(Word("par" if name in "\r\n" else name, int(number) if number else None))
    return max(to_skip - 1, 0)
