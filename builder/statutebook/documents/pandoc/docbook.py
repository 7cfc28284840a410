"""DocBook. The XML is parsed here, so that entities and includes come from the source, and Pandoc reads the result."""

from collections.abc import Iterator
from dataclasses import replace
from html.entities import html5
from xml.etree.ElementTree import Element, TreeBuilder, tostring
from xml.parsers import expat

from statutebook.documents.lines import lines_of, shown_text
from statutebook.documents.model import Document, Span, Unread, Unreadable
from statutebook.documents.pandoc.building import paragraph, plain
from statutebook.documents.pandoc.marks import label_mark, unmarked
from statutebook.documents.pandoc.running import run
from statutebook.documents.pandoc.sources import Sources
from statutebook.documents.pandoc.tree import Tree
from statutebook.text.counters import counter

_STYLES = {"arabic": "1", "loweralpha": "a", "lowerroman": "i", "upperalpha": "A", "upperroman": "I"}
_HIDDEN = {"remark", "comment", "annotation"}
_NOT_TEXT = {"indexterm", "titleabbrev", "subtitle", "mediaobject", "inlinemediaobject", "alt", "math", "toc"}
_INCLUDE = "http://www.w3.org/2001/XInclude include"
_PLACE = "our-place"


class _Parsing:
    """Builds a tree without namespaces, in which each element has its place."""

    def __init__(self, source: str, sources: Sources) -> None:
        self.sources = sources
        self.builder = TreeBuilder()
        parser = expat.ParserCreate("utf-8", " ")
        parser.UseForeignDTD(True)
        parser.SetParamEntityParsing(expat.XML_PARAM_ENTITY_PARSING_ALWAYS)
        self._parse(parser, source)

    def _parse(self, parser: expat.XMLParserType, source: str) -> None:
        def place() -> str:
            return self.sources.place(parser.CurrentLineNumber)

        def start(name: str, attributes: dict[str, str]) -> None:
            own = {key.rpartition(" ")[2]: value for key, value in attributes.items()}
            if name != _INCLUDE and "href" in own and name.endswith("link"):
                name, own["url"] = "ulink", own.pop("href")
            self.builder.start(
                "our-include" if name == _INCLUDE else name.rpartition(" ")[2], own | {_PLACE: place()}
            )

        def entity(context: str | None, base: str | None, name: str | None, public: str | None) -> int:
            """Only a part of the text is missed. Declarations that are not there are DocBook's own."""
            if found := name and self.sources.find([name], base or None):
                with self.sources.reading(found[0]):
                    self._parse(parser.ExternalEntityParserCreate(context, "utf-8"), found[1])
            elif context:
                self.builder.data(self.sources.missing(place()))
            else:
                parser.ExternalEntityParserCreate(context, "utf-8").Parse("", True)
            return 1

        def undeclared(name: str, is_parameter: bool) -> None:
            if not is_parameter:
                self.builder.data(html5.get(f"{name};") or self.sources.unread(f"the entity {name}", place()))

        parser.SetBase(self.sources.open[-1])
        parser.StartElementHandler, parser.EndElementHandler = start, self.builder.end
        parser.CharacterDataHandler = lambda text: self.builder.data(unmarked(text))
        parser.CommentHandler = lambda text: self.sources.hide("comments", text)
        parser.ExternalEntityRefHandler, parser.SkippedEntityHandler = entity, undeclared
        try:
            parser.Parse(source.encode(errors="replace"), True)
        except expat.ExpatError as error:
            raise Unreadable(f"is not valid XML at {self.sources.place(error.lineno)}") from None


def prepare(source: str, sources: Sources) -> Element:
    root = _Parsing(source, sources).builder.close()
    _settle(root, sources)
    return root


def _settle(parent: Element, sources: Sources) -> None:
    """Takes out what is hidden and brings in what is included."""
    for element in parent:
        if element.tag in _HIDDEN or element.get("revisionflag") == "deleted":
            sources.hide(
                "comments" if element.tag in _HIDDEN else "deleted passages", " ".join(element.itertext())
            )
            _become(element, Element("phrase"))
        elif element.tag == "our-include":
            _become(element, _included(element, sources))
        else:
            _settle(element, sources)


def _become(element: Element, other: Element) -> None:
    element.tag, element.attrib, element.text, element[:] = other.tag, other.attrib, other.text, list(other)


