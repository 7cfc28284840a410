"""Reading documents in tests, always with the check that no word is lost."""

import codecs
import re
import textwrap
from collections import Counter
from functools import cache
from itertools import chain

from statutebook.documents.formats import suffix_of
from statutebook.documents.model import Unreadable
from statutebook.importers.data_files import DATA, parse_data
from statutebook.importers.sources.revision import Source
from statutebook.rulebooks.cut import Choices
from statutebook.rulebooks.splitting.guessing import split_by_guess
from statutebook.rulebooks.splitting.rule_files import split_file
from statutebook.rulebooks.vocabulary import NUMBERING_WORDS, mutability
from statutebook.text.tokens import words

_MARKUP = re.compile(
    r"\[!\[[^\]]*\]\([^()]*\)|</?[a-z][^<>\n]*>|\{[#.:][^{}]+\}|(?m:^\s*(?::\w+:.*|#\+\w+:))"
)
_LINK_TARGET = re.compile(r"\]\([^()]*\)")
_STANDING = {"rules", "ruleset", "power", "strength", "true", "false", "yes", "no", "the", "current"}


class _OneFile(Source):
    is_rulebook = False

    def __init__(self, content):
        super().__init__("source")
        self.content = content

    def read(self, content_id):
        return self.content


def outline_of(content, path, pattern=None):
    return _OneFile(content).outline({path: ""}, pattern)


def lost_words(source, path, book):
    """Those of the source that are in no rule, heading or introduction, and not reported as left out."""
    if suffix_of(path) in DATA:
        source = " ".join(_values(parse_data(source, path)))
    kept = [book.title, *book.introductions.values(), *(each.text for each in book.omissions)]
    names = {word for each in book.omissions if each.name == "(root)" for word in words(each.text)}
    headings = set()
    for rule in book.rules.values():
        kept += [rule.text, rule.title]
        headings.update([rule.number, rule.section, rule.label, rule.power and float(rule.power)])
    missing = _counted(source) - _counted(re.sub(r"(?<=\d)<sup>(?=[a-z])", "", "\n".join(filter(None, kept))))
    explained = names | set(words(" ".join(map(str, headings)))) | NUMBERING_WORDS | _STANDING
    return {word for word in missing if word not in explained and mutability(word) is None}


def _counted(text):
    return Counter(chain.from_iterable(map(_words_in_line, text.split("\n"))))


@cache
def _words_in_line(line):
    return words(_LINK_TARGET.sub(" ", _MARKUP.sub(" ", line)))


def _values(value):
    if isinstance(value, dict | list):
        for each in value.values() if isinstance(value, dict) else value:
            yield from _values(each)
    elif value is not None:
        yield str(value)


def book_of(source, path="README.md", alone=True, known=(), pattern=None, spare="", **choices):
    """`spare` are words that are expected to go, such as a revision's number."""
    source = textwrap.dedent(source)
    outline = outline_of(source.encode(), path, pattern)
    if alone:
        book = split_by_guess(outline, Choices(**choices), {rule.number: rule for rule in known})
    else:
        book = split_file(outline, Choices(**choices))
    if alone and not book.rules:
        raise Unreadable("has no recognisable rules")
    if suffix_of(path) not in (".html", ".wiki", ""):
        assert not (lost := lost_words(source, path, book) - set(spare.split())), f"{lost} lost of {source!r}"
    return book


def read(*arguments, **options):
    return list(book_of(*arguments, **options).rules.values())


def tree(book):
    """Each rule as "parent > number: title"."""
    return [
        (f"{rule.parent} > " if rule.parent else "") + rule.number + (f": {rule.title}" if rule.title else "")
        for rule in book.rules.values()
    ]


def invented(text):
    """Every word is enciphered, but for Roman numerals and tags."""
    return re.sub(r"(?<![</\w])(?![IVXL]+\b)[^\W\d_]{2,}", lambda word: codecs.encode(word[0], "rot13"), text)


def shape(book):
    """The place of each rule's parent."""
    places = {number: at for at, number in enumerate(book.rules)}
    return [places.get(rule.parent) for rule in book.rules.values()]
