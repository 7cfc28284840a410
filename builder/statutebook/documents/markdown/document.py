"""A whole Markdown document.

markdown-it is slow, and a history has thousands of revisions that each change a few lines. So a document is cut
where a block surely begins, and each distinct passage is parsed once.
"""

import re
from collections.abc import Iterator
from functools import lru_cache
from typing import NamedTuple

from markdown_it import MarkdownIt

from statutebook.documents.markdown.blocks import blocks_of
from statutebook.documents.markdown.includes import includes_in
from statutebook.documents.markdown.parser import FENCED, parse
from statutebook.documents.markdown.references import References, cited_labels
from statutebook.documents.markdown.typed import typed_heading
from statutebook.documents.markdown.unseen import element_end, without_unseen
from statutebook.documents.model import NOTE_MARK, Aside, Block, Document, Hidden, Joined

_FRONT_MATTER = re.compile(
    r"\s*---[ \t]*\n((?:#[^\n]*\n(?:\n+(?=[a-z_]+:))?|<!--[^\n]*\n(?=[a-z_-]+:))*"
    r"\w[^\n]*:.*?|# [^\n]*(?:\n#(?!#)[^\n]*)+)"
    r"\n(?:---|\.\.\.)[ \t]*(?:\n|\Z)",
    re.DOTALL,
)
"""It may be only comments. A single line that looks like one is a heading between dividers."""
_TOML_FRONT_MATTER = re.compile(r"\s*\+\+\+[ \t]*\n(.*?)\n\+\+\+[ \t]*(?:\n|\Z)", re.DOTALL)
_BARE_FIELDS = re.compile(
    r"(?i)(title: .*\n(?:\w+:.*\n)*?(?:slug|category|tags|summary|authors|template):.*\n(?:\w+:.*\n)*)(?=\n)"
)
"""Pelican's front matter has no lines around it. A rule may open with a title and a date, but has no slug."""
_TITLE_BLOCK = re.compile(r"((?=% )(?:%(?: .*)?\n(?: +\S.*\n)*){1,3})(?=\n)")
"""Pandoc's other way to state a title, an author and a date."""
_OWN_FIELD = re.compile(r"\{\{ *page\.(title|subtitle|description) *\}\}")
"""Jekyll prints a field of the front matter in its place."""
_ELEMENT = (
    r" {0,3}(?:<(?:div|details|center)\b[^<>]*>\s*)*"
    r"<(?P<element>table|[oud]l|pre|blockquote|h[1-6]|summary)\b[^<>]*>"
)
_BEGINNING = re.compile(
    rf"\n(?={FENCED.pattern}|(?i:{_ELEMENT})|#{{1,6}} |[-*+] +\S|(?P<item>\d{{1,9}}[.)] +\S)|(?<=\n\n)\S)",
    re.MULTILINE,
)
_NUMBERED = re.compile(r"\d{1,9}[.)] ")
_WITH_HTML = MarkdownIt("commonmark").enable(["table", "strikethrough"])
_JOINED = Joined()
_NONE = References()
_MOST_PASSAGES = 32768


class _Passage(NamedTuple):
    blocks: tuple[Block, ...]
    """As they are in a document that defines no links and no footnotes."""
    links: dict[str, tuple[str, str]]
    notes: dict[str, str]
    hidden: tuple[Hidden, ...] = ()


