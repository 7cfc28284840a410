"""A rule's title and text, from the lines that were given to it."""

import re
from collections.abc import Container, Iterable, Sequence
from dataclasses import replace
from functools import lru_cache

from statutebook.documents.lines import BLANK, Line, trimmed
from statutebook.documents.markdown.typed import rest_of
from statutebook.documents.model import Text
from statutebook.documents.writing import markdown_of
from statutebook.rulebooks.captions import Caption, title_of, with_mark, with_title
from statutebook.rulebooks.outlining.headings import has_verb, reads_as_title
from statutebook.rulebooks.splitting.nesting import Branch
from statutebook.rulebooks.vocabulary import CLERKS_NOTE
from statutebook.text.inline import BOLD

_FIRST_PHRASE = re.compile(r"([^.:]{1,100})[.:](?:\s+|$)")
_ITEM = re.compile(r"(?:\(?[1a]\)|1\.|[*+•-]) ")
_SHORT_LINE = 50


def text_from(lines: Iterable[Line], head: Iterable[Line] = ()) -> str:
    """A footnote that `head` cites follows the text, since a title cannot hold one."""
    lines = tuple(lines)
    cited = [span for line in head for span in line.notes]
    if cited and (cited := [span for span in cited if not any(span in line.notes for line in lines)]):
        return _written((Line("text", Text(tuple(cited))), BLANK, *lines)).partition("\n\n")[2].lstrip("\n")
    return _written(lines)


@lru_cache(maxsize=32768)
def _written(lines: tuple[Line, ...]) -> str:
    return markdown_of(lines).rstrip()


def take_titles_for_marks(branches: Sequence[Branch]) -> None:
    """One rule may be titled "Immutable". Where several are, that is their standing."""
    marked = {
        branch: caption
        for branch in branches
        if (caption := with_mark(branch.part.caption, branch.part.caption.title or "")) and caption.in_force
    }
    if len({each.mutable for each in marked.values()}) < len(marked):
        for branch, caption in marked.items():
            branch.part = replace(branch.part, caption=replace(caption, title=None))


def take_titles_from_below(branches: Sequence[Branch]) -> None:
    """Where most headings have only a number, and below each stands out a different line, those are the titles."""
    found = {branch: title for branch in branches if (title := _title_below(branch))}
    if len(set(found.values())) > max(1, len(branches) / 2):
        for branch, title in found.items():
            first, *branch.lines = trimmed(branch.lines)
            part = branch.part
            branch.part = replace(part, caption=with_title(part.caption, title), head=(*part.head, first))


def _title_below(branch: Branch) -> str | None:
    if branch.part.caption.title or branch.part.lead or len(lines := trimmed(branch.lines)) < 2:
        return None
    first, title = lines[0], title_of(lines[0].text)
    is_bold = first.kind == "text" and all(BOLD in span.style for span in first.text.spans)
    is_a_remark = ":" in title or with_mark(Caption(), title) or CLERKS_NOTE.search(markdown_of([first]))
    return title if (first.heading or is_bold) and reads_as_title(title) and not is_a_remark else None


def title_and_lines(
    branch: Branch, has_children: bool, titles: Container[str]
) -> tuple[str | None, list[Line]]:
    """A short first line is a title if more follows.

    `titles` are those of the revision before, which are still titles where a plainer format does not set them off.
    """
    part, lines = branch.part, branch.lines
    caption = part.caption
    if not (caption.title or part.lead) and part.form == "plain" and _opens_with_title(lines):
        return title_of(lines[0].text), trimmed(lines[1:])
    if caption.title or part.form != "plain" or not part.lead:
        return caption.title, trimmed(lines, part.lead)
    (lead,) = part.lead
    rest, below = trimmed(lines), lines[0].shown if lines else ""
    # Only what was typed as it is shown has lines of its own where a paragraph is wrapped.
    is_own_line = not below or (
        (lead.is_broken or part.head[0].text.typed is not None)
        and len(lead.shown) < max(_SHORT_LINE, len(below) / 2)
        and (
            below[0].isupper()
            or _ITEM.match(below)
            or (lead.shown.isupper() and lines[0].indent > part.level)
        )
        and not has_verb(lead.shown)
    )
    is_worded = caption.word or caption.is_compound or has_children
    if (
        (rest or has_children)
        and is_own_line
        and (is_worded or (rest and not (below and caption.names_a_rule)))
        and reads_as_title(lead.shown)
    ):
        return title_of(lead.text), rest
    title = _FIRST_PHRASE.match(lead.shown) if titles else None
    if title and title[1] in titles and (rest or has_children or lead.shown[title.end() :]):
        text = rest_of(lead.text, title.end())
        return title[1], trimmed(lines, [lead._replace(text=text)] if text.spans else [])
    return None, trimmed(lines, part.lead)


def _opens_with_title(lines: Sequence[Line]) -> bool:
    """As on the line below "Rule 101", with the text after a blank line."""
    return (
        len(lines) > 2
        and lines[0].kind == "text"
        and reads_as_title(lines[0].shown)
        and lines[1].kind == "blank"
        and bool(trimmed(lines[1:]))
    )
