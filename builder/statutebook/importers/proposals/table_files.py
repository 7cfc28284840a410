"""A table of proposals in a file, and what the source's history adds to it: names for ids, and when votes closed."""

import datetime
import re
from collections.abc import Iterable
from contextlib import suppress

from statutebook.events.values import long_date
from statutebook.importers.messages import stated_outcomes
from statutebook.importers.proposals.bots import read_data
from statutebook.importers.proposals.chat import LONG_ID, ChatNames
from statutebook.importers.proposals.docket import Dated, Docket, Proposal, day_of
from statutebook.importers.proposals.files import KeptFile, kept_files
from statutebook.importers.proposals.reading import read_table
from statutebook.importers.proposals.rows import read_docket
from statutebook.importers.proposals.source import Context
from statutebook.importers.proposals.tables import ProposalTable
from statutebook.importers.proposals.vocabulary import folded, outcome_in, outcome_words
from statutebook.importers.settings import Settings
from statutebook.importers.sources.revision import Revision, Source
from statutebook.problems import BadInput, Problem

_SUBMITTED = re.compile(
    r"(?i)(\S+#\d{4}|.+?) (?:submitted|proposed|created|opened) (?:a )?(?:new )?(?:proposal|proposition|motion) #?(\w+)"
)
_AUTHOR_IDS = ("author id", "proposer id", "user id", "author")
_AUTHOR_NAMES = ("author name", "proposer name", "author tag", "user name", "username", "author", "proposer")
_PEOPLE = ("author", "coauthors", "seconders", "ayes", "nays", "abstentions", "votes", "reactions")


def docket_from_table(file: KeptFile, context: Context) -> Docket:
    source, settings, names = context.source, context.settings, context.names
    table = read_table(content := file.read(), file.path, settings.options)
    if not table.is_sheet and isinstance(data := read_data(content, file.path), dict):
        names.learn_roster(data.get("players") or data.get("users"))
    _learn_authors(table, source.revisions if source else (), names)
    if source:
        _meet_in_order(table, file, source, names)
    docket = read_docket(table, file.name, settings, names)
    if source and "outcome" in table.facts and "number" in table.facts:
        _date_decisions(docket, file, table, source, settings)
    return docket


def learn_roster(name: str, context: Context) -> None:
    for file in kept_files(name, context.source, context.settings):
        if not context.names.learn_roster(read_data(file.read(), file.path)):
            mend = "name a JSON or YAML list of players, each with a 'name'"
            raise BadInput(Problem(str(file.path), None, "there are no names here", mend))


def _learn_authors(table: ProposalTable, revisions: Iterable[Revision], names: ChatNames) -> None:
    """An author's id is named by a column beside it, or by a bot's "Ann submitted proposal #2". The latest stands."""
    for fact in reversed(_PEOPLE):
        names.learn_within([table.cell(row, fact) for row in table.rows])
    for id_, name in zip(_column(table, _AUTHOR_IDS), _column(table, _AUTHOR_NAMES), strict=False):
        if LONG_ID.fullmatch(str(id_)) and isinstance(name, str):
            names.learn(str(id_), name)
    authors = {table.number(row): table.text(row, "author") for row in table.rows}
    for revision in revisions:
        if (match := _SUBMITTED.match(revision.message)) and LONG_ID.fullmatch(authors.get(match[2], "")):
            names.learn(authors[match[2]], match[1])


def _column(table: ProposalTable, headings: tuple[str, ...]) -> list[object]:
    present = list(map(folded, table.headings))
    column = next((present.index(each) for each in headings if each in present), None)
    return [] if column is None else [row.cells[column] for row in table.rows]


def _meet_in_order(table: ProposalTable, file: KeptFile, source: Source, names: ChatNames) -> None:
    """By the file's history, so that a vote added to an old proposal changes nobody's label."""
    cells = (table.text(row, fact) for row in table.rows for fact in _PEOPLE)
    waiting = list(dict.fromkeys(id_ for cell in cells for id_ in LONG_ID.findall(cell)))
    for _, content_id in file.versions:
        if waiting and content_id:
            content = source.read(content_id)
            arrived = [id_ for id_ in waiting if id_.encode() in content]
            names.meet(arrived)
            waiting = [id_ for id_ in waiting if id_ not in arrived]


def _date_decisions(
    docket: Docket, file: KeptFile, latest: ProposalTable, source: Source, settings: Settings
) -> None:
    """An outcome that the file does not date is dated by the last message that announces it.

    Failing that, it is known only to have come between two revisions of the file.
    """
    waiting = {each.id: each for each in docket.proposals if each.decision and not each.decision.moment}
    final, meanings = _outcomes(latest), outcome_words(settings.options.words)
    for revision in reversed(source.revisions):
        for number, outcome in stated_outcomes(revision.message).items():
            if number in waiting and outcome == outcome_in(final[number], meanings):
                _date_decision(waiting.pop(number), revision, revision)
    later = None
    for revision, content in reversed(file.versions):
        if not waiting or content is None:
            return
        with suppress(BadInput):
            outcomes = _outcomes(read_table(source.read(content), file.path, settings.options))
            for number in [number for number in waiting if outcomes.get(number) != final.get(number)]:
                proposal = waiting.pop(number)
                # One that was written down already decided may have been decided long before.
                if later and number in outcomes:
                    _date_decision(proposal, revision, later)
            later = revision


def _date_decision(proposal: Proposal, earliest: Revision, latest: Revision) -> None:
    """The file's dates and the revisions' may be of different time zones."""
    made = day_of(proposal.made)
    if not latest.date or (made and made > latest.date + datetime.timedelta(days=1)):
        return
    day = max(latest.date, made or latest.date)
    is_bound = earliest.date != latest.date and made != day
    when = {"date": day, "date_note": f"by {long_date(day)}" if is_bound else None}
    event, since = proposal.sequel[-1].event.model_copy(update=when), earliest.time or earliest.date
    proposal.sequel[-1] = Dated(event, latest.time or latest.date, None if earliest is latest else since)


def _outcomes(table: ProposalTable) -> dict[str, str]:
    return {table.number(row): table.text(row, "outcome") for row in table.rows}
