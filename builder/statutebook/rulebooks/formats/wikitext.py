"""The outline of a MediaWiki page.

Only the wiki can expand a template. So it is reported as left out, and its words are kept.
"""

import re
from dataclasses import replace
from functools import lru_cache
from urllib.parse import quote

import mwparserfromhell
from mwparserfromhell import nodes
from mwparserfromhell.wikicode import Wikicode

from statutebook.documents.model import Unreadable
from statutebook.rulebooks.captions import heading_caption, slug
from statutebook.rulebooks.formats.data import stated_caption
from statutebook.rulebooks.formats.escaping import escaped, table_text
from statutebook.rulebooks.formats.markdown import markdown_outline
from statutebook.rulebooks.outline import Omission, Outline

_SECTION = re.compile(r"(?m)^(?==.*=[ \t]*$)")
_SPANS_SECTIONS = re.compile(
    r"(?i)<!--|<(?:pre|nowiki|div|syntaxhighlight|source|noinclude|includeonly|blockquote)\b"
)
_SWITCH = re.compile(r"__[A-Z]+__")
_NOT_TEXT = re.compile(r"(?i)\s*(?:category|file|image|kategorie|datei|catégorie|fichier)\s*:")
_PICTURE = re.compile(r"(?i)\.(?:png|jpe?g|gif|svg|webp)$")
_EMPHASIS = re.compile(r"('{2,5})(?!')(\s*)(.+?)(\s*)(?:(?<!')\1|$)", re.MULTILINE)
_EMPHASIS_MARKS = {2: "*", 3: "**", 4: "**", 5: "***"}
# No page holds these characters, so they can stand for list marks until a line is whole.
_LIST_MARKS = {"*": "\x01", "#": "\x02", ":": "\x03", ";": "\x04"}
_LIST_LINE = re.compile("([\x01-\x04]+) *(.*)")
_KEPT_TAGS = {"sup", "sub", "b", "i", "u", "s", "kbd"}
_RENAMED_TAGS = {"strong": "b", "em": "i", "del": "s", "strike": "s", "ins": "u"}
_BLOCK_TAGS = {"p", "div", "center", "ol", "ul", "dl"}


def wikitext_outline(source: str, name: str, pattern: str | None, pages: str | None = None) -> Outline:
    """`pages` is the address of the wiki's pages, with $1 for a title."""
    if re.match(r"(?i)\s*#redirect\b", source):
        raise Unreadable("is a redirect")
    # An edit changes one section, and the others are converted already.
    sections = [source] if _SPANS_SECTIONS.search(source) else _SECTION.split(source)
    converted = [_converted(section, name, pages) for section in sections]
    markdown = re.sub(r"\n{3,}", "\n\n", "\n".join(text for text, _ in converted))
    outline = markdown_outline(f"# {escaped(name)}\n\n{markdown}", name, pattern)
    omissions = (*outline.omissions, *(omission for _, omissions in converted for omission in omissions))
    return replace(outline, omissions=omissions, shows_positions="__NOTOC__" not in source)


@lru_cache(maxsize=2048)
def _converted(source: str, name: str, pages: str | None) -> tuple[str, list[Omission]]:
    converter = _WikiConverter(name, pages)
    code = mwparserfromhell.parse(re.sub("[\x01-\x04]", "", source), skip_style_tags=True)
    return _with_lists(converter.text(code, "\n")), converter.omissions


