"""Rules that are the items of a bulleted list, and have no numbers but their positions."""

from collections.abc import Sequence
from itertools import pairwise

from statutebook.documents.lines import Line
from statutebook.documents.markdown.typed import rest_of
from statutebook.documents.model import Text
from statutebook.rulebooks.captions import Caption, with_title
from statutebook.rulebooks.habits import most
from statutebook.rulebooks.levels.title_places import Title, emphasised_title
from statutebook.rulebooks.outline import Part
from statutebook.rulebooks.outlining.headings import BULLET


def is_mostly_bullets(parts: Sequence[Part]) -> bool:
    written = [line for part in parts for line in part.body if not (line.is_filler or line.margin)]
    bullets = sum(map(bool, map(_bullet, written)))
    return bullets > 1 and bullets * 2 >= len(written)


def with_bullets_as_rules(parts: list[Part]) -> list[Part]:
    """Cuts the longest of them at its bullets."""
    index = max(range(len(parts)), key=lambda at: len(parts[at].body))
    if not is_mostly_bullets([home := parts[index]]):
        return parts
    starts = [at for at, line in enumerate(home.body) if _bullet(line)]
    leads = [rest_of(home.body[start].text, _bullet(home.body[start])) for start in starts]
    titles = list(map(_title_in, leads))
    are_titled, items = most(titles), []
    for at, (start, end) in enumerate(pairwise([*starts, len(home.body)])):
        caption, lead = Caption(str(at + 1), is_set_off=True), leads[at]
        if are_titled and (title := titles[at]):
            caption, lead = with_title(caption, title.words), title.lead
        head, body = (home.body[start],), home.body[start + 1 : end]
        items.append(Part("item", home.level + 1, caption, head, (Line("text", lead),), body))
    home.body = home.body[: starts[0]]
    return [*parts[: index + 1], *items, *parts[index + 1 :]]


def _title_in(item: Text) -> Title | None:
    """Emphasised words with no stop after them are only the start of its sentence."""
    title = emphasised_title(item)
    is_set_off = title and item.shown[len(title.words.rstrip(":")) :].lstrip().startswith((*".:–—-",))
    return title if title and is_set_off and title.lead.spans else None


def _bullet(line: Line) -> int:
    """The width of the bullet with which the line opens an item of an outermost list, or else 0."""
    found = BULLET.match(line.shown) if line.kind == "text" and not line.margin else None
    return found.end() if found else 0
