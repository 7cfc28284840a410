"""The parts that plainly open rules, as "Rule 5" and "101." do."""

import re
from collections import Counter
from collections.abc import Collection, Sequence
from dataclasses import replace

from statutebook.documents.lines import Line, shown_text
from statutebook.documents.markdown.typed import rest_of
from statutebook.rulebooks.habits import grouped
from statutebook.rulebooks.numerals import ordinal
from statutebook.rulebooks.outline import Part
from statutebook.rulebooks.outlining.openings import PATTERNED
from statutebook.rulebooks.rulebook import Rules
from statutebook.rulebooks.splitting.counting import (
    counting_up,
    without_run_ons,
)
from statutebook.rulebooks.vocabulary import NUMBERING_WORDS
from statutebook.text.layout import plain_text
from statutebook.text.tokens import words

_PROMINENCE = {"heading": 3, "bold": 2, "item": 1, "plain": 1, "row": 0.5}
_LOOSE_NUMBER = re.compile(r"(?i)[\W_]*(?:rule\W*)?(\d[\w.-]*?)[*_.:)]*(?:\s+(.*))?")
_WORDS_THAT_IDENTIFY = 10


def named_openings(parts: list[Part], known: Rules) -> list[Part]:
    """Those that are plainly rules, as "Rule 5" and "101." are. Most are in one style."""
    if patterned := [part for part in parts if part.caption.word == PATTERNED]:
        return patterned
    counts_from_one = any(part.caption.number == "99" and not part.caption.word for part in parts)
    candidates = [
        part
        for part in parts
        if part.form == "row" or (part.caption.names_a_rule and (part.caption.word or not counts_from_one))
    ]
    styles = [
        without_run_ons(style)
        for style in grouped(
            candidates, lambda part: part.is_heading or (part.form, part.caption.word, part.level // 4)
        )
    ]
    style = max(filter(None, styles), key=_prominence, default=[])
    if style and style[0].is_heading:
        levels = {part.level for part in style}
        style += [
            part
            for part in parts
            if part.is_heading
            and part.level in levels
            and _is_bare_number(part)
            and not part.caption.names_a_rule
        ]
    if not style:
        return []
    others = _in_other_styles(parts, style, {part for other in styles for part in other})
    doubtful = {*others, *(part for part in style if part.is_wrapped)}
    style = [part for part in (*style, *others) if not (part in doubtful and _was_text(part, known))] or style
    style += _counted_before(parts, set(style), known)
    return [*style, *_restyled(parts, style, known)]


def take_for_rules(parts: list[Part]) -> None:
    """Where nothing has a name, the commonest unknown word by which parts are counted is taken to mean "rule"."""
    uses = Counter(
        part.caption.word
        for part in parts
        if part.caption.has_counting_word or (part.is_heading and part.caption.number)
    )
    if any(part.caption.names_a_rule for part in parts) or not uses:
        return
    ((word, _),) = uses.most_common(1)
    for part in parts if word and word not in NUMBERING_WORDS else ():
        if part.caption.word == word:
            part.caption = replace(part.caption, word="rule")


def subdivisions(parts: list[Part], named: Collection[Part]) -> set[Part]:
    """The numbered headings inside a named rule, and the clauses that go on from its number, as 100.1 does."""
    found, rule = set(), None
    for part in parts:
        caption = part.caption
        if part in named:
            rule = part
        elif rule and part.is_heading and not (rule.is_heading and part.level > rule.level):
            rule = None
        elif rule and caption.number and not caption.word:
            goes_on = caption.number.startswith(f"{rule.caption.number}.")
            if (goes_on and not part.is_wrapped) or (part.is_marked and caption.is_set_off):
                found.add(part)
    return found


def _prominence(style: list[Part]) -> float:
    return len({part.caption.number for part in style}) * _PROMINENCE[style[0].form]


def _is_bare_number(part: Part) -> bool:
    return (
        not part.caption.word
        and part.caption.number.isdecimal()
        and (part.has_text or not part.caption.title)
    )


def _in_other_styles(parts: list[Part], style: list[Part], candidates: set[Part]) -> list[Part]:
    """One that begins a paragraph counts if no rule has its number, and that fits the count or tops it."""
    usual, found = set(style), []
    if usual >= candidates:
        return []
    numbers = {part.caption.number for part in style}
    lengths = {len(number) for number in numbers}
    ordered = [part for part in parts if part in usual or part in candidates]
    highest, last = max(map(ordinal, numbers)), tuple[int, ...]()
    for index, part in enumerate(ordered):
        place, caption = ordinal(part.caption.number), part.caption
        if part not in usual:
            following = next(
                (ordinal(each.caption.number) for each in ordered[index:] if each in usual), None
            )
            fits = place > highest if following is None else last < place < following
            is_plain = caption.word or len(caption.number) in lengths
            stands_out = part.is_heading or (
                part.form != "row" and part.level <= style[0].level * (not style[0].is_heading)
            )
            is_first_line = index and not (ordered[index - 1].has_text or part.is_heading)
            if (
                not (fits and is_plain and stands_out)
                or part.is_wrapped
                or is_first_line
                or caption.number in numbers
            ):
                continue
            found.append(part)
            numbers.add(caption.number)
        last = place
    return found


def _was_text(part: Part, known: Rules) -> bool:
    """A line of another rule's text does not become a rule because the one that had its number is repealed."""
    line = " ".join(words(part.head[0].shown))
    others = (rule for number, rule in known.items() if number != part.caption.number)
    return not part.is_heading and any(
        line in " ".join(words(rule.text)) for rule in others if part.caption.number in rule.text
    )


def _counted_before(parts: list[Part], style: set[Part], known: Rules) -> list[Part]:
    """Rules 1, 2 and 3 of a plain list, which rule 301 then follows with no heading between."""
    first = next(at for at, part in enumerate(parts) if part in style)
    start = max((at + 1 for at in range(first) if parts[at].is_heading), default=0)
    bare = [part for part in parts[start:first] if part.caption.number.isdecimal() and not part.caption.word]
    items = counting_up([part for part in bare if part.level == bare[0].level])
    is_known = any(part.caption.number in known for part in items)
    return items if is_known or len(items) > max(1, len(style)) else []


def _restyled(parts: list[Part], style: list[Part], known: Rules) -> list[Part]:
    """Rules of the revision before whose openings are now mistyped, or in another style. Cuts `parts` at them."""
    missing = known.keys() - {part.caption.number for part in style}
    found, index = [], 0
    while missing and index < len(parts):
        part = parts[index]
        if part.caption.number in missing and _reads_as(known[part.caption.number].text, part.lines):
            missing.remove(part.caption.number)
            found.append(part)
        for at, line in enumerate(part.body):
            loose = _LOOSE_NUMBER.fullmatch(line.shown)
            if loose and loose[1] in missing and _reads_as((rule := known[loose[1]]).text, part.body[at:]):
                caption = replace(
                    style[0].caption, number=rule.number, title=rule.title, mutable=rule.mutable
                )
                has_lead = loose[2] and words(loose[2])[:3] == words(plain_text(rule.text))[:3]
                lead = (Line("text", rest_of(line.text, loose.start(2))),) if has_lead else ()
                parts.insert(index + 1, Part("plain", 0, caption, (line,), lead, part.body[at + 1 :]))
                del part.body[at:]
                break
        index += 1
    return found


def _reads_as(text: str, lines: Sequence[Line]) -> bool:
    start = " ".join(words(plain_text(text))[:_WORDS_THAT_IDENTIFY])
    return bool(start) and start in " ".join(words(shown_text(lines[:12])))
