"""Runs of apostrophes as bold and italic. Each line is read by itself."""

import re

_RUN = re.compile(r"('{5}(?!')|'{2,3}(?!'))")
_TAGS = {2: "i", 3: "b", 5: "ib"}


def with_emphasis(line: str) -> str:
    if "''" not in line:
        return line
    # Texts and runs alternate. Apostrophes that a run has to spare stay with the text before it.
    pieces = _RUN.split(line)
    toggled = "".join(_TAGS[len(run)] for run in pieces[1::2])
    if toggled.count("i") % 2 and toggled.count("b") % 2:
        _take_one_for_an_apostrophe(pieces)
    opened = ""
    for index in range(1, len(pieces), 2):
        tags = _TAGS[len(pieces[index])]
        following = "".join(tag for tag in "ib" if (tag in opened) != (tag in tags))
        if following.startswith(opened):
            pieces[index] = _opening(following[len(opened) :])
        else:
            pieces[index] = _closing(opened) + _opening(following)
        opened = following
    return "".join(pieces) + _closing(opened)


def _take_one_for_an_apostrophe(pieces: list[str]) -> None:
    """As in l'''amour'', a run of three is chosen: best after a single letter, and worst after a space."""

    def rank(index: int) -> int:
        before = pieces[index - 1].encode()
        return 2 if before[-1:] == b" " else int(before[-2:][:1] != b" ")

    if runs := [index for index in range(1, len(pieces), 2) if len(pieces[index]) == 3]:
        chosen = min(runs, key=rank)
        pieces[chosen - 1 : chosen + 1] = [f"{pieces[chosen - 1]}'", "''"]


def _opening(tags: str) -> str:
    return "".join(f"<{tag}>" for tag in tags)


def _closing(tags: str) -> str:
    return "".join(f"</{tag}>" for tag in reversed(tags))
