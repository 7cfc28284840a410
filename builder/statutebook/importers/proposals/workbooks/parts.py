"""The XML files within a zipped workbook."""

from xml.etree import ElementTree
from xml.etree.ElementTree import Element
from zipfile import ZipFile

from statutebook.documents.model import Unreadable

MOST_UNZIPPED_BYTES = 2**28


class WorkbookParts:
    def __init__(self, archive: ZipFile) -> None:
        self._archive = archive
        self._files = {each.filename.replace("\\", "/").lower(): each for each in archive.infolist()}
        self._bytes_read = 0

    def __contains__(self, name: str) -> bool:
        return name.lower() in self._files

    def xml(self, name: str) -> Element:
        """Names lose their namespaces, which differ between versions of one format."""
        file = self._files[name.lower()]
        self._bytes_read += file.file_size
        if self._bytes_read > MOST_UNZIPPED_BYTES:
            raise Unreadable(f"unpacks to over {MOST_UNZIPPED_BYTES // 2**20} MB")
        root = ElementTree.fromstring(self._archive.read(file))
        for element in root.iter():
            element.tag = element.tag.rpartition("}")[2]
            element.attrib = {key.rpartition("}")[2]: value for key, value in element.items()}
        return root
