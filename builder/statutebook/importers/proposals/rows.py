"""From the rows of a table to proposals."""

import re
from collections.abc import Iterator
from typing import Any

from pydantic import ValidationError

from statutebook import events as ev
from statutebook.events.parsing import explain
from statutebook.importers.proposals.ballots import Poll, stated_tally
from statutebook.importers.proposals.cells import DATES, require_sound
from statutebook.importers.proposals.chat import ChatNames, is_chat_link
from statutebook.importers.proposals.docket import (
    DISMISSALS,
    SIDES,
    BadCell,
    Docket,
    Moment,
    Proposal,
    day_of,
    read_at,
    time_of,
    web_address,
)
from statutebook.importers.proposals.linking import number_key
from statutebook.importers.proposals.moments import date_orders, read_moment
from statutebook.importers.proposals.name_lists import LISTS_OF_NAMES, NameLists
from statutebook.importers.proposals.tables import ProposalRow, ProposalTable
from statutebook.importers.proposals.vocabulary import HEADINGS, folded, outcome_in, outcome_words
from statutebook.importers.settings import Settings
from statutebook.problems import BadInput, Problem, quoted, stop_if_hopeless, suggest

_SECONDED = {"yes", "y", "true", "no", "n", "false", "none", "-", "n a"}
_PLAIN_COUNT = re.compile(r"\D+\d+ ?[-–] ?\d+(?: ?[-–] ?\d)?\)?")
_RULE = re.compile(r"(?i)(?:\brules? |\br(?=\d))?(\w(?:[\w.-]*\w)?)")
_COMMIT = re.compile(r"(?i)(?:.*/)?([0-9a-f]{7,64})")
_PULL_REQUEST = re.compile(r"(?i)(?:.*/pull/|pr ?#?|#)?(\d+)")


def read_docket(table: ProposalTable, name: str, settings: Settings, names: ChatNames) -> Docket:
    """`name` is what readers are told of the file."""
    if problems := list(_missing_columns(table, settings)) if len(settings.options.proposals) < 2 else []:
        raise BadInput(*problems)
    reader = _RowReader(table, settings, names)
    docket = Docket(
        has_outcomes="outcome" in table.facts or bool(settings.options.threshold),
        has_defeats=True,
        tells_of_proposals=True,
        is_empty_list=not table.rows,
    )
    places: dict[str, str] = {}
    for position, row in enumerate(table.rows, 1):
        stop_if_hopeless(problems, str(table.path))
        if unclear := list(reader.unclear_cells(row)):
            problems += unclear
            continue
        try:
            proposal = reader.proposal(row, position)
            if (place := places.setdefault(number_key(proposal.id), row.place)) != row.place:
                mend = "give each its own number" + ", or name one 'sheet' in game.yml" * place.startswith(
                    "sheet"
                )
                raise BadCell(f"proposal {quoted(proposal.id)} is also in {place}", mend)
            docket.proposals.append(read_at(proposal, f"{name}, {row.place}"))
        except ValidationError as error:
            problems += [
                Problem(str(table.path), row.place, each.what, each.mend) for each in explain(ev.Move, error)
            ]
        except BadCell as bad:
            problems.append(Problem(str(table.path), row.place, bad.what, bad.mend))
    if problems:
        raise BadInput(*problems)
    _list_columns(docket, reader.poll, names)
    _list_what_was_shown(docket, table, reader.lists)
    return docket


def _list_columns(docket: Docket, poll: Poll, names: ChatNames) -> None:
    table = poll.table
    read = {*table.facts.values(), *poll.voters}
    unread = [
        heading or f"column {column + 1}"
        for column, heading in enumerate(table.headings)
        if column not in read and any(row.cells[column] for row in table.rows)
    ]
    lists = {
        "Columns read as voters": [names.name(poll.voter(column)) or "" for column in poll.voters],
        "Not read from the proposals, and not published": unread,
        "Taken for remarks or totals, and not for proposals": list(table.asides),
    }
    docket.notices |= {title: [", ".join(items)] for title, items in lists.items() if items}


def _list_what_was_shown(docket: Docket, table: ProposalTable, lists: NameLists) -> None:
    sizes: dict[str, list[int]] = {}
    for each in table.hidden:
        sizes.setdefault(each.what, []).append(each.word_count)
    notices = {
        "Hidden among the proposals, and passed over": [
            f"{what}: {len(counts):,} ({sum(counts):,} word{'s' * (sum(counts) != 1)})"
            for what, counts in sizes.items()
        ],
        "Struck through, and not read": list(table.struck),
        "Read as one name, although it has a comma": list(lists.joined),
    }
    docket.notices |= {title: lines for title, lines in notices.items() if lines}


def _missing_columns(table: ProposalTable, settings: Settings) -> Iterator[Problem]:
    columns, present = settings.options.columns, set(map(folded, table.headings))
    named = [(fact, getattr(columns, fact)) for fact in HEADINGS] + [
        ("voters", each) for each in columns.voters
    ]
    for key, heading in named:
        if heading and folded(heading) not in present:
            mend = suggest(heading, table.headings, "write it as the file does")
            yield settings.problem(("columns", key), f"{table.path.name} has no {quoted(heading)}", mend)


