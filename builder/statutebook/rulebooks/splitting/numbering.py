"""Giving each rule a number that no other has."""

import re
from collections import Counter
from collections.abc import Sequence

from statutebook.documents.lines import shown_text
from statutebook.events.values import MAX_NAME
from statutebook.rulebooks.captions import slug, with_its_word
from statutebook.rulebooks.numerals import ordinal, stems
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
    worded = (
        set()
        if are_named
        else _keeping_their_word({each: own[each] for each in branches if each not in restarting})
    )
    latest: dict[str, Branch] = {}
    """For each word whose count starts again, the last part that has it."""
    for branch, number in own.items():
        parent, word = branch.parent, branch.part.caption.word
        if parent and branch in restarting:
            number, latest[word] = f"{numbers[parent]}.{number}", branch
        elif (
            word
            and (stem := latest.get(word))
            and parent in (stem, stem.parent)
            and own[stem] in stems(number)
        ):
            # "Section 1.1" needs all that the number of "Section 1" does.
            number = numbers[stem] + number.removeprefix(own[stem])
        elif branch in worded:
            number = with_its_word(branch.part.caption)
        numbers[branch] = number[-_LONGEST:].strip()
    if len(set(numbers.values())) == len(numbers):
        return numbers
    # Of two with one title, the first has the plain name, as it has the plain anchor on a forge.
    known = {number: rule for number, rule in known.items() if number != slug(rule.title or "")}
    texts = [shown_text([*branch.part.lead, *branch.lines]) for branch in branches]
    return dict(zip(branches, made_unique(list(numbers.values()), texts, known), strict=True))


def _keeping_their_word(own: dict[Branch, str]) -> set[Branch]:
    """Where "Rule 1" of the standing rules follows "Article 1", it keeps its word. If many of them must, all do."""
    first_words = {number: branch.part.caption.word for branch, number in reversed(own.items())}
    numbered = [branch for branch in own if branch.part.caption.number]
    if numbered and not numbered[0].part.caption.word:
        # Chapters that have no word cannot keep one, so the articles must.
        first_words |= {own[branch]: "" for branch in numbered if not branch.part.caption.word}
    later = {
        branch for branch, number in own.items() if branch.part.caption.word not in ("", first_words[number])
    }
    uses, clashes = (Counter(branch.part.caption.word for branch in each) for each in (own, later))
    return later | {branch for branch in own if clashes[word := branch.part.caption.word] * 3 > uses[word]}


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
    counts: dict[tuple[str, bool], dict[Branch, list[Branch]]] = {}
    first_holders: dict[tuple[str, str], Branch] = {}
    for branch in branches:
        caption = branch.part.caption
        first_holders.setdefault((caption.word, caption.number), branch)
        if branch.parent and caption.number and not caption.anchor and branch.part.form != "entry":
            counts.setdefault((caption.word, caption.is_compound), {}).setdefault(branch.parent, []).append(
                branch
            )
    restarting: set[Branch] = set()
    for (word, is_compound), groups in counts.items():
        ones = {
            parent: group[0]
            for parent, group in groups.items()
            if ordinal(group[0].part.caption.number) <= (1,)
        }
        again = [
            parent for parent, one in ones.items() if first_holders[word, one.part.caption.number] is not one
        ]
        if _is_repeated(groups) if is_compound else _is_each_parents_own(word, list(groups), again):
            # Where bylaws follow a constitution in one file, the constitution's articles keep their plain numbers.
            top = next(iter(groups))
            is_plain = word in DIVISION_WORDS and not (
                top.parent or top.part.caption.number or top.part.label or top in again
            )
            again = list(groups)[is_plain:]
        restarting.update(branch for parent in again for branch in groups[parent])
    return restarting


def _is_repeated(groups: dict[Branch, list[Branch]]) -> bool:
    """Whether a tenth of the numbers are found under another parent too, which no slip would explain."""
    numbers = [number for group in groups.values() for number in {each.part.caption.number for each in group}]
    own = sum(
        parent.part.caption.number in stems(first.part.caption.number)
        for parent, (first, *_) in groups.items()
    )
    if own * 2 > len(groups) == len({parent.part.caption.number for parent in groups}):
        return False  # They say already what they belong to.
    return (len(numbers) - len(set(numbers))) * 10 >= len(numbers)


def _is_each_parents_own(word: str, parents: list[Branch], again: list[Branch]) -> bool:
    """A count that runs on through most chapters, and begins again in an appendix, is not."""
    if len(parents) > 1:
        return len(again) * 2 >= len(parents) - 1
    caption = parents[0].part.caption
    # "§ 3" is cited alone, so it takes its parent's number only where that could be mistaken for its own.
    is_cited_alone = word == "§" and not caption.word and caption.number.isalpha()
    return bool(caption.number) and caption.word not in OUTER_WORDS and not is_cited_alone
