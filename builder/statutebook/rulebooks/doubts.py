"""Whether a reading is believable enough to publish."""

import re
from typing import NamedTuple

from statutebook.documents.formats import typed_document
from statutebook.problems import quoted
from statutebook.rulebooks.outlining.parts import outline_of
from statutebook.rulebooks.rulebook import Rulebook
from statutebook.rulebooks.vocabulary import ABOUT_SOFTWARE, COMMAND, names_rules, says_only_rules
from statutebook.text.tokens import words

_SPEAKS_OF_RULES = re.compile(
    r"(?i)\b(?:rules?|players?|members?|vot\w+|shall|must|may|should|propos\w+|turns?|points?|wins?|game)\b"
)
_BINDING_TITLE = re.compile(
    r"(?i)\b(?:code of (?:conduct|ethics)|polic(?:y|ies)|governance|agreement|covenant)\b"
)
_ENGLISH = {"the", "it", "is", "of", "to", "and", "you"}
_FEW_HEADINGS = 3
_A_PARAGRAPH = 400
"""In characters. Less than this is never much."""
_A_PAGE = 3000


class Doubt(NamedTuple):
    what: str
    mend: str


def swallowing(book: Rulebook) -> Doubt | None:
    """One rule holds most of the text, and more headings than there are rules."""
    longest = max(book.rules.values(), key=lambda rule: len(rule.text))
    if len(longest.text) * 2 <= book.length:
        return None
    if says_only_rules(longest.title or "") and longest.text.count("\n\n") >= _FEW_HEADINGS:
        return Doubt(
            f"the rules would be one rule, called {quoted(longest.title)}",
            "say how each opens with a 'heading' pattern, or choose 'split: headings' to keep them as one",
        )
    parts = outline_of(typed_document(longest.text, is_markdown=True), "").parts
    headings = sum(
        part.is_heading or part.caption.has_known_word or part.caption.names_a_rule for part in parts
    )
    if headings <= max(_FEW_HEADINGS, 2 * len(book.rules)):
        return None
    return Doubt(
        f"rule {quoted(longest.number)} would hold most of the document, with {headings} headings in it",
        "choose 'split: headings' to make a rule of each, or 'split: numbers' to keep them as its text",
    )


def repetition(book: Rulebook) -> Doubt | None:
    """Many numbers are given twice, as when several copies of one rulebook are read together."""
    repeated = [number for number in book.rules if re.fullmatch(r"\d.* \(\d+\)", number)]
    if len(repeated) <= max(_FEW_HEADINGS, len(book.rules) / 4):
        return None
    return Doubt(
        f"{len(repeated)} rules would repeat the number of another, such as {quoted(repeated[0])}",
        "name one document, use 'import files' for dated copies, or choose 'split: numbers' to keep them all",
    )


def much_left_out(book: Rulebook) -> Doubt | None:
    """More text is left out, for no reason that can be given, than is kept."""
    unexplained = [each for each in book.omissions if each.kind == "unexplained"]
    kept = book.length + sum(map(len, book.introductions.values()))
    if sum(len(each.text) for each in unexplained) <= max(_A_PARAGRAPH, kept):
        return None
    largest = sorted(unexplained, key=lambda each: -len(each.text))[:4]
    return Doubt(
        f"most of the text would be left out ({', '.join(quoted(each.name) for each in largest)})",
        "choose 'split: headings' to make a rule of each heading, or list those that are no law in 'leave_out'",
    )


def mostly_introduction(book: Rulebook) -> Doubt | None:
    """Far more text stands before the first rule than in the rules, as when their openings were not recognised."""
    if len(book.introductions.get(None, "")) <= max(_A_PAGE, 3 * book.length):
        return None
    return Doubt(
        f"most of the text would be an introduction to rule {quoted(next(iter(book.rules)))}",
        "say how a rule opens with a 'heading' pattern, or choose 'split: numbers' if that is right",
    )


def not_law(book: Rulebook) -> Doubt | None:
    """Most of it tells how to build a program, or nothing calls it rules and it does not speak like them."""
    rules = [rule for rule in book.rules.values() if rule.text]
    is_named = book.is_called_rules or bool(_BINDING_TITLE.search(book.title or ""))
    commands = sum(bool(COMMAND.search(rule.text)) for rule in rules)
    manual = sum(
        bool(COMMAND.search(rule.text) or ABOUT_SOFTWARE.fullmatch(rule.title or "")) for rule in rules
    )
    everything = [word for rule in rules for word in words(rule.text)]
    is_english = sum(word in _ENGLISH for word in everything) * 20 > len(everything)
    lawlike = sum(not is_english or bool(_SPEAKS_OF_RULES.search(rule.text)) for rule in rules)
    expected = len(rules) / (4 if names_rules(book.title or "") else 2)
    if commands * 2 <= len(rules) and (is_named or (manual * 2 <= len(rules) and lawlike >= expected)):
        return None
    names = ", ".join(quoted(rule.title or rule.text) for rule in rules[:3])
    return Doubt(
        f"this does not read like rules ({names})",
        "name another document, or choose 'split: headings' or 'split: numbers' if these are the rules",
    )
