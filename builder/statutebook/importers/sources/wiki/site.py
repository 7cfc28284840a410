"""What a wiki says of itself, and how it spells titles."""

import re
import unicodedata
from dataclasses import dataclass, field

_FILE, _TEMPLATE, _CATEGORY = 6, 10, 14
_SUBJECTS = {
    2: "User",
    4: "Project",
    _FILE: "File",
    8: "MediaWiki",
    _TEMPLATE: "Template",
    12: "Help",
    _CATEGORY: "Category",
}
_ENGLISH = {0: "", 1: "Talk"} | _SUBJECTS | {key + 1: f"{name} talk" for key, name in _SUBJECTS.items()}
"""Every wiki knows its namespaces by these names too, whatever its language."""
_LINK_PREFIX = re.compile(
    r"(?is)<(nowiki|pre|syntaxhighlight|source)\b[^>]*(?<!/)>.*?(?:</\1|\Z)|\[\[([^\[\]|:\n]+):"
)


@dataclass(slots=True)
class Site:
    name: str | None = None
    pages: str | None = None
    """The address of the wiki's pages, with $1 for a title."""
    _names: dict[int, str] = field(default_factory=lambda: dict(_ENGLISH))
    _keys: dict[str, int] = field(
        default_factory=lambda: {_folded(name): key for key, name in _ENGLISH.items()}
    )
    _case_sensitive: set[int] = field(default_factory=set)

    def add_namespace(self, key: int, name: str, case: str | None) -> None:
        self._names[key] = name
        self.add_alias(key, name)
        if case == "case-sensitive":
            self._case_sensitive.add(key)

    def add_alias(self, key: int, name: str) -> None:
        self._keys[_folded(name)] = key

    def normal(self, title: str) -> str:
        """Returns the title as the wiki itself would write it."""
        key, name = self._split(_spaced(title.partition("#")[0]).removeprefix(":"))
        if key not in self._case_sensitive and len(name[:1].upper()) == 1:
            name = name[0].upper() + name[1:]
        return f"{self._names.get(key, '')}:{name}" if key else name

    def transcluded_title(self, title: str) -> str:
        """The reader of wikitext takes a namespace that it does not know for the start of a template's name."""
        key, name = self._split(title)
        return self.normal(name if key == _TEMPLATE and self._split(name)[0] else title)

    def with_english_links(self, text: str) -> str:
        """Links that show a picture or give a category get the names that the reader of wikitext knows."""

        def in_english(found: re.Match[str]) -> str:
            key = self._keys.get(_folded(found[2] or ""))
            return f"[[{_ENGLISH[key]}:" if key in (_FILE, _CATEGORY) else found[0]

        return _LINK_PREFIX.sub(in_english, text)

    def _split(self, title: str) -> tuple[int, str]:
        prefix, colon, name = title.partition(":")
        key = self._keys.get(_folded(prefix), 0) if colon else 0
        return key, (name if key else title).strip()


def _spaced(name: str) -> str:
    return " ".join(unicodedata.normalize("NFC", name).replace("_", " ").split())


def _folded(name: str) -> str:
    return _spaced(name).casefold()
