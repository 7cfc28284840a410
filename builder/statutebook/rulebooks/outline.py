"""A document of any format, cut wherever a rule or a section could begin."""

from collections.abc import Sequence
from dataclasses import dataclass, field, replace
from typing import Literal

from statutebook.documents.lines import Line, shown_text
from statutebook.documents.model import Hidden, Unread
from statutebook.rulebooks.captions import Caption

Form = Literal["text", "heading", "bold", "item", "plain", "row", "entry"]
"""How a part opens. An item is in a bulleted list, a row in a table, and an entry in JSON or YAML."""
OmissionKind = Literal["contents", "roster", "record of play", "not in force", "about the document", "chosen"]

DEEPEST = 20
"""How many rules may stand over another."""
UNMARKED = 7
"""The level of a heading that has no markup of one, below any that has."""
A_PARAGRAPH = 400
"""In characters. Less text than this is never much."""
_SENTENCE_ENDS = ".:!?)。"


@dataclass(frozen=True, slots=True)
class Omission:
    """Words of the source that are in no rule, heading or introduction."""

    name: str
    text: str
    kind: OmissionKind
    lines: Sequence[Line] = ()
    is_unread_field: bool = False
    """It is a field of one entry, or a cell of one row, whose meaning is not known."""

    @classmethod
    def of(cls, name: str, lines: Sequence[Line], kind: OmissionKind) -> "Omission":
        return cls(name, shown_text(lines), kind, lines)


@dataclass(eq=False, slots=True)
class Part:
    form: Form
    level: int = 0
    """The level of a heading or an entry, else the indentation."""
    caption: Caption = field(default_factory=Caption)
    head: tuple[Line, ...] = ()
    """The lines that open it."""
    lead: tuple[Line, ...] = ()
    """The text that shares a line with the caption."""
    body: list[Line] = field(default_factory=list)
    above: str = ""
    """The line before, if the part is in the same paragraph."""
    omissions: tuple[Omission, ...] = ()
    """What is left out if it is taken for a rule, such as a row's other cells."""

    @property
    def is_heading(self) -> bool:
        return self.form == "heading"

    @property
    def is_marked(self) -> bool:
        """The document's markup says that it is a heading."""
        return self.is_heading and self.level < UNMARKED

    @property
    def is_wrapped(self) -> bool:
        """The line before it breaks off in a sentence."""
        return self.form != "item" and bool(self.above) and self.above[-1] not in _SENTENCE_ENDS

    @property
    def label(self) -> str:
        """The number that the typesetter gives its heading."""
        return self.head[0].heading.label if self.head and self.head[0].heading else ""

    @property
    def lines(self) -> list[Line]:
        return [*self.head, *self.body]

    @property
    def has_text(self) -> bool:
        return bool(self.lead) or not all(line.is_filler for line in self.body)


@dataclass(frozen=True, slots=True)
class Outline:
    parts: list[Part]
    name: str
    """The file's path or the page's title."""
    fields: dict[str, str] = field(default_factory=dict)
    """The front matter."""
    omissions: tuple[Omission, ...] = ()
    shows_positions: bool = False
    """Its readers see each heading's position as a number, as a wiki's contents give it."""
    hidden: tuple[Hidden, ...] = ()
    unread: tuple[Unread, ...] = ()
    levels: tuple[str, ...] = ()
    """Those that it counts by a word, such as "Article 1"."""
    is_rulebook: bool = True
    """It is known to hold rules and little else, as a wiki's page or a dated copy is, and a README is not."""

    @property
    def has_entries(self) -> bool:
        return any(part.form == "entry" for part in self.parts)

    def copy(self) -> "Outline":
        """Splitting changes the parts that it is given."""
        return replace(self, parts=[replace(part, body=list(part.body)) for part in self.parts])
