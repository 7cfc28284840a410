"""Reading labels.csv, in which a researcher marks events."""

import csv
import io
import re
from collections.abc import Iterator
from pathlib import Path
from urllib.parse import unquote

from statutebook.events import Label
from statutebook.events.values import MAX_NAME, keyword
from statutebook.problems import BadInput, Problem, quoted, stop_if_hopeless, suggest
from statutebook.readers.files import read_text

_COLUMNS = ("event", "label", "by", "comment")
_GAME_IN_A_LINK = re.compile(r".*/games/([^/]+)/")
_A_LONG_NAME = 40
_END = "\uffff"


def read_labels(path: Path) -> tuple[Label, ...]:
    """Raises BadInput with every row that is malformed. Whether each event exists is known only after the replay."""
    rows = _rows(path)
    place, headings = next(rows, ("", []))
    names = list(map(keyword, headings))
    _check_headings(names, path, place)
    labels: dict[object, Label] = {}
    problems: list[Problem] = []
    for place, cells in rows:
        row = dict(zip(names, cells, strict=False))
        event, label = _anchor(row.get("event", "")), " ".join(row.get("label", "").split())
        by, comment = " ".join(row.get("by", "").split()) or None, row.get("comment") or None
        if any(cell for name, cell in zip([*names, *[""] * len(cells)], cells, strict=False) if not name):
            fault = (
                "the row has more cells than there are headings",
                "put a text that holds a comma in quotes",
            )
        elif not (event and label):
            fault = f"the row has no {'label' if event else 'event'}", "fill it in or remove the row"
        elif (game := _GAME_IN_A_LINK.search(unquote(row["event"]))) and not _is_alike(
            game[1], path.resolve().parent.name
        ):
            fault = (
                f"this link is to the game {quoted(game[1])}",
                "move the row to that game, or give the anchor alone",
            )
        elif len(label) > MAX_NAME:
            fault = f"the label is over {MAX_NAME} characters", "move the rest to 'comment'"
        else:
            labels.setdefault((event, label, by, comment), Label(event, label, by, comment, str(path), place))
            continue
        problems.append(Problem(str(path), place, *fault))
        stop_if_hopeless(problems, str(path))
    if problems:
        raise BadInput(*problems)
    return tuple(labels.values())


def _anchor(written: str) -> str:
    """A link that was copied from a page has it after '#', or as the event that the reader had stepped to."""
    stepped = re.search(r"[?&]at=(\w+)[^#]*$", written)
    return (stepped[1] if stepped else written.rpartition("#")[2]).lower()


def _is_alike(slug: str, folder: str) -> bool:
    """An address keeps the letters and digits of its game's folder, unless that has a very long name."""
    short, whole = (re.sub(r"[\W_]", "", each).casefold() for each in (slug, folder))
    return short == whole or (len(slug) >= _A_LONG_NAME and whole.startswith(short))


def _rows(path: Path) -> Iterator[tuple[str, list[str]]]:
    """A spreadsheet may have saved the file with semicolons or tabs, as its first line then shows."""
    text = read_text(path)
    delimiter = max(",;\t", key=text.lstrip().partition("\n")[0].count)
    # A quote that is never closed would swallow this last row, with all the others after it.
    reader = csv.reader(io.StringIO(f"{text}\n{_END}"), delimiter=delimiter, skipinitialspace=True)
    line = 1
    try:
        for row in reader:
            if row == [_END]:
                return
            if row and row[-1].endswith(f"\n{_END}"):
                raise BadInput(Problem(str(path), f"line {line}", "a quote is never closed", "close it"))
            if any(cells := [cell.strip() for cell in row]):
                yield f"line {line}", cells
            line = reader.line_num + 1
    except csv.Error as error:
        raise BadInput(
            Problem(str(path), f"line {line}", f"this is not CSV ({error})", "check the quotes")
        ) from None


def _check_headings(names: list[str], path: Path, place: str) -> None:
    """Columns of the researcher's own are allowed, and are not read. One that looks like a slip is refused."""
    wanted = f"begin the file with the line {','.join(_COLUMNS)}"
    for name in filter(None, names):
        if names.count(name) > 1:
            raise BadInput(Problem(str(path), place, f"the column {quoted(name)} is there twice", "keep one"))
        absent = [each for each in _COLUMNS if each not in names]
        if name not in _COLUMNS and (mend := suggest(name, absent, "")):
            raise BadInput(Problem(str(path), place, f"{quoted(name)} is not a column", mend))
    for name in _COLUMNS[:2] if names else ():
        if name not in names:
            raise BadInput(Problem(str(path), place, f"there is no column {quoted(name)}", wanted))
