"""The tags whose content MediaWiki or one of its bundled extensions reads in a way of its own."""

import html
import re
from collections.abc import Callable

from statutebook.documents.model import Unread
from statutebook.documents.wikitext.formulas import formula_html
from statutebook.documents.wikitext.marks import Citation, Marks, sealed
from statutebook.documents.wikitext.sanitising import attributes_of, escaped, opening_tag
from statutebook.documents.wikitext.syntax import WIDGETS, RawTag


def tag_text(tag: RawTag, expand: Callable[[str], str], marks: Marks, place: str) -> str:
    """Returns wikitext, in which whatever is finished has been sealed."""
    match tag.name:
        case "nowiki":
            return sealed(escaped(tag.content))
        case "pre":
            content = escaped(re.sub(r"(?i)</?nowiki>", "", tag.content))
            return f"{opening_tag('pre', tag.attributes)}{sealed(content)}</pre>"
        case "syntaxhighlight" | "source":
            name = "code" if "inline" in attributes_of(tag.attributes) else "pre"
            content = html.escape(tag.content.lstrip("\n").rstrip())
            return f"{opening_tag(name, tag.attributes)}{sealed(content)}</{name}>"
        case "math" | "chem" | "ce":
            return f"{opening_tag('span', tag.attributes)}{sealed(formula_html(tag.content))}</span>"
        case "poem":
            lines = expand(tag.content).removeprefix("\n").removesuffix("\n").split("\n")
            verse = "<br>\n".join(line.lstrip(": ") for line in lines)
            return f"{opening_tag('div', tag.attributes)}\n{verse}\n</div>"
        case "gallery":
            pictures = (line.partition("|") for line in expand(tag.content).split("\n") if line.strip())
            shown = "".join(f"[[File:{name}|thumb|{caption}]]" for name, _, caption in pictures)
            return f"{opening_tag('div', tag.attributes)}{shown}</div>"
        case "ref":
            return _citation(attributes_of(tag.attributes), expand(tag.content).strip(), marks, place)
        case "references":
            _define(attributes_of(tag.attributes).get("group", ""), expand(tag.content), marks)
    return marks.add(Unread(f"a <{tag.name}> box", place)) if tag.name in WIDGETS else sealed("")


def _citation(attributes: dict[str, str], text: str, marks: Marks, place: str) -> str:
    """A note that has a name may be cited before it is defined. Its first definition is the one shown."""
    note = (attributes.get("group", ""), attributes.get("name") or f"\n{len(marks.meanings)}")
    if text:
        marks.notes.setdefault(note, text)
    return marks.add(Citation(note, place))


def _define(group: str, citations: str, marks: Marks) -> None:
    """The notes in a list of references belong to that list's group, and are shown where they are cited."""
    for mark in citations:
        if isinstance(cited := marks.meanings.get(mark), Citation) and cited.note in marks.notes:
            marks.notes.setdefault((group, cited.note[1]), marks.notes[cited.note])
