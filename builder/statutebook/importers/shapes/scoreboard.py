"""The balances in a Markdown table."""

import re
import unicodedata
from fractions import Fraction

import regex

from statutebook.events import POINTS, Number
from statutebook.events.values import MAX_NAME
from statutebook.importers.shapes.labels import amount, plain
from statutebook.importers.shapes.outline import outline
from statutebook.importers.shapes.rule import Unreadable
from statutebook.importers.shapes.tables import tables

Scoreboard = dict[str, dict[str, Number]]
"""Each player's balance in each currency."""

_BADGE = regex.compile(
    r"[\p{So}\p{Extended_Pictographic}\p{Emoji_Modifier}\p{Variation_Selector}†‡]\p{Cf}*|:[a-z\d_+-]+:|~~"
)
_PLAYER = re.compile(r"(?i)(?:player|user|member|nick)s?(?: ?name)?|names?|handle|who")
_POINTS = re.compile(r"(?i)points?|scores?|pts\.?")
_NO_CURRENCY = re.compile(r"(?i)|#|no\.?|id|rank|place|pos(?:ition)?|(?:turn )?order|joined|since|year|date")
_OTHER_TABLE = re.compile(r"(?i)rule|proposal|pr|turn|round|date")
_TOTAL = re.compile(r"(?i)(?:total|sum)s?:?")
_MIXED = re.compile(r"([+−-]?)(\d+) +(\d+/\d+)")


def read_scoreboard(source: str | None, path: str) -> Scoreboard:
    if source is None:
        raise Unreadable("is not UTF-8 text")
    found = [table for table in tables(outline(source, path)) if table.header]
    headed = [
        ([without_badges(name)[:MAX_NAME].strip() for name in each.header], each.rows) for each in found
    ]
    board: Scoreboard = {}
    for header, cells in sorted(headed, key=lambda table: not any(map(_PLAYER.fullmatch, table[0]))):
        rows = [[plain(cell)[:MAX_NAME].strip() for cell in row] for row in cells.values()]
        is_ledger = _OTHER_TABLE.fullmatch(header[0])
        # Further tables count only if they are plainly about the players too.
        if not is_ledger and (not board or any(map(_PLAYER.fullmatch, header))):
            for player, balances in _balances(header, rows).items():
                if balances:
                    board[player] = balances | board.get(player, {})
    if not board:
        raise Unreadable("has no table of players and scores")
    return board


def without_badges(cell: str) -> str:
    """Without crowns, medals and other marks that come and go, unless they are all that it has."""
    return " ".join(_BADGE.sub(" ", cell).split()) or cell


def _balances(header: list[str], rows: list[list[str]]) -> Scoreboard:
    rows = [row + [""] * len(header) for row in rows]
    columns = range(len(header))
    named = [column for column in columns if _PLAYER.fullmatch(header[column])]
    wordy = [
        column for column in columns if any(row[column] and _number(row[column]) is None for row in rows)
    ]
    if not named + wordy:
        return {}
    who = (named + wordy)[0]
    currencies = {
        column: POINTS if _POINTS.fullmatch(name) else name
        for column, name in enumerate(header)
        if column != who and not _NO_CURRENCY.fullmatch(name)
    }
    return {
        row[who]: {
            name: value for column, name in currencies.items() if (value := _number(row[column])) is not None
        }
        for row in rows
        if row[who] and not _TOTAL.fullmatch(row[who])
    }


def _number(cell: str) -> Number | None:
    """Reads 1,200 and 2,5 and 3 1/2 and 3½, and ignores a remark in brackets."""
    cell = re.sub(r"\s*\(.*\)$|\s+(?:points?|pts)$", "", without_badges(cell))
    cell = re.sub(
        "[¼-¾⅐-⅞]", lambda match: " " + unicodedata.normalize("NFKC", match[0]).replace("⁄", "/"), cell
    )
    cell = re.sub(r"(?<=\d),(?=\d{3}\b)", "", cell).replace(",", ".")
    if (mixed := _MIXED.fullmatch(cell)) and (part := amount(mixed[3])) is not None:
        return amount(f"{mixed[1]}{int(mixed[2]) + Fraction(part)}")
    return amount(re.sub(r"^([+−-]) ", r"\1", cell))
