"""Rules that are kept in several files, usually one to a file."""

import re
from collections import Counter
from collections.abc import Mapping, Sequence
from dataclasses import replace
from itertools import takewhile
from pathlib import PurePosixPath
from statistics import mode

from statutebook.documents.lines import lines_of, trimmed
from statutebook.documents.model import Blank, Code, Unreadable
from statutebook.events.values import MAX_TEXT
from statutebook.rulebooks.captions import (
    LONGEST_NUMBER,
    Caption,
    is_rule_number,
    slug,
    without_number,
)
from statutebook.rulebooks.cut import Choices
from statutebook.rulebooks.doubts import mostly_introduction
from statutebook.rulebooks.file_names import (
    as_one_file,
    is_named_for_one_rule,
    number_in_name,
    number_of_file,
    title_in_name,
)
from statutebook.rulebooks.levels.cutting import worded_levels
from statutebook.rulebooks.levels.labels import stem_of
from statutebook.rulebooks.numerals import ordinal
from statutebook.rulebooks.outline import Omission, Outline, Part
from statutebook.rulebooks.outlining.data import stated_caption, stated_section
from statutebook.rulebooks.outlining.openings import PATTERNED
from statutebook.rulebooks.rulebook import Rulebook, Rules, WrittenRule
from statutebook.rulebooks.splitting.document import split_under
from statutebook.rulebooks.splitting.guessing import split_by_guess
from statutebook.rulebooks.splitting.numbering import made_unique
from statutebook.rulebooks.splitting.standing import standing_of
from statutebook.rulebooks.splitting.surroundings import (
    is_dated,
    lines_in,
    span_end,
    start_of_history,
    text_of,
)
from statutebook.rulebooks.splitting.wording import text_from
from statutebook.rulebooks.vocabulary import (
    AFTERWORD,
    HISTORY,
    STANDING_FIELDS,
    is_named_as_repealed,
    mutability_in_path,
    says_only_rules,
)
from statutebook.text.sameness import same_wording

_TEXT_HEADING = re.compile(r"(?i)(?:rule|text|rule text):?")


def are_chapters(outlines: Sequence[Outline]) -> bool:
    """Whether the files share out the parts of one document, and are not each a rule or a set of them."""
    parts = [part for outline in outlines for part in outline.parts]
    if len(outlines) < 2 or any(
        part.caption.names_a_rule or part.form == "entry" or part.caption.word == PATTERNED for part in parts
    ):
        return False
    articles = sum(any(map(_is_counted, outline.parts[:1])) for outline in outlines)
    if 1 < sum(map(_opens_a_division, outlines)) < articles:
        return True
    if all(is_rule_number(number_in_name(each.name) or "") for each in outlines):
        return False
    counted = [sum(map(_is_counted, outline.parts)) for outline in outlines]
    # Files that are each a rule have one top heading, or the same few, such as "Text" and "History".
    tops = {part.caption.whole for outline in outlines for part in _top_headings(outline)}
    names = {part.caption.whole for part in parts if part.is_marked}
    is_series = all(number_in_name(each.name) for each in outlines) and len(names) > 3 * len(outlines)
    is_counted = sum(map(bool, counted)) * 2 > len(outlines) and max(counted) > 1
    return is_counted or len(tops) > 2 * len(outlines) or is_series


def in_order_of_count(outlines: Mapping[str, Outline]) -> list[str]:
    """Where most chapters open with the numbers of one count, those order them. Any without a number comes first."""
    openings = {path: outline.parts[0].caption for path, outline in outlines.items() if outline.parts}
    stems = {path: stem_of(each.word) for path, each in openings.items() if each.number}
    usual = mode(stems.values() or [""])
    places = {path: ordinal(openings[path].number) for path, stem in stems.items() if stem == usual}
    is_one_count = len(set(places.values())) == len(places) > len(outlines) / 2
    if not is_one_count or list(places.values()) == sorted(places.values()):
        return list(outlines)
    others = stems.keys() - places.keys()
    return sorted(outlines, key=lambda path: (path in others, places.get(path, ())))


