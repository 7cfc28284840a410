"""Words that hint at what a document's parts are. Where a document has none of them, its structure decides."""

import re
from functools import lru_cache

from statutebook.text.tokens import words

RULE_WORDS = frozenset(
    {"rule", "law", "regel", "règle", "regla", "regra", "regola", "правило", "ルール", "规则"}
)
"""What bears one of these is a rule, and headings over it are only sections."""
ANY_RULE_WORD = "|".join(sorted(RULE_WORDS))
"""The same, for a regular expression."""
DIVISION_WORDS = frozenset(
    {"article", "art", "section", "sec", "subsection", "§", "clause", "bylaw", "regulation", "paragraph"}
    | {"artikel", "artículo", "articolo", "artigo", "статья", "条", "條"}
)
"""Those by which a body's rules are cited. The word is no part of the number: Article IV is "IV"."""
OUTER_WORDS = frozenset(
    {
        "book",
        "title",
        "part",
        "subpart",
        "division",
        "chapter",
        "titre",
        "título",
        "titolo",
        "teil",
        "abschnitt",
        "chapitre",
        "kapitel",
        "capítulo",
        "глава",
        "章",
    }
)
CLOSING_WORDS = frozenset({"amendment", "appendix", "annex", "schedule", "addendum"})
"""These and the outer words count from one again beside the articles, so they stay in the number."""
NUMBERING_WORDS = RULE_WORDS | DIVISION_WORDS | OUTER_WORDS | CLOSING_WORDS

