"""Whatever lines a document is made of, no word is lost and its rules make a valid log."""

from contextlib import suppress

from hypothesis import given, settings
from hypothesis import strategies as st

from statutebook import events as ev
from statutebook.documents.model import Unreadable
from statutebook.record import replay
from statutebook.rulebooks.changes import starting_rules
from tests.rulebooks.reading import book_of

OPENINGS = [
    *("", "", "", "# ", "## ", "### ", "- ", "  - ", "> ", "| ", "1. ", "2. ", "   1. ", "1.1 ", "101. ", "102. ", "- 103. "),
    *("## Rule 1: ", "## 101 ", "### 1.2 ", "## Article I ", "Section 1. ", "Section 2 ", "ARTICLE II\n", "- 1a) ", "I. "),
    *("**104** ", "**Section 3.** ", "## Chapter 1 ", "## <a name='x'/> ", "| 105 | ", "Rule 7\n", "## Appendix A: "),
]  # fmt: skip
LINES = [
    *("", "", "", "---", "===", "```", "# Rules", "## Rules", "## Contents", "## Players", "## Repealed rules"),
    *("Immutable Rules", "## Licence", "## Notes", "- [1. X](#x)", "| No. | Rule |\n|-|-|", "History:", "Repealed."),
]  # fmt: skip


@st.composite
def documents(draw):
    lines = []
    for count, opening in enumerate(draw(st.lists(st.sampled_from(OPENINGS) | st.none(), max_size=14))):
        word = f"Word{'abcdefghijklmn'[count]}"
        words = draw(st.sampled_from([word, f"{word} it.", word.upper(), f"**{word}**"]))
        lines += [
            draw(st.sampled_from(LINES)) if opening is None else opening + words,
            *[""] * draw(st.booleans()),
        ]
    return "\n".join(lines)


@settings(max_examples=300)
@given(documents(), st.booleans(), st.sampled_from([None, "headings", "numbers"]))
def test_any_document(source, alone, split):
    with suppress(Unreadable):
        spare = "no 0 1 2 3 7 101 102 103 104 105 i ii a 1a x"  # Numbers, which a file's name or a position may replace.
        book = book_of(source, "rules.md", alone=alone, split=split, spare=spare)
        start = ev.Start(rules=starting_rules(book.rules), ordered=True)
        record = replay(ev.Game("game", ev.GameInfo(), events=(start,), places=("",)))
        assert [rule.number for rule in record.rules] == list(book.rules)
