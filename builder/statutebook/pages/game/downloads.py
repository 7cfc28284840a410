"""A game's files that are not pages: the statute as one document, and the data behind the law page."""

import json
from collections.abc import Iterator
from functools import partial
from typing import Any

from statutebook.analysis.authorship import Version
from statutebook.analysis.citations import find_citations
from statutebook.analysis.outcomes import change_label
from statutebook.analysis.text.layout import BLOCK_END, CELL_END, Block, lay_out
from statutebook.pages.escaping import html_text
from statutebook.pages.game.statute import sections
from statutebook.pages.game.view import GameView
from statutebook.pages.lawtext import Wrap, law_html
from statutebook.pages.page import long_date
from statutebook.record import Rule

_MARKERS = {"b": "**", "i": "*"}
_BACKSLASHED = {ord(character): f"\\{character}" for character in "\\`*_[]#|"} | {
    ord("<"): "&lt;",
    ord("&"): "&amp;",
    ord("{"): "&#123;",
}


def statute_markdown(g: GameView) -> str:
    """Meant to be read as it is too, so it is escaped no more than CommonMark needs."""
    blocks = [f"# {_plain(g.game.title)}", f"The law after {_plain(g.turn_name(g.record.last_turn))}."]
    if g.info.invented:
        blocks.append("This game is invented.")
    for section in sections(g.record):
        blocks.append(f"## {_plain(section.title)}")
        for state in (rule.state for rule in section.rules):
            blocks.append(f"### §{_plain(state.number)} {_plain(state.title or '')}".rstrip())
            blocks.append("*The wording is not known.*" if state.text is None else _text(state.text))
    blocks += (
        f"Credit and licence: {_plain(line)}"
        for line in [" ".join(filter(None, [g.info.credit, g.info.licence]))]
        if line
    )
    return "\n\n".join(blocks) + "\n"


def _plain(text: str) -> str:
    return " ".join(text.split()).translate(_BACKSLASHED)


def _text(text: str) -> str:
    return "".join(_block(block) for block in lay_out(text)).strip("\n")


def _block(block: Block) -> str:
    if block.kind == "code":
        code = block.cells[0][0].text
        fence = "`" * (3 + code.count("`"))
        return f"\n{fence}\n{code}\n{fence}\n"
    cells = ["".join(_span(*span) for span in cell) for cell in block.cells]
    if block.kind.endswith("row"):
        row = f"| {' | '.join(cells)} |\n"
        return f"\n{row}{'| --- ' * len(cells)}|\n" if block.kind == "header row" else row
    line = cells[0]
    # A Markdown list would renumber its items, so a label is kept from starting one.
    digits = len(line) - len(line.lstrip("0123456789"))
    if line[digits : digits + 1] in tuple(".)" if digits else "-+>=~"):
        line = f"{line[:digits]}\\{line[digits:]}"
    prefix = {"heading": "#### ", "quote": "> ", "bullet": "- "}.get(block.kind, "")
    return f"\n{prefix}{line}\n"


def _span(text: str, style: str) -> str:
    marker = "".join(_MARKERS.get(each, "") for each in style)
    core = text.strip()
    return text.replace(core, f"{marker}{core.translate(_BACKSLASHED)}{marker}") if core else text


def law_json(g: GameView) -> str:
    """Each rule's wordings, as HTML and as words with their ids, and the history entries that use them."""
    turns = sorted({0, *(turn.number for turn in g.record.turns)})
    dates = {turn.number: turn.date_note or long_date(turn.date) for turn in g.record.turns if turn.date}
    data = {
        "period": g.period,
        "turns": turns,
        "dates": dates,
        "turnUrls": {turn.number: g.to.url(f"turns/{turn.number}") for turn in g.record.turns},
        "rules": [_rule(g, rule) for rule in g.record.rules],
    }
    return json.dumps(data, ensure_ascii=False, separators=(",", ":"))


def _rule(g: GameView, rule: Rule) -> dict[str, Any]:
    wordings: dict[int, dict[str, Any]] = {}
    entries = []
    revision = 0
    for entry, version in zip(rule.history, g.study.provenance[rule].versions, strict=True):
        if version and id(version) not in wordings:
            wordings[id(version)] = {
                "html": law_html(entry.state.text or "", partial(_citations, g)),
                "words": "\x1f".join(
                    "\n" if word is BLOCK_END else " " if word is CELL_END else word.text
                    for word in version.words
                ),
                "ids": list(_runs(version)),
            }
        state = entry.state
        revision += entry.change == "amended"
        entries.append(
            {
                "turn": entry.turn,
                "change": change_label(entry),
                "revision": revision,
                "number": state.number,
                "title": state.title,
                "inForce": state.in_force,
                "mutable": state.mutable,
                "traits": [str(trait or "") for trait in (state.power, state.section, state.law)],
                "wording": list(wordings).index(id(version)) if version else None,
            }
        )
    return {"url": g.to.url(g.rule_paths[rule]), "wordings": list(wordings.values()), "entries": entries}


def _citations(g: GameView, text: str) -> list[Wrap]:
    """The script gives each its target, which depends on the turn being read."""
    return [
        Wrap(each.start, each.end, f'<a class="cite" data-rule="{html_text(each.number)}">', "</a>")
        for each in find_citations(text, g.study.numbers)
    ]


def _runs(version: Version) -> Iterator[tuple[int, int]]:
    """The ids as runs of consecutive numbers: the first of each, and how many."""
    start = 0
    for index in range(1, len(version.ids) + 1):
        if index == len(version.ids) or version.ids[index] != version.ids[index - 1] + 1:
            yield version.ids[start], index - start
            start = index
