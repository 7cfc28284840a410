"""Changes that only move the boundary between two rules, as when a heading's markup is mended."""

from collections.abc import Container, Iterable, Iterator, Mapping, Sequence
from functools import lru_cache

from statutebook import events as ev
from statutebook.rulebooks.captions import Words
from statutebook.rulebooks.levels.labels import Label, label_of
from statutebook.rulebooks.levels.styles import counting_words
from statutebook.rulebooks.rulebook import Rulebook, WrittenRule
from statutebook.text.layout import plain_text
from statutebook.text.tokens import words

_Run = list[WrittenRule]
"""A rule that both rulebooks have, then any sections' headings and the rules that only one of them has."""


def with_recuts_as_editorial(
    events: Sequence[ev.Event], old: Rulebook, new: Rulebook, pairs: Mapping[str, str]
) -> list[ev.Event]:
    """Words that stand where they stood are no new law, though they are now in another rule.

    `pairs` gives each old rule that lives on its new number.
    """
    if len(pairs) == len(old.rules) == len(new.rules) and _sections(old) == _sections(new):
        return list(events)
    counting = counting_words(level for book in (old, new) if book.cut for level in book.cut.levels)
    is_whole = _wording(_texts_in(old), counting) == _wording(_texts_in(new), counting)
    before, after = _runs(old, pairs), _runs(new, set(pairs.values()))
    recut = {
        number
        for was, now in {"": "", **pairs}.items()
        for number in _recut(before[was], after[now], counting)
    }

    # A heading that is put over standing rules makes no law.
    over = {new.rules[number].parent for number in pairs.values()}.difference(pairs.values())
    recut.update(number for number in over if number and not new.rules[number].text)

    def is_recut(event: ev.Event) -> bool:
        if isinstance(event, ev.Enact | ev.Reenact | ev.Amend):
            return is_whole or event.rule in recut
        return is_whole and isinstance(event, ev.Repeal | ev.Retitle)

    return [each.model_copy(update={"editorial": True}) if is_recut(each) else each for each in events]


def _sections(book: Rulebook) -> set[str | None]:
    return {rule.section for rule in book.rules.values()}


def _runs(book: Rulebook, lasting: Container[str]) -> dict[str, _Run]:
    """Under "" is the run that the introduction opens."""
    run = [WrittenRule("", book.introductions.get(None, ""))]
    runs = {"": run}
    section = None
    for number, rule in book.rules.items():
        if not rule.parent and rule.section != section:
            section = rule.section
            if section:
                run.append(WrittenRule("", book.introductions.get(section, ""), section.rpartition(" / ")[2]))
        if number in lasting:
            run = runs[number] = []
        run.append(rule)
    return runs


def _recut(before: _Run, after: _Run, counting: Words) -> Iterator[str]:
    """The new numbers of the rules that have only gained or lost words which the others have lost or gained."""
    if not (before[1:] or after[1:]):
        return
    old, new = _readings(before, counting), _readings(after, counting)
    if old & new and _own_words(before[0].text, counting) != _own_words(after[0].text, counting):
        yield after[0].number
    for rule in after[1:]:
        # A rule that repeats words which also stay where they were is a new one.
        text = _own_words(rule.text or rule.title or "", counting)
        if text and max(each.count(text) for each in old) == max(each.count(text) for each in new):
            yield rule.number


def _readings(run: _Run, counting: Words) -> set[str]:
    """A title may have been a line of the text, or may have been put in to divide it."""
    titled = (text for rule in run[1:] for text in (rule.title or "", rule.text))
    return {_wording((run[0].text, *titled), counting), _wording((rule.text for rule in run), counting)}


def _texts_in(book: Rulebook) -> Iterator[str]:
    yield from book.introductions.values()
    yield from (text for rule in book.rules.values() for text in (rule.title or "", rule.text))


def _wording(texts: Iterable[str], counting: Words) -> str:
    return "".join(_own_words(text, counting) for text in texts)


@lru_cache(maxsize=8192)
def _own_words(text: str, counting: Words) -> str:
    """Each in brackets. A number opens a rule in one cut and a line of text in another, so it is left out."""
    found = []
    for line in plain_text(text).split("\n"):
        label = label_of(line := line.strip("#=' "))
        found += words(line[label.end :] if label and _is_set_off(label, line, counting) else line)
    return "".join(f"<{word}>" for word in found)


def _is_set_off(label: Label, line: str, counting: Words) -> bool:
    """Otherwise it may be the first words of a sentence, as in "Article 3 is suspended"."""
    is_a_number = label.word in counting if label.word else label.mark or label.depth > 1
    return bool(is_a_number) and (label.mark not in ("", ",") or label.end == len(line))
