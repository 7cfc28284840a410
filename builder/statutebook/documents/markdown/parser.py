"""markdown-it's parser of blocks, with footnotes, and forgiving of three slips that real rulebooks make."""

import re
from typing import NamedTuple

from markdown_it import MarkdownIt
from markdown_it.rules_block import StateBlock
from markdown_it.token import Token

from statutebook.documents.model import Unreadable

# In a chat, people close a fence at the end of its last line. A fence that is never closed is only text, or it
# would swallow the later rules. A bot that joins players' texts puts an anchored heading between any two.
FENCED = re.compile(
    r"^[ \t>]*+(?:(?:[-*+]|\d+[.)]) +)*(?P<fence>`{3,}+(?!.*`)|~{3,}+(?!.*~~~))(?P<info>.*)\n"
    r"(?:(?!#+ +<a (?:name|id)=).*\n)*?(?P<last>(?:(?!(?P=fence)).)*+)(?P=fence)[`~]*[ \t]*$",
    re.MULTILINE,
)
_TIGHT_HEADING = re.compile(r"(#{1,6}(?=\s+\S)|#{2,6}(?=[\w§])|#(?=(?:§|[^\W\da-z]).* .*\w[*_\s]*$))\s*(.*)")
_NOTE = re.compile(r"\[\^([^\s\[\]]+)\]:[ \t]*(.*)")
_DEEPEST = 60
_INTERRUPTS = ["paragraph", "reference", "blockquote", "list"]


class Parsed(NamedTuple):
    tokens: list[Token]
    links: dict[str, tuple[str, str]]
    """The address and title of each link that is defined by its label."""
    notes: dict[str, str]
    """The source of each footnote."""


_TEMPLATED_ADDRESS = re.compile(r"(?m)^(\[[^\[\]^]+\]: *)\{[{%][^{}]*[%}]\}(?=\S*$)")
"""A site's generator fills it in, and until then its spaces keep the line from defining a link."""


def parse(source: str) -> Parsed:
    tokens: list[Token] = []
    found: dict[str, dict[str, dict[str, str]]] = {"references": {}}
    if source.startswith("["):
        source = _TEMPLATED_ADDRESS.sub(r"\1{{}}", source)
    _PARSER.block.parse(source, _PARSER, found, tokens)
    if any(token.level >= _DEEPEST - 1 for token in tokens):
        raise Unreadable("is nested too deeply")
    return Parsed(
        tokens,
        {label: (link["href"], link["title"]) for label, link in found["references"].items()},
        {token.info: token.content for token in tokens if token.type == "note"},
    )


def _line(state: StateBlock, line: int) -> str:
    return state.src[state.bMarks[line] + state.tShift[line] : state.eMarks[line]]


def _fence(state: StateBlock, start: int, stop: int, silent: bool) -> bool:
    if not _line(state, start).startswith(("```", "~~~")):
        return False
    fenced = FENCED.match(state.src, state.src.rfind("\n", 0, state.eMarks[start]) + 1)
    if not fenced or (last := start + fenced[0].count("\n")) >= stop:
        return False
    if not silent:
        token = state.push("fence", "code", 0)
        has_code = bool(fenced["last"].strip(" \t>"))
        token.content = state.getLines(start + 1, last + has_code, state.sCount[start], True)
        token.content = token.content.rstrip().rstrip(fenced["fence"][0]) if has_code else token.content
        token.markup, token.info, token.map = fenced["fence"], fenced["info"], [start, last + 1]
        state.line = last + 1
    return True


def _tight_heading(state: StateBlock, start: int, stop: int, silent: bool) -> bool:
    """Until 2017 GitHub took "##Title" for a heading. French and Japanese keyboards put other spaces there."""
    if state.is_code_block(start) or not (heading := _TIGHT_HEADING.fullmatch(_line(state, start))):
        return False
    # One mark may as well open a channel's name or a hashtag, so its line must not run on into the next.
    if heading[1] == "#" and (silent or (start + 1 < stop and _line(state, start + 1)[:1].islower())):
        return False
    if not silent:
        token = state.push("heading_open", f"h{len(heading[1])}", 1)
        token.markup, token.map = heading[1], [start, start + 1]
        state.push("inline", "", 0).content = heading[2].rstrip("# ")
        state.push("heading_close", token.tag, -1)
        state.line = start + 1
    return True


def _note(state: StateBlock, start: int, stop: int, silent: bool) -> bool:
    """A footnote runs on through the lines that are indented, or that wrap its first paragraph."""
    if state.is_code_block(start) or not (note := _NOTE.fullmatch(_line(state, start))):
        return False
    if silent:
        return True
    end, interruptions = start + 1, state.md.block.ruler.getRules("paragraph")
    while end < stop and (
        state.isEmpty(end)
        or state.sCount[end] >= state.blkIndent + 4
        or not (state.isEmpty(end - 1) or any(rule(state, end, stop, True) for rule in interruptions))
    ):
        end += 1
    token = state.push("note", "", 0)
    token.info, token.map = note[1].casefold(), [start, end]
    token.content = f"{note[2]}\n{state.getLines(start + 1, end, state.blkIndent + 4, False)}"
    state.line = end
    return True


class _Parser(MarkdownIt):
    def validateLink(self, url: str) -> bool:
        """A definition with an unsafe address is still a definition. The pages decide which links are live."""
        return True

    def normalizeLink(self, url: str) -> str:
        return url


_PARSER = _Parser("commonmark", {"html": False, "maxNesting": _DEEPEST})
_PARSER.block.ruler.at("fence", _fence, {"alt": _INTERRUPTS})
_PARSER.block.ruler.after("heading", "tight heading", _tight_heading, {"alt": _INTERRUPTS[:3]})
_PARSER.block.ruler.before("reference", "note", _note, {"alt": _INTERRUPTS[:2]})