def _opens_a_division(outline: Outline) -> bool:
    """A larger heading stands right over its article, and so heads those of the next files too."""
    first, second, *_ = *outline.parts, Part("text"), Part("text")
    return (
        first.is_marked
        and not first.has_text
        and second.level > first.level
        and second.caption.has_counting_word
    )


def _is_counted(part: Part) -> bool:
    return part.caption.has_counting_word or (part.is_heading and part.caption.is_compound)


def _top_headings(outline: Outline) -> list[Part]:
    headings = [part for part in outline.parts if part.is_marked]
    return [part for part in headings if part.level <= headings[0].level]


def split_file(outline: Outline, choices: Choices) -> Rulebook:
    """A file among others holds one rule, unless it numbers several."""
    entries = [part for part in outline.parts if part.form == "entry"]
    if entries:
        if sum(part.level == entries[0].level for part in entries) == 1:
            entries[0].caption = replace(
                entries[0].caption, number=number_of_file(outline.name, entries[0].caption.number)
            )
        return split_by_guess(outline, choices, {})
    if outline.name.casefold() in choices.leave_out:
        return Rulebook(omissions=(Omission.of(outline.name, lines_in(outline.parts), "chosen"),))
    captions = [part.caption for part in outline.parts]
    numbered = [
        each for each in captions if each.names_a_rule or each.has_counting_word or each.word == PATTERNED
    ]
    numbered += [part.caption for part in outline.parts if part.is_heading and part.caption.is_compound]
    is_unnamed = not number_in_name(outline.name) and not outline.fields
    if not is_named_for_one_rule(outline.name) and len(numbered) > (0 if is_unnamed else 1):
        book = split_by_guess(outline.copy(), choices, {})
        has_rules = len(book.rules) > 1 or book.rules.keys() & {each.number for each in numbered[:1]}
        if has_rules and not mostly_introduction(book):
            return book
    return _single(outline, choices)


def code_file(path: str, code: str, language: str) -> Rulebook:
    """A rule that is a program is shown as it is, and goes by its file's name."""
    if len(code) > MAX_TEXT:
        raise Unreadable(f"has a rule of over {MAX_TEXT:,} characters")
    number = PurePosixPath(path).stem[:LONGEST_NUMBER]
    text = text_from(lines_of([Code(code, language)]))
    return Rulebook({number: WrittenRule(number, text, mutable=mutability_in_path(path))})


def boilerplate(outlines: Sequence[Outline]) -> tuple[str, ...]:
    """The headings, such as "Licence", under which most of the files have the very same words."""
    counts = Counter(
        section
        for outline in outlines
        for section in {
            (part.caption.whole, text_of(outline.parts[at : span_end(outline.parts, at)]).strip())
            for at, part in enumerate(outline.parts)
            if part.is_heading and AFTERWORD.fullmatch(part.caption.whole)
        }
    )
    return tuple(sorted({name for (name, _), count in counts.items() if count > max(2, len(outlines) / 2)}))


def shared_levels(outlines: Sequence[Outline]) -> tuple[str, ...]:
    """Those that the files count by a word. A count may run through them, with one number in each."""
    across = worded_levels([line for outline in outlines for line in lines_in(outline.parts)])
    return tuple(dict.fromkeys([*across, *(level for outline in outlines for level in outline.levels)]))


