"""The items of lists, with the labels and the nesting that a reader sees."""

import re
from collections.abc import Iterable
from itertools import groupby
from typing import NamedTuple

from statutebook.documents.html.boxes import Box
from statutebook.documents.model import Block, Item, Joined, List, Paragraph, Unreadable

DEEPEST = 40
"""No document nests its lists, quotations and tables this deeply."""
_STEP = 6
"""An item is set under another if it is at least this many pixels further in."""
_BULLET_FONTS = re.compile("symbol|dings|courier")
_WORD_SPACER = re.compile(r"font:\s*7(?:\.0)?pt")


class Entry(NamedTuple):
    """An item that is not yet in its list."""

    box: Box
    label: str
    blocks: list[Block]


def take_label(box: Box) -> str | None:
    """The label of a box that is a list's item. One that stands among its words is taken out of them."""
    label = box.label
    if label is None and box.tag == "p":
        label = _take_word_label(box)
    elif (
        label == "" and box.children and isinstance(first := box.children[0], Box) and first.tag == "::before"
    ):
        label = first.text
        first.remove()
    if not label:
        return label
    return " ".join(label.split()) if any(map(str.isalnum, label)) else "-"


def _take_word_label(paragraph: Box) -> str | None:
    """Word writes an item as a paragraph, whose label it marks or else ends with a spacer of tiny type."""
    passed: list[Box | str] = []
    for each in paragraph.walk():
        passed.append(each)
        style = (each.element.attr("style") or "").lower() if isinstance(each, Box) else ""
        is_marked = "mso-list:ignore" in "".join(style.split())
        if isinstance(each, Box) and (is_marked or (_WORD_SPACER.match(style) and each.text.isspace())):
            passed += each.walk()
            label = "".join(part for part in passed if isinstance(part, str)).strip()
            if not label and not is_marked:
                continue  # A label that is aligned on its right has a spacer before it too.
            if not is_marked and (paragraph.style.text_indent >= 0 or len(label.split()) > 2):
                return None
            _cut_through(each, paragraph)
            is_bullet = len(label) == 1 and _BULLET_FONTS.search(
                (each.parent or each).style.typeface + each.style.typeface
            )
            return "-" if is_bullet or not label else label
        if len(passed) > 20:
            break
    return None


def _cut_through(last: Box, paragraph: Box) -> None:
    """Takes all from the start of a paragraph to the end of a box in it."""
    last.remove()
    while last is not paragraph and last.parent:
        del last.parent.children[: last.parent.children.index(last)]
        last = last.parent


def with_lists(parts: Iterable[Block | Entry]) -> list[Block]:
    """Word processors write every level of a list side by side, and only set the lower ones further in."""
    blocks: list[Block] = []
    for are_entries, run in groupby(parts, lambda part: isinstance(part, Entry)):
        own = list(run)
        if are_entries:
            blocks += _lists([each for each in own if isinstance(each, Entry)], 0)
        else:
            blocks += [each for each in own if not isinstance(each, Entry)]
    return blocks


def _lists(entries: list[Entry], depth: int) -> list[Block]:
    if depth > DEEPEST:
        raise Unreadable(f"is nested too deeply at {entries[0].box.place}")
    families: list[list[Entry]] = []
    for entry in entries:
        if families and entry.box.style.indent >= families[-1][0].box.style.indent + _STEP:
            families[-1].append(entry)
        else:
            families.append([entry])
    lists: list[list[Item]] = []
    for (entry, *under), before in zip(families, [None, *families], strict=False):
        if not before or (len(before) == 1 and before[0].box.parent is not entry.box.parent):
            lists.append([])
        lists[-1].append(_item(entry.label, entry.blocks + (_lists(under, depth + 1) if under else [])))
    return [List(tuple(items)) for items in lists]


def _item(label: str, blocks: list[Block]) -> Item:
    joined: list[Block] = []
    for block in blocks:
        is_under_text = isinstance(block, List) and joined and isinstance(joined[-1], Paragraph | List)
        joined += [Joined(), block] if is_under_text else [block]
    return Item(label, (*joined, Joined()))