CONTENTS = re.compile(
    r"(?i)(?:table of )?contents|toc|inhalt(?:sverzeichnis)?|sommaire|table des matières|目[次录]"
)
TITLE_FIELD = re.compile(
    r"(?i)(?:rule[_ ]?)?(?:title|titel|titre|t[ií]t[uo]lo|nam(?:e|n)|nom(?:e|bre)?|label)"
)
ROSTER = re.compile(
    r"(?i)(?:current |active |list of )?(?:players?|members)(?: list)?|score(?:s|board)|standings|index"
)
PLAYER_COLUMN = re.compile(r"(?i)(?:player|user|member|nick)s?(?: ?name)?|names?|handle|who")
PLAY = re.compile(
    r"(?i)(?:(?:current|open|past|pending) )?(?:proposals|judge?ments|rulings|turn order|(?:game |turn )?log)"
)
"""Headings over a record of play, though a rule or a group of rules may have such a name too."""
HISTORY = re.compile(r"(?i)change ?log|(?:(?:revision|amendment|version|document) )?history")
AFTERWORD = re.compile(rf"{HISTORY.pattern}|licen[cs]e|copyright")
DATELINE = re.compile(
    r"(?i)\(?(?:last (?:amended|updated|revised|modified)\b"
    r"|(?:as )?(?:amended|updated|revised|adopted|stand(?=:))\b(?=.{0,50}\d{4}))"
    r"(?!.*\b(?:shall|must|may not)\b).{0,70}"
)
STANDING_FIELDS = ("type", "status", "state", "mutability")
POWER_FIELDS = ("power", "strength")
_MADE = r"(?i:(?:last |as )?(?:proposed|adopted|enacted|amended|transmuted|renumbered)|formerly)"
_WHO_AND_WHEN = r"(?: \(?(?:by|in|on|proposal|turn|round|[A-Z#\d][\w/-]*)\)?,?)+\.?"
CLERKS_NOTE = re.compile(
    rf"(?m)(?:^[ >]*(?:[*_]{{1,2}}{_MADE}{_WHO_AND_WHEN}[*_]{{1,2}}|\*\*{_MADE}(?: by| on)?:\*\*{_WHO_AND_WHEN})"
    rf"|(?:^|(?<=[.!?]) )[*_]?[(\[]{_MADE}{_WHO_AND_WHEN}[)\]][*_]?) *$"
)
"""In a rule's Markdown, a remark on its making that is set apart, and has only names and numbers in it."""
_FRONT_PAGE = re.compile(
    r"(?i)(?:^|/)_?(?:readme|index|(?:0+[-_ ])?template|licen[cs]e|contributing|changelog"
    r"|(?:sidebar|(?<=_)navbar|(?<=_)footer)(?=\.md$))(?:[._-][\w-]{2,5})?(?:\.\w+)?$"
)
_RULES = re.compile(
    r"(?i)(?<![a-z])(?:rule[ _-]?(?:set|book)|rules|(?:bye?-?)?laws|constitution|charter|statute[ns]?|regulations"
    r"|standing[ _-]?orders|regeln|regels|règles|règlement|reglas|regras|regole|satzung"
    r"|reglamento|reg[ou]lamento|regulamin|reglement|stadgar|estatutos?|statut[os]|vedtekter"
    r"|правила|устав|ルール|规则|章程|規約|会則)"
)
_RECORDS = {
    "proposals": re.compile(
        r"(?i)propos(?:als?|itions?)(?![a-z])|(?<![a-z])(?:motions|ballots|votes)(?![a-z])"
    ),
    "judgements": re.compile(r"(?i)judge?ment|ruling|verdict|(?<![a-z])(?:trial|cases)(?![a-z])"),
    "scores": re.compile(r"(?i)score|standings|(?<![a-z])(?:points?|players|quantities|balances)(?![a-z])"),
    "a record of play": re.compile(r"(?i)(?<![a-z])(?:logs?|minutes|bulletins?|history|repealed)(?![a-z])"),
}
_QUALIFIERS = frozenset({"the", "our", "current", "game", "initial", "official", "active"})
_IMMUTABLE = (
    r"(?:immutabl|immuable|inmutable|imut[áa]ve|unveränderlich|onveranderlijk|неизменяем)\w*|不可?[変变]"
)
_MUTABLE = r"(?:mutabl|muable|mut[áa]ve|veränderlich|veranderlijk|изменяем)\w*|可[変变]"
_MUTABILITY = re.compile(rf"(?i)(?P<immutable>{_IMMUTABLE})|(?<![a-z])(?:{_MUTABLE})")
_ANSWERS = dict.fromkeys(("yes", "y", "true", "1"), True) | dict.fromkeys(("no", "n", "false", "0"), False)
_AROUND_A_QUESTION = re.compile(r"(?i)^is[_ ]?|\?$")
_ASIDE = re.compile(r"[(\[]([^()\[\]]*)[)\]]")
_LAST_WORD = re.compile(r"(?P<apart>[.(\[]|\d[-_ ]+)?(?P<word>[^\W\d_]+)[)\]]?$")
_ORNAMENTS = re.compile(r"^\W+|(?<=[\w)])(?: \([^()]*\))?[^\w)]*$")
_REPEALED = (
    r"repealed|weggefallen|aufgehoben|abrog[ée]e?s?|abrogat[oaie]|derogad[oa]s?|revogad[oa]s?|vervallen|廃止"
)
"""Only a law can be so, while a member may be retired and a motion may have failed."""
_GONE = rf"{_REPEALED}|former|retired|expired|deleted|rejected|failed|defeated|withdrawn|削除"
_NOTICE_OF_REPEAL = re.compile(rf"\W*(?i:{_REPEALED})(?:(?= \(?(?:by|in|on|\d)){_WHO_AND_WHEN})?\W*")
_OUT_OF_FORCE = re.compile(
    rf"(?i)\W*(?:(?:{_GONE})(?:\W+(?:rules?|laws?|articles?|proposals?(?: #?\d+)?"
    r"|(?:by|in|on|durch|par|por)\b(?!.*(?-i:, [a-z])).*))?|repealed\W+\d.*)\W*"
)
_WAS_REPEALED = re.compile(
    r"(?i)\W*(?:this|these) (?:rule|section|article)s? (?:was|were|ha(?:s|ve) been) repealed"
    r"(?: (?:by|in|on)(?: (?!and\b)[\w#/-]+){1,6})?(?: and no longer(?: \w+){1,3})?\W*"
)
_NOT_YET_LAW = re.compile(r"(?i)(?:draft|proposed|pending|open)(?: rules?| proposals?)?|proposals")


