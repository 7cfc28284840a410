"""What a website sets around a document: its menus, its footer and the boxes beside it.

A page may say so in its markup. Most do not, and there the boxes outside the one with most of the words are judged by
their place, their length and their links. Whatever has a place among the document's own boxes is kept.
"""

import re
from collections.abc import Iterator
from itertools import dropwhile, pairwise

from statutebook.documents.html.blocks import blocks_of
from statutebook.documents.html.boxes import Box
from statutebook.documents.html.defaults import HEADINGS, LISTS
from statutebook.documents.lines import lines_of, shown_text
from statutebook.documents.model import Aside

_MAIN = ".mw-parser-output, main, [role=main]"
_DECLARED = {
    "navigation": "nav, [role=navigation], .catlinks",
    "footer": "footer:not(:is(article, aside, blockquote, figure, main, section, [role=main]) *), "
    "[role=contentinfo], .printfooter, [style*='mso-element:footer']",
    # Once its notes and comments are gone, a Google Doc has no other divisions than these.
    "header or footer": "body.doc-content:has(> p) > div:not(:has(div, h1, h2, h3))",
}
_OF_TEXT = ("p", "ol", "ul", "dl", "table", "pre", "blockquote", *HEADINGS)
_A_PARAGRAPH = 400
"""In characters."""


def take_asides(top: Box) -> tuple[Box, list[Aside]]:
    """Gives the document's own box, and the words of all else."""
    asides = [_taken(name, box) for name, query in _DECLARED.items() for box in top.matching(query)]
    main = max(top.matching(_MAIN), key=lambda box: box.length, default=None)
    if main and main.text.strip():
        document = Box(main.element, "div", main.style, main.parent, main.children)
        for box in document.inner:
            box.parent = document
        main.remove()
        asides.append(_taken("around the main content", top))
        top = document
    found = [(name, box) for name, box in _undeclared(top) if not _is_in_a_sentence(box)]
    asides += [_taken(name, box) for name, box in found]
    return top, [aside for aside in asides if aside.text]


def _undeclared(top: Box) -> Iterator[tuple[str, Box]]:
    """Goes inward for as long as one box holds most of the words, and looks at what stands beside that."""
    whole, outer = top.length, top
    while True:
        lengths = {box: box.length for box in outer.inner}
        boxes = [box for box, length in lengths.items() if length]
        inner = next((box for box in boxes if lengths[box] * 2 > whole and _is_a_container(box)), None)
        if inner is None:
            break
        before, after = boxes[: boxes.index(inner)], boxes[boxes.index(inner) + 1 :]
        yield from (("navigation", box) for box in before if _is_a_menu(box) and not _is_like(box, inner))
        # What follows the first box of a footer is the footer too.
        later = [box for box in after if _may_be_a_footer(box, inner)]
        yield from (("footer", box) for box in dropwhile(lambda box: not _is_the_sites(box), later))
        if any(_is_like(box, inner) and lengths[box] > _A_PARAGRAPH for box in (*before, *after)):
            return  # It is only the longest of the document's parts.
        outer = inner
    yield from _at_the_ends(outer)


def _at_the_ends(document: Box) -> Iterator[tuple[str, Box]]:
    """Among the document's own paragraphs, only a link back to the site or a notice of copyright is no part of it."""
    children = [each for each in document.children if _text(each)]
    for first in children[:-1]:
        if isinstance(first, str) or not (_is_a_link(first) and _is_a_menu(first)):
            break
        yield "navigation", first
    for before, last in reversed(list(pairwise(children))):
        is_announced = _text(before).endswith(":") or (isinstance(before, Box) and before.tag in HEADINGS)
        if isinstance(last, str) or is_announced or last.tag in LISTS:
            break
        if not (_is_a_link(last) or _is_signed_off(last)):
            break
        yield "footer", last


def _text(child: Box | str) -> str:
    return (child if isinstance(child, str) else child.text).strip()


def _is_in_a_sentence(box: Box) -> bool:
    """It runs along a line, and the box that it is in has words there which are no links."""
    if box.style.is_block or not box.parent:
        return False
    return any(
        any(map(str.isalnum, _text(each)))
        for each in box.parent.children
        if each is not box and (isinstance(each, str) or not (each.style.is_block or _is_a_link(each)))
    )


def _is_a_container(box: Box) -> bool:
    return box.tag not in _OF_TEXT and (box.style.display != "inline" or any(map(_is_a_container, box.inner)))


def _is_a_link(box: Box) -> bool:
    return box.tag not in HEADINGS and _linked(box) * 10 >= box.length * 9


def _is_a_menu(box: Box) -> bool:
    """A single button may be the title of a rule, which unfolds when it is clicked."""
    is_linked = _is_a_link(box) or (_is_a_container(box) and _linked(box) * 2 > box.length)
    return is_linked and [each.tag for each in box.boxes() if each.tag in ("a", "button")] != ["button"]


def _may_be_a_footer(box: Box, document: Box) -> bool:
    """It is short, and has no heading with a number, as one more article would."""
    if _is_like(box, document) and not _is_signed_off(box):
        return False
    is_numbered = any(
        re.search(r"(?<!\d)\d\d?(?!\d)|\b[IVX]+\b", each.text) for each in box.boxes() if each.tag in HEADINGS
    )
    return _is_a_menu(box) or (_is_a_container(box) and box.length < _A_PARAGRAPH and not is_numbered)


def _is_the_sites(box: Box) -> bool:
    return bool(_linked(box)) or box.tag == "aside" or _is_signed_off(box)


def _is_signed_off(box: Box) -> bool:
    """It is called a footer, or opens as a notice of copyright does."""
    names = f"{box.element.attr('id')} {box.element.attr('class')}".lower()
    return box.length < _A_PARAGRAPH and ("footer" in names or bool(re.match(r"\W*(?:\w+ ?)?©", box.text)))


def _is_like(one: Box, other: Box) -> bool:
    """The parts of one document are boxes of one kind, however long the longest is."""
    ours, theirs = (set((box.element.attr("class") or "").split()) for box in (one, other))
    return one.tag == other.tag and (bool(ours & theirs) or not (ours or theirs or one.element.attr("id")))


def _linked(box: Box) -> int:
    """How many of its characters are on buttons, or in links that do not lead to a part of the page."""
    address = box.element.attr("href") if box.tag == "a" else None
    if box.tag == "button" or (address is not None and not re.match(r"#(?!top$).", address)):
        return box.length
    return sum(map(_linked, box.inner))


def _taken(name: str, box: Box) -> Aside:
    aside = Aside(name, " ".join(shown_text(lines_of(blocks_of(box))).split()))
    box.remove()
    return aside
