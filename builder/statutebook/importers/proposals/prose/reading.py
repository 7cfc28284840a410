"""A docket from files of prose."""

import re
from collections import Counter
from collections.abc import Iterator, Sequence
from pathlib import PurePosixPath
from typing import NamedTuple

from statutebook import events as ev
from statutebook.events.values import long_date
from statutebook.importers.proposals.combining import combined, merge_into, outcome_of
from statutebook.importers.proposals.docket import Dated, Docket, Proposal
from statutebook.importers.proposals.files import KeptFile
from statutebook.importers.proposals.linking import number_key
from statutebook.importers.proposals.prose.cases import read_case
from statutebook.importers.proposals.prose.dating import first_seen
from statutebook.importers.proposals.prose.documents import statements_in
from statutebook.importers.proposals.prose.entries import Entries, place_of
from statutebook.importers.proposals.prose.fields import fields_in
from statutebook.importers.proposals.prose.language import Kind, Language
from statutebook.importers.proposals.prose.lines import Statement
from statutebook.importers.proposals.prose.openings import Openings
from statutebook.importers.proposals.prose.own_files import number_in_name, passages_by_file
from statutebook.importers.proposals.prose.passages import Passage
from statutebook.importers.proposals.prose.proposals import read_proposal
from statutebook.importers.proposals.prose.told import Told
from statutebook.importers.proposals.prose.votes import VoteReader
from statutebook.importers.proposals.source import Context, Wanted
from statutebook.importers.proposals.table_files import docket_from_table
from statutebook.importers.proposals.vocabulary import folded, outcome_in
from statutebook.problems import quoted
from statutebook.rulebooks.vocabulary import is_front_page
from statutebook.text.order import natural_key

_Documents = dict[KeptFile, list[Statement]]


class _Read(NamedTuple):
    file: KeptFile
    passage: Passage
    told: Told


_TEMPLATE = re.compile(r"(?i)[0x_. -]*(?:(?:proposal|judge?ment)[_. -])?template")


def read_prose(files: Sequence[KeptFile], wanted: Wanted, context: Context) -> Docket:
    prose = _Prose(context, "case" if wanted == "judgements" else "proposal")
    files = sorted(
        [each for each in files if not (is_front_page(each.name) or _TEMPLATE.fullmatch(each.path.stem))]
        or files,
        key=lambda each: natural_key(each.name),
    )
    documents = {file: statements_in(file, prose.language, prose.kind, prose.docket) for file in files}
    tables = [file for file in files if wanted == "proposals" and prose.is_a_table(file, documents[file])]
    prose.read({file: each for file, each in documents.items() if file not in tables})
    return combined([prose.docket, *(docket_from_table(file, context) for file in tables)])


