"""TeX lets a group begin in one item and end in the next, and Pandoc does not."""

import re

_PIECE = re.compile(
    r"\\begin\{verbatim\}.*?\\end\{verbatim\}|\\(?:begin|end)\{[^{}]*\}|\\(?:item|section)\b|\\.|[{}]",
    re.DOTALL,
)
_BEFORE_AN_ARGUMENT = re.compile(r"(?:\\(?!item\b|par\b)[a-zA-Z]+ ?|\])\Z")
_LONGEST_COMMAND = 40


def well_nested(text: str) -> str:
    """Takes away the braces of each plain group that an item, a section or either end of a list cuts through."""
    groups: list[int] = []
    """Where each open group began."""
    floors: list[int] = []
    """For each open environment, how many groups were open as it began."""
    dropped: set[int] = set()
    for piece in _PIECE.finditer(text):
        if piece[0] == "{":
            groups.append(piece.start())
        elif piece[0] == "}":
            if groups and floors and floors[-1] >= len(groups):
                dropped.update(_plain(groups[-1:], text))
                floors = [min(floor, len(groups) - 1) for floor in floors]
            if not groups or groups.pop() in dropped:
                dropped.add(piece.start())
        elif piece[0].startswith("\\begin") and "verbatim" not in piece[0]:
            floors.append(len(groups))
        elif piece[0].startswith(("\\end", "\\item", "\\section")):
            dropped.update(_plain(groups[floors[-1] if floors else 0 :], text))
            del floors[len(floors) - piece[0].startswith("\\end") :]
    dropped.update(groups)
    return (
        "".join(" " if at in dropped else character for at, character in enumerate(text)) if dropped else text
    )


def _plain(groups: list[int], text: str) -> list[int]:
    """Those that are not a command's argument."""
    return [at for at in groups if not _BEFORE_AN_ARGUMENT.search(text[max(at - _LONGEST_COMMAND, 0) : at])]
