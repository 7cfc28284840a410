"""The statute: the law as it stands."""

from collections.abc import Iterator
from itertools import groupby
from typing import NamedTuple

from statutebook.analysis.moments import Moment
from statutebook.analysis.statuses import ChangeStatus, GameOutcome, change_status, game_outcome
from statutebook.events import Number
from statutebook.pages.game.changes import latest_wording
from statutebook.pages.game.context import GameContext
from statutebook.pages.game.describing import Describer
from statutebook.pages.game.overview import Overview, overview
from statutebook.pages.game.sections import Section, SectionName, sections
from statutebook.pages.lawtext import SetText
from statutebook.pages.naming import RuleLink
from statutebook.pages.parts import ROW_WEIGHT, ListPart, PartSpan, list_parts, split
from statutebook.pages.views import Href, PageView
from statutebook.record import Rule

FOLDED_FROM = 13
"""With this many rules out of force, their texts are folded."""
LONGEST_CONTENTS = 150
"""The contents leave out their deepest levels until they have no more rules than this."""


class LastChange(NamedTuple):
    status: ChangeStatus
    when: Moment
    by: str | None
    is_inferred: bool


class ProvisionView(NamedTuple):
    anchor: str
    link: RuleLink
    depth: int
    is_parent: bool
    text: SetText | None
    is_known: bool
    power: Number | None
    is_entrenched: bool
    """Only where its section does not say so."""
    last_change: LastChange | None
    entries: int
    history: Href | None
    """None for a rule of which there is nothing more to tell."""


class SectionView(NamedTuple):
    anchor: str
    name: SectionName | None
    """None for the rules out of force."""
    introduction: SetText | None
    provisions: tuple[ProvisionView, ...]


class ContentsRule(NamedTuple):
    link: RuleLink
    depth: int


class ContentsSection(NamedTuple):
    name: SectionName | None
    href: Href
    size: int
    rules: tuple[ContentsRule, ...]


class StatuteView(NamedTuple):
    outcome: GameOutcome
    turns: int
    in_force: int
    overview: Overview | None
    contents: tuple[ContentsSection, ...]
    preamble: SetText | None
    parts: tuple[ListPart, ...]
    sections: tuple[SectionView, ...]
    folds_repealed: bool


class _Placed(NamedTuple):
    """A rule in the section with an anchor."""

    anchor: str
    section: Section | None
    rule: Rule
    depth: int


def statute_pages(game: GameContext) -> Iterator[PageView]:
    record = game.record
    placed = [
        _Placed(f"s{number}", section, provision.rule, provision.depth)
        for number, section in enumerate(sections(record), 1)
        for provision in section.provisions
    ]
    in_force = len(placed)
    parts = _parts(
        placed, [_Placed("repealed", None, rule, 0) for rule in record.rules if not rule.state.in_force]
    )
    names = ["index", *(f"statute-{number}" for number in range(2, len(parts) + 1))]
    groups = ["in-force" if not part or part[0].section else "out-of-force" for part in parts]
    spans = [
        PartSpan(name, None, None, group)
        if groups.count(group) == 1
        else PartSpan(name, game.last_head(part[0].rule), game.last_head(part[-1].rule), group)
        for name, part, group in zip(names, parts, groups, strict=True)
    ]
    parents = {provision.parent for provision in record.arrangement.statute().values()}
    preamble = record.arrangement.introductions.get(None)
    for name, part in zip(names, parts, strict=True):
        page = Describer(game, name)
        view = StatuteView(
            outcome=game_outcome(record),
            turns=record.last_turn,
            in_force=in_force,
            overview=overview(page) if name == "index" else None,
            contents=_contents(page, names, parts) if name == "index" else (),
            preamble=_introduction(page, preamble) if name == "index" else None,
            parts=list_parts(page.to, spans),
            sections=tuple(_sections(page, part, parents)),
            folds_repealed=len(record.rules) - in_force >= FOLDED_FROM,
        )
        yield page.page("game/statute", view)


