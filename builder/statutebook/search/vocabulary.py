"""The archive's words, grouped by stem. The browser finds a word's forms here, and what a misspelling meant."""

from collections import Counter
from collections.abc import Sequence
from contextlib import suppress

import Stemmer

from statutebook.search.segments import Segment
from statutebook.text.folding import fold

_WORDS_IN_A_FILE = 2_000
_MOST_FILES = 32

Groups = dict[str, dict[str, list[int | str]]]
"""By language and stem: how many segments have its commonest form, how many wordings and motions have the form
that is commonest there, and then the forms."""


def vocabulary_files(segments: Sequence[Segment]) -> list[Groups]:
    """Groups are filed by the first letters of their forms."""
    by_language: dict[str, Counter[str]] = {}
    uses: dict[str, int] = {}
    for segment in segments:
        language, words = segment.language.partition("-")[0].lower(), segment.vocabulary.split()
        by_language.setdefault(language, Counter()).update(words)
        for word, count in zip(words, segment.uses, strict=False):
            uses[word] = uses.get(word, 0) + count
    file_count = min(1 + sum(map(len, by_language.values())) // _WORDS_IN_A_FILE, _MOST_FILES)
    files: list[Groups] = [{language: {} for language in by_language} for _ in range(file_count)]
    for language, spread in by_language.items():
        for stem, forms in _by_stem(language, sorted(spread)).items():
            folded = list(dict.fromkeys(map(fold, forms)))
            in_law = max(uses.get(form, 0) for form in folded)
            group: list[int | str] = [max(map(spread.__getitem__, forms)), in_law, *folded]
            for word in filter(None, (stem, *folded)):
                files[ord(word[0]) % file_count][language][stem] = group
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
