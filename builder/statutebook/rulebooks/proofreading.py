"""The places where a reading is odd. The document may be so itself, and only a person can tell."""

import re
from collections import Counter
from collections.abc import Iterator
from itertools import pairwise

from statutebook.problems import quoted
from statutebook.rulebooks.numerals import ordinal
from statutebook.rulebooks.outlining.headings import BULLET, reads_as_title
from statutebook.rulebooks.rulebook import Rulebook, WrittenRule
from statutebook.rulebooks.vocabulary import NUMBERING_WORDS, names_rules, says_only_rules
from statutebook.text.layout import plain_text

_COUNTED = re.compile(
    r"(?P<stem>(?:[^\W\d]+ |[\dA-Z]+[a-z]?\.)*?)"
    r"(?P<last>\d+|[IVXL]+|[A-Z]|[一二三四五六七八九十百]+)(?:\.0)?(?P<repeat> \(\d+\))?"
)


def oddities(book: Rulebook) -> list[str]:
    """Rules with lasting names, such as 101, come and go and may hold anything, so less about them is odd."""
    found = [*_repeats(book), *_outside_the_rules(book)]
    if book.cut and book.cut.split not in ("names", "entries", "code") and book.is_ordered:
        found += [*_second_counts(book), *_broken_counts(book), *_unnumbered(book), *_stray_headings(book)]
    return list(dict.fromkeys(found))


def _repeats(book: Rulebook) -> Iterator[str]:
    for rule in book.rules.values():
        if (number := _COUNTED.fullmatch(_cited(rule) or "")) and number["repeat"]:
            yield f"More than one rule is numbered {number[0].removesuffix(number['repeat'])}"


def _outside_the_rules(book: Rulebook) -> Iterator[str]:
    """What stands beside a heading "Rules" is kept, though it may be proposals or rulings."""
    sections = Counter(rule.section.partition(" / ")[0] for rule in book.rules.values() if rule.section)
    if home := next(filter(says_only_rules, sections), None):
        for name, count in sections.items():
            if not names_rules(name):
                rules = f"{count} rules are" if count > 1 else "1 rule is"
                yield f"{rules} under {quoted(name)} and not {quoted(home)}. If that is no law, list it in 'leave_out'"


def _cited(rule: WrittenRule) -> str | None:
    """A number in small letters was only made from the title."""
    return rule.label or (
        None if rule.number.islower() and rule.title and not rule.number[0].isdigit() else rule.number
    )


def _second_counts(book: Rulebook) -> Iterator[str]:
    """Such as the rounds of a log, which follow the rules under headings like theirs."""
    parents = {rule.parent for rule in book.rules.values()}
    counts: dict[str, list[str]] = {}
    for rule in (rule for number, rule in book.rules.items() if number not in parents):
        if number := _COUNTED.fullmatch(_cited(rule) or rule.title or ""):
            counts.setdefault(number["stem"] * number["stem"].endswith(" "), []).append(number[0])
    for stem, numbers in counts.items() if "" in counts else ():
        if stem and len(numbers) > 1 and stem.strip().casefold() not in NUMBERING_WORDS:
            yield f"{numbers[0]} to {numbers[-1]} are counted apart from the other rules, and may be no law"


def _broken_counts(book: Rulebook) -> Iterator[str]:
    """Chapters and articles may count side by side in the same figures, so any count may be the one that goes on."""
    counts: dict[tuple[str, bool], list[re.Match[str]]] = {}
    for rule in book.rules.values():
        if not (number := _COUNTED.fullmatch(_cited(rule) or "")) or number["repeat"]:
            continue
        ends = counts.setdefault((number["stem"], number["last"].isalpha()), [])
        if before := next((each for each in reversed(ends) if _follows(number["last"], each["last"])), None):
            ends.remove(before)
        elif ordinal(number["last"]) > (1,):
            yield (
                f"The count goes from {ends[-1][0]} to {number[0]}"
                if ends
                else f"A count begins at {number[0]}"
            )
        ends.append(number)


def _follows(number: str, before: str) -> bool:
    """ "I" is a numeral, and also the letter after "H"."""
    is_next_letter = len(before + number) == 2 and ord(number) == ord(before) + 1
    return is_next_letter or ordinal(before)[0] + 1 == ordinal(number)[0]


def _unnumbered(book: Rulebook) -> Iterator[str]:
    """A preamble and a closing formula stand at the ends, so only those in the middle are named."""
    siblings: dict[str | None, list[WrittenRule]] = {}
    for rule in book.rules.values():
        siblings.setdefault(rule.parent, []).append(rule)
    for rules in siblings.values():
        numbered = [at for at, rule in enumerate(rules) if _cited(rule)]
        for one, other in pairwise(numbered) if len(numbered) * 2 > len(rules) else ():
            if between := rules[one + 1 : other]:
                yield f"{quoted(between[0].title)} has no number, and follows {_cited(rules[one])}"


def _stray_headings(book: Rulebook) -> list[str]:
    """If most rules end so, that is the document's way of ending them."""
    found = []
    for rule in list(book.rules.values())[:-1]:
        *_, above, written = ["", "", *filter(None, map(str.strip, rule.text.split("\n")))]
        last = plain_text(written)
        is_item = BULLET.match(written) or not last[:1].isalpha() or ": " in last
        if above.rstrip("*_").endswith((".", "。")) and reads_as_title(last) and not is_item:
            found.append(
                f"{_cited(rule) or quoted(rule.title)} ends with {quoted(last)}, which may be a heading"
            )
    return found if len(found) * 2 < len(book.rules) else []
