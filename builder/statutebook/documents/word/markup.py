"""Walks through the elements that only wrap content, such as tracked changes, links and content controls."""

from collections.abc import Container, Iterable, Iterator
from typing import NamedTuple
from xml.etree.ElementTree import Element

from statutebook.documents.word.fields import linked
from statutebook.documents.wordprocessing.flow import DELETED
from statutebook.documents.wordprocessing.packages import NOTHING, child

DELETIONS = ("del", "moveFrom")


class Context(NamedTuple):
    """What the surrounding elements say of their content."""

    hiding: str = ""
    """If it is not shown, this is the kind of hidden passage that it counts as."""
    link: str = ""
    paragraph_style: str | None = None
    table_style: str | None = None

    def hidden_as(self, what: str) -> "Context":
        return self._replace(hiding=self.hiding or what)


def within(
    holder: Iterable[Element], wanted: Container[str], context: Context
) -> Iterator[tuple[Element, Context]]:
    """Yields the outermost elements of the wanted kinds. Unknown wrappers are entered, so that no words are lost."""
    for element in holder:
        if element.tag in wanted:
            yield element, context
        elif element.tag in DELETIONS:
            yield from within(element, wanted, context.hidden_as(DELETED))
        elif element.tag == "hyperlink":
            link = linked(element.get("target", ""), element.get("anchor", ""))
            yield from within(element, wanted, context._replace(link=link))
        elif element.tag == "AlternateContent":
            yield from within(_one_version(element), wanted, context)
        elif len(element) and not element.tag.endswith("Pr"):
            yield from within(element, wanted, context)


def words_in(element: Element) -> str:
    """Returns all the text in an element, so that it can be counted."""
    found = within(element, ("p", "t", "delText"), Context())
    return "".join(f" {words_in(each)} " if each.tag == "p" else each.text or "" for each, _ in found)


def is_deleted(properties: Element) -> bool:
    return any(each.tag in (*DELETIONS, "cellDel") for each in properties)


def _one_version(versions: Element) -> Element:
    """The fallback is written in markup that every reader knows, but it may be only a picture of the words."""
    choice, fallback = child(versions, "Choice"), child(versions, "Fallback")
    has_words = choice.find(".//t") is not None or choice.find(".//docPr") is not None
    return choice if has_words or fallback is NOTHING else fallback