def _included(request: Element, sources: Sources) -> Element:
    found, result = sources.find([request.get("href", "")]), Element("phrase")
    if found and request.get("parse") == "text":
        result.text = found[1]
        return result
    if found:
        with sources.reading(found[0]):
            result.append(_Parsing(found[1], sources).builder.close())
            _settle(result, sources)
        name = request.get("xpointer", "").removeprefix("element(").removesuffix(")")
        for element in result[0].iter():
            if not name or element.get("id") == name:
                return element
    result = Element("phrase")
    result.text = sources.missing(request.attrib[_PLACE])
    return result


def _label(parent: Element, depth: int = 0, outer: str = "") -> None:
    """Marks each item's label. The styles of nested lists follow one another, as DocBook's stylesheets have it."""
    last = 0
    for element in parent:
        if element.tag != "orderedlist":
            _label(element, depth, outer)
            continue
        style = _STYLES.get(element.get("numeration", ""), list(_STYLES.values())[depth % len(_STYLES)])
        last = (
            _number(
                element.get("startingnumber"), last + 1 if element.get("continuation") == "continues" else 1
            )
            - 1
        )
        for item in element.findall("listitem"):
            last = _number(item.get("override"), last + 1)
            label = f"{outer if element.get('inheritnum') == 'inherit' else ''}{counter(last, style)}."
            item.attrib.setdefault("xreflabel", label[:-1])
            _label(item, depth + 1, label)
            if not len(item) or item[0].tag not in ("para", "simpara"):
                item.insert(0, Element("para"))
            item[0].text = label_mark(label) + (item[0].text or "")


def _lift_titles(root: Element) -> None:
    """Pandoc drops the title of a list, so it becomes a paragraph above it."""
    for parent in list(root.iter()):
        children = []
        for child in parent:
            if child.tag.endswith("list") and (title := child.find("title")) is not None:
                child.remove(title)
                title.tag = "para"
                children.append(title)
            children.append(child)
        parent[:] = children


def _number(text: str | None, otherwise: int) -> int:
    return int(text) if text and text.isdecimal() and len(text) < 10 else otherwise


def _refer(root: Element, sources: Sources) -> None:
    targets = {element.get("id"): element for element in root.iter()}
    for element in list(root.iter()):
        if element.tag == "xref" or (element.tag == "link" and not (element.text or len(element))):
            target, result = (
                targets.get(element.get("endterm") or element.get("linkend", "")),
                Element("phrase"),
            )
            if target is not None:
                named = (
                    target
                    if element.get("endterm")
                    else next(
                        (
                            each
                            for path in ("title", "*/title", "term", "glossterm")
                            for each in target.findall(path)
                        ),
                        Element(""),
                    )
                )
                result.text = target.get("xreflabel") or unmarked("".join(named.itertext()))
            result.text = result.text or sources.unread(
                "a reference that leads nowhere", element.attrib[_PLACE], False
            )
            _become(element, result)


def _texts(element: Element) -> Iterator[tuple[str, str]]:
    """Gives each run of text that ought to be shown, with its place."""
    if element.tag not in _NOT_TEXT and not element.tag.endswith("info"):
        yield from (
            (text or "", element.get(_PLACE, ""))
            for text in (element.text, *(child.tail for child in element))
        )
        for child in element:
            yield from _texts(child)


def read(source: str, sources: Sources) -> Document:
    root = prepare(source, sources)
    texts = list(_texts(root))
    _label(root)
    _refer(root, sources)
    _lift_titles(root)
    for element in root.iter():
        element.attrib.pop(_PLACE, None)
        if element.tag == "math":
            element.set("xmlns", "http://www.w3.org/1998/Math/MathML")
    document = Tree(sources.unreads).document(run(tostring(root, encoding="utf-8"), "docbook"))
    # Pandoc drops the text of some elements without a word in its log.
    shown = set(shown_text(lines_of(document.blocks)).split())
    lost = dict.fromkeys(place for text, place in texts if _is_lost(plain(text).text, shown))
    unread = [
        Span("", unread=Unread("text that Pandoc passed over", place, holds_words=True)) for place in lost
    ]
    return replace(document, blocks=(*paragraph(unread), *document.blocks))


def _is_lost(text: str, shown: set[str]) -> bool:
    """The first and last words may be joined to those of other elements, so they are not looked for."""
    return not shown.issuperset(text.split()[1:-1])
