"""law.json: the data from which the browser shows the law at any turn, and compares wordings."""

import json
from collections.abc import Iterator
from functools import partial
from typing import Any

from statutebook.analysis.authorship import Version
from statutebook.analysis.citations import find_citations
from statutebook.analysis.outcomes import change_label
from statutebook.events.values import long_date
from statutebook.pages.escaping import html_text
from statutebook.pages.game.view import GameView
from statutebook.pages.lawtext import Wrap, law_html
from statutebook.record import Rule
from statutebook.text.layout import BLOCK_END, CELL_END


def law_json(g: GameView) -> str:
    """Each rule's wordings, as HTML and as words with their ids, and the history entries that use them."""
    turns = sorted({0, *(turn.number for turn in g.record.turns)})
    dates = {
        turn.number: turn.date_note or long_date(turn.date)
        for turn in g.record.turns
        if turn.date and g.turn_name(turn.number).startswith(g.period)
    }
    data = {
        "names": {turn: g.turn_name(turn) if turn else "the start" for turn in turns},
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
    for entry, version in zip(rule.history, g.analysis.provenance[rule].versions, strict=True):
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
        for each in find_citations(text, g.analysis.numbers)
    ]


def _runs(version: Version) -> Iterator[tuple[int, int]]:
    """The ids as runs of consecutive numbers: the first of each, and how many."""
    start = 0
    for index in range(1, len(version.ids) + 1):
        if index == len(version.ids) or version.ids[index] != version.ids[index - 1] + 1:
            yield version.ids[start], index - start
            start = index
