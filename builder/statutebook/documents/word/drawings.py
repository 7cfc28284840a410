"""Pictures, text boxes and embedded objects, in both the present markup for drawings and the older one."""

import re
from collections.abc import Iterator
from xml.etree.ElementTree import Element

from statutebook.documents.model import Span
from statutebook.documents.word.markup import Context, within, words_in
from statutebook.documents.wordprocessing.flow import HIDDEN, Progress
from statutebook.documents.wordprocessing.packages import NOTHING, child

_SHAPES = ("anchor", "inline", "wgp", "grpSp", "wsp", "pic", "group", "shape", "rect", "roundrect", "oval")
_CONTENTS = ("txbxContent", "textpath", "relIds", "chart", "blip", "imagedata")
_ONLY_A_PICTURE = re.compile(r"(?i)^icon$|^pbrush$|\.picture")
"""An embedded object that is shown as an icon, or that comes from a painting program, has no words to lose."""
_INVISIBLE = re.compile(r"visibility\s*:\s*hidden")


def drawing_of(drawing: Element, progress: Progress) -> Iterator[Span | Element]:
    """Yields what stands in the line, and the content of each text box. Mere lines and shapes give nothing."""
    embedded = child(drawing, "OLEObject", "objectEmbed", "objectLink", "control")
    if embedded is not NOTHING and not any(map(_ONLY_A_PICTURE.search, embedded.attrib.values())):
        yield progress.unread("an embedded object", holds_words=True)
    elif drawing.tag == "contentPart":
        yield progress.picture("")
    else:
        yield from _shapes(drawing, "", progress)


def _shapes(holder: Element, description: str, progress: Progress) -> Iterator[Span | Element]:
    for element, _ in within(holder, _SHAPES + _CONTENTS, Context()):
        about = child(element, "docPr", "cNvPr", "nvPicPr/cNvPr")
        if about.get("hidden") in ("1", "true") or _INVISIBLE.search(element.get("style", "")):
            progress.pass_over(HIDDEN, words_in(element))
        elif element.tag in _SHAPES:
            own = about.get("descr") or about.get("title") or element.get("alt", "")
            yield from _shapes(element, description or own, progress)
        elif element.tag == "txbxContent":
            yield element
        elif element.tag == "textpath":
            yield Span(f" {element.get('string', '')} ")
        elif element.tag == "relIds":
            yield progress.unread("a diagram")._replace(text=" ".join(element.get("words", "").split()))
        elif element.tag == "chart":
            yield progress.unread("a chart")
        else:
            yield progress.picture(description)
