"""Rules that are kept in several files, usually one to a file."""

import re
from collections.abc import Mapping
from dataclasses import replace
from functools import lru_cache
from pathlib import PurePosixPath

from statutebook.documents.model import Unreadable
from statutebook.events.values import MAX_TEXT
from statutebook.rulebooks.captions import NUMBER, Caption, is_rule_number, slug, without_number
from statutebook.rulebooks.outline import UNMARKED, Omission, Outline, Part
from statutebook.rulebooks.outlining.data import stated_caption, stated_section
from statutebook.rulebooks.outlining.openings import PATTERNED
from statutebook.rulebooks.rulebook import Rulebook, Rules, WrittenRule
from statutebook.rulebooks.splitting.apparatus import lines_in, span_end
from statutebook.rulebooks.splitting.document import Choices, split_document
from statutebook.rulebooks.splitting.numbering import made_unique
from statutebook.rulebooks.splitting.wording import text_from, trimmed
from statutebook.rulebooks.vocabulary import ABOUT_THE_DOCUMENT, RULE_WORDS, mutability_in_path
from statutebook.text.sameness import same_wording

_NUMBERED_NAME = re.compile(
    rf"(?i)(?:(?:{'|'.join(sorted(RULE_WORDS))}|article|r)[-_ .]?)?({NUMBER})(?:[-_ .]+(\D.*))?"
)
_TEXT_HEADING = re.compile(r"(?i)(?:rule|text|rule text):?")
_PAST = re.compile(r"(?i)history|original (?:language|text|wording)")


def number_in_name(path: str) -> str | None:
    match = _name_match(path)
    return match[1] if match else None


def is_named_for_one_rule(path: str) -> bool:
    match = _name_match(path)
    return bool(match and not match[2])


def split_file(outline: Outline, choices: Choices) -> Rulebook:
    """A file among others holds one rule, unless it numbers several."""
    entries = [part for part in outline.parts if part.form == "entry"]
    if entries:
        if sum(part.level == entries[0].level for part in entries) == 1:
            entries[0].caption = replace(
                entries[0].caption, number=_number(outline.name, entries[0].caption.number)
            )
        return split_document(outline, choices, {})
    if outline.name.casefold() in choices.leave_out:
        return Rulebook(omissions=(Omission.of(outline.name, lines_in(outline.parts), "chosen"),))
    captions = [part.caption for part in outline.parts]
    numbered = [
        each for each in captions if each.names_a_rule or each.has_known_word or each.word == PATTERNED
    ]
    numbered += [part.caption for part in outline.parts if part.is_heading and part.caption.is_compound]
    is_unnamed = not number_in_name(outline.name) and not outline.fields
    if not is_named_for_one_rule(outline.name) and len(numbered) > (0 if is_unnamed else 1):
        whole = replace(outline, parts=[replace(part, body=list(part.body)) for part in outline.parts])
        book = split_document(whole, choices, {})
        if len(book.rules) > 1 or book.rules.keys() & {each.number for each in numbered[:1]}:
            return book
    return _single(outline, choices)


def joined(books: Mapping[str, Rulebook], known: Rules) -> Rulebook:
    """One rulebook from those of several files. Among numbered rules, a file without a number is none."""
    numbered = [path for path, book in books.items() if not book.rules or _has_numbers(book)]
    paths = numbered if len(numbered) * 2 > len(books) else list(books)
    omissions = [each for path in paths for each in books[path].omissions]
    for path in sorted(books.keys() - paths):
        text = "\n".join(f"{rule.title or ''}\n{rule.text}" for rule in books[path].rules.values())
        omissions.append(Omission(path, text, "unexplained"))
    rules = [rule for path in paths for rule in books[path].rules.values()]
    by_number = {rule.number: rule for rule in rules}
    if len(by_number) < len(rules):
        by_number = _without_clashes([books[path] for path in paths], known)
    introductions: dict[str | None, str] = {}
    for section, text in (each for path in paths for each in books[path].introductions.items()):
        introductions[section] = f"{introductions[section]}\n\n{text}" if section in introductions else text
    rule_words = tuple(dict.fromkeys(word for book in books.values() for word in book.rule_words))
    is_ordered = len(rules) > len(books)
    return Rulebook(
        by_number,
        None,
        introductions,
        tuple(omissions),
        is_ordered,
        rule_words=rule_words,
        hidden=tuple(each for book in books.values() for each in book.hidden),
        unread=tuple(each for book in books.values() for each in book.unread),
        formats=frozenset().union(*(book.formats for book in books.values())),
    )


def _has_numbers(book: Rulebook) -> bool:
    return bool(book.rule_words) or any(map(str.isdigit, next(iter(book.rules))))


def _without_clashes(books: list[Rulebook], known: Rules) -> dict[str, WrittenRule]:
    """A rule that is in two files, as while it is being moved, counts once."""
    kept: list[tuple[int, WrittenRule]] = []
    texts: dict[str, list[str]] = {}
    for index, book in enumerate(books):
        for rule in book.rules.values():
            rivals = texts.setdefault(rule.number, [])
            if len(book.rules) > 1 or not any(same_wording(rule.text, rival) for rival in rivals):
                rivals.append(rule.text)
                kept.append((index, rule))
    unique = made_unique([rule.number for _, rule in kept], [rule.text for _, rule in kept], known)
    numbers = {(index, rule.number): number for (index, rule), number in zip(kept, unique, strict=True)}
    return {
        number: rule._replace(number=number, parent=rule.parent and numbers[index, rule.parent])
        for (index, rule), number in zip(kept, unique, strict=True)
    }


