"""The balances in a Markdown table, in a list of names and numbers, or in a file for each player."""

import re
import unicodedata
from fractions import Fraction

import regex

from statutebook.documents.formats import typed_document
from statutebook.documents.lines import Line, cell_text, lines_of, tables_in
from statutebook.documents.model import Span, Unreadable
from statutebook.events import POINTS, Number
from statutebook.events.values import MAX_NAME
from statutebook.importers.people import PERSONAL_LABEL
from statutebook.rulebooks.captions import amount
from statutebook.rulebooks.vocabulary import PLAYER_COLUMN
from statutebook.text.inline import STRUCK

Scoreboard = dict[str, dict[str, Number | str]]
"""Each player's balance in each currency, or the cell as written where it is no number."""

_BADGE = regex.compile(
    r"[\p{So}\p{Extended_Pictographic}\p{Emoji_Modifier}\p{Variation_Selector}†‡]\p{Cf}*|:[a-z\d_+-]+:|~~"
)
_POINTS = re.compile(r"(?i)points?|scores?|pts\.?")
_NO_CURRENCY = re.compile(r"(?i)|#|no\.?|id|rank|place|pos(?:ition)?|(?:turn )?order|joined|since|year|date")
_OTHER_TABLE = re.compile(r"(?i)rule|proposal|pr|turn|round|date")
_TOTAL = re.compile(r"(?i)(?:total|sum)s?:?")
_MIXED = re.compile(r"([+−-]?)(\d+) +(\d+/\d+)")
_DASH = re.compile(r"^[‐-―−－-] ?")
_GROUPED = re.compile(
    r"[+-]?\d{1,3}(?P<mark>[ ,.'’_])\d{3}(?:(?P=mark)\d{3})*(?P<decimals>(?!(?P=mark))[.,]\d+)?"
)
_NAME_AND_NUMBER = re.compile(r"(?:(?:[-*+]|\d+[.)]) +)?(.{1,60}?)(?: ?[:=]| [-–—]) +(\W{0,2}\d.*)")
_NO_PLAYER = re.compile(
    r"(?i)^(?:rule|proposal|turn|round|date|(?:last )?updated|version)\b|\b(?:to win|target|goal)\b"
)
_BLANK = re.compile(r"(?i)[\W_]*|n/?a")


def read_scoreboard(source: str) -> Scoreboard:
    lines = lines_of(typed_document(source, is_markdown=True).blocks)
    tables = (table for _, table in tables_in(lines))
    headed = [
        (
            [without_badges(cell_text(cell))[:MAX_NAME].strip() for cell in header.cells],
            [list(map(_standing_text, row.cells)) for row in rows],
        )
        for header, *rows in tables
        if header.kind == "header row"
    ]
    board: Scoreboard = {}
    for header, cells in sorted(headed, key=lambda table: not any(map(PLAYER_COLUMN.fullmatch, table[0]))):
        is_ledger = _OTHER_TABLE.fullmatch(header[0])
        # Further tables count only if they are plainly about the players too.
        if not is_ledger and (not board or any(map(PLAYER_COLUMN.fullmatch, header))):
            for player, balances in _balances(header, cells).items():
                board[player] = balances | board.get(player, {})
    if not (board := board or _listed(lines)):
        raise Unreadable("has no table or list of players and scores")
    return board


def read_player_file(source: str, path: str) -> Scoreboard:
    """The file is named for its player, and holds a number, or a line such as "gold: 3" for each currency."""
    name = re.sub(
        r"^\d+[-_. ]+", "", re.sub(r"(?i)\.(?:txt|md|ya?ml|json|score)$", "", path.rpartition("/")[2])
    )
    lines = [" ".join(line.split()) for line in source.split("\n") if line.strip()]
    pairs = [match.groups() for line in lines if (match := _NAME_AND_NUMBER.fullmatch(line))]
    balances: dict[str, Number | str] = {
        POINTS if _POINTS.fullmatch(label) else label: value
        for label, cell in pairs
        if not (_NO_CURRENCY.fullmatch(label) or PERSONAL_LABEL.fullmatch(label))
        and (value := _number(cell)) is not None
    }
    if len(lines) == 1 and not pairs:
        balances = {POINTS: lines[0] if (value := _number(lines[0])) is None else value}
    return {name: balances}