class _RowReader:
    def __init__(self, table: ProposalTable, settings: Settings, names: ChatNames) -> None:
        self.table, self.options, self.names = table, settings.options, names
        self.lists = NameLists(table, settings)
        self.poll = Poll(table, self.options, self.lists.people)
        self.outcomes = outcome_words(self.options.words)
        dates = (table.text(row, fact) for fact in DATES for row in table.rows)
        self.orders = [self.options.dates] if self.options.dates else date_orders(dates)

    def unclear_cells(self, row: ProposalRow) -> Iterator[Problem]:
        voters = [("votes", column) for column in self.poll.voters]
        for fact, column in [*self.table.facts.items(), *voters]:
            cell = row.cells[column]
            try:
                require_sound(cell, fact)
                if fact in DATES:
                    read_moment(self.table.text(row, fact), self.orders)
                elif fact in LISTS_OF_NAMES and column not in self.poll.voters:
                    self.lists.require_clear(cell)
            except BadCell as bad:
                yield Problem(str(self.table.path), row.place_of(cell), bad.what, bad.mend)

    def proposal(self, row: ProposalRow, position: int) -> Proposal:
        text = self.table.text
        number = self.table.number(row)
        id_ = number or (f"unnumbered {position}" if "number" in self.table.facts else str(position))
        made, decided = (read_moment(text(row, fact), self.orders) for fact in DATES)
        outcome, url = self._outcome(row), text(row, "url")
        commit = _COMMIT.fullmatch(text(row, "commit"))
        pull_request = _PULL_REQUEST.fullmatch(text(row, "pull_request"))
        author, *others = self.poll.authors(row) or [None]
        seconders = self.lists.people(self.table.cell(row, "seconders"))
        words: dict[str, Any] = {
            "title": " ".join(text(row, "title").split()) or None,
            "text": text(row, "text") or None,
            "url": None if is_chat_link(url) else web_address(url),
        }
        motion = ev.Move(
            id=id_,
            by=self.names.name(author, f"the author of proposal {id_}"),
            coauthors=self._named([*others, *self.lists.people(self.table.cell(row, "coauthors"))], id_),
            seconders=self._named([each for each in seconders if folded(str(each)) not in _SECONDED], id_),
            prose=True,
            pull_request=pull_request[1] if pull_request else None,
            date=day_of(made),
            date_note=None if made else "date unknown",
            **{} if outcome == "deleted" else words,
        )
        proposal = Proposal(
            motion,
            made,
            rules=tuple(_RULE.findall(text(row, "rules"))),
            commit=commit[1].lower() if commit else None,
            is_numbered=bool(number),
        )
        self._add_ballots(proposal, row)
        if made and decided and time_of(decided) < time_of(made) and day_of(decided) != day_of(made):
            raise BadCell("it is decided before it is proposed", "correct one of the dates")
        tally = self.poll.tally(row) or _tally_beside(text(row, "outcome"), outcome)
        self._add_decision(proposal, outcome, decided, tally)
        return proposal

    def _named(self, people: list[Any], id_: str) -> tuple[str, ...]:
        return tuple(filter(None, (self.names.name(each, f"in proposal {id_}") for each in people)))

    def _outcome(self, row: ProposalRow) -> str:
        word = self.table.text(row, "outcome")
        if (outcome := outcome_in(word, self.outcomes)) is None:
            mend = "list it as carried, defeated, open or withdrawn under 'words' in game.yml"
            raise BadCell(f"{quoted(word)} is not a known outcome", mend)
        if row.is_struck_out and outcome in ("open", "carried"):
            mend = "remove the line, or give a result such as Withdrawn, or hide the row"
            raise BadCell("the proposal is struck through, but its result does not say that it fell", mend)
        return outcome

    def _add_ballots(self, proposal: Proposal, row: ProposalRow) -> None:
        choices: dict[str, str] = {}
        for vote in self.poll.votes(row):
            name = self.names.name(vote.person, f"who voted {vote.choice} on proposal {proposal.id}")
            if name and name not in choices:
                choices[name] = vote.choice
                proposal.add(
                    ev.Ballot, None, by=name, choice=vote.choice, weight=vote.weight, reason=vote.reason
                )
            elif name and choices[name] != vote.choice:
                raise BadCell(f"{quoted(name)} votes both {choices[name]} and {vote.choice}", "keep one")

    def _add_decision(
        self, proposal: Proposal, outcome: str, when: Moment | None, tally: dict[str, int]
    ) -> None:
        threshold = self.options.threshold
        if outcome == "open" and threshold and "outcome" not in self.table.facts:
            outcome = by_count(proposal, tally, threshold)
        if outcome in DISMISSALS:
            proposal.add(ev.Dismiss, when, type=DISMISSALS[outcome])
        elif outcome != "open":
            stated = {"outcome": "carried" if outcome == "carried" else "defeated", "threshold": threshold}
            proposal.add(ev.Result, when, inquorate=outcome == "inquorate", **stated, **tally)


def _tally_beside(cell: str, outcome: str) -> dict[str, int]:
    """The counts in "Passed 5-2". Those in "Failed 5-2" may be either way round, and are not read."""
    tally = stated_tally(cell) if _PLAIN_COUNT.fullmatch(cell) else {}
    return tally if tally and (tally["ayes"] > tally["nays"]) == (outcome == "carried") else {}


def by_count(proposal: Proposal, tally: dict[str, int], threshold: ev.Threshold) -> str:
    """With no votes at all, nothing says that it was ever decided."""
    counts = [
        tally.get(side, sum(ballot.weight or 1 for ballot in proposal.ballots if ballot.choice == choice))
        for side, choice in SIDES.items()
    ]
    if not any(counts) or threshold.of == "seats":
        return "open"
    return "carried" if threshold.carries(counts[0], counts[1], counts[2], 0) else "defeated"
