"""The statute: the law as it stands."""

from dataclasses import dataclass, field

from statutebook.analysis.words import plural, plural_of, sentence
from statutebook.pages.commentary import commentary_text
from statutebook.pages.game.view import GameView
from statutebook.pages.page import Page
from statutebook.record import Record, Rule

_BY_STANDING = {
    "Entrenched rules": "Immutable: beyond ordinary amendment.",
    "Mutable rules": "Starting rules that play may amend.",
    "Starting rules": None,
    "Player-made rules": "Enacted in the course of play.",
}


@dataclass(slots=True)
class Section:
    title: str
    introduction: str | None
    rules: list[Rule] = field(default_factory=list)


def statute_page(g: GameView) -> Page:
    record = g.record
    if g.game.log is None:
        return g.page("index", "", g.info.byline or "No log survives for this game.", "old_no_log")
    in_force = sum(rule.state.in_force for rule in record.rules)
    description = (
        f"{plural(in_force, 'rule')} in force after {plural(record.last_turn, g.period)}. {g.outcome}."
    )
    dates = [event.date for event in g.game.events if event.date]
    return g.page(
        "index",
        "",
        g.info.byline or description,
        "statute",
        sections=sections(record),
        in_force=in_force,
        repealed=[rule for rule in record.rules if not rule.state.in_force],
        latest=next((entry for entry in reversed(record.entries) if entry.is_adoption), None),
        dates=sorted({min(dates), max(dates)}) if dates else [],
        commentary=commentary_text(g.game.commentary or ""),
    )


def sections(record: Record) -> list[Section]:
    """The rules in force: by kind of law and section where the game has them, else by standing."""
    introductions = record.game.info.sections | {
        title: note for title, note in _BY_STANDING.items() if title not in record.game.info.sections
    }
    found = {title: Section(title, introduction) for title, introduction in introductions.items()}
    for rule in record.rules:
        if rule.state.in_force:
            title = _section_title(rule)
            found.setdefault(title, Section(title, None)).rules.append(rule)
    # Rules that play added without a section follow all that the game set out.
    in_order = sorted(found.values(), key=lambda section: section.title == "Player-made rules")
    return [section for section in in_order if section.rules]


def _section_title(rule: Rule) -> str:
    state = rule.state
    if stated := ": ".join(
        filter(None, [state.law and sentence(plural_of(state.law)), state.section])
    ).strip():
        return stated
    if state.mutable is False:
        return "Entrenched rules"
    if not rule.is_starting:
        return "Player-made rules"
    return "Mutable rules" if state.mutable else "Starting rules"