def _parts(in_force: list[_Placed], out_of_force: list[_Placed]) -> list[list[_Placed]]:
    """If they do not all fit one page, the rules out of force are the first to leave it."""

    def weight(placed: _Placed) -> int:
        return ROW_WEIGHT + len((placed.rule.state.text or "").encode())

    together = split(in_force + out_of_force, weight)
    return (
        together
        if len(together) == 1 or not out_of_force
        else split(in_force, weight) + split(out_of_force, weight)
    )


def _anchor(game: GameContext, rule: Rule) -> str:
    return f"r-{game.rule_paths[rule].removeprefix('rules/')}"


def _sections(page: Describer, part: list[_Placed], parents: set[Rule | None]) -> Iterator[SectionView]:
    for (anchor, section), group in groupby(part, lambda each: (each.anchor, each.section)):
        introduction = section.introduction if section else None
        yield SectionView(
            anchor=anchor,
            name=section.name if section else None,
            introduction=_introduction(page, introduction),
            provisions=tuple(_provision(page, each.rule, each.depth, each.rule in parents) for each in group),
        )


def _introduction(page: Describer, text: str | None) -> SetText | None:
    return page.texts.law(text, len(page.record.game.events)) if text else None


def _provision(page: Describer, rule: Rule, depth: int, is_parent: bool) -> ProvisionView:
    state, last = rule.state, rule.history[-1]
    change = rule.removal or next((entry for entry in reversed(rule.history) if entry.is_adoption), None)
    says_standing = not (state.section or state.law or page.record.arrangement.is_ordered)
    is_entrenched = state.mutable is False and not says_standing
    has_more = last.cause or last.index > 1 or state.power is not None or is_entrenched
    return ProvisionView(
        anchor=_anchor(page.game, rule),
        link=page.rule(rule),
        depth=depth,
        is_parent=is_parent,
        text=latest_wording(page, last),
        is_known=state.text is not None,
        power=state.power,
        is_entrenched=is_entrenched,
        last_change=LastChange(
            change_status(change), page.game.moment(change.turn), change.by, change.link_inferred
        )
        if change
        else None,
        entries=len(rule.history),
        history=page.to.rule(rule, "#history") if has_more else None,
    )


def _contents(page: Describer, names: list[str], parts: list[list[_Placed]]) -> tuple[ContentsSection, ...]:
    placed = [(name, each) for name, part in zip(names, parts, strict=True) for each in part]
    listed = _listed_rules(page, [each for _, each in placed if each.section])

    def href(name: str, anchor: str) -> Href:
        return Href(f"#{anchor}") if name == "index" else page.to.in_game(name, f"#{anchor}")

    contents = []
    for (anchor, section), group in groupby(placed, lambda each: (each[1].anchor, each[1].section)):
        members = list(group)
        rules = tuple(
            ContentsRule(
                RuleLink(page.game.last_head(each.rule), href(name, _anchor(page.game, each.rule))),
                each.depth,
            )
            for name, each in members
            if each.rule in listed
        )
        contents.append(
            ContentsSection(
                section.name if section else None, href(members[0][0], anchor), len(members), rules
            )
        )
    return tuple(contents)


def _listed_rules(page: Describer, in_force: list[_Placed]) -> set[Rule]:
    """In a statute that its authors arranged: the rules with titles, and those above them."""
    arrangement = page.record.arrangement
    if not (arrangement.is_ordered or any(each.depth for each in in_force)):
        return set()
    statute = arrangement.statute()
    listed: set[Rule] = set()
    for provision in reversed(statute.values()):
        if provision.rule.state.title or provision.rule in listed:
            listed.update(filter(None, [provision.rule, provision.parent]))
    deepest = max((statute[rule].depth for rule in listed), default=0)
    while len(listed) > LONGEST_CONTENTS:
        listed = {rule for rule in listed if statute[rule].depth < deepest}
        deepest -= 1
    return listed
