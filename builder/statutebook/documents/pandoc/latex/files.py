"""Which of a LaTeX document's files, and which parts of them, are read."""

import posixpath
import re
from functools import partial

from statutebook.documents.model import Unreadable
from statutebook.documents.pandoc.latex.macros import Macros
from statutebook.documents.pandoc.latex.tokens import Tokens, is_command, options_in, tokens_of, words_in
from statutebook.documents.pandoc.sources import MISSING, Sources

_HAS_BEGINNING = re.compile(r"(?m)^[^%\n]*\\begin\s*\{document\}")
_BARE_NAME = re.compile(r"[^\s\\]+")


class Files(Macros):
    def __init__(self, sources: Sources) -> None:
        super().__init__(sources)
        self.loaded: set[str] = set()
        self.options: set[str] = set()
        self.environment = ""
        """The one that began last."""
        self.open_documents = 0
        """An included file may be a whole document too."""
        self.has_ended = False
        self.imported: list[str] = []
        """The folder of each file that is being read through the package import, the outermost first."""
        self.add(
            {
                "\\input": self._input,
                "\\import": partial(self._import, is_relative=False),
                "\\subimport": partial(self._import, is_relative=True),
                "\\endinput": lambda: self._hide(self.stream.rest()),
                "\\usepackage": partial(self._load, ".sty"),
                "\\documentclass": self._class,
                "\\our@option": self._option,
                "\\our@hide": lambda: self._hide(self.stream.argument()),
                "\\our@unread": lambda: self.unread(self.stream.name(), self.stream.name() == "words"),
                "\\our@body": self._body,
                "\\our@drop": self._rest_of_environment,
            }
        )

    def read_main(self, source: str) -> None:
        """A file with no preamble is read as a body, since it is a part of some other document."""
        self.is_in_body = not _HAS_BEGINNING.search(source)
        self._read(source)
        if not (self.is_in_body or self.has_ended):
            raise Unreadable("has a preamble that does not end")

    def begin_document(self) -> None:
        self.open_documents += 1
        self.is_in_body = True

    def end_document(self) -> None:
        self._hide(self.stream.rest())
        self.open_documents -= 1
        self.is_in_body, self.has_ended = self.open_documents > 0, True

    def unread(self, what: str, holds_words: bool) -> None:
        if self.is_in_body:
            self.write(self.sources.unread(what, self.stream.place, holds_words))

    def _hide(self, tokens: Tokens) -> None:
        if self.is_in_body:
            self.sources.hide("hidden passages", words_in(tokens))

    def _read(self, source: str) -> None:
        tokens = list(tokens_of(source, self.sources))
        self.allow_for(source)
        # A package's own condition must be known for one, or its \fi would end another.
        with_arguments = set(re.findall(r"(\\if[a-zA-Z@]+)\s*\{", source))
        for token in set(tokens) - set(self.meanings) - with_arguments:
            if token.startswith("\\if") and is_command(token):
                self.meanings[token] = self.meanings["\\ifunknown"]
        self.run(tokens)

    def _input(self) -> None:
        given = self.stream.until(["}"]) if self.stream.takes("{") else list(self.stream.matching(_BARE_NAME))
        name = self.text(given).strip('" \n')
        names = [name] if name.endswith(".tex") else [f"{name}.tex", name]
        if found := self._find(names):
            with self.sources.reading(found[0]):
                self._read(found[1])
        else:
            # One that holds only definitions is missed where they are used.
            self.unread(MISSING, holds_words=True)

    def _import(self, is_relative: bool) -> None:
        """The file's own includes are looked for in its folder first."""
        self.stream.takes("*")
        above = self.imported[-1:] if is_relative else []
        self.imported.append(posixpath.join(*above, self.text(self.stream.argument()).strip()))
        self._input()
        self.imported.pop()

    def _find(self, names: list[str]) -> tuple[str, str] | None:
        """LaTeX finds every file from the folder in which it is run, which is the main file's or one above it."""
        names = [posixpath.join(folder, name) for folder in (*reversed(self.imported), "") for name in names]
        folders = ("../" * depth for depth in range(self.sources.path.count("/") + 1))
        return self.sources.find([up + name for up in folders for name in names], self.sources.path)

    def _class(self) -> None:
        if self.open_documents:
            # An included document's own preamble is passed over.
            self.stream.until(["\\begin"])
            self.stream.push(["\\begin"])
        else:
            self.is_in_body = False
            self.written.clear()
            self._load(".cls")

    def _load(self, suffix: str) -> None:
        """One that is not in the source is taken for a standard one, whose commands are named where they are used."""
        self.options.update(options_in(self.stream.optional() or []))
        for name in options_in(self.stream.argument()):
            if f"\\our@load@{name}" in self.meanings:
                self.run([f"\\our@load@{name}"])
            elif name + suffix not in self.loaded:
                self.loaded.add(name + suffix)
                self._package(name + suffix)

    def _package(self, name: str) -> None:
        """Its comments are machinery, and are not counted."""
        if found := self._find([name]):
            counted = len(self.sources.hidden)
            with self.sources.reading(found[0]):
                self._read(found[1])
            del self.sources.hidden[counted:]

    def _option(self) -> None:
        name, code = self.stream.name(), self.stream.argument()
        self.stream.push(code if name in self.options else [])

    def _body(self) -> None:
        """The environment's content is shown only where the argument has `\\BODY`."""
        code, body = self.stream.argument(), self._rest_of_environment()
        if "\\BODY" not in code:
            self._hide(body)
        self.spend(len(body) * code.count("\\BODY"))
        self.stream.push([each for token in code for each in (body if token == "\\BODY" else [token])])

    def _rest_of_environment(self) -> Tokens:
        """Its braces need not match."""
        ending, place = ["\\end", "{", *self.environment, "}"], self.stream.place
        found: list[str] = []
        while found[-len(ending) :] != ending:
            if not self.stream.peek():
                raise Unreadable(f"has an environment at {place} that does not end")
            found.append(self.stream.pop())
        self.close_group()
        return found[: -len(ending)]
