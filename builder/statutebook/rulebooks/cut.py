"""How a document is cut into rules. It is decided once, and every revision is then read by it."""

from dataclasses import dataclass
from typing import Literal

Split = Literal[
    "names", "outline", "levels", "list", "headings", "titles", "paragraphs", "entries", "files", "code"
]
"""What a rule is.

- names: whatever has a lasting name, such as "Rule 5" or "101". Headings inside it are its text.
- outline: each heading, and each numbered article, section or clause.
- levels: only the parts of the levels that the user has named.
- list: as for an outline, and each item of the document's one list.
- headings: each heading, by its number if it has one.
- titles: each heading, by all its words.
- paragraphs: each paragraph, or each title with the paragraphs after it.
- entries: each entry of a file in JSON or YAML.
- files: each of several files, unless it numbers several rules.
- code: each of several files, which is shown as it is.
"""

FILE_BY_FILE: tuple[Split, ...] = ("entries", "files", "code")
"""With any other split, several files are read as one document."""
Wish = Literal["headings", "numbers", "names", "outline", "list", "titles", "paragraphs"]
"""What a user may ask for. The first two leave the document to settle which split that comes to."""

SPLITS_FOR: dict[Wish, tuple[Split, ...]] = {
    "headings": ("headings", "titles"),
    "numbers": ("names", "list"),
    "names": ("names",),
    "outline": ("outline",),
    "list": ("list",),
    "titles": ("titles",),
    "paragraphs": ("paragraphs",),
}


@dataclass(frozen=True, slots=True)
class Cut:
    split: Split
    levels: tuple[str, ...] = ()
    """How the parts of each level open, outermost first, such as "Article I" and "1.1"."""
    under: str | None = None
    """The heading over the rules, in a document that is about other things too."""
    preface: bool = False
    """Headings before the first numbered rule are the introduction."""
    sections: bool = False
    """Unnumbered headings over numbered rules only sort them, and are no rules themselves."""
    leave_out: tuple[str, ...] = ()
    """Headings whose text is no part of the law."""


@dataclass(frozen=True, slots=True)
class Choices:
    """What the user has settled for every revision."""

    split: Wish | None = None
    levels: tuple[str, ...] = ()
    leave_out: frozenset[str] = frozenset()
    """Headings, in lower case."""
    keeps_dateline: bool = False
    """A date under the title stays in the introduction, since no report could say that it was left out."""
