"""The outline of rules that are kept as JSON or YAML, once that has been parsed."""

import re
from collections.abc import Iterator
from dataclasses import dataclass, field, replace
from datetime import date
from functools import lru_cache
from pathlib import PurePosixPath
from typing import Any

from statutebook.documents.lines import BLANK, Line
from statutebook.documents.markdown.typed import typed_text
from statutebook.rulebooks.captions import (
    LONGEST_NUMBER,
    Caption,
    amount,
    heading_caption,
    is_rule_number,
    slug,
    with_title,
)
from statutebook.rulebooks.habits import most
from statutebook.rulebooks.outline import Omission, Outline, Part
from statutebook.rulebooks.outlining.fields import NUMBER, TEXT, TITLE, usual_names
from statutebook.rulebooks.vocabulary import (
    HISTORY,
    PLAY,
    POWER_FIELDS,
    ROSTER,
    heads_no_law,
    is_out_of_force,
    is_yes,
    mutability,
    mutability_by_answer,
    names_repealed_rules,
    names_rules,
    says_only_rules,
)

_SECTION = ("section", "category")
_IN_FORCE = ("active", "enabled", "in_force", "in force")
_STANDING = ("mutable", "immutable", "mutability", "type", "kind", "status", "state", "repealed", *_IN_FORCE)
_NOTHING = ("", "-", "–", "—", "n/a")
"""What people type in a cell that does not apply."""
_BETWEEN_WORDS = re.compile(r"[_-]|(?<=[a-z])(?=[A-Z])")
_PARENT = re.compile(r"parent(?:[-_ ]?(?:id|tag|rule))?")
_CHILDREN = re.compile(r"(?:sub[-_ ]?)?(?:rules|sections|clauses|articles)|child(?:ren|[-_ ]?(?:ids|tags))")


@dataclass(eq=False, slots=True)
class _Item:
    caption: Caption
    text: str
    section: str | None = None
    parent: str | None = None
    children: "list[_Item | str]" = field(default_factory=list)
    """Nested in it, or named by number."""


def data_outline(value: Any, name: str) -> Outline:
    omissions: list[Omission] = []
    if isinstance(value, list) and names_rules(PurePosixPath(name).name):
        value = _with_usual_names(value)
    roots = _roots(list(_items(value, "", omissions)))
    if len(roots) == 1 and _is_frame(root := roots[0]):
        omissions.append(
            Omission("(root)", f"{root.caption.number} {root.caption.whole}", "about the document")
        )
        roots = [child for child in root.children if isinstance(child, _Item)]
    parts, section = [], None
    for root in roots:
        if root.section != section:
            section = root.section
            parts.append(Part("heading", 1, Caption(whole=section or ""), _as_it_is(section or "")))
        parts.extend(_parts(root, 2))
    return Outline(parts, name, omissions=tuple(omissions))


def stated_caption(fields: dict[str, Any]) -> Caption:
    """What the fields of an entry, or of front matter, say of a rule. Their names are in lower case."""
    title = " ".join(_field(fields, TITLE).split())
    repeal = _field(fields, ("repealed",))
    is_repealed = repeal.lower() not in _NOTHING and is_yes(repeal) is not False
    is_repealed |= is_yes(_field(fields, _IN_FORCE)) is False or "repealed" in _tags(fields)
    is_repealed |= names_repealed_rules(_field(fields, _SECTION))
    caption = Caption(
        " ".join(_field(fields, NUMBER)[:LONGEST_NUMBER].split()),
        whole=title,
        mutable=_mutable(fields),
        power=amount(_field(fields, POWER_FIELDS)),
        in_force=not (is_repealed or is_out_of_force(_field(fields, ("status", "state")))),
    )
    return with_title(caption, title)


def stated_section(fields: dict[str, Any]) -> str | None:
    return _field(fields, _SECTION) or None


