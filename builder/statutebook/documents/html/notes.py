"""Footnotes, which a page keeps at its end, taken to the places that cite them.

Every program writes one in the same way: a short mark, raised or in brackets, links to a later block, and
that block links back. Where an author left out the link back, the block must repeat the mark.
"""

import re
from collections import Counter
from typing import NamedTuple
from urllib.parse import unquote

from statutebook.documents.html.boxes import Box
from statutebook.documents.html.defaults import HEADINGS
from statutebook.text.inline import RAISED

_MARK = re.compile(r"\d{1,4}|[ivxl]{1,7}|[a-zA-Z]|[*†‡§¶]+")
_AROUND_A_MARK = "[]().:^↑, \t\n\xa0"


def attach_notes(top: Box) -> bool:
    """Says whether there were any."""
    page = _Page(top)
    cited = [(link, target) for link in page.links if (target := page.note_cited_by(link))]
    cited_targets = {target for _, target in cited}
    targets = Counter(box for target in cited_targets for box in target.ancestors())
    citing = {box for link, _ in cited for box in link.ancestors()}
    bodies = {target: _body(target, targets, citing) for target in cited_targets}
    in_notes = {box for body in bodies.values() for box in body}
    # A note that only another note cites stays where it is, and so does one that holds its own mark.
    cited = [(link, target) for link, target in cited if in_notes.isdisjoint((link, *link.ancestors()))]
    ways_back = {name for link, _ in cited for name in _names_around(link)}
    notes: dict[Box, Box] = {}
    for link, target in cited:
        if target not in notes:
            notes[target] = _taken(bodies[target], _mark(link), ways_back)
    for link, target in cited:
        _widened(link).note = notes[target]
    return bool(cited)


class _Contents(NamedTuple):
    has_heading: bool
    leads_to: set[str]
    opening: str


class _Page:
    def __init__(self, top: Box) -> None:
        self._contents: dict[Box, _Contents] = {}
        self._order = {box: index for index, box in enumerate(top.boxes())}
        self.links = [box for box in self._order if _target_name(box)]
        self._named = {name: box for box in reversed(self._order) for name in _names(box)}
        self._last_heading = max((at for box, at in self._order.items() if box.tag in HEADINGS), default=0)

    def note_cited_by(self, link: Box) -> Box | None:
        target = self._named.get(_target_name(link))
        if not target or self._order[target] < self._order[link]:
            return None
        is_declared = link.element.attr("role") == "doc-noteref"
        is_raised = any(RAISED in box.style.marks for box in link.boxes())
        is_bracketed = _widened(link).text.strip().startswith("[")
        if not (is_declared or is_bracketed or (is_raised and _MARK.fullmatch(_mark(link)))):
            return None
        block = _block_of(target)
        if block not in self._contents:
            self._contents[block] = _contents(block)
        has_heading, leads_to, opening = self._contents[block]
        if has_heading or block in link.ancestors():
            return None
        if is_declared or not leads_to.isdisjoint(_names_around(link)):
            return target
        is_at_the_end = self._order[block] > self._last_heading
        return target if is_raised and is_at_the_end and opening == _mark(link) else None


def _contents(block: Box) -> _Contents:
    inside = list(block.boxes())
    opening = [*(block.label or block.text).split(maxsplit=1), ""][0].strip(_AROUND_A_MARK)
    return _Contents(any(box.tag in HEADINGS for box in inside), set(map(_target_name, inside)), opening)


def _names(box: Box) -> list[str]:
    return [name for name in (box.element.attr("id"), box.element.attr("name")) if name and box.tag[0] != ":"]


def _names_around(link: Box) -> set[str]:
    """The link back may lead to the mark's link, or to what wraps it."""
    return {name for box in _widened(link).boxes() for name in _names(box)}


def _target_name(box: Box) -> str:
    address = (box.element.attr("href") or "") if box.tag == "a" else ""
    return unquote(address[1:]) if address.startswith("#") else ""


def _mark(box: Box) -> str:
    return box.text.strip(_AROUND_A_MARK)


def _widened(link: Box) -> Box:
    """The link with the elements around it that add only brackets."""
    while (outer := link.parent) and not outer.style.is_block and len(outer.children) <= 5:
        if _mark(outer) != _mark(link) or sum(box.tag == "a" for box in outer.boxes()) > 1:
            break
        link = outer
    return link


def _block_of(box: Box) -> Box:
    return next(each for each in (box, *box.ancestors()) if each.style.is_block)


def _body(target: Box, targets: Counter[Box], citing: set[Box]) -> list[Box]:
    """The boxes of one note. Its first paragraph may stand for a division that holds only that note."""
    block = _block_of(target)
    outer = block.parent
    if outer and block.tag == "dt":
        later = outer.children[outer.children.index(block) + 1 :][:3]
        return [block, *[box for box in later if isinstance(box, Box) and box.tag == "dd"][:1]]
    if outer and block.tag == "p" and outer.tag in ("div", "aside", "li") and targets[outer] == 1:
        is_first = outer.text.lstrip().startswith(block.text.strip())
        if is_first and outer not in citing and not any(box.tag in HEADINGS for box in outer.boxes()):
            return [outer]
    return [block]


def _taken(body: list[Box], mark: str, ways_back: set[str]) -> Box:
    """Takes a note from its place, without its number and its links back, which shift as notes are added."""
    note = Box(body[0].element, "div", body[0].style)
    is_numbered = bool(body[0].label)
    for box in body:
        note.children.append(Box(box.element, "div", box.style, box.parent, box.children))
        box.remove()
    for box in list(note.boxes()):
        if _target_name(box) in ways_back:
            is_numbered |= _mark(box) == mark
            _remove_with_ornament(box)
    _remove_opening(note, "" if is_numbered else mark)
    return note


def _remove_with_ornament(link: Box) -> None:
    link.remove()
    for outer in link.ancestors():
        if outer.style.is_block or _mark(outer):
            break
        outer.remove()


def _remove_opening(box: Box, mark: str) -> None:
    """Takes away a mark that is no link, and the arrow that stood before the links back."""
    for index, child in enumerate(box.children):
        if isinstance(child, str) and child.strip():
            repeated = rf"(?:[\[(]?{re.escape(mark)}[\]).:]*\s)?" if mark else ""
            box.children[index] = re.sub(rf"^[\s^↑]*{repeated}", "", child)
            return
        if isinstance(child, Box) and child.text.strip():
            if _mark(child) == mark:
                child.remove()
            else:
                _remove_opening(child, mark)
            return
