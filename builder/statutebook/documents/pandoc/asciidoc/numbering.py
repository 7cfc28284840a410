"""The numbers that Asciidoctor gives to sections."""

from collections.abc import Mapping

from statutebook.text.counters import counter

_SPECIAL = {
    "abstract",
    "acknowledgments",
    "bibliography",
    "colophon",
    "dedication",
    "glossary",
    "index",
    "preface",
}
_NO_SECTION = {"discrete", "float"}
_USUAL_DEPTH = "3"


class Numbering:
    def __init__(self) -> None:
        self.headings: list[tuple[int, str]] = []
        """The level and the number of each so far."""
        self._open: list[tuple[int, str, int]] = [(0, "", 0)]
        """The level and the number of each open section, and how many numbered ones it holds."""
        self._appendices = 0

    def add(self, level: int, style: str, attributes: Mapping[str, str]) -> None:
        """`style` is the first of the heading's own attributes, such as "appendix"."""
        number = "" if style in _NO_SECTION or not level else self._opened(level, style, attributes)
        self.headings.append((level, number))

    def _opened(self, level: int, style: str, attributes: Mapping[str, str]) -> str:
        while self._open[-1][0] >= level:
            self._open.pop()
        outer, stem, count = self._open[-1]
        depth = attributes.get("sectnumlevels", _USUAL_DEPTH)
        is_on = (
            ("sectnums" in attributes or "numbered" in attributes)
            and depth.isdecimal()
            and level <= int(depth)
        )
        number = ""
        if style == "appendix":
            self._appendices += 1
            number = counter(self._appendices, "A")
        elif is_on and (stem or not outer) and (style not in _SPECIAL or attributes.get("sectnums") == "all"):
            self._open[-1] = outer, stem, count + 1
            number = f"{stem}.{count + 1}".lstrip(".")
        self._open.append((level, number, 0))
        return number
