"""Each way of marking a rule's standing means the same, however the rules are laid out."""

import json
import textwrap

import pytest

from statutebook.rulebooks.proofreading import oddities
from tests.importers.clones import HATS, TAXES, TURNS, VOTING
from tests.rulebooks.reading import book_of

SPARE = "status type active repealed field value in force mutability"


def in_a_document(form, indent=""):
    def read(rules):
        written = (
            form.format(number, title, textwrap.indent(text, indent).lstrip())
            for number, title, text in rules
        )
        return book_of("# Tea Nomic\n\n" + "".join(written), spare=SPARE).rules

    return read


def in_files(form):
    def read(rules):
        books = (
            book_of(form.format(*rule), f"rules/{rule[0]}.md", alone=False, spare=SPARE) for rule in rules
        )
        return {number: rule for book in books for number, rule in book.rules.items()}

    return read


def as_data(rules):
    entries = [dict(zip(("id", "title", "text"), rule, strict=True)) for rule in rules]
    return book_of(json.dumps(entries), "rules.json", spare=SPARE).rules


LAYOUTS = {
    "headings": in_a_document("## Rule {}: {}\n\n{}\n\n"),
    "bold": in_a_document("**{}. {}**\n\n{}\n\n"),
    "list": in_a_document("{}. **{}**\n\n     {}\n", indent=" " * 5),
    "files": in_files("# Rule {}: {}\n\n{}\n"),
    "front matter": in_files('---\nid: {}\ntitle: "{}"\n---\n\n{}\n'),
    "data": as_data,
}
layouts = pytest.mark.parametrize("read", LAYOUTS.values(), ids=LAYOUTS)


def among_others(title, text):
    return [(101, "Voting", VOTING), (102, title, text), (103, "Turns", TURNS)]


@layouts
@pytest.mark.parametrize(
    ("title", "text"),
    [
        ("Hats", f"~~{HATS}~~"),
        ("Hats", f"~~{HATS}~~\n\n*Repealed by Proposal 305.*"),
        ("Hats", "*Repealed by proposal 305.*"),
        ("Hats (Repealed)", HATS),
        ("Hats — REPEALED", HATS),
        ("Hats", f"This rule was repealed.\n\n{HATS}"),
        ("Hats", f"> **Repealed** by Proposal 305.\n\n{HATS}"),
        ("Hats", f"[REPEALED] {HATS}"),
        ("Hats", f"**Status:** Repealed\n\n{HATS}"),
        ("Hats", f"{HATS}\n\n**Status:** Repealed"),
    ],
)
def test_a_mark_of_repeal(read, title, text):
    assert list(read(among_others(title, text))) == ["101", "103"]


@layouts
@pytest.mark.parametrize(
    ("title", "text"),
    [
        ("Hats (Immutable)", HATS),
        ("[IMMUTABLE] Hats", HATS),
        ("Hats — Immutable", HATS),
        ("Hats", f"*Immutable*\n\n{HATS}"),
        ("Hats", f"(Immutable) {HATS}"),
        ("Hats", f"{HATS} *(immutable)*"),
        ("Hats", f"- **Status:** Active\n- **Type:** Immutable\n\n{HATS}"),
        ("Hats", f"**Status:** Active | **Type:** Immutable\n\n{HATS}"),
        ("Hats", f"**Mutable:** No\n\n{HATS}"),
        ("Hats", f"{HATS}\n\n**Type:** Immutable"),
    ],
)
def test_a_mark_of_mutability(read, title, text):
    rule = read(among_others(title, text))["102"]
    assert (rule.title, rule.text, rule.mutable) == ("Hats", HATS, False)