class _WikiConverter:
    def __init__(self, name: str, pages: str | None) -> None:
        self.name, self.pages = name, pages
        self.omissions: list[Omission] = []
        self._heading = ""

    def text(self, code: Wikicode | None, edge: str = "") -> str:
        """`edge` is what stands on either side of it."""
        pieces = [nodes.Text(edge), *(code.nodes if code else ()), nodes.Text(edge)]
        return "".join(
            self._template(node, str(before), str(after))
            if isinstance(node, nodes.Template)
            else self._node(node)
            for before, node, after in zip(pieces, pieces[1:], pieces[2:], strict=False)
        )

    def _template(self, template: nodes.Template, before: str, after: str) -> str:
        """One that stands for a word is its name. Of any other, the arguments are kept that read as text."""
        name = str(template.name).strip()
        is_alone = before.rstrip(" ").endswith(("\n", "}}", "__")) and after.lstrip(" ").startswith(
            ("\n", "{{")
        )
        if not (template.params or is_alone):
            return escaped("|" if name == "!" else name)
        self._leave_out(f"(template {name})", template)
        if rule := self._rule(template):
            return rule
        values = ((each.showkey, self.text(each.value).strip()) for each in template.params)
        text = " ".join(
            value
            for is_named, value in values
            if (" " in value or not (is_named and is_alone)) and not _PICTURE.search(value)
        )
        return text + " " * after[:1].isupper()

    def _rule(self, template: nodes.Template) -> str | None:
        """As a heading and a text, if its arguments give a text and a number that no heading has just given."""
        fields = {str(each.name).strip().lower(): self.text(each.value).strip() for each in template.params}
        caption, text = stated_caption(fields), fields.get("text") or fields.get("content")
        if not (caption.number and text) or heading_caption(self._heading).number == caption.number:
            return None
        standing = {True: " (mutable)", False: " (immutable)", None: ""}[caption.mutable]
        standing += "" if caption.in_force else " (repealed)"
        return f"\n\n###### Rule {caption.number}: {caption.whole}{standing}\n\n{text}\n\n"

    def _node(self, node: nodes.Node) -> str:
        match node:
            case nodes.Text():
                return escaped(_SWITCH.sub("", node.value))
            case nodes.HTMLEntity():
                return escaped(node.normalize().replace("\xa0", " "))
            case nodes.Heading():
                self._heading = self.text(node.title).strip()
                return f"\n{'#' * min(node.level + 1, 6)} {self._heading}\n"
            case nodes.Wikilink():
                return self._link(node)
            case nodes.ExternalLink():
                return (
                    f"[{self.text(node.title).strip()}]({_target(str(node.url))})"
                    if node.title
                    else str(node.url)
                )
            case nodes.Tag():
                return _LIST_MARKS.get(node.wiki_markup or "") or self._tag(node, str(node.tag).lower())
        self._leave_out("(comments)", node)
        return ""

    def _link(self, link: nodes.Wikilink) -> str:
        target = str(link.title).strip()
        if _NOT_TEXT.match(target):
            self._leave_out("(pictures and categories)", link)
            return ""
        page, _, section = target.removeprefix(":").partition("#")
        words = self.text(link.text).strip() or escaped(target.lstrip(":#"))
        if section and page.replace("_", " ").casefold() in ("", self.name.casefold()):
            return f"[{words}](#{slug(section.replace('_', ' '))})"
        if not self.pages:
            return words
        address = self.pages.replace("$1", quote(page.replace(" ", "_"), safe="/:"))
        return f"[{words}]({address}{'#' + quote(section.replace(' ', '_')) if section else ''})"

    def _tag(self, tag: nodes.Tag, name: str) -> str:
        if name in ("pre", "syntaxhighlight", "source"):
            return f"\n```\n{str(tag.contents).strip(chr(10))}\n```\n"
        if name in ("nowiki", "math"):
            return escaped(str(tag.contents or "")).replace("'", "&#39;")
        if name in ("includeonly", "gallery", "templatestyles"):
            self._leave_out(f"({name})", tag)
            return ""
        if name == "table":
            return self._table(tag)
        name, text = _RENAMED_TAGS.get(name, name), self.text(tag.contents)
        if name in _KEPT_TAGS:
            return f"<{name}>{text}</{name}>"
        if name == "blockquote":
            return "\n\n" + "\n".join(f"> {line}" for line in text.strip().split("\n")) + "\n\n"
        others = {
            "br": "<br>",
            "hr": "\n\n---\n\n",
            "ref": text and f" ({text.strip()})",
            "li": f"\n\x01{text.strip()}",
        }
        return others.get(name, f"\n\n{text}\n\n" if name in _BLOCK_TAGS else text)

    def _table(self, table: nodes.Tag) -> str:
        rows: list[list[str]] = [[]]
        for child in table.contents.filter_tags(recursive=False):
            if str(child.tag).lower() == "tr":
                rows.append(
                    [self.text(cell.contents) for cell in child.contents.filter_tags(recursive=False)]
                )
            else:
                rows[0].append(self.text(child.contents))
        # The parser takes a caption, "|+ Prices", for a first cell.
        caption = rows[0].pop(0)[1:].strip() if rows[0] and rows[0][0].startswith("+") else ""
        rows = [[re.sub("[\x01-\x04]", " ", cell) for cell in row] for row in rows if row]
        return f"\n\n{caption}\n\n{table_text(rows) if rows else self.text(table.contents)}\n\n"

    def _leave_out(self, name: str, node: nodes.Node) -> None:
        self.omissions.append(Omission(name, str(node), "about the document"))


def _target(url: str) -> str:
    return url.replace("(", "%28").replace(")", "%29")


def _with_lists(text: str) -> str:
    """List marks and emphasis belong to a line, so they are set once the lines are known."""
    lines: list[str] = []
    counts: list[int] = []
    is_literal = False
    for line in text.split("\n"):
        is_literal ^= line == "```"
        if not is_literal:
            line = _EMPHASIS.sub(_emphasised, line)
        if item := _LIST_LINE.fullmatch(line):
            marks, depth = item[1], len(item[1])
            counts = [*counts, *[0] * depth][:depth]
            counts[-1] = counts[-1] + 1 if marks[-1] == _LIST_MARKS["#"] else 0
            lines += _item(marks, item[2], counts[-1])
        else:
            lines += [""] * bool(counts and line) + [re.sub("[\x01-\x04]", "", line)]
            counts = []
    return "\n".join(lines)


def _item(marks: str, text: str, count: int) -> list[str]:
    margin = "   " * sum(mark in "\x01\x02" for mark in marks[:-1])
    term, _, text = text.partition("\x03") if marks[-1] == _LIST_MARKS[";"] else ("", "", text)
    text = re.sub("[\x01-\x04]", "", f"**{term.strip()}** {text.strip()}".strip() if term.strip() else text)
    if marks[-1] in "\x03\x04":
        return ["", f"{margin}{text}"]
    return [f"{margin}{f'{count}.' if count else '-'} {text}"]


def _emphasised(match: re.Match[str]) -> str:
    mark = _EMPHASIS_MARKS[len(match[1])]
    return f"{match[2]}{mark}{_EMPHASIS.sub(_emphasised, match[3])}{mark}{match[4]}"