@lru_cache(maxsize=8192)
def _name_match(path: str) -> re.Match[str] | None:
    file = PurePosixPath(path)
    return _NUMBERED_NAME.fullmatch(file.name if file.suffix[1:].isdigit() else file.stem)


def _number(path: str, stated: str) -> str:
    """A name that is only a number outranks what the file states, since files begin as copies of others."""
    name = _name_match(path)
    if name and not name[2] and name[1].lstrip("0") != stated:
        return name[1]
    return stated or (name[1] if name else slug(PurePosixPath(path).stem) or "rule")


def _single(outline: Outline, choices: Choices) -> Rulebook:
    stated, omissions = stated_caption(outline.fields), list(outline.omissions)
    caption, parts = _without_caption(outline)
    if not (caption.in_force and stated.in_force):
        return Rulebook(
            omissions=(*omissions, Omission.of(outline.name, lines_in(outline.parts), "not in force"))
        )
    parts = _own_text(parts, omissions, choices)
    if not (text := text_from(trimmed(lines_in(parts)), outline.parts[0].head if outline.parts else ())):
        raise Unreadable("has no text")
    if len(text) > MAX_TEXT:
        raise Unreadable(f"has a rule of over {MAX_TEXT:,} characters")
    marks = (stated.mutable, caption.mutable, mutability_in_path(outline.name))
    rule = WrittenRule(
        _number(outline.name, stated.number or caption.number),
        text,
        stated.title or caption.title,
        next((mark for mark in marks if mark is not None), None),
        stated_section(outline.fields),
        caption.power if stated.power is None else stated.power,
    )
    is_chapter = sum(part.is_heading and part.level < UNMARKED for part in parts) > 1
    if is_chapter and not (caption.names_a_rule or stated.number or is_rule_number(rule.number)):
        return _chapter(rule, parts, omissions, choices)
    return Rulebook({rule.number: rule}, omissions=tuple(omissions))


def _chapter(rule: WrittenRule, parts: list[Part], omissions: list[Omission], choices: Choices) -> Rulebook:
    """A file that is no named rule has a rule under it for each of its headings."""
    top = Part("heading", 0, Caption(anchor=rule.number, mutable=rule.mutable))
    book = split_document(
        Outline([top, *parts], "", omissions=tuple(omissions)), replace(choices, split="headings"), {}
    )
    if [each.number for each in book.rules.values() if not each.parent] != [rule.number]:
        return Rulebook({rule.number: rule}, omissions=tuple(omissions))
    return replace(book, rules=book.rules | {rule.number: rule._replace(text=book.rules[rule.number].text)})


def _without_caption(outline: Outline) -> tuple[Caption, list[Part]]:
    """A first heading is the rule's own, as is a first number that is not just that of a clause."""
    first, *rest = outline.parts or [Part("text")]
    caption = first.caption
    if first.is_heading and first.level < UNMARKED and not _TEXT_HEADING.fullmatch(caption.whole):
        is_title = caption.word and not caption.has_known_word
        return without_number(caption) if is_title else caption, [Part("text", body=first.body), *rest]
    if caption.names_a_rule and (caption.word or number_in_name(outline.name) in (None, caption.number)):
        last = [line for line in first.body[-1:] if line.is_filler]
        return caption, [Part("text", body=[*trimmed(first.body, first.lead), *last]), *rest]
    return Caption(), outline.parts


def _own_text(parts: list[Part], omissions: list[Omission], choices: Choices) -> list[Part]:
    """What is under "Rule" or "Text" if there is such a heading, without the rule's history and licence."""
    headed = (
        at for at, part in enumerate(parts) if part.is_heading and _TEXT_HEADING.fullmatch(part.caption.whole)
    )
    start = next(headed, None)
    own = range(len(parts)) if start is None else range(start, span_end(parts, start))
    kept, index = [], 0
    while index < len(parts):
        part, name = parts[index], parts[index].caption.whole.removesuffix(":")
        is_about = part.is_heading and bool(
            _PAST.fullmatch(name)
            or ABOUT_THE_DOCUMENT.fullmatch(name)
            or name.casefold() in choices.leave_out
        )
        end = span_end(parts, index) if is_about else index + 1
        # A plain text file has no other way to head its history.
        history = next((at for at, line in enumerate(part.body) if line.shown == "History:"), None)
        if is_about or index not in own:
            if is_about or part.has_text:
                omissions.append(
                    Omission.of(name or "(no heading)", lines_in(parts[index:end]), "about the document")
                )
        else:
            body = part.body[:history]
            kept.append(Part("text", body=body) if index == start else replace(part, body=body))
            if history is not None:
                end = next((at for at in range(end, len(parts)) if parts[at].is_heading), len(parts))
                lines = [*part.body[history:], *lines_in(parts[index + 1 : end])]
                omissions.append(Omission.of("History", lines, "about the document"))
        index = end
    return kept
