"""A file as statements, with its front matter first and the user's patterns applied."""

import re
from bisect import bisect_right
from collections.abc import Iterator, Sequence
from contextlib import suppress
from itertools import accumulate
from typing import Any

from statutebook.documents.formats import read_document, text_in
from statutebook.documents.lines import lines_of
from statutebook.documents.model import Blank, Document, ToolMissing, Unreadable
from statutebook.importers.data_files import JSON_OR_YAML
from statutebook.importers.proposals.bots import read_data
from statutebook.importers.proposals.docket import Docket
from statutebook.importers.proposals.files import KeptFile
from statutebook.importers.proposals.prose.entries import place_of
from statutebook.importers.proposals.prose.language import Kind, Language
from statutebook.importers.proposals.prose.lines import Statement, statements, statements_of_record
from statutebook.problems import BadInput, Problem
from statutebook.readers.yaml_source import yaml_document


def statements_in(file: KeptFile, language: Language, kind: Kind, docket: Docket) -> list[Statement]:
    return matched(_statements(file, language, kind), language.options.patterns, file.name, docket)


def matched(found: list[Statement], patterns: Sequence[str], name: str, docket: Docket) -> list[Statement]:
    """Applies the patterns, and lists what each matched."""
    for statement, facts in match_patterns(found, patterns):
        said = ", ".join(f"{fact} {value!r}" for fact, value in facts.items())
        docket.notice("Matched by your patterns", f"{place_of(name, statement)}: {said}")
    return found


def _statements(file: KeptFile, language: Language, kind: Kind) -> list[Statement]:
    content, suffix = file.read(), file.path.suffix.lower()
    if suffix in JSON_OR_YAML:
        return list(statements_of_record(read_data(content, file.path)))
    try:
        document = read_document(content, suffix, file.path.as_posix(), lambda _: None)
    except Blank:
        return []
    except Unreadable as fault:
        raise BadInput(
            Problem(str(file.path), None, f"this {fault}", "mend it, or save it as UTF-8 text")
        ) from None
    except ToolMissing as missing:
        raise BadInput(Problem(str(file.path), None, f"this {missing.what}", missing.mend)) from None
    source = ""
    with suppress(Unreadable):
        source = text_in(content)
    found = statements(lines_of(document.blocks), source, language, kind)
    return [*statements_of_record(_front_matter(document, file)), *found]


def _front_matter(document: Document, file: KeptFile) -> dict[str, Any]:
    """A document's own fields are flat, and votes need more than that."""
    for aside in document.asides:
        with suppress(BadInput):
            if aside.name == "(front matter)" and isinstance(
                fields := yaml_document(aside.text, file.path), dict
            ):
                return fields
    return document.fields if any(aside.name == "(front matter)" for aside in document.asides) else {}


def match_patterns(
    found: Sequence[Statement], patterns: Sequence[str]
) -> Iterator[tuple[Statement, dict[str, str]]]:
    """Gives each match to the statement in which it begins. What follows it in that line is kept under no name."""
    own = [each for each in found if each.cells != "" or each.is_a_record]
    texts = [each.cells or each.words for each in own]
    whole, starts = "\n".join(texts), list(accumulate((len(each) + 1 for each in texts), initial=0))
    for pattern in patterns:
        for match in re.finditer(pattern, whole, re.MULTILINE):
            if facts := {
                fact: value.strip() for fact, value in match.groupdict().items() if value and value.strip()
            }:
                index = bisect_right(starts, match.start() + len(match[0]) - len(match[0].lstrip())) - 1
                own[index].matches.append(facts | {"": whole[match.end() : starts[index + 1] - 1]})
                yield own[index], facts
