"""What search can find."""

from collections.abc import Iterator

from statutebook import events as ev
from statutebook.analysis.across.families import group_wordings, places_of
from statutebook.analysis.outcomes import purpose
from statutebook.pages.across.view import ArchiveView
from statutebook.pages.addresses import GAME
from statutebook.pages.commentary import commentary_text
from statutebook.pages.game.view import GameView
from statutebook.record import PlacedEvent
from statutebook.search.segment import Document

_SAYINGS: dict[type[ev.Event], tuple[str, str]] = {
    ev.Speech: ("debate", "Speech"),
    ev.Ballot: ("debate", "Ballot"),
    ev.Challenge: ("debate", "Challenge"),
    ev.AppealBallot: ("debate", "Ballot on appeal"),
    ev.Ruling: ("ruling", "Ruling"),
    ev.Judgement: ("ruling", "Judgement"),
    ev.Dismiss: ("ruling", "Dismissal"),
    ev.Refusal: ("ruling", "Refusal"),
    ev.Disclose: ("observation", "Deal"),
    ev.Note: ("observation", "Note"),
}


def law_documents(a: ArchiveView) -> Iterator[Document]:
    for wording in group_wordings(places_of(a.games)):
        if not wording.text.strip():
            continue
        facets: list[dict[str, str | None]] = []
        places = []
        for place, period in wording.uses:
            game = place.game
            model = (
                next((seat.model for seat in game.seats if seat.name == period.by), None)
                if period.by
                else None
            )
            facets.append(
                {
                    "game": a.slugs[game.id],
                    "player": period.by,
                    "model": model,
                    "status": period.status,
                }
            )
            url = f"{a.to.url(a.rule_paths[game.id][place.position])}#v{period.entry}"
            places.append([a.slugs[game.id], period.number, url, period.span, period.status])
        titles = dict.fromkeys(place.rule.title for place, _ in wording.uses)
        numbers = list(dict.fromkeys(period.number for _, period in wording.uses))
        yield Document("law", [wording.text, *titles], facets, {"places": places}, numbers)


def floor_documents(g: GameView) -> Iterator[Document]:
    for motion in g.record.motions:
        label = "Motion" if motion.kind == "motion" else f"Motion to {purpose(motion)}"
        label += "".join(f" §{number}" for number in motion.targets if motion.kind != "enact")
        texts = [motion.text, motion.event.title, motion.event.rationale]
        numbers = list(motion.targets) if motion.kind != "enact" else []
        shown = _shown(g, label, g.motion_url(motion), motion.by, motion.turn, motion.outcome)
        yield Document("motion", texts, _facets(g, motion.by, motion.outcome), shown, numbers)
    for placed in g.record.placed_events:
        if type(placed.event) in _SAYINGS:
            yield from _saying(g, placed)
    derived = g.analysis.observations if "observations" in g.tabs else []
    remarks = [("The editor", commentary_text(g.game.commentary or ""))]
    for label, text in [*remarks, *((each.title, each.sentence) for each in derived)]:
        if text:
            yield Document("observation", [text], [], _shown(g, label, g.to.in_game("observations")))


def _saying(g: GameView, placed: PlacedEvent) -> Iterator[Document]:
    fields = vars(placed.event)
    texts = list(map(fields.get, ("text", "reason", "terms", "question", "title")))
    if placed.deal and not any(texts):
        texts = [placed.deal.event.terms]
    if any(texts) and fields.get("kind") != ev.NO_AWARDS:
        kind, label = _SAYINGS[type(placed.event)]
        by = g.record.name(fields["by"]) if fields.get("by") else None
        appeals = placed.motion.appeals if placed.motion and isinstance(placed.event, ev.Ruling) else []
        status = (
            "overturned"
            if any(each.overturned and each.placed.order > placed.order for each in appeals)
            else None
        )
        yield Document(
            kind,
            texts,
            _facets(g, by, status),
            _shown(g, label, g.event_url(placed), by, placed.turn, status),
        )


def _facets(g: GameView, by: str | None, status: str | None) -> list[dict[str, str | None]]:
    player = g.record.players.get(by or "")
    return [{"player": by, "model": player.model if player else None, "status": status}]


def _shown(
    g: GameView,
    label: str,
    url: str,
    by: str | None = None,
    turn: int | None = None,
    status: str | None = None,
) -> dict[str, str]:
    when = None if turn is None else g.turn_name(turn)
    shown = {"label": label, "url": str(url).removeprefix(GAME), "by": by, "when": when, "status": status}
    return {name: value for name, value in shown.items() if value}