@lru_cache(maxsize=8192)
def mutability(name: str) -> bool | None:
    """What a heading, folder or field such as "Immutable Rules" says of the rules under it."""
    name = _ASIDE.sub(lambda aside: aside[0] if _MUTABILITY.search(aside[1]) else "", name)
    found = mutabilities_in(name)
    if len(found) != 1 or len(name.split()) > 5:
        return None
    others = re.sub(r"(?i)\b(?:the|initial|set|of|part|section|[ivx]+|\d+)\b", "", _MUTABILITY.sub("", name))
    return found[0] if len(re.findall(r"[^\W_]+", others)) <= 1 else None


def is_yes(answer: str) -> bool | None:
    """None if it is neither yes nor no."""
    return _ANSWERS.get(answer.casefold())


def mutability_by_answer(question: str, answer: str) -> bool | None:
    """What a field such as "Immutable: no" says."""
    is_so = is_yes(answer)
    if is_so is None or not _MUTABILITY.fullmatch(_AROUND_A_QUESTION.sub("", question)):
        return None
    return None if (mutable := mutability(question)) is None else mutable == is_so


def mutabilities_in(sentence: str) -> list[bool]:
    """For each word for mutability, whether it means "mutable"."""
    return [not found["immutable"] for found in _MUTABILITY.finditer(sentence)]


def mutability_in_path(path: str) -> bool | None:
    """What the file's name says, or else the nearest folder's."""
    names = reversed(re.sub(r"\.\w+$", "", path).split("/"))
    return next((mark for mark in map(mutability, names) if mark is not None), None)


@lru_cache(maxsize=8192)
def names_rules(name: str) -> bool:
    return bool(_RULES.search(name)) or mutability(name) is not None


def is_front_page(path: str) -> bool:
    """Whether it is one of the files that any repository may have, such as a README."""
    return bool(_FRONT_PAGE.search(path))


def is_boilerplate(path: str) -> bool:
    """Such as a licence, which unlike a README is never the law."""
    return is_front_page(path) and not re.search(r"(?i)(?:^|/)_?(?:readme|index)[^/]*$", path)


def record_of_play(path: str) -> str | None:
    """What a file's path suggests that it records, if that is play and not the law."""
    for kind, pattern in _RECORDS.items():
        if pattern.search(path):
            return kind
    return None


def says_only_rules(heading: str) -> bool:
    """Whether it says no more than "Rules" or "The current ruleset"."""
    return bool(_RULES.search(heading)) and len(set(words(_RULES.sub(" x ", heading))) - _QUALIFIERS) == 1


def is_out_of_force(status: str) -> bool:
    """A draft is not: a rule's own status is often left as it was when the proposal was merged."""
    return bool(_OUT_OF_FORCE.fullmatch(status))


def is_notice_of_repeal(line: str) -> bool:
    """Whether it says "Repealed", and at most by whom and when."""
    return bool(_NOTICE_OF_REPEAL.fullmatch(line))


def is_named_as_repealed(path: str) -> bool:
    """As "103.repealed.md" and "103-hats-REPEALED.md" are, but not "112-how-rules-are-repealed.md"."""
    last = _LAST_WORD.search(path.rpartition(".")[0] or path)
    return bool(last and (last["apart"] or last["word"].isupper()) and is_notice_of_repeal(last["word"]))


def says_it_was_repealed(line: str) -> bool:
    """Only the past tense does. "This rule is repealed when…" is law."""
    return bool(_WAS_REPEALED.fullmatch(line))


def bare_heading(heading: str) -> str:
    """Without the signs that adorn it, and without a closing aside: "🏆 Scores (so far):" is "Scores"."""
    return _ORNAMENTS.sub("", heading)


def heads_no_law(heading: str) -> bool:
    return is_out_of_force(heading) or bool(_NOT_YET_LAW.fullmatch(heading))


def names_repealed_rules(heading: str) -> bool:
    first, _, rest = bare_heading(heading).partition(" ")
    return is_notice_of_repeal(first) and says_only_rules(rest)
