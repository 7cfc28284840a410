"""Telling a proposal's own file from a log of several."""

import re
from collections.abc import Iterator, Mapping

from statutebook.importers.proposals.files import KeptFile
from statutebook.importers.proposals.linking import number_key
from statutebook.importers.proposals.prose.language import Kind
from statutebook.importers.proposals.prose.lines import Statement
from statutebook.importers.proposals.prose.openings import Opening, Openings
from statutebook.importers.proposals.prose.passages import Passage, passages_in
from statutebook.importers.sources.dates import has_date

_NUMBERED = re.compile(
    r"(?i)(?:(?:prop[a-z]*|p|motion|cfj|judge?ment|case|rcp)[ _.-]*)?#?(\d+[a-z]?)(?![^\W_])"
)
_YEAR_OR_MONTH = re.compile(r"(?:19|20)\d\d(?:-\d\d)?")


def number_in_name(file: KeptFile) -> str | None:
    """A file for a day, a round or a game has a number too, which is no proposal's."""
    stem = file.path.stem
    match = _NUMBERED.match(stem)
    return match[1] if match and not has_date(stem) and not _YEAR_OR_MONTH.fullmatch(stem) else None


def passages_by_file(
    documents: Mapping[KeptFile, list[Statement]], openings: Openings, kind: Kind
) -> Iterator[tuple[KeptFile, Passage]]:
    """Where no file tells of several, one that has no opening is still a proposal."""
    cut = {file: _passages(file, found, openings, kind) for file, found in documents.items()}
    is_one_to_a_file = all(len(passages) < 2 for passages in cut.values())
    has_numbers = any(map(number_in_name, cut))
    for file, passages in cut.items():
        number = number_in_name(file)
        if is_one_to_a_file and documents[file] and (number or (len(cut) > 1 and not has_numbers)):
            first = next(
                (each for each in passages if each.opening and each.opening.form != "mentioned"), None
            )
            if not first or not (first.is_whole_file or number):
                passages = [
                    _whole_file(
                        number or (first.number if first else None), documents[file], first, openings, kind
                    )
                ]
        yield from ((file, each) for each in passages)


def _passages(file: KeptFile, found: list[Statement], openings: Openings, kind: Kind) -> list[Passage]:
    passages, number = passages_in(found, openings, kind), number_in_name(file)
    own = [each for each in passages if each.kind == kind]
    headed = [each for each in own if any(statement.level for statement in each.openings)]
    is_its_own = (
        own
        and number
        and (
            number_key(own[0].number or number) == number_key(number)
            or all(each.opening and each.opening.form in ("mentioned", "result") for each in own)
        )
    )
    if is_its_own and len(headed) < 2 and (own[0].number or len(own) < 2):
        first = own[0] if own[0].opening and own[0].opening.form in ("named", "bare", "unnumbered") else None
        return [_whole_file((first and first.number) or number, found, first, openings, kind)]
    return passages if kind == "proposal" else own


def _whole_file(
    number: str | None, found: list[Statement], first: Passage | None, openings: Openings, kind: Kind
) -> Passage:
    """Its first heading is its title, unless that is a label."""
    passage = Passage(kind, number, found, is_whole_file=True)
    top = next((each for each in found if not each.is_a_record), None)
    if first and (first.number or top in first.openings):
        passage.openings = dict(list(first.openings.items())[:1])
    elif top and top.level and not openings.language.fact_under(top.words, kind):
        passage.openings = {top: Opening(kind, None, "", f": {top.words}")}
    return passage
