"""Giving each rule a number that no other has."""

import re
from collections import Counter
from collections.abc import Sequence

from statutebook.documents.lines import shown_text
from statutebook.events.values import MAX_NAME
from statutebook.rulebooks.captions import ordinal, slug, with_its_word
from statutebook.rulebooks.rulebook import Rules
from statutebook.rulebooks.splitting.nesting import Branch
from statutebook.rulebooks.vocabulary import CLOSING_WORDS, DIVISION_WORDS, OUTER_WORDS, RULE_WORDS
from statutebook.text.likeness import likeness

TITLE_TAG = re.compile(r"(?<=\S) *\[[^\[\]]*\]$")
"""Such as "[Inactive]", which comes and goes."""
_LONGEST = MAX_NAME - len(" (99999)")


def numbers_of(branches: Sequence[Branch], are_named: bool, known: Rules) -> dict[Branch, str]:
    """The written number, else the anchor, else the title.

    A count that starts again under each parent is joined to the parent's: Section 2 of Article IV is "IV.2".
    """
    restarting = (
        {each for each in branches if not each.part.caption.is_compound}
        if are_named
        else _restarting(branches)
    )
    numbers: dict[Branch, str] = {}
    outer = _outer_words(branches, restarting)
    own = {branch: _own(branch, are_named, outer) for branch in branches}
    # Where "Rule 1" of the standing rules follows "Article 1", the later one keeps its word.
    first_words = {own[each]: each.part.caption.word for each in reversed(branches) if each not in restarting}
    for branch, number in own.items():
        parent = branch.parent
        if parent and branch in restarting:
            number = f"{numbers[parent]}.{number}"
        elif not are_named and branch.part.caption.word not in ("", first_words[number]):
            number = with_its_word(branch.part.caption)
        numbers[branch] = number[-_LONGEST:].strip()
    if len(set(numbers.values())) == len(numbers):
        return numbers
    # Of two with one title, the first has the plain name, as it has the plain anchor on a forge.
    known = {number: rule for number, rule in known.items() if number != slug(rule.title or "")}
    texts = [shown_text([*branch.part.lead, *branch.lines]) for branch in branches]
    return dict(zip(branches, made_unique(list(numbers.values()), texts, known), strict=True))


def made_unique(numbers: list[str], texts: Sequence[str], known: Rules) -> list[str]:
    """Of two rules with one number, the newcomer becomes "305 (2)", so that neither is lost."""
    claims: dict[str, list[int]] = {}
    for index, number in enumerate(numbers):
        claims.setdefault(number, []).append(index)
    unique = list(numbers)
    for number, rivals in claims.items():
        if len(rivals) > 1:
            holder = known.get(number)
            first = max(rivals, key=lambda at: likeness(holder.text, texts[at])) if holder else rivals[0]
            free = (
                name for count in range(2, len(numbers) + 2) if (name := f"{number} ({count})") not in claims
            )
            for index in rivals:
                unique[index] = number if index == first else next(free)
    return unique


def citing_words(branches: Sequence[Branch]) -> tuple[str, ...]:
    """The words, such as "article", by which rules are cited and that are no part of their numbers."""
    worded = [each for each in branches if each.part.caption.has_counting_word]
    others = _outer_words(branches, _restarting(branches)) | RULE_WORDS | {"§"}
    words = (each.part.caption.word for each in worded)
    return tuple(word for word in dict.fromkeys(words) if word not in others)


def _outer_words(branches: Sequence[Branch], restarting: set[Branch]) -> set[str]:
    """Chapters count from one beside articles that count on through them, so their word stays in the number."""
    outer = {
        above.word
        for each in branches
        if each.parent
        and (above := each.parent.part.caption).has_counting_word
        and each.part.caption.number
        and each.part.caption.word != above.word
        and not (each in restarting or each.part.caption.is_compound)
    }
    return (outer - DIVISION_WORDS - RULE_WORDS) | OUTER_WORDS | CLOSING_WORDS


def _own(branch: Branch, are_named: bool, outer: set[str]) -> str:
    caption = branch.part.caption
    if caption.anchor and not (are_named and caption.number):
        return caption.anchor
    if caption.word in outer:
        return with_its_word(caption)
    return caption.number or slug(TITLE_TAG.sub("", caption.title or "")) or "untitled"


def _restarting(branches: Sequence[Branch]) -> set[Branch]:
    """The rules whose numbers mean nothing without their parent's."""
    counts: dict[tuple[str, bool], list[Branch]] = {}
    for branch in branches:
        caption = branch.part.caption
        if branch.parent and caption.number and not caption.anchor and branch.part.form != "entry":
            counts.setdefault((caption.word, caption.is_compound), []).append(branch)
    restarting: set[Branch] = set()
    for (word, is_compound), count in counts.items():
        holders = Counter(number for number, _ in {(each.part.caption.number, each.parent) for each in count})
        is_repeated = (holders.total() - len(holders)) * (10 if is_compound else len(count)) >= len(count)
        parents = {each.parent for each in count if each.parent}
        caption = next(iter(parents)).part.caption
        is_only_article = len(parents) == 1 and caption.number and caption.word not in OUTER_WORDS
        # "§ 3" is cited alone, so it takes its parent's number only where that could be mistaken for its own.
        is_only_article = is_only_article and (word != "§" or caption.word or not caption.number.isalpha())
        if is_repeated or (is_only_article and not is_compound):
            restarting.update(count if is_compound or is_only_article else _beginning_again(count))
        # Where bylaws follow a constitution in one file, the constitution's articles keep their plain numbers.
        first = count[0].parent
        if word in DIVISION_WORDS and first and not (first.parent or first.part.caption.number):
            restarting.difference_update(each for each in count if each.parent is first)
    return restarting


def _beginning_again(count: list[Branch]) -> list[Branch]:
    """All of them, unless the count runs on through most parents, and begins again only as in an appendix."""
    groups: dict[Branch | None, list[Branch]] = {}
    for branch in count:
        groups.setdefault(branch.parent, []).append(branch)
    again = [group for group in list(groups.values())[1:] if ordinal(group[0].part.caption.number) <= (1,)]
    return count if len(again) * 2 >= len(groups) - 1 else [branch for group in again for branch in group]
