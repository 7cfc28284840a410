"""Word's .docx files, with tracked changes accepted. The format is WordprocessingML, of ECMA-376."""

from statutebook.documents.model import Document
from statutebook.documents.word.opening import opened
from statutebook.documents.word.reading import document_of


def word_document(content: bytes) -> Document:
    return document_of(opened(content))
