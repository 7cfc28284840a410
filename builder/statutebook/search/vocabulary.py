"""The archive's words, grouped by stem. The browser finds a word's forms here, and what a misspelling meant."""

from collections import Counter
from collections.abc import Sequence
from contextlib import suppress

import Stemmer

from statutebook.search.segments import Segment
from statutebook.text.folding import fold

INITIALS = 32
"""Groups are filed by the first letters of their forms, in this many files."""

Groups = dict[str, dict[str, list[int | str]]]
"""By language and stem: how many segments have one of its forms, and then the forms."""


def vocabulary_files(segments: Sequence[Segment], count: int) -> list[Groups]:
    by_language: dict[str, Counter[str]] = {}
    for segment in segments:
        language = segment.language.partition("-")[0].lower()
        by_language.setdefault(language, Counter()).update(segment.vocabulary.split())
    files: list[Groups] = [{language: {} for language in by_language} for _ in range(count)]
    for language, spread in by_language.items():
        for stem, forms in _by_stem(language, sorted(spread)).items():
            folded = list(dict.fromkeys(map(fold, forms)))
            group: list[int | str] = [max(map(spread.__getitem__, forms)), *folded]
            for word in filter(None, (stem, *folded)):
                files[ord(word[0]) % count][language][stem] = group
    return files


def _by_stem(language: str, words: list[str]) -> dict[str, list[str]]:
    """Where Snowball has no stemmer for the language, each word is its own stem."""
    stems = [word.replace("-", "") for word in words]
    with suppress(KeyError):
        stems = Stemmer.Stemmer({"nb": "no", "nn": "no"}.get(language, language), 0).stemWords(stems)
    groups: dict[str, list[str]] = {}
    for word, stem in zip(words, stems, strict=True):
        groups.setdefault(fold(stem), []).append(word)
    return groups
