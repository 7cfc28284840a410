"""Whether another reading of a document is as likely as the one that was guessed. Only the results are compared."""

from statutebook.problems import quoted
from statutebook.rulebooks.habits import A_HABIT, most
from statutebook.rulebooks.proofreading import oddities
from statutebook.rulebooks.rulebook import Rulebook, WrittenRule
from statutebook.rulebooks.vocabulary import DIVISION_WORDS


def rivalry(guess: Rulebook, other: Rulebook) -> str | None:
    """Says what the other reading puts in doubt."""
    if not (guess.cut and other.cut) or list(other.rules) == list(guess.rules):
        return None
    if "names" in (guess.cut.split, other.cut.split):
        return _could_be_named(guess, other) if guess.cut.split == "outline" else None
    return _has_more_parts(guess, other) or _is_tidier(guess, other)


def titled_parts(guess: Rulebook, finer: Rulebook) -> list[WrittenRule]:
    """The rules that only the finer reading has, if nearly all have a title and a text, and they upset nothing."""
    added = _added(guess, finer)
    titled = [rule for rule in added if rule.title and rule.text and rule.parent]
    is_a_level = len(titled) >= A_HABIT and len(titled) * 3 > len(added) * 2
    return titled if is_a_level and len(oddities(finer)) < len(oddities(guess)) + A_HABIT else []


def _added(guess: Rulebook, other: Rulebook) -> list[WrittenRule]:
    return [rule for number, rule in other.rules.items() if number not in guess.rules]


def _has_more_parts(guess: Rulebook, other: Rulebook) -> str | None:
    """They are cited as articles are. Or they are most of its rules, and are no lists that begin again in each."""
    added = [each for each in _added(guess, other) if each.cited_as]
    gained = min(len(added), len(other.rules) - len(guess.rules))
    if gained >= A_HABIT and (words := DIVISION_WORDS.intersection(other.rule_words) - {*guess.rule_words}):
        return f"{gained} parts that open with {quoted(min(words))} would be only text"
    counts_on = most(rule.parent and not rule.number.startswith(f"{rule.parent}.") for rule in added)
    if gained > max(A_HABIT, len(guess.rules)) and counts_on:
        return f"{gained} numbered parts would be only text, although their count goes on from rule to rule"
    return None


def _is_tidier(guess: Rulebook, other: Rulebook) -> str | None:
    """Most of what is odd about the guess is gone, and not because any numbered rule is."""
    ours, theirs = len(oddities(guess)), len(oddities(other))
    if ours - theirs > max(A_HABIT, theirs) and 0 < _numbered(guess) <= _numbered(other):
        return f"it would have {ours} odd places, and another reading has {theirs or 'none'}"
    return None


def _numbered(book: Rulebook) -> int:
    return sum(bool(book.is_cited_by_position or rule.cited_as) for rule in book.rules.values())


def _could_be_named(book: Rulebook, named: Rulebook) -> str | None:
    """Articles are divided into sections, and a named rule only has headings in its text.

    Where a few are divided and most are not, only the meaning of their word can tell which they are.
    """
    divided = {
        rule.parent
        for number, rule in book.rules.items()
        if rule.parent in named.rules and number not in named.rules
    }
    if not 0 < len(divided) * 2 <= len(named.rules) or len(named.rules) * 2 < len(book.rules):
        return None
    first = next(number for number in book.rules if number in divided)
    return f"the headings inside rule {quoted(first)} could be rules of their own, or only its text"