class _Prose:
    def __init__(self, context: Context, kind: Kind) -> None:
        self.context, self.kind, self.docket = context, kind, Docket()
        self.language = Language(context.settings.options, context.names.met)
        self.votes = VoteReader(self.language)
        self.openings = Openings(self.votes)
        self.by_number: dict[str, list[Proposal]] = {}

    def is_a_table(self, file: KeptFile, found: list[Statement]) -> bool:
        """A file with nothing but a table of proposals in it is held to the stricter reading of a sheet."""
        suffix = file.path.suffix.lower()
        openings = (self.openings.of(each) for each in found if not each.is_summary)
        has_passages = any(each and each.form in ("named", "result") for each in openings)
        if has_passages or any(each.matches for each in found) or number_in_name(file):
            return False
        if suffix == ".txt":
            cells = (re.split(r"[,;|]", each.words) if each.cells is None else () for each in found[:30])
            rows = [*cells, file.opening.partition(b"\n")[0].decode(errors="replace").split("\t")]
            return any(
                sum(bool(self.language.fact_under(cell)) for cell in row if ":" not in cell) > 1
                for row in rows
            )
        has_others = any(
            not each.is_summary and self._has_label(each) for each in found if each.cells is None
        )
        return suffix == ".md" and any(each.cells for each in found) and not has_others

    def read(self, documents: _Documents) -> None:
        # Who the players are shows in the plainest passages, and then helps with the others.
        self.language.meet(name for found in documents.values() for name in self._roster(found))
        self.language.meet(_people(list(self._passages(documents))))
        reads = list(self._passages(documents))
        dates = [each.told.facts.get(fact, "") for each in reads for fact in ("date", "decided")]
        headings = [each.words for found in documents.values() for each in found if each.level]
        entries = Entries(self.docket, self.context, self.language, dates + headings)
        for read in reads:
            (self._add_case if read.passage.kind == "case" else self._add_proposal)(read, entries)
        self._list_the_rest(documents, reads, entries)
        docket = self.docket
        if all(each.is_numbered for each in docket.proposals):
            docket.proposals.sort(key=lambda each: natural_key(number_key(each.id)))
        said_open = {number_key(each.passage.number or "") for each in reads if each.told.outcomes}
        docket.has_outcomes = all(
            each.decision or number_key(each.id) in said_open for each in docket.proposals
        )
        docket.has_defeats = docket.tells_of_proposals = bool(docket.proposals)
        if entries.from_headings:
            title = "Proposals that are credited to the player whose turn the heading above says it was"
            docket.notice(title, ", ".join(entries.from_headings))

    def _roster(self, found: list[Statement]) -> Iterator[str]:
        is_listing = False
        for statement in found:
            name = re.split(r"\s*(?:[(:—–]| - )", statement.words)[0]
            yield from (
                [name]
                if is_listing and statement.is_item and self.language.could_be_a_name(name)
                else self._listed_players(statement)
            )
            is_listing = (is_listing and statement.is_item) or self.language.fact_under(
                statement.words
            ) == "players"

    def _listed_players(self, statement: Statement) -> Iterator[str]:
        for fact, label, value, _ in fields_in(statement, self.language, "proposal"):
            names = re.split(
                r"\s*(?:[,;→]|->|\band\b)\s*",
                re.sub(r"\s*\([^()]*\)|\. .*|\.$", "", value.removeprefix(f"{label}: ")),
            )
            if fact == "players" or (folded(label or "") == "present" and len(names) > 2):
                yield from filter(self.language.could_be_a_name, names)

    def _passages(self, documents: _Documents) -> Iterator[_Read]:
        for file, passage in passages_by_file(documents, self.openings, self.kind):
            told = (
                read_case(passage, self.language)
                if passage.kind == "case"
                else read_proposal(passage, self.votes)
            )
            if (stated := re.search(r"\d\w*", told.facts.get("number", ""))) and not (
                passage.opening and passage.opening.number
            ):
                passage.number = stated[0]
            if self._is_telling(passage, told):
                yield _Read(file, passage, told)

    def _is_telling(self, passage: Passage, told: Told) -> bool:
        """A bare number or a mention may be of anything, so a proposal's facts must follow it."""
        is_plain = passage.is_whole_file or not passage.opening or passage.opening.form in ("named", "result")
        if passage.kind == "case":
            is_asked = self.kind == "case" and (is_plain or "question" in told.texts)
            return is_asked or bool(told.facts.keys() & {"judge", "verdict"})
        is_credited = "author" in told.facts and bool(passage.opening and passage.opening.form != "mentioned")
        return is_plain or is_credited or bool(told.outcomes or told.ballots or told.counts or told.score)

    def _add_proposal(self, read: _Read, entries: Entries) -> None:
        file, passage, told = read
        id_ = re.sub(r"^0+(?=\d)", "", passage.number or "") or str(len(self.docket.proposals) + 1)
        if passage.is_whole_file and not passage.number:
            told.facts.setdefault("title", file.path.stem)
        proposal = entries.proposal(passage, told, id_, file.name)
        for outcome, where in self._outcomes_around(read):
            if not proposal.decision:
                # The tally and the day were waiting for an outcome.
                told.outcomes.append((outcome, Statement("")))
                proposal = entries.proposal(passage, told, id_, file.name)
            merge_into(proposal, entries.decision(id_, outcome, None, where), self.docket)
        if not proposal.made and (day := first_seen(file, passage)):
            proposal.motion = proposal.motion.model_copy(update={"date_note": f"by {long_date(day)}"})
        earlier = self.by_number.setdefault(number_key(id_), []) if passage.number else []
        same = max(earlier[::-1], key=lambda each: outcome_of(each) == outcome_of(proposal), default=None)
        if same and not _is_another(same, proposal, file):
            self._settle_title(same, proposal)
            merge_into(same, proposal, self.docket, compare_words=False)
        else:
            earlier.append(proposal)
            self.docket.proposals.append(proposal)

    def _settle_title(self, earlier: Proposal, later: Proposal) -> None:
        """The title under which it was decided stands, since a clerk mends slips on the way."""
        titles = earlier.motion.title, later.motion.title
        if (
            all(titles)
            and later.decision
            and not earlier.decision
            and folded(titles[0] or "") != folded(titles[1] or "")
        ):
            line = (
                f"proposal {later.id}: {quoted(titles[0])}, then {quoted(titles[1])} in {later.motion.source}"
            )
            self.docket.notice("Titles that changed, of which the last stands", line)
            earlier.motion = earlier.motion.model_copy(update={"title": titles[1]})

    def _outcomes_around(self, read: _Read) -> Iterator[tuple[str, str]]:
        """A folder's name or a shared heading may tell the outcome, as "failed" and "Adopted proposals" do."""
        folders = PurePosixPath(read.file.name).parent.parts[-1:] if read.passage.is_whole_file else ()
        around = [(each, f"the name of the folder of {read.file.name}") for each in folders]
        around += [(each.words, place_of(read.file.name, each)) for each in read.passage.above[:1]]
        for words, where in around:
            bare = re.sub(rf"(?i)(?:{self.language.nouns['proposal']})s?", "", folded(words)).strip()
            if len(bare) > 3 and (outcome := outcome_in(bare, self.language.outcomes)):
                yield outcome, where

    def _add_case(self, read: _Read, entries: Entries) -> None:
        case = entries.case(read.passage, read.told, read.file.name)
        if not case.moment and (day := first_seen(read.file, read.passage)):
            case = Dated(case.event.model_copy(update={"date_note": f"by {long_date(day)}"}), day)
        self.docket.others.append(case)

    def _list_the_rest(self, documents: _Documents, reads: list[_Read], entries: Entries) -> None:
        taken = {statement for each in reads for statement in each.passage.statements}
        for file in sorted(documents.keys() - {each.file for each in reads}, key=lambda each: each.name):
            self.docket.notice(f"Files in which no {self.kind} was found", file.name)
        numbers = [int(each.id) for each in self.docket.proposals if each.id.isdecimal() and len(each.id) > 2]
        for file, found in documents.items() if self.kind == "proposal" else ():
            for statement in found:
                place = place_of(file.name, statement)
                for number in self._numbers_in(statement, numbers):
                    self.docket.named.setdefault(number_key(number), place)
                is_left = statement not in taken and not (
                    statement.level or any(self._listed_players(statement))
                )
                if is_left and self._looks_like_one(statement):
                    entries.not_understood(place, statement.words)

    def _numbers_in(self, statement: Statement, numbers: list[int]) -> Iterator[str]:
        """A bare number is taken for a proposal's if it is close to those that were read."""
        yield from (
            each["number"] for each in self.openings.named.finditer(statement.words) if not each["case"]
        )
        if numbers and not statement.is_quoted and not re.search(r"(?i)\brules?\b", statement.words):
            bare = re.findall(r"(?<![\w.:/-])\d{3,5}(?![\w:/-])", statement.words)
            yield from (each for each in bare if min(numbers) - 10 <= int(each) <= max(numbers) + 10)

    def _looks_like_one(self, statement: Statement) -> bool:
        votes, opening = self.votes.read(statement.words), self.openings.of(statement)
        is_cast = any(self.language.knows(each.name) for each in votes.ballots) or len(votes.counts) > 1
        is_moved = bool(
            opening and opening.form == "unnumbered" and opening.kind == "proposal" and opening.rest.strip()
        )
        return is_cast or is_moved or self._has_label(statement) or self.votes.outcomes.opens(statement.words)

    def _has_label(self, statement: Statement) -> bool:
        fields = fields_in(statement, self.language, "proposal")
        return any(
            each.fact == "outcome" or folded(each.label or "") in ("vote", "votes")
            for each in fields
            if each.value
        )


def _people(reads: list[_Read]) -> Iterator[str]:
    for _, _, told in reads:
        yield from (vote.name for vote, _ in told.ballots.values())
        written = (re.sub(r"\s*\(.*", "", told.facts.get(fact, "")) for fact in ("author", "judge"))
        yield from (name for name in written if name and not re.search(r"[,&]| and ", name))
    possible = Counter(name for each in reads for name in each.told.possible_authors[:1] if " " not in name)
    yield from (name for name, count in possible.items() if count > 1)


def _is_another(earlier: Proposal, later: Proposal, file: KeptFile) -> bool:
    """A log may give a fallen proposal's number to the next one, which then has a text and a vote of its own."""
    is_of_another = bool(earlier.motion.by and later.motion.by) and earlier.motion.by != later.motion.by
    has_its_own = bool(later.motion.text or later.motion.title) and (later.has(ev.Ballot) or is_of_another)
    differs = is_of_another or outcome_of(earlier) != outcome_of(later)
    has_fallen = bool(earlier.decision) and not (earlier.is_carried and later.is_carried)
    return (earlier.motion.source or "").startswith(file.name) and has_fallen and has_its_own and differs
