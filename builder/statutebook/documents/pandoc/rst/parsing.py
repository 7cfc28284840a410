"""Runs docutils, with directives that read only from the source, and with the commonest of Sphinx's."""

import re
from collections.abc import Sequence
from importlib.resources import files
from typing import Any, cast

from docutils import nodes
from docutils.core import publish_doctree
from docutils.parsers.rst import Directive, directives, roles
from docutils.statemachine import string2lines

from statutebook.documents.model import Unreadable
from statutebook.documents.pandoc.sources import Sources

_SHORT_UNDERLINE = re.compile(r"""(?m)(?:\A|(?<=\n\n))(\w.{3,}\n)([=~^"'+*#-])\2\2 *$""")
"""docutils mends an underline that is too short only if it has four characters or more."""
_LONGEST_LINE = 10_000
_VERSIONS = {"versionadded": "Added in", "versionchanged": "Changed in", "deprecated": "Deprecated since"}


class _AnyOptions(dict[str, Any]):
    def __missing__(self, name: str) -> Any:
        return directives.unchanged

    def __bool__(self) -> bool:
        return True


class _Ours(Directive):
    optional_arguments = 1
    final_argument_whitespace = has_content = True
    option_spec = _AnyOptions()

    @property
    def sources(self) -> Sources:
        return cast(Sources, self.state.document.settings.sources)

    @property
    def argument(self) -> str:
        return "".join(self.arguments)

    def where(self) -> tuple[list[str], int]:
        """Gives the paths of the files that are open here, and the line in the last."""
        name, line = self.state_machine.get_source_and_line(self.lineno)
        return str(name).split("\0"), line or 0

    def unread(self, what: str, holds_words: bool) -> list[nodes.Node]:
        paths, line = self.where()
        return [nodes.inline("", self.sources.unread(what, self.sources.place(line, paths[-1]), holds_words))]

    def file(self, name: str) -> tuple[str, str] | None:
        self.sources.open = self.where()[0]
        return self.sources.find([name])

    def missing(self) -> list[nodes.Node]:
        return [nodes.inline("", self.sources.missing(self.sources.place(self.where()[1])))]

    def hide(self, what: str) -> list[nodes.Node]:
        self.sources.hide(what, "\n".join(self.content))
        return []


class _Include(_Ours):
    def run(self) -> Sequence[nodes.Node]:
        if not (found := _standard(self.argument) or self.file(self.argument)):
            return self.missing()
        first, last = (self.options.get(name, "") for name in ("start-line", "end-line"))
        part = slice(*(int(each) if re.fullmatch(r"-?\d{1,9}", each) else None for each in (first, last)))
        text = "\n".join(found[1].split("\n")[part])
        after, before = self.options.get("start-after", ""), self.options.get("end-before", "")
        text = text.partition(after)[2] if after else text
        if "parser" in self.options or not text or before not in text:
            return (
                self.unread("an included file that cannot be read as it is asked for", True)
                if found[1]
                else []
            )
        text = text.partition(before)[0] if before else text
        if self.name == "literalinclude" or {"literal", "code"} & set(self.options):
            return [nodes.literal_block(text, text)]
        lines = string2lines(_mended(text), convert_whitespace=True)
        self.state_machine.insert_input(lines, "\0".join([*self.where()[0], found[0]]))
        return []


def _standard(name: str) -> tuple[str, str] | None:
    """docutils has its own lists of characters, which are asked for as `<isonum.txt>`."""
    if re.fullmatch(r"<[\w-]{1,30}\.txt>", name):
        file = files("docutils.parsers.rst") / "include" / name[1:-1]
        if file.is_file():
            return name, "\n".join(re.findall(r"(?m)^\.\. \|.*", file.read_text(encoding="utf-8")))
    return None


class _Raw(_Ours):
    def run(self) -> Sequence[nodes.Node]:
        language, *rest = self.argument.split("\n")
        text = "\n".join([*rest, *self.content])
        if "html" in language.split() and {"file", "url"} & set(self.options):
            if not (found := self.file(self.options.get("file", "/"))):
                return self.missing()
            text = found[1]
        return [nodes.raw("", text, format=language)]


