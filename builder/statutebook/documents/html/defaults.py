"""The styles that a browser gives an element before any sheet of the page's."""

from turbohtml import Element

from statutebook.documents.html.sheets import Declaration, declarations_in
from statutebook.documents.html.values import integer

HEADINGS = ("h1", "h2", "h3", "h4", "h5", "h6")
LISTS = ("ol", "ul", "menu", "dir")

_SHEET = {
    "html body address article aside blockquote center dd details dialog div dl dt fieldset figcaption figure "
    "footer form header hgroup hr legend main nav p search section summary caption "
    "h1 h2 h3 h4 h5 h6 ol ul menu dir pre listing xmp plaintext table thead tbody tfoot tr": "display: block",
    "td th": "display: table-cell",
    "li": "display: list-item",
    "button input select textarea img": "display: inline-block",
    "ol": "list-style-type: decimal; padding-inline-start: 40px",
    "ul menu dir": "list-style-type: disc; padding-inline-start: 40px",
    "pre listing xmp plaintext textarea": "white-space: pre",
    "b strong": "font-weight: bold",
    "i em cite dfn var": "font-style: italic",
    "s strike del": "text-decoration: line-through",
    "u ins": "text-decoration: underline",
    "sup": "vertical-align: super; font-size: smaller",
    "sub": "vertical-align: sub; font-size: smaller",
    "small": "font-size: smaller",
    "mark": "background-color: yellow; color: black",
    "datalist rp noembed noframes": "display: none",
    "q::before": "content: open-quote",
    "q::after": "content: close-quote",
    # A reading that stands above its word can only follow it in a line of text.
    "rt::before": "content: '('",
    "rt::after": "content: ')'",
}
_BY_TAG: dict[str, tuple[Declaration, ...]] = {}
for _tags, _style in _SHEET.items():
    _BY_TAG |= {tag: _BY_TAG.get(tag, ()) + declarations_in(_style) for tag in _tags.split()}

_LIST_TYPES = {"1": "decimal", "a": "lower-alpha", "A": "upper-alpha", "i": "lower-roman", "I": "upper-roman"}
_HINTS = {
    "bgcolor": ("background-color", ("body", "table", "thead", "tbody", "tfoot", "tr", "td", "th")),
    "background": ("background-image", ("body", "table", "tr", "td", "th")),
    "color": ("color", ("font",)),
    "text": ("color", ("body",)),
    **{name: (name, ("svg", "g", "text", "tspan")) for name in ("display", "visibility", "opacity")},
    "face": ("font-family", ("font",)),
}


def default_declarations(element: Element, part: str) -> list[Declaration]:
    """`part` is a pseudo-element, such as "::before", or "" for the element itself."""
    tag, attributes = element.tag, element.attrs
    found = list(_BY_TAG.get(tag + part, ()))
    if part or not (attributes or tag == "dialog"):
        return found
    is_closed = (tag == "dialog" or "popover" in attributes) and "open" not in attributes
    if is_closed or "hidden" in attributes:
        found.append(Declaration("display", "none"))
    return found + [Declaration(name, value) for name, value in _hints(element).items()]


def _hints(element: Element) -> dict[str, str]:
    """What the attributes of older HTML say of an element's style."""
    tag, hints = element.tag, {}
    for attribute, (name, tags) in _HINTS.items():
        if tag in tags and (value := element.attr(attribute)):
            is_bare_hex = len(value) == 6 and set(value.lower()) <= set("0123456789abcdef")
            hints[name] = f"#{value}" if is_bare_hex else value
    kind = element.attr("type") or ""
    if tag in (*LISTS, "li") and (
        kind in _LIST_TYPES or kind.lower() in ("disc", "circle", "square", "none")
    ):
        hints["list-style-type"] = _LIST_TYPES.get(kind, kind)
    if tag == "font" and integer(element.attr("size")) is not None:
        hints["font-size"] = "medium"
    if tag == "a" and "href" in element.attrs:
        hints["color"] = "#00e"
    if direction := element.attr("dir"):
        hints["direction"] = direction
    return hints