def joined(books: Mapping[str, Rulebook], known: Rules) -> Rulebook:
    """One rulebook from those of several files. Among numbered rules, a file without a number is an introduction."""
    if len({book.title for book in books.values()}) > 1:
        books = {path: _with_title_as_section(book) for path, book in books.items()}
    numbered = [path for path, book in books.items() if not book.rules or _has_numbers(path, book)]
    paths = numbered if len(numbered) * 2 > len(books) else list(books)
    omissions = [each for book in books.values() for each in book.omissions]
    rules = [rule for path in paths for rule in books[path].rules.values()]
    by_number = {rule.number: rule for rule in rules}
    if len(by_number) < len(rules):
        by_number = _without_clashes([books[path] for path in paths], known)
    introductions: dict[str | None, str] = {}
    texts = [each for book in books.values() for each in book.introductions.items()]
    unnumbered = tuple(sorted(books.keys() - paths))
    for rule in (rule for path in unnumbered for rule in books[path].rules.values()):
        texts.append((None, f"## {rule.title}\n\n{rule.text}" if rule.title else rule.text))
    for section, text in texts:
        introductions[section] = f"{introductions[section]}\n\n{text}" if section in introductions else text
    rule_words = tuple(dict.fromkeys(word for book in books.values() for word in book.rule_words))
    is_ordered = len(rules) > len(books)
    return Rulebook(
        by_number,
        None,
        introductions,
        tuple(omissions),
        is_ordered,
        closing_text=" ".join(book.closing_text for book in books.values() if book.closing_text),
        unnumbered_files=unnumbered,
        is_numbered=len(numbered) * 2 > len(books),
        rule_words=rule_words,
        hidden=tuple(each for book in books.values() for each in book.hidden),
        unread=tuple(each for book in books.values() for each in book.unread),
        formats=frozenset().union(*(book.formats for book in books.values())),
    )


def _with_title_as_section(book: Rulebook) -> Rulebook:
    """What a file says under its own title introduces its rules, and not those of the other files."""
    if not (title := book.title) or says_only_rules(title):
        return book

    def section(own: str | None) -> str:
        return f"{title} / {own}" if own else title

    rules = {
        number: rule if rule.parent else rule._replace(section=section(rule.section))
        for number, rule in book.rules.items()
    }
    return replace(
        book, rules=rules, introductions={section(name): text for name, text in book.introductions.items()}
    )


def _has_numbers(path: str, book: Rulebook) -> bool:
    return (
        bool(book.rule_words)
        or book.is_numbered
        or any(map(str.isdigit, next(iter(book.rules)) + as_one_file(path).stem))
    )


def _without_clashes(books: list[Rulebook], known: Rules) -> dict[str, WrittenRule]:
    """A rule that is in two files counts once, as while it is being moved, or as a heading that each file repeats."""
    kept: list[WrittenRule] = []
    places: dict[tuple[int, str | None], int] = {}
    """By a book and a number in it, the index in `kept`."""
    rivals: dict[str, list[int]] = {}
    for index, book in enumerate(books):
        for rule in book.rules.values():
            may_repeat = len(book.rules) == 1 or not rule.text
            placed = rule._replace(parent=rule.parent and str(places[index, rule.parent]))
            twins = (
                at for at in rivals.setdefault(rule.number, []) if may_repeat and _is_twin(placed, kept[at])
            )
            places[index, rule.number] = at = next(twins, len(kept))
            if at == len(kept):
                rivals[rule.number].append(at)
                kept.append(placed)
    texts = [rule.text for rule in kept]
    unique = made_unique([rule.number for rule in kept], texts, known)
    paths: list[tuple[int, ...]] = []
    for at, rule in enumerate(kept):
        paths.append((*(paths[int(rule.parent)] if rule.parent else ()), at))
    return {
        unique[at]: kept[at]._replace(number=unique[at], parent=unique[above[-1]] if above else None)
        for *above, at in sorted(paths)
    }


def _is_twin(one: WrittenRule, other: WrittenRule) -> bool:
    is_same_heading = (one.title, one.parent) == (other.title, other.parent)
    return same_wording(one.text, other.text) and (bool(one.text) or is_same_heading)


