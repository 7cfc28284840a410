"""OpenDocument text, zipped (.odt) or flat (.fodt), with tracked changes accepted."""

from xml.etree.ElementTree import Element

from statutebook.documents.lines import lines_of, shown_text
from statutebook.documents.model import Aside, Document, Unreadable
from statutebook.documents.opendocument.reading import Story
from statutebook.documents.opendocument.styles import Styles
from statutebook.documents.wordprocessing.flow import HIDDEN, Progress
from statutebook.documents.wordprocessing.packages import NOTHING, Package, child, parsed
from statutebook.documents.wordprocessing.tables import without_frame

_KIND = "an OpenDocument text"


def open_document(content: bytes) -> Document:
    main, common = _unpacked(content) if content.startswith(b"PK") else [parsed(content, "its XML")] * 2
    if (body := child(main, "body/text")) is NOTHING:
        raise Unreadable(f"is not {_KIND} that can be read")
    progress, styles = Progress(), Styles(common, main)
    blocks = Story(styles, progress).blocks(body)
    # The automatic styles of the headers are apart from those of the body, and may have the same names.
    margins, asides = Story(Styles(common, common), progress), []
    for page in styles.pages_used(body):
        for margin in page:
            name = margin.tag.partition("-")[0]
            if name in ("header", "footer"):
                shown = margins.blocks(margin, HIDDEN if margin.get("display") == "false" else "")
                asides.append(Aside(name, " ".join(shown_text(lines_of(shown)).split())))
    asides = [aside for aside in dict.fromkeys(asides) if aside.text]
    return Document(without_frame(blocks), hidden=progress.hidden(), asides=tuple(asides))


def _unpacked(content: bytes) -> list[Element]:
    """Returns the content and the styles. Equations are put in their places, as they are in a flat file."""
    package = Package(content, _KIND)
    if package.optional_part("META-INF/manifest.xml").find(".//encryption-data") is not None:
        raise Unreadable("is encrypted, and must be saved without its password")
    main = package.optional_part("content.xml")
    for embedded in main.findall(".//frame/object"):
        folder = embedded.get("href", "").removeprefix("./").rstrip("/")
        embedded.append(package.optional_part(f"{folder}/content.xml"))
    return [main, package.optional_part("styles.xml")]
