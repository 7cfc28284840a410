"""The words of a paragraph: its white space, its links, and what stands in a line without being text."""

import re
from urllib.parse import parse_qs

from statutebook.documents.html.boxes import EMBEDDED, Box
from statutebook.documents.html.maths import equation
from statutebook.documents.model import Span, Text, Unread
from statutebook.documents.writing import is_on_a_disk

_COLLAPSED = re.compile(r"[ \t\n\r\f]+")
_PLAIN = str.maketrans(
    dict.fromkeys("\xa0\u2007\u202f\t\n\r\f\v\x1c\x1d\x1e\x85\u2028\u2029", " ")
    | dict.fromkeys("\xad\ufeff", "")
)
_DETOUR = re.compile(r"https?://(?:www\.)?google\.com/url\?(.*)")
_THINGS = {
    **dict.fromkeys(("img", "svg", "canvas"), "a picture"),
    **dict.fromkeys(("video", "audio"), "a recording"),
    **dict.fromkeys(("iframe", "embed", "object"), "an embedded page"),
}
_TICKS = {"checkbox": "☐☑", "radio": "○◉"}


class Lines:
    """The lines of one paragraph, as they are filled."""

    def __init__(self) -> None:
        self.rows: list[list[Span]] = [[]]
        self._swallows_space = True

    def add_text(self, span: Span, white_space: str) -> None:
        keeps_spaces = white_space in ("pre", "pre-wrap", "break-spaces")
        pieces = span.text.split("\n") if keeps_spaces or white_space == "pre-line" else [span.text]
        for index, text in enumerate(pieces):
            if index:
                self.add_break()
            if not keeps_spaces:
                text = _COLLAPSED.sub(" ", text)
                text = text.lstrip(" ") if self._swallows_space else text
            if text:
                self.rows[-1].append(span._replace(text=text))
                self._swallows_space = text.endswith(" ") and not keeps_spaces

    def add(self, span: Span) -> None:
        self.rows[-1].append(span)
        self._swallows_space = False

    def add_break(self) -> None:
        self.rows.append([])
        self._swallows_space = True

    def texts(self) -> list[Text]:
        """Without the empty lines at either end."""
        texts = [_text(row) for row in self.rows]
        filled = [index for index, text in enumerate(texts) if text.spans]
        return texts[filled[0] : filled[-1] + 1] if filled else []


def _text(row: list[Span]) -> Text:
    spans = [span._replace(text=span.text.translate(_PLAIN)) for span in row]
    # Google Docs writes the tab before a page number in its table of contents as a run of no-break spaces.
    if len(row) > 2 and row[-1].link[:1] == "#" and row[-1].text.isdigit() and set(row[-2].text) == {"\xa0"}:
        spans[-2] = spans[-2]._replace(text="\t" if len(row[-2].text) > 1 else " ")
    return Text.of(spans)


def link_of(box: Box) -> str:
    """Google's detour differs in each export of the same document."""
    address = re.sub(r"[\t\n\r]", "", box.element.attr("href") or "").strip()
    if detour := _DETOUR.match(address):
        address = parse_qs(detour[1]).get("q", [address])[0]
    return "" if address == "#" or address.lower().startswith(("javascript:", "data:")) else address


def stand_in(box: Box) -> list[Span] | None:
    """The words for an element that is drawn as a whole, such as a picture. Any other element gives None."""
    if box.tag not in (*EMBEDDED, "svg", "input", "math"):
        return None
    if box.tag == "math":
        return equation(box)
    if not box.style.is_seen:
        return []
    attribute = box.element.attr
    kind = (attribute("type") or "").lower()
    if box.tag == "input" and kind != "image":
        is_ticked = "checked" in box.element.attrs
        return [Span(_TICKS[kind][is_ticked] if kind in _TICKS else attribute("value") or "")]
    if box.tag == "svg" and attribute("aria-hidden") == "true":
        return []
    drawn = " ".join(each.text for each in box.boxes() if each.tag in ("text", "foreignObject"))
    description = " ".join((attribute("alt") or drawn or attribute("aria-label") or "").split())
    unread = Unread(_THINGS.get(box.tag, "a picture"), box.place, holds_words=bool(attribute("srcdoc")))
    # Word describes a picture by the path of its file.
    return [Span("" if is_on_a_disk(description) else description, unread=unread)]
