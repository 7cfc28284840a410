"""How a sentence names the parts of the record."""

from statutebook.analysis.words import plural
from statutebook.events import format_number
from statutebook.record import Appeal, Election, Motion, Record, Tally

_PREPOSITIONS = {"day": "on", "motion": "at", "entry": "at"}


def when(record: Record, turn: int) -> str:
    if not turn:
        return "at the outset"
    return f"{_PREPOSITIONS.get(record.period, 'in')} {record.turn_name(turn)}"


def named(subject: Motion | Appeal | Election) -> str:
    if isinstance(subject, Appeal):
        return f"the appeal on {named(subject.motion)}" if subject.motion else "the appeal"
    if isinstance(subject, Election):
        if office := subject.event.office:
            return f"the election for {office}"
        return f"the election “{subject.event.title}”" if subject.event.title else "the election"
    if subject.id:
        return f"motion {subject.id}"
    return f"{subject.by}’s motion" if subject.by else "the motion"


def decided(subject: Motion | Appeal, carried: bool) -> str:
    if isinstance(subject, Appeal):
        return "successful" if carried else "unsuccessful"
    return "carried" if carried else "defeated"


def figures(tally: Tally) -> str:
    sides = f"{format_number(tally.ayes)}–{format_number(tally.nays)}"
    return f"{sides} with {plural(tally.abstentions, 'abstention')}" if tally.abstentions else sides


def opening(words: str) -> str:
    """Our own words at the start of a sentence. A name that opens them keeps its spelling."""
    return words[0].upper() + words[1:] if words.startswith(("the ", "motion ")) else words
