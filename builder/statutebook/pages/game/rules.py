"""A rule's page: its text, who wrote it, and its history."""

from collections.abc import Iterator
from itertools import groupby
from typing import NamedTuple

from markupsafe import Markup

from statutebook.analysis.authorship import Provenance, words_by_origin
from statutebook.pages.charts import COLOURS
from statutebook.pages.game import debate
from statutebook.pages.game.view import GameView
from statutebook.pages.page import Page
from statutebook.pages.slugs import unique_slugs
from statutebook.record import Entry, Rule
from statutebook.text.layout import BLOCK_END, CELL_END


class Passage(NamedTuple):
    text: str
    origin: Entry | None
    url: Markup | None


class Author(NamedTuple):
    name: str
    colour: int
    words: int


def rule_pages(g: GameView) -> Iterator[Page]:
    for rule in g.record.rules:
        yield _rule_page(g, rule)
    # Listed after the rules' own names, so that a number which another rule now bears gets no page.
    former = {number: rule for rule in g.record.rules for number in rule.former_numbers}
    taken = [path.removeprefix("rules/") for path in g.rule_paths.values()]
    free = [number for number in former if all(rule.number != number for rule in g.record.rules)]
    for number, slug in zip(free, unique_slugs(taken + free)[len(taken) :], strict=True):
        description = f"Rule {number} is now rule {former[number].number}."
        yield g.page(
            f"rules/{slug}", f"§{number}", description, "renumbered", number=number, rule=former[number]
        )


def _rule_page(g: GameView, rule: Rule) -> Page:
    state, provenance = rule.state, g.analysis.provenance[rule]
    words: dict[str, int] = {}
    for origin, count in words_by_origin(provenance).items():
        if origin and origin.cause:
            words[origin.by or ""] = words.get(origin.by or "", 0) + count
    names = sorted(words, key=lambda name: -words[name])
    return g.page(
        g.rule_paths[rule],
        " ".join(filter(None, [f"§{state.number}", state.title])),
        state.text or f"The history of rule {state.number}.",
        "rule",
        rule=rule,
        debate=debate,
        authors={name: Author(name, index % COLOURS, words[name]) for index, name in enumerate(names)},
        paragraphs=list(_paragraphs(g, provenance)) if words else [],
        comparable=[entry for entry in rule.history if entry.state.text is not None],
        cited_by=g.analysis.cited_by.get(rule, []),
        failed=g.analysis.failed_motions.get(rule, []),
        namesakes=[
            other
            for other in g.record.rules
            if other is not rule and (other.number == rule.number or rule.number in other.former_numbers)
        ],
    )


def _paragraphs(g: GameView, provenance: Provenance) -> Iterator[list[Passage]]:
    version = provenance.versions[-1]
    words = zip(version.words, version.ids, strict=True) if version else ()
    for is_end, paragraph in groupby(words, lambda each: each[0] is BLOCK_END):
        if not is_end:
            yield [
                Passage(
                    "".join(" " if word is CELL_END else word.text for word, _ in run),
                    origin,
                    _source(g, origin),
                )
                for origin, run in groupby(paragraph, lambda each: provenance.origins[each[1]])
            ]


def _source(g: GameView, origin: Entry | None) -> Markup | None:
    if origin is None or origin.cause is None:
        return None
    return g.motion_url(origin.motion) if origin.motion else g.event_url(origin.placed)
