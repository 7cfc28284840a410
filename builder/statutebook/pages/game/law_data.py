"""law.json: the data from which the browser shows the law at any turn, and compares wordings."""

import json
from collections.abc import Iterator, Sequence
from typing import Any
from urllib.parse import quote

from statutebook.analysis.authorship import TracedWording
from statutebook.analysis.statuses import change_status
from statutebook.events.values import long_date
from statutebook.pages.game.context import GameContext
from statutebook.pages.lawtext import PlayersText
from statutebook.pages.lawtext.values import Destination, Destinations
from statutebook.pages.rendering import commonmark
from statutebook.pages.views import DataFile
from statutebook.record import Rule
from statutebook.text.blocks import BLOCK_END, CELL_END
from statutebook.text.sameness import wording_key


def law_data(game: GameContext) -> DataFile:
    """Each rule's wordings, as HTML and as words with their ids, and the history entries that use them."""
    record, say = game.record, game.templates.words.say
    turns = sorted({0, *(turn.number for turn in record.turns)})
    data = {
        "names": {turn: say(game.moment(turn)) if turn else "the start" for turn in turns},
        "turns": turns,
        "dates": {
            turn.number: turn.date_note or long_date(turn.date)
            for turn in record.turns
            if turn.date and not game.moment(turn.number).date
        },
        "turnUrls": {turn.number: game.addresses.url(f"turns/{turn.number}") for turn in record.turns},
        "rules": [_rule(game, rule) for rule in record.rules],
    }
    return DataFile(
        f"{game.folder}/law.json", json.dumps(data, ensure_ascii=False, separators=(",", ":")).encode()
    )


def _rule(game: GameContext, rule: Rule) -> dict[str, Any]:
    places: dict[int, int] = {}
    keys: dict[object, int] = {}
    wordings, entries = [], []
    revision = 0
    for entry, version in zip(rule.history, game.analysis.provenance[rule].versions, strict=True):
        if version and id(version) not in places:
            places[id(version)] = len(wordings)
            wordings.append(
                _wording(game, version) | {"key": keys.setdefault(wording_key(version.text), len(keys))}
            )
        state, status = entry.state, change_status(entry)
        revision += entry.change == "amended"
        entries.append(
            {
                "turn": entry.turn,
                "change": game.templates.words.say(status),
                "code": "overturned" if status.overturned else status.code,
                "revision": revision,
                "number": state.number,
                "title": state.title,
                "inForce": state.in_force,
                "mutable": state.mutable,
                "traits": [str(trait or "") for trait in (state.power, state.section, state.law)],
                "wording": places[id(version)] if version else None,
            }
        )
    return {"url": game.addresses.url(game.rule_paths[rule]), "wordings": wordings, "entries": entries}


def _wording(game: GameContext, version: TracedWording) -> dict[str, Any]:
    text = PlayersText(version.text, "law", _citations(game, version.text), game.record.game.info.language)
    words = ("\n" if word is BLOCK_END else " " if word is CELL_END else word.text for word in version.words)
    return {
        "html": commonmark(game.templates.markdown(text)),
        "words": "\x1f".join(words),
        "ids": list(_runs(version.ids)),
    }


def _citations(game: GameContext, text: str) -> Destinations:
    """Each leads to "#r-" and its number. The script gives it a target, which depends on the turn being read."""
    citations = game.analysis.citations
    cited = {
        (each.number, *each.clause): Destination(f"#r-{quote(each.number)}") for each in citations.find(text)
    }
    numbers = tuple(number for number, *_ in cited if number in citations.numbers)
    return Destinations(citations.style, numbers, tuple(cited.items()))


def _runs(ids: Sequence[int]) -> Iterator[tuple[int, int]]:
    """As runs of consecutive numbers: the first of each, and how many."""
    start = 0
    for index in range(1, len(ids) + 1):
        if index == len(ids) or ids[index] != ids[index - 1] + 1:
            yield ids[start], index - start
            start = index
