"""The formatting that is in force at a place in an RTF file."""

from dataclasses import dataclass, field, replace
from xml.etree.ElementTree import Element

from statutebook.documents.rtf.building import Builder
from statutebook.documents.rtf.definitions import Font, Words, put
from statutebook.documents.rtf.groups import Word

_SWITCHES = {"b": "b", "i": "i", "strike": "strike", "striked": "dstrike", "v": "vanish", "deleted": "del"}
_SWITCHES |= {"mvf": "del"} | dict.fromkeys(("ul", "uld", "uldash", "uldb", "ulth", "ulw", "ulwave"), "u")
_POSITIONS = {"super": "superscript", "sub": "subscript", "nosupersub": "baseline"}
_PARAGRAPH_WORDS = frozenset(("s", "li", "fi", "ls", "ilvl", "outlinelevel", "intbl", "itap", "dropcapt"))


@dataclass(slots=True)
class State:
    """A group's changes to this end with the group."""

    builder: Builder
    settings: Words
    """The control words that the document has outside its groups, among which are its defaults."""
    fonts: dict[int | None, Font]
    """By their numbers. The one for None stands in for a font that is not defined."""
    font_number: int | None = None
    character: dict[str, str] = field(default_factory=dict)
    """The values of Word's properties of a run, by their names."""
    paragraph: Words = field(default_factory=dict)
    is_in_nested_row: bool = False

    @property
    def font(self) -> Font:
        number = self.settings.get("deff") if self.font_number is None else self.font_number
        return self.fonts.get(number) or self.fonts[None]

    def copy(self) -> "State":
        return replace(self, character=dict(self.character), paragraph=dict(self.paragraph))

    def follow(self, word: Word) -> None:
        name, number = word
        if name in _SWITCHES and number != 0:
            self.character[_SWITCHES[name]] = "1"
        elif name in _SWITCHES or name == "ulnone":
            self.character.pop(_SWITCHES.get(name, "u"), None)
        elif name in _POSITIONS:
            self.character["vertAlign"] = _POSITIONS[name]
        elif name in ("up", "dn"):
            self.character["position"] = str((6 if number is None else number) * (1 if name == "up" else -1))
        elif name == "lang":
            self.character["lang"] = _language(number)
        elif name == "f":
            self.font_number = number
        elif name == "plain":
            self.character, self.font_number = {}, None
        elif name == "pard":
            self.paragraph = {}
        elif name in _PARAGRAPH_WORDS:
            self.paragraph[name] = number

    def properties(self) -> Element:
        properties = Element("rPr")
        put(properties, "rFonts", ascii=self.font.name)
        for tag, value in ({"lang": _language(self.settings.get("deflang"))} | self.character).items():
            put(properties, tag, value)
        return properties

    def add_text(self, text: str) -> None:
        put(self.new_run(), "t", space="preserve").text = text

    def new_run(self) -> Element:
        run = put(self.builder.paragraph, "r")
        run.append(self.properties())
        return run


def _language(number: int | None) -> str:
    """Only English matters here. It is 9 in the low ten bits of the number, and the others give the country."""
    return "en" if (number or 0) % 1024 in (0, 9) else "other"
