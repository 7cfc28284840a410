"""Translates the text of an RTF file to Word's elements."""

from dataclasses import dataclass, field, replace
from xml.etree.ElementTree import Element

from statutebook.documents.rtf.building import ROW_WORDS, Builder
from statutebook.documents.rtf.definitions import (
    Font,
    Words,
    encoding_of,
    fonts_of,
    numbering_of,
    put,
    styles_of,
)
from statutebook.documents.rtf.groups import Group, Word, paired
from statutebook.documents.word.opening import Margin, WordFile
from statutebook.documents.wordprocessing.numbering import BULLET

_CHARACTERS = {
    "emdash": "—",
    "endash": "–",
    "lquote": "‘",
    "rquote": "’",
    "ldblquote": "“",
    "rdblquote": "”",
    "bullet": "•",
    "_": "-",
    "zwj": "\u200d",
    "zwnj": "\u200c",
    "tab": "\t",
    **dict.fromkeys(("~", "emspace", "enspace", "qmspace"), " "),
}
_SWITCHES = {
    "b": "b",
    "i": "i",
    "strike": "strike",
    "striked": "dstrike",
    "v": "vanish",
    "deleted": "del",
    "mvf": "moveFrom",
    **dict.fromkeys(("ul", "uld", "uldash", "uldb", "ulth", "ulw", "ulwave"), "u"),
}
_POSITIONS = {"super": "superscript", "sub": "subscript", "nosupersub": "baseline"}
_PARAGRAPH_WORDS = frozenset(("s", "li", "fi", "ls", "ilvl", "outlinelevel", "intbl", "itap", "dropcapt"))
_UNSHOWN = frozenset(
    ("fonttbl", "colortbl", "stylesheet", "info", "listtable", "listoverridetable", "revtbl", "filetbl", "pn")
) | {
    "nonshppict",
    "nonesttables",
    "mmathPict",
    "shprslt",
    "sp",
    "xe",
    "tc",
    "template",
    "atnid",
    "atnauthor",
    "ftnsep",
}
_SHOWN_THOUGH_OPTIONAL = ("shppict", "shpinst", "ud", "do", "nesttableprops", "fldinst", "cs")
_ENGLISH = 9
"""The low ten bits of a language's number say which it is, and the others give the country."""


@dataclass(slots=True)
class _State:
    """The formatting in force. A group's changes to it end with the group."""

    builder: Builder
    font: int | None
    character: dict[str, str] = field(default_factory=dict)
    paragraph: Words = field(default_factory=dict)
    is_in_nested_row: bool = False

    def copy(self) -> "_State":
        return replace(self, character=dict(self.character), paragraph=dict(self.paragraph))


def translated(document: Group) -> WordFile:
    translator = _Translator(document)
    body = translator.story(document, Element("body"))
    styles, numbering = styles_of(document, translator.encoding), numbering_of(document, translator.encoding)
    return WordFile(body, styles, numbering, translator.notes, translator.comments, translator.margins)


