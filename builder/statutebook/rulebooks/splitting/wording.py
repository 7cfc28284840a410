"""A rule's title and text, from the lines that were given to it."""

import re
import textwrap
from collections.abc import Sequence
from dataclasses import replace

from statutebook.rulebooks.captions import Caption, amount, without_markup
from statutebook.rulebooks.formats.lines import has_verb, is_filler, reads_as_title
from statutebook.rulebooks.splitting.nesting import Branch
from statutebook.rulebooks.vocabulary import DIVISION_WORDS, is_out_of_force, mutability

_CAPITALISED = r"[^\Wa-z_][\w'’/-]*,?"
_SMALL = "of|and|or|the|an?|to|in|on|for|by|after|with|from|&"
# One that ends in a word of two letters is more likely "Dr." or "No.".
_RUN_IN_TITLE = re.compile(
    rf"({_CAPITALISED}(?: (?:{_CAPITALISED}|{_SMALL})){{0,7}})(?<!\b\w)(?<!\b\w\w)[.:](?:\s+|$)"
)
_MARK = re.compile(r"[*_(\[]+(\w+)\.?[*_)\]]+ *")
_FIELD = re.compile(r"(?:[*+-] )?([A-Z]\w*(?: \w+)?): (.{1,80})")
_SHORT_LINE = 50


def text_from(lines: Sequence[str], lead: str = "") -> str:
    """Without the blank lines and dividers at its ends, and without its margin."""
    start, end = 0, len(lines)
    while end and is_filler(lines[end - 1]):
        end -= 1
    while not lead and start < end and is_filler(lines[start]):
        start += 1
    rest = "\n".join(lines[start:end])
    if rest.lstrip("\n")[:1].isspace():
        rest = textwrap.dedent(rest)
    return (f"{lead}\n{rest}" if lead else rest).rstrip()


def title_and_text(branch: Branch, has_children: bool) -> tuple[str | None, str]:
    """A short first line is a title if more follows, and so is "Dues" in "Section 3. Dues. Members pay…"."""
    part, lines = branch.part, branch.lines
    caption, lead = part.caption, part.lead
    if part.form == "entry":
        return caption.title, lead
    if not (caption.title or lead) and part.form == "plain" and _opens_with_title(lines):
        return without_markup(lines[0]), text_from(lines[1:])
    if caption.title or part.form != "plain" or not lead:
        return caption.title, text_from(lines, lead)
    text, below = text_from(lines), "".join(lines[:1]).strip()
    is_own_line = not below or (len(lead) < _SHORT_LINE and below[0].isupper() and not has_verb(lead))
    is_worded = caption.word or caption.is_compound or has_children
    if (
        (text or has_children)
        and is_own_line
        and (is_worded or (text and not below))
        and reads_as_title(lead)
    ):
        return without_markup(lead), text
    if (
        caption.word in DIVISION_WORDS
        and (title := _RUN_IN_TITLE.match(lead))
        and (text or lead[title.end() :])
    ):
        return title[1], text_from(lines, lead[title.end() :])
    return None, text_from(lines, lead)


def with_stated_fields(caption: Caption, text: str) -> tuple[Caption, str, list[str]]:
    """The caption and the text once top lines such as "*Immutable*" and "Status: repealed" are read, and those."""
    lines, taken = text.split("\n"), []
    for line in lines[:-1]:
        written = f"Type: {mark[1]}" if (mark := _MARK.fullmatch(line)) else line
        if ":" not in written or not (field := _FIELD.fullmatch(without_markup(written))):
            break
        if stated := _stated(caption, field[1].casefold(), field[2]):
            caption = stated
            taken.append(line)
    for line in taken:
        lines.remove(line)
    return caption, "\n".join(lines).lstrip("\n") if taken else text, taken


def _stated(caption: Caption, name: str, value: str) -> Caption | None:
    if name == "title" and not caption.title:
        return replace(caption, title=value)
    if name in ("power", "strength") and (power := amount(value)) is not None:
        return replace(caption, power=power)
    if name not in ("type", "status", "state", "mutability"):
        return None
    if (mutable := mutability(value)) is not None:
        return replace(caption, mutable=mutable)
    if is_out_of_force(value) or value.casefold() in ("active", "in force"):
        return replace(caption, in_force=not is_out_of_force(value))
    return None


def _opens_with_title(lines: Sequence[str]) -> bool:
    """As on the line below "Rule 101", with the text after a blank line."""
    return (
        len(lines) > 2
        and reads_as_title(lines[0].strip())
        and not lines[1].strip()
        and bool(text_from(lines[1:]))
    )
