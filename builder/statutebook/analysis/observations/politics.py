"""Offices, vetoes and deals."""

from statutebook.analysis.audit.phrases import named, when
from statutebook.analysis.observations.model import Candidates, candidate, scaled, turns
from statutebook.analysis.observations.phrases import some
from statutebook.analysis.words import plural
from statutebook.record import Record


def notice(record: Record) -> Candidates:
    yield from _impeachments(record)
    yield from _elections(record)
    yield from _vetoes(record)
    yield from _secrets(record)


def _impeachments(record: Record) -> Candidates:
    falls = [(term, term.ended.turn) for term in record.terms if term.ended and term.ending == "impeached"]
    if falls:
        term, turn = falls[0]
        sentence = f"{term.holder} was impeached as {term.office} {when(record, turn)}"
        sentence += f", in the first of {plural(len(falls), 'impeachment')}." if len(falls) > 1 else "."
        evidence = turns(record, [term.began.turn, *(turn for _, turn in falls)])
        yield candidate(0.8, "Removed from office", sentence, *evidence)


def _elections(record: Record) -> Candidates:
    for election in record.elections:
        if not (election.winner and election.rounds):
            continue
        first, rounds = election.rounds[0].tally, len(election.rounds)
        wins = f"{election.winner} won {named(election)} {when(record, election.placed.turn)}"
        evidence = turns(record, [election.placed.turn])
        ahead = [name for name, votes in first.items() if votes > first.get(election.winner, 0)]
        if ahead and rounds > 1:
            sentence = f"{wins} over {plural(rounds, 'round')}, after trailing {some(ahead)} in the first."
            yield candidate(0.7, "An electoral upset", sentence, *evidence)
        elif election.rounds[-1].event.tie_break:
            yield candidate(0.6, "Won on a tie-break", f"{wins} only on a tie-break.", *evidence)


def _vetoes(record: Record) -> Candidates:
    vetoed = [motion for motion in record.motions if motion.outcome == "vetoed"]
    if not vetoed:
        return
    carried = [motion for motion in vetoed if motion.division and motion.division.carried]
    motion = (carried or vetoed)[0]
    by = record.name(motion.dismissal.by) if motion.dismissal and motion.dismissal.by else None
    sentence = f"{by} vetoed {named(motion)}" if by else f"A veto stopped {named(motion)}"
    sentence += ", although it had won its vote." if carried else "."
    if len(vetoed) > 1:
        sentence += f" In all, {plural(len(vetoed), 'motion')} fell to a veto."
    moments = (
        placed.turn for each in vetoed for placed in each.placed_events if placed.event is each.dismissal
    )
    salience = 0.35 + 0.25 * bool(carried) + 0.25 * scaled(len(vetoed), 1, 5)
    yield candidate(salience, "The veto", sentence, *turns(record, moments))


def _secrets(record: Record) -> Candidates:
    secret = [deal for deal in record.deals if deal.event.sealed and not deal.disclosures]
    if not secret:
        return
    parties = [record.name(name) for name in secret[0].event.parties]
    if len(secret) == 1 and parties:
        sentence = f"{some(parties)} struck a deal {when(record, secret[0].placed.turn)} whose terms"
    else:
        sentence = f"The terms of {plural(len(secret), 'deal')}"
    evidence = turns(record, (deal.placed.turn for deal in secret))
    salience = 0.45 + 0.3 * scaled(len(secret), 1, 6)
    yield candidate(salience, "Still under seal", f"{sentence} were never disclosed.", *evidence)
