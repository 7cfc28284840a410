"""Which cut suits a document. This is the one place where that is guessed."""

from dataclasses import replace
from itertools import pairwise
from pathlib import PurePosixPath

from statutebook.rulebooks.captions import is_rule_number, slug
from statutebook.rulebooks.cut import Choices, Cut, Split
from statutebook.rulebooks.habits import A_HABIT
from statutebook.rulebooks.levels.styles import Style, style_like
from statutebook.rulebooks.numerals import follows
from statutebook.rulebooks.outline import A_PARAGRAPH, Outline, Part
from statutebook.rulebooks.outlining.openings import PATTERNED
from statutebook.rulebooks.rulebook import Rulebook, Rules
from statutebook.rulebooks.splitting.document import (
    body_of,
    named_tree,
    scope_of,
    split_document,
)
from statutebook.rulebooks.splitting.lists import is_mostly_bullets
from statutebook.rulebooks.splitting.named import take_for_rules
from statutebook.rulebooks.splitting.nested import Nested, index_of
from statutebook.rulebooks.splitting.nesting import Tree
from statutebook.rulebooks.splitting.surroundings import could_be_subtitle, has_sentence, span_end, text_of
from statutebook.rulebooks.vocabulary import (
    CLOSING_WORDS,
    DIVISION_WORDS,
    RULE_WORDS,
    is_front_page,
    mutability,
    names_rules,
    says_only_rules,
)


def split_by_guess(outline: Outline, choices: Choices, known: Rules) -> Rulebook:
    """For a document that has no plan to follow."""
    return split_document(outline, guess_cut(outline, choices, known), choices, known)


def guess_cut(outline: Outline, choices: Choices, known: Rules) -> Cut:
    if outline.has_entries:
        return Cut("entries")
    if choices.split == "paragraphs":
        return Cut("paragraphs")
    title, parts, _ = body_of(outline.copy(), choices)
    names = PurePosixPath(outline.name).name, title or "", outline.fields.get("title", "")
    is_called_rules = outline.is_rulebook or any(map(names_rules, names))
    under = _heading_over_rules(parts, is_called_rules, known)
    if _is_a_named_level(under, parts, choices.levels):
        under = None
    wish, scope = choices.split, scope_of(parts, under)
    # An older revision may have none of the levels that the user has named.
    named = Cut("levels", choices.levels, under)
    if choices.levels and (chosen := Nested(parts, named)).parts[1:]:
        return _with_roles(named, chosen, bool(title), is_about_more=False)
    if wish == "names":
        take_for_rules(parts)
    if wish in (None, "numbers", "names"):
        tree = named_tree(parts, known)
        if tree.branches and (wish or _are_named(tree, parts, scope, known)):
            return Cut("names", outline.levels)
    is_list = wish in ("numbers", "list") or (wish is None and _is_one_list(scope))
    split: Split = "list" if is_list else "headings" if wish == "headings" else "outline"
    found = Nested(parts, Cut(split, under=under))
    if wish == "titles" or (not is_list and wish != "outline" and not _is_mostly_numbered(found)):
        return Cut("titles", under=under or _heading_over_all(parts))
    if split == "headings":
        return Cut(split, found.levels, under)
    is_about_more = is_front_page(outline.name) and not is_called_rules
    return _with_roles(Cut(split, found.levels, under), found, bool(title), is_about_more)


def _with_roles(cut: Cut, found: Nested, has_title: bool, is_about_more: bool) -> Cut:
    """Says whether the headings with no number are an introduction, sections or rules."""
    leading = [part for part in found.leading if part.is_heading]
    has_preface = bool(leading and found.numbered) and (
        is_about_more or _is_a_preface(leading, found, has_title)
    )
    tops = [part.caption.number for part in found.numbered - found.inside if not part.caption.is_compound]
    others = set(found.headings).difference(found.numbered, found.inside, found.over, leading * has_preface)
    sections = found.over - found.inside
    has_sections = (
        len(tops) == len(set(tops))
        and len(others) <= len(sections)
        and not any(part.label for part in sections)
    )
    return replace(cut, preface=has_preface, sections=has_sections)


def _is_a_preface(leading: list[Part], found: Nested, has_title: bool) -> bool:
    """Lines of a title are, and so are brief notes with headings of their own. A lone preamble is a rule."""
    may_be_title = not has_title and " " in leading[0].caption.whole
    is_brief = len(text_of(found.leading)) < max(A_PARAGRAPH, len(text_of(found.parts)) / 4)
    is_title_page = len({part.level for part in leading}) > 1 or not all(part.has_text for part in leading)
    return ((is_title_page or may_be_title) and is_brief) or not has_sentence(leading)


