"""Reading the label of a rule or section: its number, its title and what it says of the rule's standing."""

import re
from contextlib import suppress
from dataclasses import dataclass, replace

from statutebook.events import Number
from statutebook.events.values import parse_number
from statutebook.importers.likeness import words

NUMBER = r"\d{1,9}(?:[A-Za-z]{1,2}\d{1,6}|[.-]\d{1,6}){0,5}[a-z]?"
RULE_WORD = r"rule|regel|règle|regla|regra|regola|правило|ルール|规则|law|article|§"
CONTENTS = re.compile(r"(?i)(?:table of )?contents|index|toc")
ROSTER = re.compile(
    r"(?i)(?:current |active |list of )?(?:players?|members)(?: list)?|score(?:s|board)|standings"
)
_RULES_WORD = re.compile(
    r"(?i)(?<![a-z])(?:rules|ruleset|rulebook|laws|constitution|statutes|regeln|regels|règles|reglas|regras|regole"
    r"|правила|ルール|规则)"
)
_IMMUTABLE = (
    r"(?:immutabl|immuable|inmutable|imutáve|unveränderlich|onveranderlijk|неизменяем)\w*|不可?[変变]"
)
_MUTABLE = r"(?:mutabl|muable|mutáve|veränderlich|veranderlijk|изменяем)\w*|可[変变]"
_MUTABILITY = re.compile(rf"(?i)(?P<immutable>{_IMMUTABLE})|(?<![a-z])(?:{_MUTABLE})")
_NOT_LAW = r"repealed|former|retired|expired|deleted|rejected|failed|defeated|withdrawn"
_NOT_IN_FORCE = re.compile(rf"(?i)\W*(?:{_NOT_LAW})(?:\W+(?:rules?|proposals?|(?:by|in|on)\b.*))?\W*")
_NOT_YET_LAW = re.compile(r"(?i)(?:draft|proposed|pending|open)(?: rules?| proposals?)?")
_NUMBERED = re.compile(
    rf"(?:(?P<word>[^\W\d_]+\.?|§) ?)?#?(?P<number>{NUMBER})(?:/\d+)?(?![^\W_]|/)"
    r"(?P<mark> ?[.:)|–—-](?!\S))?\s*(?P<rest>.*)"
)
_REMARK = re.compile(r"\s*[*_]*[(\[]([^()\[\]]*)[)\]][*_]*")
_POWER = re.compile(r"(?i)(?:power|strength)\s*[=:]?\s*([\d./]+)")
_ANCHOR = re.compile(r"""(?i)<a\s+(?:name|id)=["']?([^"'\s/>]+)[^<>]*>(?:</a>)?|\{#([\w-]+)\}""")
_LINK = re.compile(r"!?\[([^\[\]]*)\]\([^()]*\)")
_MARKUP = re.compile(r"</?(?:a|b|i|u|em|strong|span|br|img)\b[^<>]*>|[*`]+|(?<!\w)_+|_+(?!\w)")


@dataclass(frozen=True, slots=True)
class Label:
    number: str = ""
    word: str = ""
    """What stands before the number, such as "rule"."""
    is_set_off: bool = False
    """Punctuation or the end of the line follows the number, so that it is not part of a sentence."""
    title: str | None = None
    mutable: bool | None = None
    power: Number | None = None
    in_force: bool = True

    @property
    def is_telling(self) -> bool:
        """Whether this is plainly a rule's number rather than a chapter's or a list item's."""
        return bool(
            re.fullmatch(RULE_WORD, self.word)
            or (not self.word and re.fullmatch(r"\d{3,}[a-z]?", self.number))
        )


def numbered(text: str) -> tuple[Label, str] | None:
    """The label with which `text` opens, and the words that follow it."""
    if not (match := _NUMBERED.fullmatch(text)):
        return None
    label, rest = opening_remarks(Label(match["number"], (match["word"] or "").casefold()), match["rest"])
    return replace(label, is_set_off=bool(match["mark"]) or not rest or rest != match["rest"]), rest


def heading_label(heading: str) -> Label:
    text = plain(heading)
    label, rest = numbered(text.strip("~")) or (Label(), text.strip("~"))
    return titled(replace(label, in_force=label.in_force and not text.startswith("~~")), rest)


def titled(label: Label, title: str) -> Label:
    """`label` with `title`, less any remarks in brackets that give the rule's standing."""
    for remark in _REMARK.finditer(title):
        if remarked := _remarked(label, remark[1]):
            label, title = remarked, title.replace(remark[0], "")
    return replace(label, title=plain(title).strip(" :–—") or label.title)


def opening_remarks(label: Label, text: str) -> tuple[Label, str]:
    while (remark := _REMARK.match(text)) and (remarked := _remarked(label, remark[1])):
        label, text = remarked, text[remark.end() :].lstrip(" .:")
    return label, text


def mutability(name: str) -> bool | None:
    """What a heading, folder or field such as "Immutable Rules" says of the rules under it."""
    name = _REMARK.sub(lambda remark: remark[0] if _MUTABILITY.search(remark[1]) else "", name)
    found = list(_MUTABILITY.finditer(name))
    if len(found) != 1 or len(name.split()) > 5:
        return None
    others = re.sub(r"(?i)\b(?:the|initial|set|of|part|section|[ivx]+|\d+)\b", "", _MUTABILITY.sub("", name))
    return not found[0]["immutable"] if len(re.findall(r"[^\W_]+", others)) <= 1 else None


def names_rules(name: str) -> bool:
    return bool(_RULES_WORD.search(name)) or mutability(name) is not None


def is_out_of_force(status: str) -> bool:
    """A draft is not: a rule's own status is often left as it was when the proposal was merged."""
    return bool(_NOT_IN_FORCE.fullmatch(status))


def heads_no_law(heading: str) -> bool:
    return is_out_of_force(heading) or bool(_NOT_YET_LAW.fullmatch(heading))


def is_generic(heading: str) -> bool:
    """Whether it says no more than "Rules" or "Mutable Rules"."""
    is_bare = names_rules(heading) and len(set(words(heading)) - {"the", "current", "game"}) == 1
    return is_bare or mutability(heading) is not None


def amount(value: object) -> Number | None:
    with suppress(ValueError):
        return parse_number(value)
    return None


def anchor(heading: str) -> str | None:
    match = _ANCHOR.search(heading)
    return (match[1] or match[2])[:100] if match else None


def plain(text: str) -> str:
    return " ".join(_MARKUP.sub("", _LINK.sub(r"\1", _ANCHOR.sub("", text))).split())


def slug(title: str) -> str:
    return "-".join(words(title))[:100]


def _remarked(label: Label, remark: str) -> Label | None:
    """None where the remark says nothing of the rule's standing."""
    remarked = None
    for part in re.split("[,;]", remark):
        if power := _POWER.fullmatch(part.strip()):
            remarked = replace(remarked or label, power=amount(power[1]))
        elif (mutable := mutability(part)) is not None:
            remarked = replace(remarked or label, mutable=mutable)
        elif is_out_of_force(part):
            remarked = replace(remarked or label, in_force=False)
    return remarked
