"""What is wrong with an input, where, and how to mend it."""

import re
from collections import Counter
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass
from difflib import get_close_matches

MOST_SHOWN = 200
MOST_PROBLEMS = 20_000
_MOST_UNFOLDED = 3
_FIELD_VALUE = re.compile(r"""^(in '[^']*', )('[^']*'|"[^"]*")""")


@dataclass(frozen=True, slots=True)
class Problem:
    file: str
    place: str | None
    """For example "line 4" or "event 17"; None for the file as a whole."""
    what: str
    mend: str

    def __str__(self) -> str:
        where = f"{self.file}: {self.place}" if self.place else self.file
        return f"{where}: {self.what}, {self.mend}"


class BadInput(Exception):
    """Carries every problem found, so that one run reports them all."""

    def __init__(self, *problems: Problem) -> None:
        super().__init__(*problems)
        self.problems = problems

    def __str__(self) -> str:
        return "\n".join(folded(self.problems))


def folded(problems: Iterable[Problem]) -> Iterator[str]:
    """A line for each problem. One that a file repeats many times gets a single line, with a count."""
    problems = list(problems)
    alike: dict[tuple[str, str, str], list[Problem]] = {}
    for problem in problems:
        alike.setdefault(_likeness(problem), []).append(problem)
    lines: Counter[str] = Counter()
    for problem in problems:
        same = alike.get(_likeness(problem))
        if same is None:
            continue
        lines[problem.file] += 1
        repeats = ""
        if len(same) > _MOST_UNFOLDED:
            del alike[_likeness(problem)]
            last = f", the last at {same[-1].place}" if same[-1].place else ""
            repeats = f" ({len(same):,} times in all{last})"
        if lines[problem.file] <= MOST_SHOWN:
            yield f"{problem}{repeats}"
        elif lines[problem.file] == MOST_SHOWN + 1:
            yield f"{problem.file}: there are over {MOST_SHOWN} mistakes, mend these first"


def _likeness(problem: Problem) -> tuple[str, str, str]:
    """The same mistake may be made in different values, such as dates all written the wrong way."""
    return problem.file, _FIELD_VALUE.sub(r"\1", problem.what), problem.mend


def stop_if_hopeless(problems: list[Problem], file: str) -> None:
    """A file with so many mistakes is not a log, and reading on would only cost time and memory."""
    if len(problems) > MOST_PROBLEMS:
        del problems[MOST_PROBLEMS:]
        raise BadInput(Problem(file, None, f"there are over {MOST_PROBLEMS:,} mistakes", "mend these first"))


def closest(word: str, choices: Iterable[str]) -> str | None:
    """The choice that `word` is most likely a misspelling of."""
    by_folded = {choice.casefold(): choice for choice in choices}
    matches = get_close_matches(word.casefold()[:200], by_folded, n=1, cutoff=0.65)
    return by_folded[matches[0]] if matches else None


def suggest(word: str, choices: Iterable[str], otherwise: str) -> str:
    match = closest(word, choices)
    return f"did you mean {quoted(match)}?" if match else otherwise


def first_few(names: Sequence[str], most: int) -> str:
    """As in "1, 2 and 5 more"."""
    rest = names[most:]
    return ", ".join(names[:most]) + (f" and {len(rest):,} more" if rest else "")


def quoted(value: object) -> str:
    """A user's value, made short and safe to print on a terminal."""
    text = str(value)
    return repr(text if len(text) <= 60 else text[:57] + "…")