class _Only(_Ours):
    def run(self) -> Sequence[nodes.Node]:
        """We show what a web page would. A condition with brackets counts as false."""
        choices = [choice.split(" and ") for choice in " ".join(self.argument.split()).split(" or ")]
        if not any(all(map(_holds, tags)) for tags in choices):
            return self.hide("passages that a condition leaves out")
        self.state_machine.insert_input(list(self.content), "\0".join(self.where()[0]))
        return []


def _holds(tag: str) -> bool:
    return not _holds(tag[4:]) if tag.startswith("not ") else tag in ("html", "format_html", "builder_html")


class _Note(_Ours):
    def run(self) -> Sequence[nodes.Node]:
        self.sources.hide("comments", self.argument)
        return self.hide("comments")


class _Machinery(_Ours):
    def run(self) -> Sequence[nodes.Node]:
        return []


class _Code(_Ours):
    def run(self) -> Sequence[nodes.Node]:
        return [nodes.literal_block("", "\n".join([*self.argument.split("\n")[1:], *self.content]))]


class _Date(_Ours):
    def run(self) -> Sequence[nodes.Node]:
        return self.unread("the date of typesetting", False)


class _Pages(_Ours):
    """Sphinx's list of pages. Each is a document of its own, which stands here in a printed book."""

    optional_arguments = 0

    def run(self) -> Sequence[nodes.Node]:
        found: list[nodes.Node] = []
        for entry in filter(None, map(str.strip, self.content)):
            name = entry.rpartition("<")[2].removesuffix(">").removesuffix(".rst")
            if name == "self" or "://" in name:
                continue
            if page := self.file(f"{name}.rst"):
                with self.sources.reading(page[0]):
                    found.append(nodes.container("", page=parsed(page[1], self.sources)))
            else:
                found += self.missing()
        return found


class _Container(_Ours):
    optional_arguments = 0

    def run(self) -> Sequence[nodes.Node]:
        container = nodes.container()
        self.state.nested_parse(self.content, self.content_offset, container)
        return [container]


class _Version(_Container):
    """Sphinx says in words what the directive's name means."""

    def run(self) -> Sequence[nodes.Node]:
        if self.content:
            version, _, rest = self.content[0].partition(" ")
            mark = ":" if rest or any(self.content[1:]) else "."
            self.content[0] = f"*{_VERSIONS[self.name.lower()]} version {version}{mark}* {rest}"
        return super().run()


_DIRECTIVES: dict[type[Directive], str] = {
    _Include: "include literalinclude",
    _Raw: "raw",
    _Only: "only",
    _Note: "todo",
    _Machinery: "index highlight tabularcolumns",
    _Code: "code code-block sourcecode",
    _Pages: "toctree",
    _Date: "date",
    _Container: "seealso glossary centered hlist",
    _Version: " ".join(_VERSIONS),
}


def _mended(source: str) -> str:
    """A no-break space after the two dots, which a keyboard types by a slip, would make a comment visible."""
    return _SHORT_UNDERLINE.sub(r"\1\2\2\2\2", re.sub(r"(?m)^( *\.\.)\xa0", r"\1 ", source))


def parsed(source: str, sources: Sources) -> nodes.document:
    for directive, names in _DIRECTIVES.items():
        for name in names.split():
            directives.register_directive(name, directive)
    settings = {
        "sources": sources,
        "_disable_config": True,
        "file_insertion_enabled": False,
        "report_level": 5,
        "halt_level": 5,
        "warning_stream": False,
        "traceback": True,
        "doctitle_xform": False,
        "docinfo_xform": False,
        "syntax_highlight": "none",
        "line_length_limit": max(_LONGEST_LINE, len(source)),
    }
    # docutils keeps the roles that a document defines for the rest of the process.
    known = vars(roles)["_roles"]
    before = dict(known)
    try:
        return publish_doctree(_mended(source), "\0".join(sources.open), settings_overrides=settings)
    except (Unreadable, RecursionError):
        raise
    except Exception as error:
        raise Unreadable("cannot be read by docutils") from error
    finally:
        known.clear()
        known.update(before)
