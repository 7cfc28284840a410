"""Rich Text Format, with tracked changes accepted.

RTF is another spelling of what a Word file holds. So it is translated to Word's elements, and read as those are.
"""

from statutebook.documents.model import Document
from statutebook.documents.rtf.groups import parsed
from statutebook.documents.rtf.translating import translated
from statutebook.documents.word.reading import document_of


def rtf_document(content: bytes) -> Document:
    return document_of(translated(parsed(content)))
