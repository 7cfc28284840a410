"""Which numbered parts open rules, and which are only a list, a citation or a wrapped line."""

import re
from collections import Counter
from collections.abc import Callable, Collection, Hashable, Iterable, Sequence
from dataclasses import replace
from functools import lru_cache
from itertools import pairwise

from statutebook.rulebooks.formats.markdown import PATTERNED
from statutebook.rulebooks.outline import UNMARKED, Part
from statutebook.rulebooks.rulebook import Rules
from statutebook.text.tokens import words

_PROMINENCE = {"heading": 3, "bold": 2, "item": 1, "plain": 1, "row": 0.5}
_ROMAN = {"I": 1, "V": 5, "X": 10, "L": 50}
_LOOSE_NUMBER = re.compile(r"(?i)[\W_]*(?:rule\W*)?(\d[\w.-]*?)[*_.:)]*(?:\s+(.*))?")
_SENTENCE_ENDS = ".:!?)*_`。"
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
        _without_run_ons(style)
        for style in _grouped(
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
    style += _in_other_styles(parts, style, {part for other in styles for part in other})
    style += _counted_before(parts, set(style), known)
    return [*style, *_restyled(parts, style, known)]


def numbered_openings(parts: list[Part], is_list_of_rules: bool) -> list[Part]:
    """Articles, sections and clauses, at any depth.

    The items of a plain list count only if the document has no other numbering, and they count on from
    one heading to the next or `is_list_of_rules`.
    """
    found = _numbered_headings(parts)
    paragraphs = [part for part in parts if part.caption.number and not part.is_heading]
    worded = (part for part in paragraphs if part.caption.has_known_word)
    for style in map(_without_run_ons, _grouped(worded, lambda part: (part.form, part.caption.word))):
        is_in_use = any(part.caption.word == first.caption.word for first in style[:1] for part in found)
        if len(style) > 1 or is_in_use or (style and found and ordinal(style[0].caption.number) == (1,)):
            found += style
    bare = [part for part in paragraphs if not part.caption.word]
    simple = [part for part in bare if not part.caption.is_compound]
    numbers = {part.caption.number for part in found or simple}
    clauses = []
    for style in _grouped((part for part in bare if part.caption.is_compound), lambda part: part.form):
        belonging = sum(any(stem in numbers for stem in stems(part.caption.number)) for part in style)
        if belonging * 2 > len(style) or (
            not found and sum("." in part.caption.number for part in style) > 1
        ):
            clauses += _without_run_ons(style)
    if found:
        return found + clauses
    return _listed(parts, simple, is_list_of_rules or bool(clauses)) + clauses


@lru_cache(maxsize=8192)
def stems(number: str) -> tuple[str, ...]:
    """The numbers that this one goes on from: "1", "1e" and "1e1" for "1e1a"."""
    joints = re.finditer(r"(?<=\w)(?=[.+-])|(?<=\d)(?=[^\W\d])|(?<=[^\W\d])(?=\d)", number)
    return tuple(number[: joint.start()] for joint in joints)


@lru_cache(maxsize=8192)
def ordinal(number: str) -> tuple[int, ...]:
    """Its place in a count, at each level."""
    return tuple(_value(piece) for piece in re.findall(r"\d+|[^\W\d]+", number))


def _value(piece: str) -> int:
    if piece.isdecimal():
        return int(piece)
    if set(piece) <= _ROMAN.keys():
        values = [_ROMAN[letter] for letter in piece]
        return sum(-one if one < following else one for one, following in pairwise([*values, 0]))
    return ord(piece[0].lower()) - ord("a") + 1


def _grouped(parts: Iterable[Part], key: Callable[[Part], Hashable]) -> list[list[Part]]:
    groups: dict[Hashable, list[Part]] = {}
    for part in parts:
        groups.setdefault(key(part), []).append(part)
    return list(groups.values())


def _prominence(style: list[Part]) -> float:
    return len({part.caption.number for part in style}) * _PROMINENCE[style[0].form]


def _is_bare_number(part: Part) -> bool:
    return (
        not part.caption.word
        and part.caption.number.isdecimal()
        and (part.has_text or not part.caption.title)
    )


def _numbered_headings(parts: list[Part]) -> list[Part]:
    """A number that might be part of a title, as in "Phase 2", counts if most headings of its level have one."""
    headings = [part for part in parts if part.is_heading]
    peers = Counter(part.level for part in headings)
    alike = Counter((part.level, part.caption.word) for part in headings if part.caption.number)
    return [
        part
        for part in headings
        if (caption := part.caption).number
        and (
            caption.has_known_word
            or (not caption.word and (caption.is_set_off or caption.is_compound))
            or alike[part.level, caption.word] > max(1, peers[part.level] / 2)
        )
    ]


def _listed(parts: list[Part], simple: list[Part], is_list_of_rules: bool) -> list[Part]:
    """The outermost list, without the lists inside its items."""
    candidates = [part for part in simple if part.form == "bold"]
    if len(candidates) < 2:
        candidates = simple
    if not candidates:
        return []
    first = min(candidates, key=lambda part: part.level // 2)
    items = [
        part
        for part in candidates
        if (part.form, part.level // 2) == (first.form, first.level // 2)
        and part.caption.number.isdecimal() == first.caption.number.isdecimal()
    ]
    homes, home = {}, None
    for part in parts:
        home = homes[part] = part if part.is_heading else home
    is_spread = len({homes[item] for item in items}) > 1
    if (
        not is_spread
        and sum(item.caption.number == first.caption.number for item in items) * 2 > len(items) > 1
    ):
        for number, item in enumerate(items, ordinal(first.caption.number)[0]):
            item.caption, item.above = replace(item.caption, number=str(number)), ""  # As Markdown shows it.
    items, counted = _without_run_ons(items), _counting_up(_without_run_ons(items))
    if is_spread:
        is_one_count = len({homes[item] for item in counted}) == len({homes[item] for item in items})
        opens_each = all(homes[one] is homes[other] or other in counted for one, other in pairwise(items))
        return counted if is_one_count and opens_each else []
    return counted if is_list_of_rules or (first.form == "bold" and len(counted) > 1) else []


def _counting_up(items: list[Part]) -> list[Part]:
    """Where the count starts again, that is a list inside an item, for as long as it goes on in step."""
    counted: list[Part] = []
    inner = None
    for item in items:
        place = ordinal(item.caption.number)[0]
        is_next = bool(counted) and place == ordinal(counted[-1].caption.number)[0] + 1
        if (counted and place == 1 and not is_next) or (inner == place - 1 and (item.above or not is_next)):
            inner = place
        else:
            counted.append(item)
            inner = None
    return counted


def _without_run_ons(style: list[Part]) -> list[Part]:
    """A number that wrapping may have put at the start of a line opens a rule only if it fits the count."""
    if style[0].form in ("heading", "item", "row"):
        return style
    is_tight = sum(bool(part.above) for part in style[1:]) * 2 > len(style) - 1
    doubtful = {part for part in style if _is_wrapped(part)}
    lacks_stops = len(doubtful - {style[0]}) * 2 > len(style) - 1
    taken = {part.caption.number for part in style if part not in doubtful and part.caption.names_a_rule}
    kept: list[Part] = []
    for part, following in zip(style, [*style[1:], None], strict=True):
        if part in doubtful:
            is_citation = part.caption.has_known_word and not is_tight
            fits = (lacks_stops and is_tight) or _fits(kept[-1] if kept else None, part, following, is_tight)
            if is_citation or not fits or part.caption.number in taken:
                continue
        kept.append(part)
    return kept


def _is_wrapped(part: Part) -> bool:
    """Whether the line before it breaks off in a sentence."""
    return part.form != "item" and bool(part.above) and part.above.rstrip()[-1] not in _SENTENCE_ENDS


def _fits(last: Part | None, part: Part, following: Part | None, is_tight: bool) -> bool:
    place = ordinal(part.caption.number)
    after = ordinal(following.caption.number) if following else None
    if last is None:
        return after == (*place[:-1], place[-1] + 1)
    before = ordinal(last.caption.number)
    is_in_order = before < place and (after is None or place < after)
    return place == (*before[:-1], before[-1] + 1) or (is_tight and is_in_order)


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
                or _is_wrapped(part)
                or is_first_line
                or caption.number in numbers
            ):
                continue
            found.append(part)
            numbers.add(caption.number)
        last = place
    return found


def _counted_before(parts: list[Part], style: set[Part], known: Rules) -> list[Part]:
    """Rules 1, 2 and 3 of a plain list, which rule 301 then follows with no heading between."""
    first = next(at for at, part in enumerate(parts) if part in style)
    start = max((at + 1 for at in range(first) if parts[at].is_heading), default=0)
    bare = [part for part in parts[start:first] if part.caption.number.isdecimal() and not part.caption.word]
    items = _counting_up([part for part in bare if part.level == bare[0].level])
    is_known = any(part.caption.number in known for part in items)
    return items if is_known or len(items) > max(1, len(style)) else []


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
            if (goes_on and not _is_wrapped(part)) or (
                part.is_heading and caption.is_set_off and part.level < UNMARKED
            ):
                found.add(part)
    return found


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
            loose = _LOOSE_NUMBER.fullmatch(line)
            if loose and loose[1] in missing and _reads_as((rule := known[loose[1]]).text, part.body[at:]):
                caption = replace(
                    style[0].caption, number=rule.number, title=rule.title, mutable=rule.mutable
                )
                lead = loose[2] if words(loose[2] or "")[:3] == words(rule.text)[:3] else ""
                parts.insert(index + 1, Part("plain", 0, caption, line, lead or "", part.body[at + 1 :]))
                del part.body[at:]
                break
        index += 1
    return found


def _reads_as(text: str, lines: Sequence[str]) -> bool:
    start = " ".join(words(text)[:_WORDS_THAT_IDENTIFY])
    return bool(start) and start in " ".join(words(" ".join(lines[:12])))
