"""What stands in for a template whose page the source lacks, as exports of a single page do."""

import re
from collections.abc import Sequence

from statutebook.documents.wikitext.links import PICTURE
from statutebook.documents.wikitext.marks import MARK, sealed, unsealed
from statutebook.documents.wikitext.sanitising import escaped
from statutebook.documents.wikitext.syntax import Braces

_FILE_NAME = re.compile(r"(?i)\.(?:png|jpe?g|gif|svg|webp)$")
_MARKUP = re.compile(r"<[^<>]*>|\[\[[^\[\]|]*\||\[\w+://[^\s\[]* ")
_ENDS_A_LINE = re.compile(r" *(?:\n|\{\{|\Z|</?(?:no|only)?include)")
_BEGINS_A_LINE = ("\n", "}}", "__", "include>", "includeonly>")
_FIRST_NUMBER = re.compile(r"\w*\d[\w.-]*(?<![.-])")
_HEADING = re.compile(r"=+(.+)=")
_REACH_OF_A_HEADING = 10_000

_NUMBER = ("id", "number", "rule", "num", "tag", "slug")
_TITLE = ("name", "title", "summary", "heading")
_GONE = ("repealed", "former", "retired", "expired", "deleted", "rejected", "failed", "defeated", "withdrawn")


def stand_in(name: str, values: Sequence[tuple[str, bool, str]], call: Braces, source: str) -> str:
    """Each of `values` is an argument's key, whether that was typed, and its text.

    A template that stands for a word gives its name. Of any other, the arguments are kept that read as text.
    """
    before = source[max(call.start - 80, 0) : call.start].rstrip(" ")
    is_alone = (not before or before.endswith(_BEGINS_A_LINE)) and bool(_ENDS_A_LINE.match(source, call.end))
    if not values:
        return "" if is_alone else sealed(escaped(name))
    if entry := _entry({key.lower(): value for key, _, value in values}, call, source):
        return entry
    # A tag's attribute can pass for a name. What follows it may be hidden, and the tag is no longer there to say so.
    text = " ".join(
        value for key, is_named, value in values if "<" not in key and _is_text(value, is_named and is_alone)
    )
    # The mark that follows must not spoil a heading on the last line, nor the words run into the next sentence.
    return text + ("\n" if text.endswith("==") else " " * source[call.end : call.end + 1].isupper())


def _is_text(value: str, may_be_a_setting: bool) -> bool:
    shown = _MARKUP.sub("", unsealed(MARK.sub("", value)))
    is_picture = _FILE_NAME.search(shown) or (
        PICTURE.match(value) and value.endswith("]]") and value.count("[[") == 1
    )
    return not is_picture and (" " in shown or not may_be_a_setting)


def _entry(fields: dict[str, str], call: Braces, source: str) -> str | None:
    """Returns a heading and a text, if the arguments give a text and a number that no heading has just given."""

    def first(*names: str) -> str:
        return next((" ".join(fields[name].split()) for name in names if fields.get(name)), "")

    number, text = first(*_NUMBER), fields.get("text") or fields.get("content")
    if not (number and text):
        return None
    heading = _HEADING.match(
        source, source.rfind("\n=", max(call.start - _REACH_OF_A_HEADING, 0), call.start) + 1
    )
    if heading and (given := _FIRST_NUMBER.search(heading[1])) and given[0] == number:
        return None
    flags = {"yes": True, "true": True, "no": False, "false": False}
    kind = first("mutability", "type", "kind", "status").lower()
    standing = f" ({found[0]})" if (found := re.search(r"\b(?:im)?mutable", kind)) else ""
    for name in ("immutable", "mutable"):
        if (flag := flags.get(first(name).lower())) is not None:
            standing = " (mutable)" if flag == (name == "mutable") else " (immutable)"
    if flags.get(first("repealed").lower() or "no", True) or first("status", "state").lower().startswith(
        _GONE
    ):
        standing += " (repealed)"
    return f"\n\n===== Rule {number}: {first(*_TITLE)}{standing} =====\n{text}\n\n"
