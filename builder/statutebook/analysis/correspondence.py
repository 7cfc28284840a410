"""Who wrote to whom in private, in a game that publishes such messages."""

from collections import Counter

from statutebook import events as ev
from statutebook.record import Record


def messages_by_pair(record: Record) -> Counter[tuple[str, str]]:
    """By writer and reader. A message to several players counts once for each."""
    pairs: Counter[tuple[str, str]] = Counter()
    for placed in record.private_events:
        if isinstance(placed.event, ev.Speech):
            writer, *readers = record.audience(placed.event)
            pairs.update((writer, reader) for reader in readers)
    return pairs
