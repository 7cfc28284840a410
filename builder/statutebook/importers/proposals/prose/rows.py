"""What a table within prose says, put as the lines that a clerk might have written in its place."""

import re
from collections.abc import Iterator, Sequence

from statutebook.importers.proposals.docket import SIDES
from statutebook.importers.proposals.prose.language import Kind, Language
from statutebook.importers.proposals.vocabulary import folded

_NUMBERED = re.compile(r"(?:[^\W\d]{1,9}\.? ?)?#?(\d+[a-z]?)(?:$|\s*[:.—–(-].*)")
_TELLING = {"outcome", "votes", "ayes", "verdict", "judge"}
Told = list[str] | None
"""A row's lines, of which an empty one ends a proposal. None stands for a row that is about something else."""


def told_rows(rows: Sequence[Sequence[str]], language: Language, kind: Kind) -> list[Told]:
    head, *body = rows
    for noun in dict.fromkeys((kind, "proposal", "case")):
        if told := list(_row_for_each(head, body, language, noun)):
            return [[], *told]
    if len(head) == 2 and sum(bool(language.fact_under(row[0], kind)) for row in body) * 2 > len(body) > 0:
        has_header = (
            not language.fact_under(head[0], kind) or language.fact_under(head[1], kind) or not head[1]
        )
        return [[] if has_header and row is head else [f"{row[0]}: {row[1]}"] for row in rows]
    facts = [language.fact_under(heading) for heading in head]
    if {"ayes", "nays"} <= set(facts):
        return [[], *([_sides(head, facts, row, language)] for row in body)]
    is_turned = bool(
        body
        and _under_names(head, body[-1], language)
        and not any(facts[1:])
        and (len(body) == 1 or not facts[0])
    )
    if column := not is_turned and _column_of_votes(facts, body, language):
        who = next(
            (at for at, fact in enumerate(facts) if fact in ("voter", "author", "title") and at != column), 0
        )
        return [["Votes:"], *([f"{row[who]}: {row[column]}"] for row in body)]
    if body and (votes := _under_names(head, body[-1], language)):
        return [[], *([] for _ in body[1:]), [f"Votes: {votes}"]]
    return [None] * len(rows)


def _row_for_each(
    head: Sequence[str], body: Sequence[Sequence[str]], language: Language, kind: Kind
) -> Iterator[Told]:
    """The table is a list of proposals, or of cases."""
    facts = [language.fact_under(heading, kind) for heading in head]
    is_noun = [
        bool(re.match(rf"(?i)(?:{language.nouns[kind]}|p)\W*(?:no|number|id)?\W*$", each)) for each in head
    ]
    columns = [at for at in range(len(head)) if is_noun[at]] + [
        at for at, fact in enumerate(facts) if fact == "number"
    ]
    column = next(
        (at for at in columns if sum(bool(_NUMBERED.fullmatch(row[at])) for row in body) * 2 > len(body)),
        None,
    )
    has_voters = any(_under_names(head, row, language) for row in body)
    is_of_voters = not any(is_noun) and _TELLING.intersection(facts) == {"votes"} and "voter" not in facts
    if column is None or is_of_voters or not (has_voters or _TELLING.intersection(facts)):
        return
    for row in body:
        if not (number := _NUMBERED.fullmatch(row[column])):
            yield None
            continue
        cells = {fact: cell for fact, cell in zip(facts, row, strict=True) if fact}
        own = [
            f"{heading}: {cell}"
            for at, (heading, fact, cell) in enumerate(zip(head, facts, row, strict=True))
            if fact not in (None, "number", "voter")
            and cell
            and at != column
            and not (fact == "votes" and "voter" in cells)
        ]
        votes = (
            f"{cells['voter']}: {cells.get('votes', '')}"
            if "voter" in cells
            else _under_names(head, row, language)
        )
        noun = (
            "Proposal" if kind == "proposal" else head[column].strip(" #") if is_noun[column] else "Judgement"
        )
        yield [f"{noun} {row[column][number.start(1) :]}", *own, *[f"Votes: {votes}"] * bool(votes), ""]


def _choice(cell: str, language: Language) -> str | None:
    """A cell may add a mark or a remark to its vote."""
    words = re.sub(r"\(.*", "", cell)
    choices = (language.votes.get(folded(each)) for each in (words, re.sub(r"[^\w\s]", "", words) or "?"))
    return next((each for each in choices if each not in (None, "absent")), None)


def _column_of_votes(
    facts: list[str | None], body: Sequence[Sequence[str]], language: Language
) -> int | None:
    """It is the last that is headed as one, or else the first that has votes in words."""
    filled = [
        at
        for at in range(1, len(facts))
        if sum(bool(_choice(row[at], language)) for row in body) * 2 >= len(body) > 0
    ]
    headed = [at for at, fact in enumerate(facts) if at and fact == "votes"]
    worded = [at for at in filled if any(char.isalpha() for row in body for char in row[at])]
    return next(iter([at for at in headed if at in filled][::-1] + worded + headed[::-1]), None)


def _under_names(head: Sequence[str], row: Sequence[str], language: Language) -> str:
    votes = [
        f"{name}: {cell}"
        for name, cell in zip(head, row, strict=True)
        if language.could_be_a_name(name) and _choice(cell, language)
    ]
    return "; ".join(votes) if len(votes) > 1 else ""


def _sides(head: Sequence[str], facts: list[str | None], row: Sequence[str], language: Language) -> str:
    """Each side's column has names, or a count, or a mark in the row of each who took that side."""
    sides = [
        (heading, cell)
        for heading, fact, cell in zip(head, facts, row, strict=True)
        if fact in SIDES and cell.strip("-–— ")
    ]
    if (
        len(sides) == 1
        and len(sides[0][1]) <= 2
        and not sides[0][1].isdecimal()
        and language.could_be_a_name(row[0])
    ):
        return f"Votes: {row[0]}: {sides[0][0]}"
    return "Votes: " + "; ".join(f"{heading}: {cell}" for heading, cell in sides)
