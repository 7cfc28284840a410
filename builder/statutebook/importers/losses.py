"""Whether a revision that lacks most of the rules repealed them, or is only broken."""

import re
from collections.abc import Iterable
from itertools import islice

from statutebook.importers.messages import Message
from statutebook.importers.reading import RulebookReader
from statutebook.importers.settings import Options
from statutebook.importers.sources.revision import Files, Snapshot, Source
from statutebook.rulebooks.matching import Hints, match
from statutebook.rulebooks.rulebook import Rules
from statutebook.text.likeness import share
from statutebook.text.tokens import words

_SWEEPING = re.compile(r"(?i)\b(?:repeal|reset|restart|new (?:game|round|era|ruleset))")
_WITNESSES = 2
"""A loss is real when this many later revisions show it too."""
_WORDS_THAT_IDENTIFY = 12


def is_meant(lost: Rules, snapshot: Snapshot, message: Message, source: Source) -> bool:
    """The rules' words are gone, in an edition or by a proposal, a repeal or a reset."""
    says_so = not source.has_drafts or message.proposal or _SWEEPING.search(message.summary)
    return bool(says_so) and not still_holds(source, snapshot.rules or {}, lost)


def lasts(lost: Rules, later: Iterable[Snapshot], source: Source, options: Options) -> bool | None:
    """None while there are too few later revisions to tell."""
    reader = RulebookReader(options)
    books = (reader.read(source, each) for each in later if each.rules and each.base is None)
    witnesses = list(islice(filter(None, books), _WITNESSES))
    matchings = (match(lost, book.rules, Hints()) for book in witnesses)
    if any((len(pairs) - len(by_place)) * 2 > len(lost) for pairs, by_place in matchings):
        return False
    return len(witnesses) == _WITNESSES or None


def still_holds(source: Source, files: Files, rules: Rules) -> bool:
    """Whether most of `rules` are there in the files, although their openings were not recognised."""
    contents = (content for each in files.values() for content in source.contents(each))
    text = " ".join(" ".join(words(content.decode(errors="ignore"))) for content in contents)
    openings = {" ".join(words(rule.text)[:_WORDS_THAT_IDENTIFY]) for rule in rules.values() if rule.text}
    return share(openings, {opening for opening in openings if opening in text}) >= 0.5