def _single(outline: Outline, choices: Choices) -> Rulebook:
    stated, omissions = stated_caption(outline.fields), list(outline.omissions)
    caption, parts = _without_caption(outline, stated.title or "")
    parts = _own_text(parts, omissions, choices)
    written = stated.number or caption.number
    number = number_of_file(outline.name, written)
    is_named = caption.names_a_rule or stated.number or is_rule_number(number)
    is_chapter = sum(part.is_marked for part in parts) > 1 and not is_named
    # What stands under a chapter's headings speaks only of those parts.
    own = list(takewhile(_is_at_the_top, parts)) if is_chapter else parts
    caption, lines, fields = standing_of(caption, trimmed(lines_in(own)), is_chapter)
    lines = trimmed(lines_in(parts)) if is_chapter else lines
    if not (caption.in_force and stated.in_force) or is_named_as_repealed(outline.name):
        whole = Omission.of(outline.name, lines_in(outline.parts), "not in force")
        return Rulebook(omissions=(*outline.omissions, whole))
    text = text_from(lines, outline.parts[0].head if outline.parts else ())
    if not (text or stated.title or caption.title):
        raise Blank("has no text")
    if len(text) > MAX_TEXT:
        raise Unreadable(f"has a rule of over {MAX_TEXT:,} characters")
    marks = (stated.mutable, caption.mutable, mutability_in_path(outline.name))
    rule = WrittenRule(
        number,
        text,
        stated.title or caption.title or title_in_name(outline.name),
        next((mark for mark in marks if mark is not None), None),
        stated_section(outline.fields),
        caption.power if stated.power is None else stated.power,
        label=written if written != number and ordinal(written) == ordinal(number) else None,
    )
    if is_chapter:
        return replace(_chapter(rule, parts, omissions), is_numbered=bool(caption.number))
    return Rulebook({rule.number: rule}, omissions=(*omissions, *fields), is_numbered=bool(caption.number))


def _is_at_the_top(part: Part) -> bool:
    """A heading such as "Status" is a field, and opens no part."""
    return not part.is_marked or part.caption.whole.casefold() in STANDING_FIELDS


def _chapter(rule: WrittenRule, parts: list[Part], omissions: list[Omission]) -> Rulebook:
    """A file that is no named rule has a rule under it for each of its headings."""
    top = Part("heading", 0, Caption(anchor=rule.number, mutable=rule.mutable))
    book = split_under(top, parts, omissions)
    if [each.number for each in book.rules.values() if not each.parent] != [rule.number]:
        return Rulebook({rule.number: rule}, omissions=tuple(omissions))
    return replace(book, rules=book.rules | {rule.number: rule._replace(text=book.rules[rule.number].text)})


def _without_caption(outline: Outline, stated_title: str) -> tuple[Caption, list[Part]]:
    """A first heading is the rule's own, as is a first number that is not just that of a clause."""
    first, *rest = outline.parts or [Part("text")]
    caption = first.caption
    shorter, longer = sorted((slug(stated_title), slug(caption.title or "")), key=len)
    if shorter not in longer and not caption.number:
        # The front matter has the title, and this heading says something else.
        return Caption(), outline.parts
    if first.is_marked and not _TEXT_HEADING.fullmatch(caption.whole):
        is_title = caption.word and not caption.has_counting_word
        return without_number(caption) if is_title else caption, [Part("text", body=first.body), *rest]
    if caption.names_a_rule and (caption.word or number_in_name(outline.name) in (None, caption.number)):
        last = [line for line in first.body[-1:] if line.is_filler]
        return caption, [Part("text", body=[*trimmed(first.body, first.lead), *last]), *rest]
    return Caption(), outline.parts


def _own_text(parts: list[Part], omissions: list[Omission], choices: Choices) -> list[Part]:
    """Without a heading that says only "Rule" or "Text", and without a history of dated lines."""
    kept: list[Part] = []
    index = 0
    while index < len(parts):
        part, name, end = parts[index], parts[index].caption.whole.removesuffix(":"), index + 1
        section = lines_in(parts[index : span_end(parts, index)]) if part.is_heading else []
        history = start_of_history(part.body)
        if section and (
            name.casefold() in choices.leave_out or (HISTORY.fullmatch(name) and is_dated(section[1:]))
        ):
            omissions.append(Omission.of(name, section, "about the document"))
            end = span_end(parts, index)
        elif history is not None and is_dated(past := [*part.body[history + 1 :], *lines_in(parts[end:])]):
            omissions.append(Omission.of("History", [part.body[history], *past], "about the document"))
            return [*kept, replace(part, body=part.body[:history])]
        else:
            is_label = (
                part.is_heading and _TEXT_HEADING.fullmatch(name) and not any(each.has_text for each in kept)
            )
            kept.append(Part("text", body=part.body) if is_label else part)
        index = end
    return kept