def _heading_over_rules(parts: list[Part], is_called_rules: bool, known: Rules) -> str | None:
    """A heading such as "Rules", in a document that is about other things too."""
    naming = [at for at, part in enumerate(parts) if part.is_heading and names_rules(part.caption.whole)]
    if sum(says_only_rules(parts[at].caption.whole) and parts[at].level == 1 for at in naming) > 1:
        return None  # Such as a constitution and its bylaws.
    cited = RULE_WORDS | DIVISION_WORDS
    articles = [at for at, part in enumerate(parts) if part.is_heading and part.caption.word in cited]
    for index in naming:
        caption, section = parts[index].caption, parts[index : span_end(parts, index)]
        name = caption.whole
        if caption.number or caption.anchor or slug(name) in known or mutability(name) is not None:
            continue
        others = [parts[at] for at in articles if not index <= at < index + len(section)]
        inside = {(part.caption.word, part.caption.number) for part in section if part.caption.number}
        outside = {
            (part.caption.word, part.caption.number) for part in others if part.level <= others[0].level
        }
        if inside and others and inside.isdisjoint(outside):
            continue  # Other numbered rules stand outside it, and are no earlier edition of these.
        if _counts_on(section, parts[:index]):
            continue
        is_most = len(text_of(section)) * 2 > len(text_of(parts))
        is_home = (
            (is_most or not is_called_rules)
            if says_only_rules(name)
            else is_most and not (is_called_rules or naming[1:])
        )
        if is_home and (section[1:] or is_mostly_bullets(section)):
            return name
    return None


def _is_a_named_level(heading: str | None, parts: list[Part], levels: tuple[str, ...]) -> bool:
    """Whoever asks for every heading of its rank wants those beside it too."""
    index = index_of(parts, heading)
    return index is not None and Style("#" * parts[index].level) in map(style_like, levels)


def _counts_on(section: list[Part], before: list[Part]) -> bool:
    """Its first number goes on from one that stands before it."""
    first = next((part.caption.number for part in section if part.caption.number), None)
    return bool(first and any(follows(first, part.caption.number) for part in before if part.caption.number))


def _heading_over_all(parts: list[Part]) -> str | None:
    """A second title has all the other headings under it. So may a preamble, but that has sentences of its own."""
    headings = [part for part in parts if part.is_marked]
    if len(headings) <= A_HABIT or any(part.level <= headings[0].level for part in headings[1:]):
        return None
    return headings[0].caption.whole if could_be_subtitle(headings[0]) else None


def _are_named(tree: Tree, parts: list[Part], scope: list[Part], known: Rules) -> bool:
    """The named rules are at least as many as the other headings with text, and are not divided into articles."""
    named = [branch.part for branch in tree.branches if not branch.parent]
    if _are_divided(parts, set(named)) or not any(part.has_text or part.is_heading for part in named):
        return False
    numbers = {part.caption.number for part in named}
    if named[0].caption.word == PATTERNED or len(numbers & known.keys()) * 2 > len(known) > 0:
        return True
    in_scope = set(scope)
    others = sum(each.heading in in_scope and each.has_text and not each.has_rules for each in tree.groupings)
    is_stray = (
        len(named) == 1 and not named[0].is_heading and sum(bool(part.caption.number) for part in scope) > 2
    )
    return len(named) >= others and not (is_stray and not is_rule_number(min(numbers)))


def _are_divided(parts: list[Part], named: set[Part]) -> bool:
    """Whether most rules open into parts that another word counts, as a sport's do into sections."""
    order = [
        part
        for part in parts
        if part in named or (part.caption.has_counting_word and not part.caption.names_a_rule)
    ]
    divided = sum(
        one in named and other not in named and not other.is_wrapped for one, other in pairwise(order)
    )
    return order[0] in named and order[0].caption.has_counting_word and divided * 2 > len(named)


def _is_one_list(scope: list[Part]) -> bool:
    """At most one heading stands over a list, and nothing else is numbered but appendices."""
    headings = [
        part
        for part in scope
        if part.is_heading
        and mutability(part.caption.whole) is None
        and part.caption.word not in CLOSING_WORDS
    ]
    return len(headings) < 2 and not any(part.caption.anchor or part.caption.number for part in headings)


def _is_mostly_numbered(found: Nested) -> bool:
    """By the count of headings, appendices aside. Or by the share of the text, for articles or for one list."""
    counted = [part for part in found.numbered if part.caption.word not in CLOSING_WORDS]
    placed = found.numbered | found.inside | found.over
    strays = [part for part in found.headings if part not in placed]
    if len(counted) >= max(1, len(strays)):
        is_one_list = len(found.over - found.inside) == 1 and len(strays) > 1
        if not is_one_list:
            return True
    elif sum(part.caption.has_counting_word and not part.caption.names_a_rule for part in counted) < 2:
        return False
    return len(text_of([*found.inside, *counted])) > len(text_of(strays))
