"""Counters, and the conditions that choose what is shown."""

import re
from functools import partial
from operator import eq, gt, lt

from statutebook.documents.pandoc.latex.macros import Macro, Macros, Meaning
from statutebook.documents.pandoc.latex.tokens import Stream, Tokens, is_command, words_in
from statutebook.text.counters import counter

STYLES = {"\\arabic": "1", "\\alph": "a", "\\Alph": "A", "\\roman": "i", "\\Roman": "I"}
_NUMBER = r"\s*(?:-?\d+|\\value ?\{[^{}]*\}|\\[a-zA-Z@]+)\s*"
_COMPARISON = re.compile(f"{_NUMBER}[<=>]{_NUMBER}")
_SIGNS = {"<": lt, "=": eq, ">": gt}


class Counters:
    def __init__(self, macros: Macros) -> None:
        self.macros = macros
        self.values: dict[str, int] = {}
        self.within: dict[str, str] = {}
        """For a counter, the one whose steps set it back to 0."""
        self.current = ""
        """The counter that a star means in a list's label."""
        macros.add(
            {
                **{name: partial(self._show, style) for name, style in STYLES.items()},
                "\\ordinal": partial(self._show, "1st"),
                "\\newcounter": self._new,
                "\\setcounter": self._set,
                "\\addtocounter": partial(self._set, adds=True),
                "\\stepcounter": lambda: self.step(self._name()),
                "\\@addtoreset": lambda: self.within.update({self._name(): self._name()}),
            }
        )

    def _name(self) -> str:
        name = self.macros.stream.name().removeprefix("\\c@")
        return self.current if name == "*" else name

    def _new(self) -> None:
        name = self._name()
        self.within[name] = "".join(self.macros.stream.optional() or "")
        self.macros.is_global = True
        self.macros.define(f"\\the{name}", Macro(("\\arabic", "{", name, "}")))

    def _set(self, adds: bool = False) -> None:
        name = self._name()
        self.values[name] = (self.number(self.macros.stream.argument()) or 0) + adds * self.values.get(
            name, 0
        )

    def number(self, tokens: Tokens) -> int | None:
        text = self.macros.text(tokens).strip("{} \n")
        return int(text) if re.fullmatch(r"-?\d{1,9}", text) else None

    def step(self, name: str) -> None:
        self.values[name] = self.values.get(name, 0) + 1
        reset = {name}
        while inner := {each for each, outer in self.within.items() if outer in reset} - reset:
            self.values |= dict.fromkeys(inner, 0)
            reset |= inner

    def _show(self, style: str) -> None:
        self.macros.write(counter(self.values.get(self._name(), 0), style))


class Conditions:
    """One that cannot be worked out counts as false, and is named if it stands in the document's body."""

    def __init__(self, macros: Macros, counters: Counters) -> None:
        self.macros, self.counters = macros, counters
        tests = {
            "\\iftrue": lambda: True,
            "\\iffalse": lambda: False,
            "\\ifdefined": lambda: macros.stream.pop() in macros.meanings,
            "\\ifx": lambda: self._meaning(macros.stream.pop()) == self._meaning(macros.stream.pop()),
            "\\ifnum": self._numbers,
            "\\ifunknown": lambda: None,
        }
        self.openings: dict[str, Meaning] = {
            name: partial(lambda test: self._branch(test()), test) for name, test in tests.items()
        }
        macros.add(
            {
                **self.openings,
                "\\else": lambda: self._skip(("\\fi",)),
                "\\fi": lambda: None,
                "\\newif": self._new,
                "\\ifthenelse": lambda: self._choose(self._test(Stream(macros.stream.argument()))),
                "\\@ifnextchar": self._next_is,
            }
        )

    def _meaning(self, token: str) -> object:
        meaning = self.macros.meanings.get(token, None if is_command(token) else token)
        return (tuple(meaning.body), meaning.parameters) if isinstance(meaning, Macro) else meaning

    def _new(self) -> None:
        name = self.macros.stream.name()
        self.macros.define(name, self.openings["\\iffalse"])
        for value in ("true", "false"):
            self.macros.define(f"\\{name[3:]}{value}", Macro(("\\let", name, f"\\if{value}")))

    def _numbers(self) -> bool | None:
        found = self.macros.stream.matching(_COMPARISON)
        return self._compared(re.findall(r"\\[a-zA-Z@]+|\S", found))

    def _compared(self, tokens: Tokens) -> bool | None:
        for at, token in enumerate(tokens):
            if token in _SIGNS:
                left, right = self.counters.number(tokens[:at]), self.counters.number(tokens[at + 1 :])
                return None if left is None or right is None else bool(_SIGNS[token](left, right))
        return None

    def _test(self, test: Stream) -> bool | None:
        """This is the language of the package ifthen, without `\\and` and `\\or`."""
        found: bool | None
        if test.takes("\\not") or test.takes("\\NOT"):
            found = self._test(test)
            return None if found is None else not found
        if test.takes("\\boolean"):
            found = self.macros.meanings.get(f"\\if{test.name()}") is self.openings["\\iftrue"]
        elif test.takes("\\equal"):
            found = self.macros.text(test.argument()) == self.macros.text(test.argument())
        elif test.takes("\\isempty"):
            found = not test.name()
        elif test.takes("\\isundefined"):
            found = "\\" + test.name().removeprefix("\\") not in self.macros.meanings
        else:
            found = self._compared(test.rest())
        return None if "".join(test.rest()).strip() else found

    def _next_is(self) -> None:
        stream = self.macros.stream
        token, yes, no = stream.name(), stream.argument(), stream.argument()
        stream.push([*yes, token] if stream.takes(token) else no)

    def _known(self, holds: bool | None) -> bool:
        if holds is None and self.macros.is_in_body:
            self.macros.write(
                self.macros.sources.unread("a condition that cannot be worked out", self.macros.stream.place)
            )
        return bool(holds)

    def _choose(self, holds: bool | None) -> None:
        yes, no = self.macros.stream.argument(), self.macros.stream.argument()
        shown, hidden = (yes, no) if self._known(holds) else (no, yes)
        self._hide(hidden)
        self.macros.stream.push(shown)

    def _branch(self, holds: bool | None) -> None:
        if not self._known(holds):
            self._skip(("\\else", "\\fi"))

    def _skip(self, endings: Tokens) -> None:
        skipped: list[str] = []
        depth = 0
        while (token := self.macros.stream.pop()) and (depth or token not in endings):
            is_new = skipped[-1:] == ["\\newif"]
            depth += (not is_new and self.macros.meanings.get(token) in self.openings.values()) - (
                token == "\\fi"
            )
            skipped.append(token)
        self._hide(skipped)

    def _hide(self, tokens: Tokens) -> None:
        # Our own vocabulary has conditions too, and what they leave out is not the document's.
        if self.macros.is_in_body and not any(token.startswith("\\our@") for token in tokens):
            self.macros.sources.hide("passages that a condition leaves out", words_in(tokens))