def _listed(lines: list[Line]) -> Scoreboard:
    """A name that comes twice shows a history of scores, and not a list of them."""
    found = (
        _NAME_AND_NUMBER.fullmatch(_standing_text((line,))) for line in lines if line.kind in ("text", "code")
    )
    pairs = [(match[1], value) for match in found if match and (value := _number(match[2])) is not None]
    pairs = [
        (name, value) for name, value in pairs if not (_TOTAL.fullmatch(name) or _NO_PLAYER.search(name))
    ]
    return {name: {POINTS: value} for name, value in pairs} if len(dict(pairs)) == len(pairs) else {}


def without_badges(cell: str) -> str:
    """Without crowns, medals and other marks that come and go, unless they are all that it has."""
    return " ".join(_BADGE.sub(" ", cell).split()) or cell


def _standing_text(cell: tuple[Line, ...]) -> str:
    """Without its struck words. If it has no others, they stay between tildes, so that they are no number."""
    spans = [span for line in cell for span in (*line.text.spans, Span(" ")) if STRUCK not in span.style]
    pieces = (f"({span.text})" if span.link == f"mailto:{span.text}" else span.text for span in spans)
    standing = " ".join("".join(pieces).split())
    is_struck_out = cell_text(cell) != standing and not any(map(str.isalnum, standing))
    return f"~~{cell_text(cell)}~~" if is_struck_out else standing


def _balances(header: list[str], written: list[list[str]]) -> Scoreboard:
    columns = range(len(header))
    rows = [row + [""] * len(header) for row in written]
    numeric = [column for column in columns if any(_number(row[column]) is not None for row in rows)]
    wordy = [
        column for column in columns if any(row[column] and _number(row[column]) is None for row in rows)
    ]
    who = next(iter([column for column in columns if PLAYER_COLUMN.fullmatch(header[column])] + wordy), None)
    currencies = {
        column: POINTS if _POINTS.fullmatch(name) else name
        for column, name in enumerate(header)
        if column != who
        and not _NO_CURRENCY.fullmatch(name)
        and (column in numeric or _POINTS.fullmatch(name))
    }
    board: Scoreboard = {}
    for row in rows if who is not None and currencies else ():
        if (player := row[who or 0]) and not _TOTAL.fullmatch(player):
            cells = (
                (name, row[column])
                for column, name in currencies.items()
                if not _BLANK.fullmatch(row[column])
            )
            board[player] = {
                name: cell if (value := _number(cell)) is None else value for name, cell in cells
            }
    return board


def _number(cell: str) -> Number | None:
    """Reads –4, 1,200, 1 200, 2,5, 3 1/2 and 3½. A remark in brackets is passed over."""
    cell = "struck" if cell.startswith("~~") else without_badges(cell)
    cell = _DASH.sub("-", re.sub(r"\s*\(.*\)$|\s*(?:points?|pts)\.?$", "", cell)).replace("+ ", "+")
    cell = re.sub(
        "[¼-¾⅐-⅞]", lambda match: " " + unicodedata.normalize("NFKC", match[0]).replace("⁄", "/"), cell
    )
    grouped = _GROUPED.fullmatch(cell)
    if (
        grouped
        and (grouped["mark"] != "." or grouped["decimals"] or cell.count(".") > 1)
        and cell.lstrip("+-")[0] != "0"
    ):
        cell = cell.replace(grouped["mark"], "")
    if (mixed := _MIXED.fullmatch(cell)) and (part := amount(mixed[3])) is not None:
        return amount(f"{mixed[1]}{int(mixed[2]) + Fraction(part)}")
    return amount(re.sub(r"^- ", "-", cell).replace(",", "."))
