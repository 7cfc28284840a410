"""When each rule changed."""

from typing import NamedTuple

from statutebook.analysis.moments import Moment, moment
from statutebook.analysis.statuses import ChangeStatus, change_status
from statutebook.pages.charts.axes import Tick, spread, turn_position, turn_ticks
from statutebook.pages.game.context import GameContext
from statutebook.pages.links import GameLinks
from statutebook.pages.views import Href
from statutebook.record import Entry

MOST_RULES = 60
MOST_MARKS = 900
MOST_IN_A_ROW = 150
_SHAPES = {
    "enacted": "enacted",
    "reenacted": "enacted",
    "amended": "amended",
    "repealed": "repealed",
    "expired": "repealed",
    "reverted": "reverted",
}


class ChangeMark(NamedTuple):
    status: ChangeStatus
    at: Moment
    shape: str
    position: float
    address: Href


class ChangeRow(NamedTuple):
    name: str
    title: str | None
    href: Href
    address: Href
    marks: tuple[ChangeMark, ...]
    changes: int
    """More than the marks, where those would hide one another."""


class ChangeChart(NamedTuple):
    rows: tuple[ChangeRow, ...]
    changed_rules: int
    """More than the rows, where only the most changed are shown."""
    turns: tuple[Tick, ...]
    drawn: tuple[str, ...]
    """What the legend must explain: the shapes used, and "undone" if any is hollow."""


def change_chart(game: GameContext, to: GameLinks) -> ChangeChart | None:
    """Of the changes made in play that had an effect on the law."""
    record, rule_paths, words = game.record, game.rule_paths, game.templates.words
    changed = {rule: entries for rule in record.rules if (entries := list(filter(_is_charted, rule.history)))}
    shown, marks = set(), 0
    for rule in sorted(changed, key=lambda rule: -len(changed[rule]))[:MOST_RULES]:
        marks += min(len(changed[rule]), MOST_IN_A_ROW)
        if marks > MOST_MARKS:
            break
        shown.add(rule)

    def mark(entry: Entry) -> ChangeMark:
        address = to.address_in_game(rule_paths[entry.rule], f"#v{entry.index}")
        shape, position = _SHAPES.get(entry.change, "other"), turn_position(entry.turn, record.last_turn)
        return ChangeMark(change_status(entry), moment(record, entry.turn), shape, position, address)

    rows = tuple(
        ChangeRow(
            name=words.say(game.last_head(rule)),
            title=rule.state.title,
            href=to.rule(rule),
            address=to.address_in_game(rule_paths[rule]),
            marks=tuple(map(mark, spread(entries, MOST_IN_A_ROW))),
            changes=len(entries),
        )
        for rule, entries in changed.items()
        if rule in shown
    )
    drawn = {each.shape for row in rows for each in row.marks}
    drawn.update("undone" for row in rows for each in row.marks if each.status.overturned)
    return ChangeChart(rows, len(changed), turn_ticks(record), tuple(sorted(drawn))) if rows else None


def _is_charted(entry: Entry) -> bool:
    return entry.cause is not None and entry.change != "unchanged" and not entry.is_editorial
