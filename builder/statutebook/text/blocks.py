"""The blocks that a text is laid out in, and the words in them that a diff compares."""

import re
from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from functools import cached_property, lru_cache
from itertools import chain
from typing import Literal

from statutebook.text.inline import TextSpan
from statutebook.text.tokens import Word, tokenize

LABEL, DASH, CAPTION = "l", "d", "t"
"""The styles of a clause's label, of a dash after it, and of a caption such as "Sessions:"."""
CELL_END, BLOCK_END = Word("\t", "", "\t"), Word("\n", "", "\n")

Kind = Literal[
    "paragraph", "byline", "title", "heading", "clause", "bullet", "code", "header row", "row", "break"
]
Status = Literal["same", "changed", "moved away", "moved here"]

_SENTENCE_END = re.compile(r"(?<=\. )(?=\S)|(?<=。)(?=\w)")


@dataclass(frozen=True)
class Block:
    kind: Kind
    cells: tuple[tuple[TextSpan, ...], ...]
    """One, except in a table's row."""
    depth: int = 0
    """How many clauses and bullets it is in, counting itself."""
    path: tuple[str, ...] = ()
    """The clause that it is in, such as ("6", "d", "1")."""
    anchor: str | None = None
    quoted: int = 0
    """How many block quotes it is in."""
    status: Status = "same"
    """In a redline, what became of it."""

    @property
    def is_item(self) -> bool:
        """Whether it opens the clause or bullet that it is in."""
        return self.depth > 0 and self.kind in ("clause", "bullet", "heading")

    @property
    def text(self) -> str:
        return " ".join(["".join([span.text for span in cell]) for cell in self.cells])

    @cached_property
    def words(self) -> list[Word]:
        """With a marker at the end of each cell, and of the block."""
        words: list[Word] = []
        for cell in self.cells:
            for span in cell:
                _add_words(words, span)
            words.append(CELL_END)
        words[-1] = BLOCK_END
        return words

    @cached_property
    def body(self) -> str:
        """Equal for two blocks that read the same but for their labels."""
        return "\x1f".join([word.key for word in self.words if word.style not in (LABEL, DASH)])


def words_in(blocks: Iterable[Block]) -> list[Word]:
    return list(chain.from_iterable([block.words for block in blocks]))


def clause_anchor(path: Sequence[str]) -> str:
    return "-".join(("c", *path))


def _add_words(words: list[Word], span: TextSpan) -> None:
    if span.text[:1].isspace() and words and words[-1].text:
        words[-1] = words[-1]._replace(text=words[-1].text + " ")
        span = span._replace(text=span.text.lstrip())
    if span.style == LABEL:
        words.append(Word(span.text, span.text, LABEL))
    else:
        for sentence in _SENTENCE_END.split(span.text):
            words += _sentence_words(sentence, span.style, span.target)


@lru_cache(maxsize=4096)
def _sentence_words(sentence: str, style: str, target: str) -> list[Word]:
    """Successive wordings share most of their sentences, and so share the words made of them."""
    words = tokenize(sentence)
    if not style and not target:
        return words
    # A change of emphasis or of a link alone must show in a diff too.
    markup = "" if style == CAPTION and not target else f"\0{style}{target}"
    return [Word(word.key + markup, word.text, style, target) for word in words]
