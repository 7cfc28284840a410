"""TeX's tokens, and a stream of them from which a command takes its arguments."""

import re
from collections.abc import Iterator, Sequence

from statutebook.documents.pandoc.sources import Sources

Tokens = Sequence[str]

PARAGRAPH = "\n\n"
AT = "\u01c1"
"""This letter stands for "@" in a command's name, where Pandoc would take the rest of the name for text."""
SPACES = (" ", "\n")
_TOKEN = re.compile(
    r"""(?P<literal>\\begin\{(?P<verbatim>[vV]erbatim\*?|lstlisting|minted)\}.*?(?:\\end\{(?P=verbatim)\}|\Z)
        | \\verb\*?(?P<fence>[^a-zA-Z\s*@])[^\n]*?(?P=fence)
        | \\(?:url|href)\{\w[^{}\\\n]*\})
    | (?P<comment>%[^\n]*(?:\n[ \t]*(?![ \t\n]))?)
    | (?P<word>\\(?!@(?![a-zA-Z@]))[a-zA-Z@]+)(?:[ \t]*(?:\n[ \t]*(?![ \t\n]))?)
    | (?P<space>[ \t\n]+)
    | (?P<prose>[^\W\d_](?:[,.]?[ ]?[^\W\d_])+)
    | \\. | \#[\#1-9] | .""",
    re.VERBOSE | re.DOTALL,
)
_COMMAND = re.compile(r"\\(?:[a-zA-Z@]+|.)", re.DOTALL)


class Place(str):
    """Stands among the tokens where a line begins, and says which line that is."""


class Prose(str):
    """Stands for a token for each of its characters. Most of a document is such, and is written out as it is."""


def tokens_of(source: str, sources: Sources) -> Iterator[str]:
    line = 1
    yield Place(sources.place(line))
    for match in _TOKEN.finditer(source):
        breaks = match[0].count("\n")
        if match["comment"]:
            sources.hide("comments", match[0])
        elif match["space"]:
            yield PARAGRAPH if breaks > 1 else SPACES[breaks]
        elif match["prose"]:
            yield Prose(match[0])
        else:
            yield match["word"] or match[0].replace("\\\n", "\\ ", not match["literal"])
        if breaks:
            line += breaks
            yield Place(sources.place(line))


def is_command(token: str) -> bool:
    return bool(_COMMAND.fullmatch(token))


def spelt(token: str) -> str:
    """A space keeps a command's name from running into the word after it."""
    return f"{token} " if is_command(token) and token[-1].isalpha() else token


def words_in(tokens: Tokens) -> str:
    return "".join(" " if is_command(token) else token for token in tokens)


class Stream:
    """Every method gives what there is if the tokens run out, and the end is an empty string."""

    def __init__(self, tokens: Tokens, place: str = "") -> None:
        self._stack = list(reversed(tokens))
        self.place = place

    def push(self, tokens: Tokens) -> None:
        self._stack += reversed(tokens)

    def peek(self) -> str:
        if isinstance(self._next(), Prose):
            self._stack += reversed(self._stack.pop())
        return self._stack[-1] if self._stack else ""

    def pop(self) -> str:
        return self._stack.pop() if self.peek() else ""

    def pop_whole(self) -> str:
        """Takes the next token, or all the prose that it begins."""
        return self._stack.pop() if self._next() else ""

    def _next(self) -> str:
        while self._stack and isinstance(self._stack[-1], Place):
            self.place = self._stack.pop()
        return self._stack[-1] if self._stack else ""

    def rest(self) -> list[str]:
        return list(iter(self.pop, ""))

    def takes(self, token: str) -> bool:
        """Takes the token, and the spaces before it, if it is next."""
        spaces = []
        while self.peek() in SPACES:
            spaces.append(self.pop())
        if self.peek() == token:
            return bool(self.pop())
        self.push(spaces)
        return False

    def argument(self) -> list[str]:
        while self.peek() in SPACES:
            self.pop()
        if self.takes("{"):
            return self.until(["}"])
        return [self.pop()] if self.peek() not in ("", "}") else []

    def name(self) -> str:
        return "".join(self.argument()).strip()

    def optional(self) -> list[str] | None:
        return self.until(["]"]) if self.takes("[") else None

    def until(self, ending: Tokens) -> list[str]:
        """Takes all as far as the ending, outside any braces, and gives what came before it."""
        found: list[str] = []
        depth = 0
        while token := self.pop():
            found.append(token)
            if depth <= 0 and found[-len(ending) :] == list(ending):
                return found[: -len(ending)]
            depth += (token == "{") - (token == "}")
        return found

    def matching(self, pattern: re.Pattern[str]) -> str:
        """Takes the few tokens that the pattern matches, such as a length."""
        ahead = [token for _ in range(60) if (token := self.pop())]
        match = pattern.match("".join(map(spelt, ahead)))
        taken = ""
        while match and len(taken) < match.end():
            taken += spelt(ahead.pop(0))
        self.push(ahead)
        return taken


def options_in(tokens: Tokens) -> dict[str, list[str]]:
    """Reads a list such as `label=(a), resume`."""
    stream, options = Stream(tokens), {}
    while stream.peek():
        option = Stream(stream.until([","]))
        name = "".join(option.until(["="])).strip()
        options[name] = option.rest()
    return options
