"""How an element is drawn, as far as that bears on what it says."""

import re
from collections.abc import Mapping
from functools import lru_cache
from typing import NamedTuple

from statutebook.documents.html.values import USUAL_SIZE, WINDOW, Colour, colour, pixels
from statutebook.text.inline import BOLD, CODE, ITALIC, LOWERED, RAISED, STRUCK, UNDERLINED

_WHITE, _BLACK = (1.0, 1.0, 1.0, 1.0), (0.0, 0.0, 0.0, 1.0)
_FAR = 999
"""Pages put words this many pixels away, or more, to keep them off the screen."""
_SPECK = 2
"""No word can be read in fewer pixels than this."""
_FAINT = 0.02
_CODE_TAGS = ("code", "kbd", "samp", "tt")
_SIZES = {"smaller": "83%", "larger": "120%"}
_SHRUNK = re.compile(
    r"(?:scale[xy]?|opacity|circle)\(\s*0(?:\.0+)?(?:%|px)?[\s,)]|inset\(\s*(?:[5-9]\d|100)%\s*\)"
)


class Style(NamedTuple):
    display: str = "inline"
    marks: str = ""
    """The letters of the styles that no element within can undo, such as STRUCK."""
    is_bold: bool = False
    is_italic: bool = False
    size: float = USUAL_SIZE
    typeface: str = ""
    white_space: str = "normal"
    list_style: str = "disc"
    direction: str = "ltr"
    indent: float = 0
    """How far its content is from the page's edge, in pixels."""
    has_gap_after: bool = False
    ink: Colour | None = _BLACK
    backdrop: Colour | None = _WHITE
    """The colour behind its words, if that is known."""
    visibility: str = "visible"
    text_indent: float = 0
    is_out_of_sight: bool = False
    """Nothing within it can be seen, whatever its own style."""

    @property
    def is_block(self) -> bool:
        return "inline" not in self.display and self.display not in ("contents", "ruby")

    @property
    def is_seen(self) -> bool:
        is_blank = self.ink is not None and (self.ink[3] <= _FAINT or self.ink == self.backdrop)
        is_away = self.is_out_of_sight or self.text_indent <= -_FAR
        return self.visibility == "visible" and self.size >= _SPECK and not is_blank and not is_away

    @property
    def letters(self) -> str:
        return "".join(sorted(self.marks + BOLD * self.is_bold + ITALIC * self.is_italic))


def style_of(tag: str, declared: Mapping[str, str], parent: Style) -> Style:
    return _computed(tag, tuple(declared.items()), parent)


@lru_cache(maxsize=4096)
def _computed(tag: str, declarations: tuple[tuple[str, str], ...], parent: Style) -> Style:
    own = {name: value for name, value in declarations if value not in ("inherit", "unset")}
    size = _size(own.get("font-size"), parent.size)
    lengths = {name: length for name, value in own.items() if (length := pixels(value, size)) is not None}
    display = parent.display if ("display", "inherit") in declarations else own.get("display", "inline")
    display = display.replace("initial", "inline")
    is_afloat = own.get("float", "none") != "none" or own.get("position") in ("absolute", "fixed")
    is_plain = display in ("inline", "contents") and not is_afloat
    direction = own.get("direction", parent.direction)
    start = "right" if direction == "rtl" else "left"
    padding = lengths.get(f"padding-{start}", lengths.get("padding-inline-start", 0))
    margin = lengths.get(f"margin-{start}", lengths.get("margin-inline-start", 0))
    is_widened = not is_plain and ("width" in lengths or "min-width" in lengths)
    marks = set(parent.marks) - (
        {STRUCK, UNDERLINED} if is_afloat or display.startswith("inline-") else set()
    )
    marks |= _marks(tag, own) | set(_shift(tag, own, lengths, size < parent.size) if is_plain else "")
    ink, backdrop = _colours(own, parent)
    return Style(
        display=display,
        marks="".join(sorted(marks)),
        is_bold=_is_bold(own["font-weight"]) if "font-weight" in own else parent.is_bold,
        is_italic=own["font-style"].startswith(("italic", "oblique"))
        if "font-style" in own
        else parent.is_italic,
        size=size,
        typeface=own.get("font-family", parent.typeface),
        white_space=own.get("white-space", parent.white_space),
        list_style=own.get("list-style-type", parent.list_style).replace("initial", "disc"),
        direction=direction,
        indent=parent.indent + (0 if is_plain else margin + padding),
        has_gap_after=is_widened or lengths.get("margin-right", 0) >= size / 4 > 0 or sets_apart(parent),
        ink=ink,
        backdrop=backdrop,
        visibility=own.get("visibility", parent.visibility).replace("initial", "visible"),
        text_indent=parent.text_indent if is_plain else lengths.get("text-indent", parent.text_indent),
        is_out_of_sight=parent.is_out_of_sight
        or _is_faded(own)
        or _is_off_screen(own, lengths)
        or (not is_plain and _is_clipped(own, lengths)),
    )