def _items(value: Any, key: str, omissions: list[Omission]) -> Iterator[_Item]:
    """The rules in a list or mapping, at any depth. `key` is what the value is filed under."""
    fields = _lowered(value)
    if _is_rule(fields, key):
        yield _item(fields, key, omissions)
    elif isinstance(value, str) and (caption := heading_caption(key)).number and caption.is_set_off:
        yield _Item(caption, value.strip())
    elif isinstance(value, list):
        are_unnamed = len(value) > 1 and not any(_field(_lowered(each), NUMBER + TITLE) for each in value)
        for place, each in enumerate(value, 1):
            is_bare_rule = (are_unnamed or isinstance(each, str)) and (not key or says_only_rules(key))
            group = _field(_lowered(each), TITLE) if "rules" in _lowered(each) else ""
            yield from _items(each, str(place) if is_bare_rule else group, omissions)
    elif isinstance(value, dict):
        law = next((each for name, each in value.items() if says_only_rules(_spelt_out(name))), None)
        for name, each in value.items():
            heading = _spelt_out(name)
            if isinstance(each, list) and names_rules(heading):
                each = _with_usual_names(each)
            is_no_law = heads_no_law(name) or is_out_of_force(heading)
            is_a_record = law is not None and _is_a_record(heading, each, law)
            if (is_no_law or is_a_record) and not _is_rule(_lowered(each), name):
                omissions.append(
                    Omission(name, _words_in(each), "not in force" if is_no_law else "record of play")
                )
                continue
            for item in _items(each, name, omissions):
                if item.caption.mutable is None:
                    item.caption = replace(item.caption, mutable=mutability(name))
                yield item
    elif value is not None:
        omissions.append(Omission(f"(field {key})", _words_in(value), "about the document"))


def _spelt_out(key: str) -> str:
    """ "repealed_rules" and "repealedRules" are both "repealed rules"."""
    return _BETWEEN_WORDS.sub(" ", key).lower()


def _is_a_record(heading: str, value: Any, law: Any) -> bool:
    """Whether what stands beside the rules is named for play, or is both numbered and worded otherwise than they."""
    if HISTORY.fullmatch(heading) or PLAY.fullmatch(heading):
        return True
    ours, theirs = _entries_in(law), _entries_in(value)
    if names_rules(heading) or not (ours and theirs) or _numbering(ours) == _numbering(theirs):
        return False
    fields = [{_name(each, TEXT) for each in entries} for entries in (ours, theirs)]
    return bool(ROSTER.fullmatch(heading)) or (None not in fields[1] and fields[0].isdisjoint(fields[1]))


def _entries_in(value: Any) -> list[dict[str, Any]]:
    """Each has the key that it is filed under as its `slug`."""
    if isinstance(value, dict):
        return [{"slug": key} | _lowered(each) for key, each in value.items() if isinstance(each, dict)]
    return [_lowered(each) for each in value if isinstance(each, dict)] if isinstance(value, list) else []


def _numbering(entries: list[dict[str, Any]]) -> tuple[bool, bool]:
    """Whether most have a number, and whether most have a lasting one."""
    numbers = [_field(each, NUMBER) for each in entries]
    return most(each[:1].isdigit() for each in numbers), most(map(is_rule_number, numbers))


def _with_usual_names(entries: list[Any]) -> list[Any]:
    if not all(isinstance(each, dict) for each in entries):
        return entries
    every = list(map(_lowered, entries))
    fields = dict.fromkeys(name for each in every for name in each)
    if any(map(_CHILDREN.fullmatch, fields)):
        return entries
    names = usual_names({name: [_field(each, (name,)) for each in every] for name in fields})
    return [{names.get(name, name): value for name, value in each.items()} for each in every]


def _lowered(value: Any) -> dict[str, Any]:
    """A text may be given as its paragraphs, or as its lines with empty ones between paragraphs."""
    fields = (
        {name.lower().removesuffix("?"): item for name, item in value.items()}
        if isinstance(value, dict)
        else {}
    )
    for name in fields.keys() & TEXT:
        if isinstance(text := fields[name], list) and all(isinstance(each, str) for each in text):
            fields[name] = ("\n" if "" in text else "\n\n").join(text)
    return fields


def _is_rule(fields: dict[str, Any], key: str) -> bool:
    """It has a text, or else a title and rules under it. The whole file's description is no rule."""
    has_children = any(_CHILDREN.fullmatch(name) or _lists_rules(value) for name, value in fields.items())
    is_named = bool(key or _field(fields, NUMBER))
    has_text = any(name in fields and not isinstance(fields[name], dict | list) for name in TEXT)
    if "rules" in fields and not is_named:
        return False
    return has_text or (has_children and bool(_field(fields, TITLE)))


def _lists_rules(value: Any) -> bool:
    return isinstance(value, list) and bool(value) and all(_is_rule(_lowered(each), "") for each in value)