class _Translator:
    def __init__(self, document: Group) -> None:
        self.encoding, self._settings = encoding_of(document), document.words()
        self._fonts = fonts_of(document, self.encoding)
        self.notes: dict[tuple[str, str], Element] = {}
        self.comments: list[Element] = []
        self.margins: list[Margin] = []

    def story(self, group: Group, holder: Element) -> Element:
        state = _State(Builder(holder), self._settings.get("deff"))
        self._items(group, state)
        state.builder.finish(state.paragraph, self._properties(state))
        return holder

    def _items(self, group: Group, state: _State) -> None:
        for item in group.items:
            if isinstance(item, Group):
                self._group(item, state.copy())
            elif isinstance(item, Word):
                self._format(item, state)
                self._act(item, state)
            else:
                self._text(
                    item if isinstance(item, str) else item.decode(self._font(state).encoding, "replace"),
                    state,
                )

    def _group(self, group: Group, state: _State) -> None:
        name = group.name
        if name == "field":
            self._field(group, state)
        elif name in ("listtext", "pntext"):
            label = " ".join(group.text(self.encoding, is_deep=True).split())
            state.builder.label = BULLET if len(label) == 1 and not label.isalnum() else label
        elif name == "upr":
            self._items(group.first("ud"), state)
        elif name in ("moMath", "moMathPara"):
            state.builder.paragraph.append(self._equation(group, state))
        elif self._is_story(group, state) or self._is_drawing(group, state):
            return
        elif name in _SHOWN_THOUGH_OPTIONAL or not (group.is_optional or name in _UNSHOWN):
            state.is_in_nested_row |= name == "nesttableprops"
            self._items(group, state)

    def _is_story(self, group: Group, state: _State) -> bool:
        """Translates a group that has paragraphs of its own, if this is one."""
        kind, pages = group.name[:6], group.name[6:]
        if group.name == "footnote":
            note = self.story(group, Element("footnote"))
            self.notes["footnote", str(len(self.notes))] = note
            put(self._run(state), "footnoteReference", id=len(self.notes) - 1)
        elif group.name == "annotation":
            self.comments.append(self.story(group, Element("comment")))
        elif group.name in ("shptxt", "dptxbxtext"):
            self.story(group, put(put(self._run(state), "pict"), "txbxContent"))
        elif kind in ("header", "footer") and pages in ("", "l", "r", "f"):
            is_shown = {"f": "titlepg" in self._settings, "l": "facingp" in self._settings}.get(pages, True)
            self.margins.append(Margin(self.story(group, Element("hdr")), kind, is_shown))
        else:
            return False
        return True

    def _is_drawing(self, group: Group, state: _State) -> bool:
        """Translates a picture, a shape or an object, if this is one."""
        about = {
            each.first("sn").text(self.encoding): each.first("sv")
            for holder in (group, group.first("picprop"))
            for each in holder.groups("sp")
        }
        description = about.get("wzDescription", Group()).text(self.encoding)
        if about.get("fHidden", Group()).text(self.encoding) == "1":
            state.character["vanish"] = "1"
        if group.name in ("pict", "NeXTGraphic") or "pib" in about:
            put(put(put(self._run(state), "pict"), "shape", alt=description), "imagedata")
        elif group.name == "object":
            put(self._run(state), "object")
        return group.name in ("pict", "NeXTGraphic", "object")

    def _field(self, group: Group, state: _State) -> None:
        for item in group.items:
            if isinstance(item, Word):
                self._format(item, state)
        for kind, part in (("begin", "fldinst"), ("separate", "fldrslt"), ("end", "")):
            put(self._run(state), "fldChar", fldCharType=kind)
            if part:
                self._items(group.first(part), state.copy())

    def _equation(self, group: Group, state: _State) -> Element:
        """Each of Word's elements for equations is a group, whose name is the element's with an m before it."""
        element = Element(group.name[1:] if group.name.startswith("m") else "box")
        for item in group.items:
            if isinstance(item, Word):
                self._format(item, state)
            elif isinstance(item, Group):
                element.append(self._equation(item, state.copy()))
        if element.tag.endswith("Pr"):
            for setting, each in zip(element, group.groups(), strict=True):
                setting.set("val", each.text(self.encoding))
        elif text := group.text(self._font(state).encoding):
            run = put(put(element, "del") if "del" in state.character else element, "r")
            run.append(self._properties(state))
            put(run, "t").text = text
            element.tag = "box" if element.tag == "r" else element.tag
        return element

    def _format(self, word: Word, state: _State) -> None:
        name, number = word
        if name in _SWITCHES and number != 0:
            state.character[_SWITCHES[name]] = "1"
        elif name in _SWITCHES or name == "ulnone":
            state.character.pop(_SWITCHES.get(name, "u"), None)
        elif name in _POSITIONS:
            state.character["vertAlign"] = _POSITIONS[name]
        elif name == "lang":
            state.character["lang"] = "en" if (number or 0) % 1024 in (0, _ENGLISH) else "other"
        elif name == "f":
            state.font = number
        elif name == "plain":
            state.character, state.font = {}, self._settings.get("deff")
        elif name == "pard":
            state.paragraph = {}
        elif name in _PARAGRAPH_WORDS:
            state.paragraph[name] = number

    def _act(self, word: Word, state: _State) -> None:
        name, builder = word.name, state.builder
        if name in _CHARACTERS:
            self._text(_CHARACTERS[name], state)
        elif name in ("line", "page", "column"):
            put(self._run(state), "br")
        elif name == "par" or (name == "sect" and len(builder.paragraph)):
            builder.end_paragraph(state.paragraph, self._properties(state))
        elif name in ("cell", "nestcell"):
            builder.end_cell(state.paragraph, self._properties(state), is_nested=name == "nestcell")
        elif name in ("row", "nestrow"):
            builder.end_row(is_nested=name == "nestrow")
        elif name in ROW_WORDS:
            builder.define_row(word, state.is_in_nested_row)

    def _text(self, text: str, state: _State) -> None:
        """The second half of a character that is given as two codes joins the first."""
        paragraph = state.builder.paragraph
        if (
            "\udc00" <= text[:1] <= "\udfff"
            and len(paragraph)
            and (last := paragraph[-1].find("t")) is not None
        ):
            last.text = paired(last.attrib.pop("half", "") + text)
        else:
            half = text if "\ud800" <= text[:1] <= "\udbff" else None
            put(self._run(state), "t", space="preserve", half=half).text = paired(text)

    def _run(self, state: _State) -> Element:
        run = put(state.builder.paragraph, "r")
        run.append(self._properties(state))
        return run

    def _font(self, state: _State) -> Font:
        return self._fonts.get(state.font) or Font("", self.encoding)

    def _properties(self, state: _State) -> Element:
        properties = Element("rPr")
        put(properties, "rFonts", ascii=self._font(state).name)
        for tag, value in state.character.items():
            put(properties, tag, value)
        return properties