def sets_apart(style: Style) -> bool:
    """Each child of such a box is laid out by itself, so their words never run together."""
    return "flex" in style.display or "grid" in style.display


def _size(value: str | None, inherited: float) -> float:
    size = inherited if value is None else pixels(_SIZES.get(value, value), inherited, inherited)
    if size is None or size < 0:
        return USUAL_SIZE
    # A browser keeps a size that is relative to another large enough to read.
    is_relative = value in _SIZES or (value or "").endswith(("em", "%"))
    return max(size, 6) if is_relative and size >= 1 else size


def _is_bold(weight: str) -> bool:
    return weight.startswith("bold") or (pixels(weight) or 0) >= 600


def _marks(tag: str, own: Mapping[str, str]) -> set[str]:
    lines = own.get("text-decoration", "").split()
    found = {STRUCK: "line-through" in lines, UNDERLINED: "underline" in lines, CODE: tag in _CODE_TAGS}
    return {letter for letter, applies in found.items() if applies}


def _shift(tag: str, own: Mapping[str, str], lengths: Mapping[str, float], is_smaller: bool) -> str:
    """Many sheets set <sup> on the baseline and then move it. Words of full size are moved only to align them."""
    alignment = own.get("vertical-align", "")
    if alignment in ("super", "sub"):
        return RAISED if alignment == "super" else LOWERED
    rise = lengths.get("vertical-align", alignment in ("top", "text-top"))
    if own.get("position") == "relative":
        rise += -lengths["top"] if "top" in lengths else lengths.get("bottom", 0)
    if abs(rise) < 1 or not (is_smaller or tag in ("sup", "sub")):
        return ""
    return RAISED if rise > 0 else LOWERED


def _colours(own: Mapping[str, str], parent: Style) -> tuple[Colour | None, Colour | None]:
    """Either is None where it cannot be known, so that no words are taken for hidden on a guess."""
    ink = parent.ink if own.get("color", "currentcolor") == "currentcolor" else colour(own["color"])
    if own.get("background-clip") == "text" or own.get("text-shadow", "none") != "none":
        ink = None
    written = own.get("background-color", "transparent")
    paint = ink if written == "currentcolor" else colour(written)
    if own.get("background-image", "none") != "none" or paint is None or 0 < paint[3] < 1:
        return ink, None
    if paint[3]:
        return ink, paint
    # What is taken out of the flow may lie over anything, such as a picture.
    return ink, None if own.get("position") in ("absolute", "fixed") else parent.backdrop


def _is_faded(own: Mapping[str, str]) -> bool:
    """What is animated starts unseen only in order to fade in. So does what waits to slide into its own place."""
    opacity = pixels(own.get("opacity", "1"), whole=1)
    is_clear = (opacity is not None and opacity <= _FAINT) or _SHRUNK.search(own.get("filter", ""))
    is_cut = _SHRUNK.search(own.get("clip-path", ""))
    slides_in = (
        "translate" in own.get("transform", "")
        and own.get("transition", "none") != "none"
        and own.get("position") not in ("absolute", "fixed")
    )
    return bool(is_clear or is_cut) and own.get("animation", "none") == "none" and not slides_in


def _is_off_screen(own: Mapping[str, str], lengths: Mapping[str, float]) -> bool:
    offsets = [lengths.get("margin-left", 0), lengths.get("margin-top", 0)]
    # A column is pulled into place by a margin that is a share of the page's width.
    if own.get("margin-left", "").endswith("%"):
        offsets = []
    if own.get("position") in ("absolute", "fixed", "relative"):
        offsets += [lengths.get("left", 0), lengths.get("top", 0)]
        offsets += [WINDOW["width"] - abs(lengths.get(side, 0)) for side in ("left", "right")]
    return min(offsets, default=0) <= -_FAR


def _is_clipped(own: Mapping[str, str], lengths: Mapping[str, float]) -> bool:
    """None of these applies to words that simply run along a line."""
    moves = re.findall(r"translate[xy]?\((-[\d.]+[a-z]+)", own.get("transform", ""))
    if any((pixels(move) or 0) <= -_FAR for move in moves):
        return True
    if own.get("content-visibility") == "hidden" or own.get("scale") == "0":
        return True
    edges = [pixels(edge) for edge in re.findall(r"[^\s,()]+", own.get("clip", ""))[1:]]
    if own.get("position") in ("absolute", "fixed") and len(edges) == 4 and None not in edges:
        top, right, bottom, left = (edge or 0 for edge in edges)
        if min(bottom - top, right - left) < _SPECK:
            return True
    if any(own.get(f"overflow-{axis}", "visible") != "visible" for axis in "xy"):
        for side in ("width", "height"):
            extent = min(lengths.get(side, _SPECK), lengths.get(f"max-{side}", _SPECK))
            if max(extent, lengths.get(f"min-{side}", 0)) < _SPECK:
                return True
    return bool(_SHRUNK.search(own.get("transform", ""))) and own.get("animation", "none") == "none"
