"""Replaying elections and terms of office."""

from statutebook import events as ev
from statutebook.events import Number
from statutebook.problems import quoted, suggest
from statutebook.record.mistakes import Impossible
from statutebook.record.model import ElectionCount, PlacedEvent, Record, Round, Term, TermEnding
from statutebook.record.seating import Seating
from statutebook.record.voting import count_election, winner_of


class Offices:
    def __init__(self, record: Record, seating: Seating) -> None:
        self.record = record
        self.seating = seating
        self.held: dict[str, Term] = {}
        self.spellings: dict[str, str] = {}

    def elect(self, placed: PlacedEvent, event: ev.Election) -> None:
        weights = self.seating.weights(event.weights, event.weighted_by)
        rounds = [self._round(each, weights) for each in event.rounds]
        winner = winner_of(rounds, event.winner and self.record.name(event.winner))
        candidates = list(map(self.record.name, event.candidates))
        placed.election = ElectionCount(
            placed, event, candidates, rounds, winner, self.seating.seats(weights)
        )
        self.record.elections.append(placed.election)
        if event.office and winner:
            self._install(placed, event.office, winner, event.until)

    def appoint(self, placed: PlacedEvent, event: ev.Appoint) -> None:
        self._install(placed, event.office, self.record.name(event.player), event.until)

    def vacate(self, placed: PlacedEvent, event: ev.Vacate) -> None:
        office = self._spelling(event.office)
        if office not in self.held:
            mend = suggest(office, self.held, "record an 'election' or 'appoint' first")
            raise Impossible(f"nobody holds the office {quoted(office)}", mend)
        placed.term = self._end(office, placed, "impeached" if event.type == "impeach" else "vacated")

    def end_terms_due(self, placed: PlacedEvent) -> None:
        for term in list(self.held.values()):
            if term.until is not None and term.until <= placed.turn:
                self._end(term.office, placed, "expired")

    def end_terms_of(self, player: str, placed: PlacedEvent) -> None:
        for term in list(self.held.values()):
            if term.holder == player:
                self._end(term.office, placed, "left")

    def _spelling(self, office: str) -> str:
        return self.spellings.setdefault(office.casefold(), office)

    def _round(self, event: ev.ElectionRound, weights: dict[str, Number] | None) -> Round:
        name = self.record.name
        votes = {name(voter): name(candidate) for voter, candidate in (event.votes or {}).items()}
        counted = count_election(votes, weights) if votes else None
        stated = {name(candidate): total for candidate, total in (event.tally or {}).items()}
        return Round(event, votes, stated or counted or {}, counted, tuple(map(name, event.eliminated)))

    def _install(self, placed: PlacedEvent, office: str, holder: str, until: int | None) -> None:
        office = self._spelling(office)
        if office in self.held:
            self._end(office, placed, "renewed" if self.held[office].holder == holder else "succeeded")
        placed.term = self.held[office] = Term(office, holder, placed, until)
        self.record.terms.append(placed.term)

    def _end(self, office: str, placed: PlacedEvent, ending: TermEnding) -> Term:
        term = self.held.pop(office)
        term.ended, term.ending = placed, ending
        return term
