"""The sections into which a statute falls."""

from itertools import groupby
from typing import Literal, NamedTuple

from statutebook.analysis.words import plural_of, sentence
from statutebook.record import Provision, Record, Rule

Standing = Literal["entrenched", "mutable", "starting", "player-made", "any"]

_NAMES_IN_SETTINGS: dict[str, Standing] = {
    "Entrenched rules": "entrenched",
    "Mutable rules": "mutable",
    "Starting rules": "starting",
    "Player-made rules": "player-made",
}
"""By these, `sections` in game.yml can place and introduce the sections that the game does not name itself."""


class SectionName(NamedTuple):
    """The game's own name for a section, or else the standing of its rules."""

    stated: str | None = None
    standing: Standing | None = None


class Section(NamedTuple):
    name: SectionName
    introduction: str | None
    provisions: list[Provision]


def sections(record: Record) -> list[Section]:
    """The rules in force. A rule stands in the section of the topmost rule above it."""
    arrangement = record.arrangement
    stated = {title: text for title, text in arrangement.introductions.items() if title is not None}
    settings = record.game.info.sections
    introductions = {
        _named(title): text for title, text in (stated | {t: n for t, n in settings.items() if n}).items()
    }
    named: list[tuple[SectionName, Provision]] = []
    for provision in arrangement.statute().values():
        name = named[-1][0] if provision.depth else _section_of(provision.rule, arrangement.is_ordered)
        named.append((name, provision))
    if not arrangement.is_ordered:
        in_order = [*map(_named, [*settings, *_NAMES_IN_SETTINGS]), *(name for name, _ in named)]
        ranks = {name: rank for rank, name in enumerate(dict.fromkeys(in_order))}
        # Rules that play added without a section follow all that the game set out.
        named.sort(key=lambda each: (each[0].standing == "player-made", ranks[each[0]]))
    return [
        Section(name, introductions.pop(name, None), [provision for _, provision in group])
        for name, group in groupby(named, lambda each: each[0])
    ]


def _named(title: str) -> SectionName:
    return (
        SectionName(standing=_NAMES_IN_SETTINGS[title]) if title in _NAMES_IN_SETTINGS else SectionName(title)
    )


def _section_of(rule: Rule, is_ordered: bool) -> SectionName:
    state = rule.state
    if stated := ": ".join(
        filter(None, [state.law and sentence(plural_of(state.law)), state.section])
    ).strip():
        return _named(stated)
    if is_ordered:
        return SectionName(standing="any")
    if state.mutable is False:
        return SectionName(standing="entrenched")
    if not rule.is_starting:
        return SectionName(standing="player-made")
    return SectionName(standing="mutable" if state.mutable else "starting")
