"""The labels of lists, as LaTeX and the packages enumitem and enumerate make them."""

from dataclasses import dataclass

from statutebook.documents.pandoc.latex.conditions import STYLES, Counters
from statutebook.documents.pandoc.latex.macros import Macro, Macros
from statutebook.documents.pandoc.latex.tokens import Stream, Tokens, options_in
from statutebook.documents.pandoc.marks import label_mark
from statutebook.text.counters import counter

_COMMANDS = {style: command for command, style in STYLES.items()}
_BARE_OPTIONS = {"", "resume", "resume*", "nosep", "noitemsep", "nolistsep", "wide", "widest"}


@dataclass
class _Open:
    name: str
    kind: str
    count: str = ""
    """The name of its counter, if it is numbered."""
    label: Tokens = ()
    shown: str = ""
    """The label of its latest item."""
    has_begun: bool = False
    """Pandoc takes nothing before the first item, so the list begins only there."""


class Lists:
    def __init__(self, macros: Macros, counters: Counters) -> None:
        self.macros, self.counters = macros, counters
        self.kinds = {name: name for name in ("enumerate", "itemize", "description")}
        self.settings: dict[tuple[str, str], dict[str, list[str]]] = {}
        """By the list's name and depth, either of which is empty where it holds for all."""
        self.last_given: dict[tuple[str, str], dict[str, list[str]]] = {}
        """The options of the latest list of each name and depth, which `resume*` takes up."""
        self.open: list[_Open] = []
        macros.add(
            {
                "\\item": self._item,
                "\\setlist": self._set,
                "\\newlist": lambda: (
                    self.kinds.update({macros.stream.name(): macros.stream.name().rstrip("*")})
                    or macros.stream.argument()
                ),
                "\\usecounter": self._use_counter,
            }
        )

    def _set(self) -> None:
        stream = self.macros.stream
        stream.takes("*")
        targets = options_in(stream.optional() or [])
        options = self._options(stream.argument())
        for name in [each for each in targets if not each.isdecimal()] or [""]:
            for depth in [each for each in targets if each.isdecimal()] or [""]:
                self.settings.setdefault((name, depth), {}).update(options)

    def _options(self, tokens: Tokens) -> dict[str, list[str]]:
        """A first option that is no setting, such as "(a)", is a sample of the label."""
        options, sample = options_in(tokens), Stream(Stream(tokens).until([","]))
        first = next(iter(options), "")
        if first not in _BARE_OPTIONS and not options[first]:
            label: list[str] = []
            while token := sample.pop():
                if token == "{" and not (label and label[-1].startswith("\\text")):
                    label += [token, *sample.until(["}"]), "}"]
                else:
                    label += [_COMMANDS[token], "*"] if token in _COMMANDS else [token]
            options["label"] = label
        return options

    def begin(self, name: str) -> None:
        kind = self.kinds[name] if self.kinds[name] in ("enumerate", "description") else "itemize"
        alike = [each for each in self.open if each.name == name]
        depth = str(len(alike) + 1)
        options: dict[str, list[str]] = {}
        given = self._options(self.macros.stream.optional() or [])
        if "resume*" in given:
            given = {
                key: value for key, value in self.last_given.get((name, depth), {}).items() if key != "start"
            } | given
        self.last_given[name, depth] = given
        for layer in (
            *(self.settings.get((each, at), {}) for each in ("", name) for at in ("", depth)),
            given,
        ):
            options |= layer
            if "label*" in layer:
                options["label"] = [
                    *(each.shown for each in alike[-1:] if each.shown),
                    *options.pop("label*"),
                ]
        opened = _Open(name, kind, label=options.get("label", ()))
        if kind == "enumerate":
            self._number(opened, ("enum" if name == kind else name) + counter(len(alike) + 1, "i"), options)
        self.open.append(opened)

    def _number(self, opened: _Open, count: str, options: dict[str, list[str]]) -> None:
        opened.count = count
        if "start" in options:
            self.counters.values[count] = (self.counters.number(options["start"]) or 0) - 1
        elif not {"resume", "resume*"} & set(options):
            self.counters.values[count] = 0
        if opened.label:
            cited = options.get("ref", opened.label)
            own = [each for token in cited for each in (["{", count, "}"] if token == "*" else [token])]
            self.macros.define(f"\\cited{count}", Macro(own))
        else:
            opened.label = (
                [f"\\label{count}"] if f"\\label{count}" in self.macros.meanings else ["\\arabic", "*", "."]
            )

    def _use_counter(self) -> None:
        name = self.macros.stream.name()
        self.counters.values[name] = 0
        if self.open:
            self.open[-1].count = name

    def end(self) -> None:
        if self.open and (closed := self.open.pop()).has_begun:
            self.macros.write(f"\\end{{{closed.kind}}}")

    def interrupt(self) -> None:
        """One list may run through many sections. It begins again, with its count, at its next item."""
        for opened in reversed(self.open):
            if opened.has_begun:
                self.macros.write(f"\\end{{{opened.kind}}}")
                opened.has_begun = False

    def _item(self) -> None:
        given = self.macros.stream.optional()
        if not self.open:
            self.macros.stream.push(["\\par", *(given or ()), " "])
            return
        opened = self.open[-1]
        if not opened.has_begun:
            opened.has_begun = True
            self.macros.write(f"\\begin{{{opened.kind}}}")
        if opened.kind == "description":
            self.macros.write(f"\\item[{{{self.macros.text(given or [])}}}] ")
            return
        if given is None and opened.count:
            self.counters.current = opened.count
            self.macros.run(["\\refstepcounter", "{", opened.count, "}"])
        if given is None and not opened.label:
            self.macros.write("\\item{} ")
            return
        opened.shown = " ".join(self.macros.text(opened.label if given is None else given).split())
        self.macros.write(f"\\item {label_mark(f'{{{opened.shown}}}')}")
