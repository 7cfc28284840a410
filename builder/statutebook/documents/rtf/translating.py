"""Translates the text of an RTF file to Word's elements."""

from xml.etree.ElementTree import Element

from statutebook.documents.rtf.building import ROW_WORDS, Builder
from statutebook.documents.rtf.definitions import (
    Font,
    encoding_of,
    fonts_of,
    numbering_of,
    put,
    styles_of,
)
from statutebook.documents.rtf.formatting import State
from statutebook.documents.rtf.groups import Group, Word
from statutebook.documents.word.opening import Margin, WordFile
from statutebook.documents.wordprocessing.numbering import BULLET

_CHARACTERS = {"emdash": "—", "endash": "–", "lquote": "‘", "rquote": "’", "ldblquote": "“", "rdblquote": "”"}
_CHARACTERS |= {"bullet": "•", "_": "-", "zwj": "\u200d", "zwnj": "\u200c", "tab": "\t"}
_CHARACTERS |= dict.fromkeys(("~", "emspace", "enspace", "qmspace"), " ")
_UNSHOWN = {"fonttbl", "colortbl", "stylesheet", "listtable", "listoverridetable", "revtbl", "filetbl", "pn"}
_UNSHOWN |= {"info", "comment", "template", "atnid", "atnauthor", "sp", "xe", "tc"}
_UNSHOWN |= {"nonshppict", "nonesttables", "mmathPict", "shprslt"}
"""These groups are definitions, facts about the file, and copies of its content for older readers."""
_SHOWN_THOUGH_OPTIONAL = ("shppict", "shpinst", "ud", "do", "nesttableprops", "fldinst", "cs")


def translated(document: Group) -> WordFile:
    translator = _Translator(document)
    body = translator.story(document, Element("body"))
    styles, numbering = styles_of(document, translator.encoding), numbering_of(document, translator.encoding)
    return WordFile(body, styles, numbering, translator.notes, translator.comments, translator.margins)


class _Translator:
    def __init__(self, document: Group) -> None:
        self.encoding, self._settings = encoding_of(document), document.words()
        self._fonts = fonts_of(document, self.encoding) | {None: Font("", self.encoding)}
        self.notes: dict[tuple[str, str], Element] = {}
        self.comments: list[Element] = []
        self.margins: list[Margin] = []

    def story(self, group: Group, holder: Element) -> Element:
        state = State(Builder(holder), self._settings, self._fonts)
        self._items(group, state)
        state.builder.finish(state.paragraph, state.properties())
        return holder

    def _items(self, group: Group, state: State) -> None:
        for item in group.content(lambda: state.font.encoding):
            if isinstance(item, Group):
                self._group(item, state.copy())
            elif isinstance(item, Word):
                state.follow(item)
                self._act(item, state)
            else:
                state.add_text(item)

    def _group(self, group: Group, state: State) -> None:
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

    def _is_story(self, group: Group, state: State) -> bool:
        """Translates a group that has paragraphs of its own, if this is one."""
        kind, pages = group.name[:6], group.name[6:]
        if group.name == "footnote":
            note = self.story(group, Element("footnote"))
            self.notes["footnote", str(len(self.notes))] = note
            put(state.new_run(), "footnoteReference", id=len(self.notes) - 1)
        elif group.name == "annotation":
            self.comments.append(self.story(group, Element("comment")))
        elif group.name in ("shptxt", "dptxbxtext"):
            self.story(group, put(put(state.new_run(), "pict"), "txbxContent"))
        elif kind in ("header", "footer") and pages in ("", "l", "r", "f"):
            is_shown = {"f": "titlepg" in self._settings, "l": "facingp" in self._settings}.get(pages, True)
            self.margins.append(Margin(self.story(group, Element("hdr")), kind, is_shown))
        else:
            return False
        return True

    def _is_drawing(self, group: Group, state: State) -> bool:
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
            put(put(put(state.new_run(), "pict"), "shape", alt=description), "imagedata")
        elif group.name == "object":
            drawing = put(state.new_run(), "object")
            put(drawing, "OLEObject", ProgID=group.first("objclass").text(self.encoding))
            put(drawing, "imagedata")
        return group.name in ("pict", "NeXTGraphic", "object")

    def _field(self, group: Group, state: State) -> None:
        for item in group.items:
            if isinstance(item, Word):
                state.follow(item)
        for kind, part in (("begin", "fldinst"), ("separate", "fldrslt"), ("end", "")):
            put(state.new_run(), "fldChar", fldCharType=kind)
            if part:
                self._items(group.first(part), state.copy())

    def _equation(self, group: Group, state: State) -> Element:
        """Each of Word's elements for equations is a group, whose name is the element's with an m before it."""
        element = Element(group.name[1:] if group.name.startswith("m") else "box")
        for item in group.items:
            if isinstance(item, Word):
                state.follow(item)
            elif isinstance(item, Group):
                element.append(self._equation(item, state.copy()))
        if element.tag.endswith("Pr"):
            for setting, each in zip(element, group.groups(), strict=True):
                setting.set("val", each.text(self.encoding))
        elif text := group.text(state.font.encoding):
            run = put(put(element, "del") if "del" in state.character else element, "r")
            run.append(state.properties())
            put(run, "t").text = text
            element.tag = "box" if element.tag == "r" else element.tag
        return element

    def _act(self, word: Word, state: State) -> None:
        name, builder = word.name, state.builder
        if name in _CHARACTERS:
            state.add_text(_CHARACTERS[name])
        elif name in ("line", "page", "column"):
            put(state.new_run(), "br")
        elif name == "par" or (name == "sect" and len(builder.paragraph)):
            builder.end_paragraph(state.paragraph, state.properties())
        elif name in ("cell", "nestcell"):
            builder.end_cell(state.paragraph, state.properties(), is_nested=name == "nestcell")
        elif name in ("row", "nestrow"):
            builder.end_row(is_nested=name == "nestrow")
        elif name in ROW_WORDS:
            builder.define_row(word, state.is_in_nested_row)
