"""Records that are read as prose is: a file of JSON or YAML for each proposal, and a table of judgements."""

import re
from collections.abc import Sequence

from statutebook.importers.proposals.bots import read_data
from statutebook.importers.proposals.combining import combined
from statutebook.importers.proposals.docket import Docket
from statutebook.importers.proposals.files import KeptFile
from statutebook.importers.proposals.prose.cases import read_case
from statutebook.importers.proposals.prose.entries import Entries
from statutebook.importers.proposals.prose.language import Language
from statutebook.importers.proposals.prose.lines import statements_of_record
from statutebook.importers.proposals.prose.passages import Passage
from statutebook.importers.proposals.reading import records_in
from statutebook.importers.proposals.source import Context


def are_single_records(files: Sequence[KeptFile], context: Context) -> bool:
    """Says whether each file is one proposal or case, and not a list of them."""
    language = Language(context.settings.options)

    def is_one(record: object) -> bool:
        labels = (
            (key for key, value in record.items() if isinstance(value, str))
            if isinstance(record, dict)
            else ()
        )
        return any(language.fact_under(each) or language.fact_under(each, "case") for each in labels)

    return len(files) > 1 and all(is_one(read_data(file.read(), file.path)) for file in files)


def cases_in_tables(files: Sequence[KeptFile], context: Context) -> Docket:
    docket, language = Docket(), Language(context.settings.options, context.names.met)
    rows = [
        (f"{file.name}, {place}", record)
        for file in files
        for place, record in records_in(
            file.read(),
            file.path,
            lambda heading: language.fact_under(heading, "case") not in (None, "ignore"),
        )
    ]
    entries = Entries(
        docket, context, language, (str(cell) for _, record in rows for cell in record.values())
    )
    for place, record in rows:
        passage = Passage("case", None, list(statements_of_record(record)))
        told = read_case(passage, language)
        passage.number = next(iter(re.findall(r"\d\w*", told.facts.get("number", ""))), None)
        if told.facts or told.texts:
            docket.others.append(entries.case(passage, told, place))
    return combined([docket])