@layouts
@pytest.mark.parametrize(
    "text",
    [
        f"*Retired*\n\n{HATS}",
        f"**Active**\n\n{HATS}",
        "A rule is one of these:\n\n- Immutable\n- Mutable",
        "Each rule opens with a line such as:\n\nType: Immutable",
        "The first rules are 101-116 (immutable) and 201-219\n(mutable).",
        f"{HATS}\n\n- Repealed",
        f"{HATS}\n\nStrength: 5",
        f"{HATS}\n\nStatus: Retired",
        "(Mutable) rules may be changed.",
        "Withdrawn in time, a proposal costs nothing.",
        f"*Repealed by Proposal 305.*\n\n*Re-enacted by Proposal 310.*\n\n{HATS}",
        "There are two kinds:\n\n- Those that change. (mutable)\n- Those that do not. (immutable)",
        "It depends on the kind.\n\n- Mutable: Yes\n- Immutable: No",
        f"| Stat | Value |\n|-|-|\n| Strength | 10 |\n\n{HATS}",
        f"{HATS}\n\n- Rank: Rookie\n- Status: Active",
        f"Repealed Rules\n\n{HATS}",
        "Repealed\nrules keep their numbers.",
    ],
)
def test_such_words_may_be_the_rules_own(read, text):
    rule = read(among_others("Hats", text))["102"]
    assert (rule.text, rule.mutable, rule.power) == (text, None, None)


@pytest.mark.parametrize("layout", ["headings", "files"])
@pytest.mark.parametrize(
    "fields", ["| Field | Value |\n|-|-|\n| **Status** | {} |", "### Status\n\n{}"], ids=["table", "heading"]
)
def test_a_field_may_be_a_row_or_a_heading(layout, fields):
    def read(status):
        return LAYOUTS[layout](among_others("Hats", f"{fields.format(status)}\n\n{HATS}"))

    assert "102" not in read("Repealed")
    assert read("Immutable")["102"][1:4] == (HATS, "Hats", False)


def test_a_closing_notice_may_mean_only_a_clause_and_is_pointed_out():
    book = book_of(f"## Rule 1\n\n{HATS}\n\n*Repealed by Proposal 305.*\n\n## Rule 2\n\n{TURNS}\n")
    assert oddities(book) == ["1 was taken to be in force, although it says 'Repealed by Proposal 305.'"]


def test_a_wrapped_sentence_that_ends_in_repealed_is_not_odd():
    assert oddities(book_of(f"## Rule 1\n\nNo rule may be\nrepealed.\n\n## Rule 2\n\n{TURNS}\n")) == []


@pytest.mark.parametrize(
    ("path", "numbers"),
    [("103.repealed.md", []), ("103-hats-REPEALED.md", []), ("103-how-rules-are-repealed.md", ["103"])],
)
def test_a_files_name_may_say_that_it_is_repealed(path, numbers):
    assert list(book_of(f"{HATS}\n", path, alone=False).rules) == numbers


@pytest.mark.parametrize(
    "heading",
    [
        "## 🪦 Repealed rules (for reference)",
        "## Old rules (repealed)",
        "<details><summary>Repealed rules</summary>",
    ],
)
def test_a_heading_over_repealed_rules(heading):
    source = f"# Tea Nomic\n\n### 101\n\n{VOTING}\n\n### 102\n\n{TURNS}\n\n{heading}\n\n### 103\n\n{HATS}\n"
    assert {number: rule.text for number, rule in book_of(source).rules.items()} == {
        "101": VOTING,
        "102": TURNS,
    }


def test_a_title_of_one_word_with_a_remark_is_a_rule_and_no_section():
    source = f"# Tea Nomic\n\n## Voting (Immutable)\n\n{VOTING}\n\n## Turn order (Mutable)\n\n{TURNS}\n\n## Hats\n\n{HATS}\n"
    rules = book_of(source, "rules.md").rules.values()
    assert [(rule.title, rule.mutable) for rule in rules] == [
        ("Voting", False),
        ("Turn order", True),
        ("Hats", None),
    ]


def test_a_form_that_every_rule_fills_in_is_no_table_of_contents():
    fees = {"Rowing": 10, "Sailing": 20, "Diving": 10, "Fishing": 20, "Skating": 20}
    form = "| Item | Price |\n|-|-|\n| Entry | {} |\n| Locker | free |"
    source = "# Club\n\n" + "".join(
        f"## {name}\n\n{form.format(fee)}\n\n{TAXES}\n\n" for name, fee in fees.items()
    )
    assert book_of(source, "rules.md").rules["rowing"].text == f"{form.format(10)}\n\n{TAXES}"