def markdown_document(source: str) -> Document:
    fields, asides, source = front_matter(source)
    source = _OWN_FIELD.sub(lambda found: fields.get(found[1]) or found[0], source) if fields else source
    shown, hidden = without_unseen(source.replace(NOTE_MARK, ""))
    sources = list(_passages(shown))
    passages = [_html(text) if is_html else _passage(text) for text, is_html, _ in sources]
    links = {label: link for each in reversed(passages) for label, link in each.links.items()}
    notes = {label: note for each in reversed(passages) for label, note in each.notes.items()}
    references = References(
        frozenset((label, address) for label, (address, _) in links.items()),
        frozenset(notes.items()),
        _blocks,
    )
    blocks: list[Block] = []
    for (text, is_html, is_joined), passage in zip(sources, passages, strict=True):
        if is_joined:
            blocks.append(_JOINED)
        blocks += (
            _blocks(text, references) if (links or notes) and "[" in text and not is_html else passage.blocks
        )
        hidden += passage.hidden
    if links or notes:
        definitions = {label: " ".join(link) for label, link in links.items()}
        definitions |= {f"^{label}": note for label, note in notes.items()}
        unused = definitions.keys() - cited_labels(shown)
        hidden += tuple(Hidden.of("unused definitions", definitions[label]) for label in sorted(unused))
    # Pandoc numbers the headings if the front matter says so.
    is_numbered = fields.get("numbersections", "").lower() in ("true", "yes")
    unread = tuple(includes_in(shown, source))
    return Document(tuple(blocks), fields, hidden, asides, is_numbered, unread)


def front_matter(source: str) -> tuple[dict[str, str], tuple[Aside, ...], str]:
    """Its fields and its text, and the rest. It is read line by line, since it is seldom valid YAML."""
    if front := _FRONT_MATTER.match(source) or _BARE_FIELDS.match(source):
        pairs = re.findall(r"(?m)^(\w+):[ \t]*(.*)$", front[1])
        if tags := re.search(r"(?m)^tags:[ \t]*((?:\n[ \t]*- .*)+)", front[1]):
            pairs.append(("tags", ", ".join(re.findall(r"- (.*)", tags[1]))))
    elif front := _TOML_FRONT_MATTER.match(source):
        pairs = re.findall(r"(?m)^(\w+)[ \t]*=(.*)$", front[1].partition("\n[")[0])
    elif front := _TITLE_BLOCK.match(source):
        pairs = [("title", " ".join(front[1][1:].split("\n%")[0].split()))]
    else:
        return {}, (), source
    fields = {key.lower(): re.sub(r"""^(["'])(.*)\1$""", r"\2", value.strip()) for key, value in pairs}
    # Blank lines take its place, so that a message gives the right line.
    return fields, (Aside("(front matter)", front[1]),), "\n" * front[0].count("\n") + source[front.end() :]


def _passages(source: str) -> Iterator[tuple[str, bool, bool]]:
    """Each with whether it is an element of HTML, and whether it follows the last with no blank line."""
    source, start, whole_until, is_joined = f"\n{source}", 1, 0, False
    for found in _BEGINNING.finditer(source):
        at = found.end()
        if at < whole_until:
            continue
        if found["fence"]:
            whole_until = found.end("last") + 1
            continue
        text = source[start:at]
        is_tight = bool(text[text.rfind("\n", 0, -1) + 1 :].strip())
        # Unless a list is open, a number under a line of text only continues that text.
        if found["item"] and is_tight and not _NUMBERED.match(text):
            continue
        end = found["element"] and element_end(source, found["element"], found.end("element"))
        if found["element"] and not end:
            continue
        if text:
            yield text.rstrip("\n"), False, is_joined
        start, is_joined = at, is_tight
        if end:
            yield source[at : end.end()], True, False
            start, whole_until, is_joined = end.end(), end.end(), False
    yield source[start:].rstrip("\n"), False, is_joined


@lru_cache(maxsize=_MOST_PASSAGES)
def _passage(source: str) -> _Passage:
    parsed = parse(source)
    return _Passage(blocks_of(parsed.tokens, source, _NONE), parsed.links, parsed.notes)


@lru_cache(maxsize=_MOST_PASSAGES)
def _blocks(source: str, references: References) -> tuple[Block, ...]:
    return blocks_of(parse(source).tokens, source, references)


@lru_cache(maxsize=1024)
def _html(source: str) -> _Passage:
    """An element may have Markdown inside, so it is made into HTML as a forge would, and read as that."""
    if summary := re.search(r"(?is)<summary\b[^<>]*>(.*)</summary>\Z", source):
        title = " ".join(summary[1].split())
        return _Passage((typed_heading(6, title, f"###### {title}", iter(())),), {}, {})
    from statutebook.documents.html import html_document

    document = html_document(_WITH_HTML.render(source))
    return _Passage(document.blocks, {}, {}, document.hidden)