def _item(fields: dict[str, Any], key: str, omissions: list[Omission]) -> _Item:
    caption = stated_caption(fields)
    filed = heading_caption(key)
    number = filed.number if filed.is_set_off and not filed.title else slug(key)
    stated = heading_caption(caption.number)
    number = stated.number if stated.has_counting_word and not stated.title else caption.number or number
    item = _Item(replace(caption, number=number), _field(fields, TEXT), stated_section(fields))
    used = {_name(fields, names) for names in (NUMBER, TITLE, TEXT, _SECTION, POWER_FIELDS)} | set(_STANDING)
    for name, value in fields.items():
        if _PARENT.fullmatch(name) and isinstance(value, str | int):
            item.parent = str(value)
        elif isinstance(value, list) and (
            _CHILDREN.fullmatch(name) or (not item.text and _lists_rules(value))
        ):
            for child in value:
                item.children += (
                    [str(child)] if isinstance(child, str | int) else _items(child, "", omissions)
                )
        elif _CHILDREN.fullmatch(name) and isinstance(value, dict):
            item.children += _items(value, "", omissions)
        elif name not in used and (text := _words_in(value)):
            omissions.append(Omission(f"(field {name})", text, "about the document", is_unread_field=True))
    return item


def _roots(items: list[_Item]) -> list[_Item]:
    """Joins the entries that name their children or their parent, and returns the rest."""
    by_number = {item.caption.number: item for item in items}
    parents: dict[_Item, _Item] = {}

    def adopt(parent: _Item, child: _Item) -> bool:
        ancestor: _Item | None = parent
        while ancestor and ancestor is not child:
            ancestor = parents.get(ancestor)
        return ancestor is None and child not in parents and parents.setdefault(child, parent) is parent

    for item in items:
        item.children = [
            by_number[child] if isinstance(child, str) and child in by_number else child
            for child in item.children
            if not (isinstance(child, str) and child in by_number) or adopt(item, by_number[child])
        ]
    for item in items:
        if item.parent in by_number and adopt(by_number[item.parent or ""], item):
            parents[item].children.append(item)
    return [item for item in items if item not in parents]


def _is_frame(root: _Item) -> bool:
    """A lone root with no text stands over the rules as a document's title does."""
    title = root.caption.title
    return bool(root.children) and not root.text.strip() and (not title or says_only_rules(title))


def _parts(item: _Item, level: int) -> Iterator[Part]:
    clauses = [f"- {child}" for child in item.children if isinstance(child, str) and " " in child]
    lead = "\n".join([item.text.lstrip("\n").rstrip(), *clauses]).lstrip("\n")
    yield Part(
        "entry",
        level,
        item.caption,
        _as_it_is(f"{item.caption.number} {item.caption.whole}"),
        _as_it_is(lead),
    )
    for child in item.children:
        if isinstance(child, _Item):
            yield from _parts(child, level + 1)


@lru_cache(maxsize=8192)
def _as_it_is(text: str) -> tuple[Line, ...]:
    """An entry's text is Markdown already, and nothing in it can open another rule."""
    lines: list[Line] = []
    for paragraph in text.split("\n\n") if text else ():
        lines += [BLANK, *(Line("text", typed_text(line)) for line in paragraph.split("\n"))]
    return tuple(lines[1:])


def _name(fields: dict[str, Any], names: tuple[str, ...]) -> str | None:
    return next(
        (name for name in names if isinstance(fields.get(name), str | int | date) and fields[name] != ""),
        None,
    )


def _field(fields: dict[str, Any], names: tuple[str, ...]) -> str:
    return str(fields[name]) if (name := _name(fields, names)) else ""


def _mutable(fields: dict[str, Any]) -> bool | None:
    for name in fields:
        if (mutable := mutability_by_answer(name, _field(fields, (name,)))) is not None:
            return mutable
    marks = (_field(fields, ("mutability", "type", "kind", "status")), *_tags(fields))
    return next((mark for mark in map(mutability, marks) if mark is not None), None)


def _tags(fields: dict[str, Any]) -> list[str]:
    """Front matter gives a list as it was typed."""
    tags = fields.get("tags")
    every = tags if isinstance(tags, list) else str(tags or "").strip("[]").split(",")
    return [tag for each in every if (tag := str(each).strip(" '\"")).isalpha()]


def _words_in(value: Any) -> str:
    if isinstance(value, dict | list):
        return " ".join(map(_words_in, value.values() if isinstance(value, dict) else value))
    return "" if value is None else str(value)