@pytest.mark.parametrize("form", ["### {}", "**{}**"])
def test_titles_may_stand_below_bare_numbers(form):
    def read(*titles):
        source = "".join(
            f"## Rule {at}\n\n{form.format(title)}\n\n{HATS}\n\n" for at, title in enumerate(titles, 101)
        )
        return [(rule.title, rule.text == HATS) for rule in book_of(source).rules.values()]

    assert read("Hats", "Caps", "Wigs") == [("Hats", True), ("Caps", True), ("Wigs", True)]
    assert read("Wording", "Wording", "Wording") == [(None, False)] * 3


@pytest.mark.parametrize(
    ("ending", "is_law"),
    [
        ("Lund, 3 maj 2020", False),
        ("*Version 1.2 — generated 2020-01-02*", False),
        ("This applies from 2020.", True),
        ("- Dues for 2020", True),
        ("Annual dues for 2024: $50", True),
        ("Expires 31 December 2025", True),
        ("*(Enacted by Ann in 2020)*", True),
    ],
)
def test_a_closing_date_in_any_language_ends_the_document_and_not_its_last_rule(ending, is_law):
    book = book_of("".join(f"## Rule {number}\n\n{HATS}\n\n" for number in (101, 102, 103)) + ending)
    assert (book.rules["103"].text, book.introductions) == (
        (f"{HATS}\n\n{ending}", {}) if is_law else (HATS, {None: ending})
    )


@layouts
@pytest.mark.parametrize(
    "title", ["Definitions: Repealed", "Repealed: What It Means", "Definition: Immutable"]
)
def test_a_title_may_be_about_standing(read, title):
    rule = read(among_others(title, HATS))["102"]
    assert (rule.title, rule.mutable) == (title, None)


@pytest.mark.parametrize("heading", ["Drafts", "Draft (August)", "🏈 Draft Rules"])
def test_a_leagues_draft_is_law(heading):
    source = f"# League\n\n## Play\n\n### Rule 1\n\n{VOTING}\n\n## {heading}\n\n### Rule 2\n\n{TURNS}\n"
    assert list(book_of(source).rules) == ["1", "2"]


def test_a_title_that_is_only_a_mark_is_one_if_several_rules_have_it():
    def read(*titles):
        source = "".join(f"## Rule {at} — {title}\n\n{HATS}\n\n" for at, title in enumerate(titles, 101))
        return [(rule.title, rule.mutable) for rule in book_of(source).rules.values()]

    assert read("Immutable", "Mutable", "Mutable") == [(None, False), (None, True), (None, True)]
    assert read("Immutable", "Mutable", "Hats") == [("Immutable", None), ("Mutable", None), ("Hats", None)]


@pytest.mark.parametrize(("term", "other"), [("Repealed", "Enacted"), ("Immutable", "Mutable")])
def test_a_term_that_is_defined_is_no_mark(term, other):
    text = f"**{term}**\n\nOne thing.\n\n**{other}**\n\nAnother thing."
    rule = LAYOUTS["headings"](among_others("Terms", text))["102"]
    assert (rule.text, rule.mutable) == (text, None)


def test_a_mark_in_bold_may_be_followed_by_a_subheading():
    text = f"**Immutable**\n\n{HATS}\n\n**Rationale**\n\nGreen is calming."
    assert LAYOUTS["headings"](among_others("Hats", text))["102"].mutable is False


def test_the_mark_of_a_chapters_last_part_is_not_the_chapters():
    parts = f"## Quorum\n\n{TURNS}\n\n## Proxies\n\n{HATS}\n\n**Status:** Repealed\n"
    book = book_of(f"# Voting\n\n{VOTING}\n\n{parts}", "rules/voting.md", alone=False)
    assert {number: rule.text for number, rule in book.rules.items()} == {"voting": VOTING, "quorum": TURNS}


@pytest.mark.parametrize("mark", ["**Status:** Repealed", "## Status\n\nRepealed"])
def test_a_chapter_that_opens_with_a_mark_of_repeal_goes_whole(mark):
    source = f"# Voting\n\n{mark}\n\n## Quorum\n\n{TURNS}\n\n## Proxies\n\n{HATS}\n"
    assert not book_of(source, "rules/voting.md", alone=False).rules
