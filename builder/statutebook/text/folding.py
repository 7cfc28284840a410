"""Setting aside what readers overlook in a word: case, accents, and the forms of one letter.

folding.js does the same in the browser, and tests/fixtures/text/folding.json holds the two together.
"""

import re
import unicodedata

# Accents, Hebrew and Arabic vowel marks, and invisible characters. Marks that spell a word, as in Hindi, stay.
_OVERLOOKED = re.compile(
    "[\u0300-\u036f\u0591-\u05bd\u05bf\u05c1\u05c2\u05c4\u05c5\u05c7\u0610-\u061a\u0640\u064b-\u065f\u0670"
    "\u06d6-\u06ed\u00ad\u061c\u200b-\u200f\u202a-\u202e\u2060-\u2069\ufe00-\ufe0f\ufeff]"
)
_PLAIN_LETTERS = {"æ": "ae", "œ": "oe", "ø": "o", "ł": "l", "đ": "d", "ß": "ss", "ı": "i", "ς": "σ"}
_UNUSUAL_LETTER = re.compile(f"[{''.join(_PLAIN_LETTERS)}]")


def fold(text: str) -> str:
    if text.isascii():
        return text.lower()
    bare = _OVERLOOKED.sub("", unicodedata.normalize("NFKD", text).lower())
    return unicodedata.normalize("NFC", _UNUSUAL_LETTER.sub(lambda letter: _PLAIN_LETTERS[letter[0]], bare))
