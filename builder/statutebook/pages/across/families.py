"""Rules across games: the list of starting rules, and every wording of each."""

from collections.abc import Iterator
from typing import NamedTuple

from statutebook.analysis.across.families import Family, GameRule, Variant
from statutebook.analysis.moments import Moment, Span
from statutebook.analysis.statuses import ChangeStatus
from statutebook.pages.across.context import ArchiveContext
from statutebook.pages.lawtext import PlayersText
from statutebook.pages.links import Links
from statutebook.pages.naming import RuleHead, rule_head
from statutebook.pages.parts import ROW_WEIGHT, ListPart, counted_parts, part_path, split
from statutebook.pages.slugs import unique_slugs
from statutebook.pages.views import Href, Link, Markdown, PageView

_USE_WEIGHT = 120


class FamilyRow(NamedTuple):
    head: RuleHead
    href: Href
    starting_text: str
    games: int
    changed_in: int
    repealed_in: int
    wordings: int


class FamiliesView(NamedTuple):
    rows: tuple[FamilyRow, ...]
    parts: tuple[ListPart, ...]


class Use(NamedTuple):
    game: Link
    during: Span
    overturned: bool


class RemovalLine(NamedTuple):
    game: Link
    at: Moment
    status: ChangeStatus


class Origin(NamedTuple):
    """What is said of a family before its wordings."""

    number: int
    first_game: str
    games: int
    wordings: int
    changed_in: int
    stands_changed_in: int
    removals: tuple[RemovalLine, ...]
    omitted: tuple[tuple[Link, int], ...]
    """Histories with more wordings than are shown, and how many more."""


class VariantView(NamedTuple):
    starting_text: PlayersText | None
    is_other_start: bool
    """It is, or comes from, a starting text that few of the games had."""
    rewording: Markdown | None
    games: int
    uses: tuple[Use, ...]


class FamilyView(NamedTuple):
    head: RuleHead
    all_rules: Href
    origins: int
    entries: tuple[tuple[Origin | None, VariantView | None], ...]
    """Each wording, and with a family's first one its origin."""
    parts: tuple[ListPart, ...]


_Wording = tuple[Family, Variant | None]
"""A family whose wordings are all lost still has one, with no variant."""
_Pages = dict[str, list[list[_Wording]]]
"""By the path of each number's page, the wordings of its families as they are split into parts."""


def family_parts(archive: ArchiveContext) -> _Pages:
    def weight(wording: _Wording) -> int:
        variant = wording[1]
        if variant is None:
            return ROW_WEIGHT
        return (
            ROW_WEIGHT + len(_rewording(archive, variant) or variant.text) + _USE_WEIGHT * len(variant.uses)
        )

    pages = {}
    for slug, families in zip(unique_slugs(archive.families), archive.families.values(), strict=True):
        wordings: list[_Wording] = []
        for family in families:
            wordings += [(family, variant) for variant in family.variants] or [(family, None)]
        pages[f"rules/{slug}"] = split(wordings, weight)
    return pages


def family_places(archive: ArchiveContext, pages: _Pages) -> dict[Family, tuple[str, str]]:
    """The page on which each family begins, and its anchor there."""
    places: dict[Family, tuple[str, str]] = {}
    for path, parts in pages.items():
        for index, part in enumerate(parts):
            for family, _ in part:
                if family not in places:
                    origin = _origin_number(archive, family)
                    places[family] = part_path(path, index), f"#origin-{origin}" if origin > 1 else ""
    return places


def _origin_number(archive: ArchiveContext, family: Family) -> int:
    return archive.families[family.number].index(family) + 1


def family_head(family: Family) -> RuleHead:
    """A title is given only to a rule that has no number to go by."""
    head = rule_head(family.number, family.members[0].rule.title)
    return RuleHead(head.number, None) if head.number else head


def family_pages(archive: ArchiveContext) -> Iterator[PageView]:
    to, pages = archive.links("rules/index"), family_parts(archive)
    rows = [
        FamilyRow(
            head=family_head(family),
            href=to.page(*place),
            starting_text=next((each.text[:400] for each in family.variants if each.is_starting), "")
            or family.members[0].rule.title
            or "",
            games=len(family.members),
            changed_in=family.changed_in,
            repealed_in=family.repealed_in,
            wordings=family.wordings,
        )
        for family, place in family_places(archive, pages).items()
    ]
    # One long rulebook must not bury the rules that games share.
    rows.sort(key=lambda row: row.games == 1)
    for path, shown, parts in counted_parts(to, split(rows, lambda _: ROW_WEIGHT)):
        yield PageView(path, "across/families", FamiliesView(shown, parts))
    for path, wordings in pages.items():
        yield from _wordings_pages(archive, archive.links(path), wordings)


def _wordings_pages(archive: ArchiveContext, to: Links, wordings: list[list[_Wording]]) -> Iterator[PageView]:
    first = wordings[0][0][0]
    head, origins = family_head(first), len(archive.families[first.number])
    for path, shown, parts in counted_parts(to, wordings):
        entries = tuple(
            (
                _origin(archive, to, family) if variant is None or variant is family.variants[0] else None,
                _variant(archive, to, variant) if variant else None,
            )
            for family, variant in shown
        )
        yield PageView(
            path, "across/family", FamilyView(head, to.page("rules/index"), origins, entries, parts)
        )


def _origin(archive: ArchiveContext, to: Links, family: Family) -> Origin:
    return Origin(
        number=_origin_number(archive, family),
        first_game=family.members[0].game.title,
        games=len(family.members),
        wordings=family.wordings,
        changed_in=family.changed_in,
        stands_changed_in=family.stands_changed_in,
        removals=tuple(
            RemovalLine(_history(archive, to, member, removal.entry), removal.at, removal.status)
            for member, removal in family.removals
        ),
        omitted=tuple(
            (_history(archive, to, member, 1), member.rule.omitted_wordings)
            for member in family.members
            if member.rule.omitted_wordings
        ),
    )


def _variant(archive: ArchiveContext, to: Links, variant: Variant) -> VariantView:
    language = archive.archived[variant.uses[0][0].game.id].language
    return VariantView(
        starting_text=PlayersText(variant.text, language=language) if variant.is_starting else None,
        is_other_start=variant.start > 0,
        rewording=_rewording(archive, variant),
        games=variant.games,
        uses=tuple(
            Use(_history(archive, to, member, period.entry), period.during, period.status == "overturned")
            for member, period in variant.uses
        ),
    )


def _rewording(archive: ArchiveContext, variant: Variant) -> Markdown | None:
    if variant.is_starting:
        return None
    member, period = variant.uses[0]
    return Markdown(archive.archived[member.game.id].rewordings[member.position][period.entry])


def _history(archive: ArchiveContext, to: Links, member: GameRule, entry: int) -> Link:
    return Link(member.game.title, to.page(archive.rule_path(member), f"#v{entry}"))
