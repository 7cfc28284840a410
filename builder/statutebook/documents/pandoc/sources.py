"""The files that one document is made of. They come from its revision, and from nowhere else."""

import posixpath
from collections.abc import Iterator, Sequence
from contextlib import contextmanager

from statutebook.documents.model import Fetch, Hidden, Unread, Unreadable
from statutebook.documents.pandoc.marks import mark, unmarked

MOST_INCLUDED = 20_000_000
"""In bytes. A few small files that each include the next ten times would otherwise fill the memory."""
MOST_INCLUSIONS = 10_000


class Sources:
    """It also gathers what is hidden or missing, as the files are prepared for their parser."""

    def __init__(self, path: str, fetch: Fetch) -> None:
        self.path = path
        self.asked: set[str] = set()
        self.hidden: list[Hidden] = []
        self.unreads: list[Unread] = []
        self.open = [path]
        """The file that is being read is last, after those that include it."""
        self._fetch = fetch
        self._size = self._count = 0

    def find(self, names: Sequence[str], beside: str | None = None) -> tuple[str, str] | None:
        """Gives the path and text of the first of these files that exists and is not open already."""
        for name in names:
            path = self.resolved(name, beside)
            if path is None or path in self.open:
                continue
            self.asked.add(path)
            if (content := self._fetch(path)) is not None:
                return path, self._text(path, content)
        return None

    def resolved(self, name: str, beside: str | None = None) -> str | None:
        """Gives the path from the source's top, or None if the name leads outside the source."""
        path = posixpath.normpath(
            posixpath.join(posixpath.dirname(self.open[-1] if beside is None else beside), name)
        )
        is_outside = (
            path.split("/")[0] in ("", ".", "..")
            or name.startswith("~")
            or any(sign in name for sign in ":\\\0\n")
        )
        return None if is_outside else path

    def _text(self, path: str, content: bytes) -> str:
        self._size, self._count = self._size + len(content), self._count + 1
        if self._size > MOST_INCLUDED or self._count > MOST_INCLUSIONS:
            raise Unreadable("includes too much to be read")
        try:
            return cleaned(content.decode("utf-8-sig"))
        except UnicodeDecodeError:
            raise Unreadable(f"includes {path}, which is not UTF-8 text") from None

    @contextmanager
    def reading(self, path: str) -> Iterator[None]:
        self.open.append(path)
        try:
            yield
        finally:
            self.open.pop()

    def place(self, line: int, path: str | None = None) -> str:
        path = path or self.open[-1]
        return f"line {line}" if path == self.path else f"line {line} of {path}"

    def hide(self, what: str, text: str) -> None:
        if (passage := Hidden.of(what, text)).word_count:
            self.hidden.append(passage)

    def unread(self, what: str, place: str, holds_words: bool = True) -> str:
        """Gives the mark that stands for it in the text."""
        self.unreads.append(Unread(what, place, holds_words))
        return mark(str(len(self.unreads) - 1))

    def missing(self, place: str) -> str:
        return self.unread(MISSING, place)


MISSING = "an included file that is missing, is outside the source or includes itself"


def cleaned(source: str) -> str:
    return unmarked(source).replace("\r\n", "\n").replace("\r", "\n")
