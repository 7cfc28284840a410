"""Definitions, and the expansion of what they define."""

import re
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from functools import partial
from typing import NamedTuple

from statutebook.documents.model import Unreadable
from statutebook.documents.pandoc.latex.tokens import AT, SPACES, Stream, Tokens, is_command, spelt, words_in
from statutebook.documents.pandoc.sources import Sources

NO_VALUE = ("\\NoValue",)
_MOST_STEPS = 1_000_000
_STEPS_FOR_EACH_CHARACTER = 20
_LONGEST_SETTING = 200
_PARAMETER = re.compile(r"#[1-9]")


class Parameter(NamedTuple):
    kind: str
    """As in xparse: "m" is mandatory, "o" optional, "s" a star, and "u" runs until its tokens."""
    tokens: Tokens = ()
    """The default, or the ending."""


class Macro(NamedTuple):
    body: Tokens
    parameters: tuple[Parameter, ...] = ()
    is_ours: bool = False
    """It is from our vocabulary, and is not the author's."""
    opening: Tokens = ()
    """What must stand before its first argument, such as a bracket."""


class Alias(NamedTuple):
    """What `\\let` makes of a command that is left for Pandoc."""

    token: str


Meaning = Macro | Alias | Callable[[], object]


class Macros:
    """Turns tokens into text. Each meaning takes its arguments from `stream`, and may push tokens back."""

    def __init__(self, sources: Sources) -> None:
        self.sources = sources
        self.stream = Stream([])
        self.written: list[str] = []
        self.is_in_body = self.is_capturing = self.is_ours = self.is_global = False
        self.steps_left = _MOST_STEPS
        self.groups: list[dict[str, Meaning | None]] = []
        """Each open group has the meanings to restore at its end."""
        self.meanings: dict[str, Meaning] = {
            **dict.fromkeys(("\\newcommand", "\\renewcommand", "\\DeclareRobustCommand"), self._new_command),
            **dict.fromkeys(("\\newenvironment", "\\renewenvironment"), self._new_environment),
            "\\providecommand": partial(self._new_command, replaces=False),
            "\\NewDocumentCommand": self._document_commands,
            "\\def": self._def,
            "\\edef": partial(self._def, expands=True),
            "\\let": self._let,
            "\\our@patch": self._patch,
            "\\global": lambda: setattr(self, "is_global", True),
            "\\csname": lambda: self.stream.push([self._named()]),
            "\\expandafter": self._expand_after,
            "\\begingroup": lambda: self.groups.append({}),
            "\\endgroup": self.close_group,
        }
        self._built_in = set(self.meanings)

    def add(self, meanings: dict[str, Meaning]) -> None:
        self.meanings |= meanings
        self._built_in |= set(meanings)

    def allow_for(self, source: str) -> None:
        self.steps_left += _STEPS_FOR_EACH_CHARACTER * len(source)

    @contextmanager
    def reading(self, tokens: Tokens) -> Iterator[None]:
        outer, self.stream = self.stream, Stream(tokens, self.stream.place)
        try:
            yield
        finally:
            self.stream = outer

    def run(self, tokens: Tokens) -> None:
        with self.reading(tokens):
            while token := self.stream.pop_whole():
                self.spend(1)
                match self.meanings.get(token):
                    case Macro() as macro:
                        self._expand(macro)
                    case Alias(original):
                        self._pass(original)
                    case None:
                        self._pass(token)
                    case action:
                        action()

    def text(self, tokens: Tokens) -> str:
        """Gives what the tokens would write."""
        outer = self.written, self.is_capturing
        self.written, self.is_capturing = [], True
        try:
            self.run(tokens)
            return "".join(self.written)
        finally:
            self.written, self.is_capturing = outer

    def spend(self, steps: int) -> None:
        self.steps_left -= steps
        if self.steps_left < 0:
            raise Unreadable(f"has a macro that does not end, at {self.stream.place}")

    def write(self, text: str) -> None:
        if self.is_in_body or self.is_capturing:
            self.spend(len(text) // 10)
            self.written.append(text)

    def _pass(self, token: str) -> None:
        if token == "{" and not (self.is_in_body or self.is_capturing):
            # In a preamble this is an argument of a command that we do not know, which may never run it.
            self.stream.until(["}"])
        elif token == "{":
            self.groups.append({})
        elif token == "}":
            self.close_group()
        if (
            token in SPACES
            and self.written[-1:]
            and self.written[-1].endswith(" ")
            and is_command(self.written[-1][:-1])
        ):
            self.write("{}")
        self.write(spelt(token).replace("@", AT) if is_command(token) and token != "\\@" else token)

    def close_group(self) -> None:
        for name, meaning in self.groups.pop().items() if self.groups else ():
            self._set(name, meaning)

    def _set(self, name: str, meaning: Meaning | None) -> None:
        if meaning is None:
            self.meanings.pop(name, None)
        else:
            self.meanings[name] = meaning

    def define(self, name: str, meaning: Meaning) -> None:
        """A class or a package may remake a standard command from LaTeX's internals. It still means the same.

        But one that looks ahead takes other arguments.
        """
        old, is_global, self.is_global = self.meanings.get(name), self.is_global, False
        is_internal = isinstance(meaning, Macro) and any(
            "@" in token[1:] and token != "\\@ifnextchar" for token in meaning.body
        )
        is_internal &= not (isinstance(meaning, Macro) and meaning.is_ours)
        is_standard = isinstance(old, Alias) or (isinstance(old, Macro) and old.is_ours)
        if name in self._built_in or not name.startswith("\\"):
            return
        if is_standard and is_internal and not self.is_ours and not name.startswith("\\the"):
            return
        if self.groups and not is_global:
            self.groups[-1].setdefault(name, old)
        self.meanings[name] = meaning

    def _expand(self, macro: Macro) -> None:
        for token in macro.opening:
            self.stream.takes(token)
        arguments = {f"#{at}": self._argument(each) for at, each in enumerate(macro.parameters, 1)}
        for name, tokens in arguments.items():
            # What our own macros drop is a length or a name, and anything longer must be accounted for.
            is_counted = not macro.is_ours or len(tokens) > _LONGEST_SETTING
            if is_counted and self.is_in_body and name not in macro.body:
                self.sources.hide("hidden passages", words_in(tokens))
        self.spend(sum(len(arguments.get(token, "-")) for token in macro.body))
        self.stream.push(
            [each for token in macro.body for each in arguments.get(token, ["#" if token == "##" else token])]
        )

    def _argument(self, parameter: Parameter) -> Tokens:
        if parameter.kind == "s":
            return ["\\BooleanTrue" if self.stream.takes("*") else "\\BooleanFalse"]
        if parameter.kind == "o":
            given = self.stream.optional()
            return parameter.tokens if given is None else given
        return self.stream.until(parameter.tokens) if parameter.kind == "u" else self.stream.argument()

    def _macro(self, parameters: tuple[Parameter, ...] = ()) -> Macro:
        """Takes the body. A definition within another's has its parameters as "#" and a digit, which are joined."""
        body: list[str] = []
        for token in self.stream.argument():
            body.append(body.pop() + token if body[-1:] == ["#"] and token.isdecimal() else token)
        return Macro(tuple(body), parameters, self.is_ours)

    def _counted_parameters(self) -> tuple[Parameter, ...]:
        count, default = "".join(self.stream.optional() or "").strip(), self.stream.optional()
        parameters = [Parameter("m")] * (int(count) if count in set("123456789") else 0)
        return tuple(parameters if default is None else [Parameter("o", default), *parameters[1:]])

    def _new_command(self, replaces: bool = True) -> None:
        self.stream.takes("*")
        name = self.stream.name()
        macro = self._macro(self._counted_parameters())
        if replaces or name not in self.meanings:
            self.define(name, macro)

    def _new_environment(self) -> None:
        self.stream.takes("*")
        name = self.stream.name()
        self.define(f"\\{name}", self._macro(self._counted_parameters()))
        self.define(f"\\end{name}", self._macro())

    def _document_commands(self) -> None:
        """Our vocabulary names many commands at once, where LaTeX takes one."""
        names, kinds = self.stream.argument(), Stream(self.stream.argument())
        parameters = []
        while kind := kinds.pop():
            if kind == "O":
                parameters.append(Parameter("o", kinds.argument()))
            elif kind.isalpha():
                parameters.append(Parameter(kind, NO_VALUE))
        macro = self._macro(tuple(parameters))
        if all(each.kind in "mos" for each in parameters):
            for name in names:
                self.define(name, macro)

    def _def(self, expands: bool = False) -> None:
        name = self.stream.name()
        opening: list[str] = []
        endings: list[list[str]] = []
        while self.stream.peek() not in ("{", ""):
            token = self.stream.pop()
            if _PARAMETER.fullmatch(token) or (
                token == "#" and self.stream.peek() != "{" and self.stream.pop()
            ):
                endings.append([])
            else:
                (endings[-1] if endings else opening).append(token)
        macro = self._macro(tuple(Parameter("u" if ending else "m", ending) for ending in endings))
        if expands and not endings:
            is_global, self.is_global = self.is_global, False
            macro, self.is_global = macro._replace(body=(self.text(macro.body) or "\\relax",)), is_global
        self.define(name, macro._replace(opening=tuple(opening)))

    def _let(self) -> None:
        name = self.stream.name()
        self.stream.takes("=")
        other = self.stream.name()
        self.define(name, self.meanings.get(other, Alias(other)))

    def _patch(self) -> None:
        """The package etoolbox adds to the start or the end of a macro."""
        name, before, after = self.stream.name(), self.stream.argument(), self.stream.argument()
        if isinstance(macro := self.meanings.get(name), Macro):
            self.meanings[name] = macro._replace(body=(*before, *macro.body, *after))

    def _named(self) -> str:
        return "\\" + self.text(self.stream.until(["\\endcsname"])).strip()

    def _expand_after(self) -> None:
        first, second = self.stream.pop(), self.stream.pop()
        if second == "\\csname":
            self.stream.push([self._named()])
        elif isinstance(macro := self.meanings.get(second), Macro):
            self._expand(macro)
        else:
            self.stream.push([second])
        self.stream.push([first])
