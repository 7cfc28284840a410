"""A file of proposals, and what the history of the source adds to it: names for ids, and when votes closed."""

import datetime
import re
from collections.abc import Iterable, Sequence
from contextlib import suppress
from pathlib import Path
from typing import NamedTuple

from statutebook.importers.proposals.chat import LONG_ID, Cast
from statutebook.importers.proposals.docket import Dated, Docket, Proposal, day_of
from statutebook.importers.proposals.rows import read_docket
from statutebook.importers.proposals.tables import ProposalTable, read_data, read_table
from statutebook.importers.settings import Settings
from statutebook.importers.sources.revision import Revision, Source
from statutebook.problems import BadInput, Problem
from statutebook.readers.files import read_bytes

_SUBMITTED = re.compile(
    r"(?i)(\S+#\d{4}|.+?) (?:submitted|proposed|created|opened) (?:a )?(?:new )?(?:proposal|proposition|motion) #?(\w+)"
)
_PEOPLE = ("author", "coauthors", "ayes", "nays", "abstentions", "votes")


class _KeptFile(NamedTuple):
    path: Path
    content: bytes
    history: Sequence[tuple[Revision, bytes | None]] = ()


def docket_from_file(name: str, source: Source | None, settings: Settings, cast: Cast) -> Docket:
    file = _find(name, source, settings)
    table = read_table(file.content, file.path, settings.options)
    _learn_roster(file, source, settings, cast)
    _learn_authors(table, source.revisions if source else (), cast)
    # In the order of the file's history, so that a vote added to an old proposal changes nobody's label.
    ids = dict.fromkeys(
        id_ for row in table.rows for fact in _PEOPLE for id_ in LONG_ID.findall(table.text(row, fact))
    )
    for _, content in file.history:
        if not ids:
            break
        arrived = [id_ for id_ in ids if id_.encode() in (content or b"")]
        cast.meet(arrived)
        ids = {id_: None for id_ in ids if id_ not in arrived}
    docket = read_docket(table, settings, cast)
    if "outcome" in table.facts and "number" in table.facts:
        _date_decisions(docket, file, table, settings)
    return docket


def _find(name: str, source: Source | None, settings: Settings) -> _KeptFile:
    if source and (content := source.latest(name)) is not None:
        return _KeptFile(Path(name), content, source.history(name))
    if not (path := settings.locate(name)).is_file():
        mend = "give its path from the top of the source, or on disk"
        raise BadInput(Problem(name, None, "there is no such file", mend))
    return _KeptFile(path, read_bytes(path))


def _learn_roster(proposals: _KeptFile, source: Source | None, settings: Settings, cast: Cast) -> None:
    """It is the file that `roster` names, or else the `players` or `users` kept with the proposals."""
    if name := settings.options.roster:
        file = _find(name, source, settings)
        if not cast.learn_roster(read_data(file.content, file.path)):
            mend = "name a JSON or YAML list of players, each with a 'name'"
            raise BadInput(Problem(str(file.path), None, "there are no names here", mend))
    elif proposals.path.suffix.lower() in (".json", ".yml", ".yaml"):
        data = read_data(proposals.content, proposals.path)
        if isinstance(data, dict):
            cast.learn_roster(data.get("players") or data.get("users"))


def _learn_authors(table: ProposalTable, revisions: Iterable[Revision], cast: Cast) -> None:
    """A bot's message "Ann submitted proposal #2" names the id that wrote it. The latest name stands."""
    authors = {table.number(row): table.text(row, "author") for row in table.rows}
    for revision in revisions:
        if (match := _SUBMITTED.match(revision.message)) and LONG_ID.fullmatch(authors.get(match[2], "")):
            cast.learn(authors[match[2]], match[1])


def _date_decisions(docket: Docket, file: _KeptFile, latest: ProposalTable, settings: Settings) -> None:
    """An outcome that the file does not date is dated by the revision in which it last changed."""
    final = _outcomes(latest)
    waiting = {each.id: each for each in docket.proposals if each.decision and not each.decision.moment}
    later = None
    for revision, content in reversed(file.history):
        if not waiting or content is None:
            return
        with suppress(BadInput):
            outcomes = _outcomes(read_table(content, file.path, settings.options))
            for number in [number for number in waiting if outcomes.get(number) != final.get(number)]:
                proposal = waiting.pop(number)
                # One that was written down already decided may have been decided long before.
                if later and number in outcomes:
                    _date_decision(proposal, later)
            later = revision


def _date_decision(proposal: Proposal, revision: Revision) -> None:
    """The file's dates and the revision's may be of different time zones."""
    made = day_of(proposal.made)
    if revision.date and (not made or made <= revision.date + datetime.timedelta(days=1)):
        event = proposal.sequel[-1].event.model_copy(
            update={"date": max(revision.date, made or revision.date)}
        )
        proposal.sequel[-1] = Dated(event, revision.time or revision.date)


def _outcomes(table: ProposalTable) -> dict[str, str]:
    return {table.number(row): table.text(row, "outcome") for row in table.rows}
