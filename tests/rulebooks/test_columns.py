"""Rules in a table or in data, whose columns and fields have names that we do not know."""

import json

import pytest

from statutebook.documents.model import Unreadable
from statutebook.rulebooks.vocabulary import says_only_rules
from tests.importers.clones import HATS, TAXES, TURNS, VOTING
from tests.rulebooks.reading import book_of

RULES = [("101", "Voting", VOTING), ("102", "Turns", TURNS), ("103", "Hats", HATS)]


def entries(*names):
    return [dict(zip(names, rule, strict=True)) for rule in RULES]


def read(book):
    return [(rule.number, rule.title, rule.text) for rule in book.rules.values()]


@pytest.mark.parametrize(
    "names",
    [
        ("ruleNumber", "ruleTitle", "ruleText"),
        ("rule_id", "title", "text"),
        ("no", "label", "text"),
        ("id", "title", "rule"),
        ("numero", "titulo", "tsr"),
    ],
)
def test_fields_with_other_names(names):
    assert read(book_of(json.dumps(entries(*names)), "rules.json")) == RULES
    assert read(book_of(json.dumps(entries(*names), sort_keys=True), "rules.json")) == RULES
    assert read(book_of(json.dumps({"regras": entries(*names)}), "jogo.json")) == RULES


def test_only_data_that_is_called_rules_is_read_so():
    with pytest.raises(Unreadable):
        book_of(json.dumps(entries("zyx", "wvu", "tsr")), "recipes.json")


def test_a_field_of_any_name_may_give_a_rules_standing():
    marks = ("Inmutable", "Derogada", "Mutable")
    data = [
        {"n": number, "clase": mark, "texto": text}
        for (number, _, text), mark in zip(RULES, marks, strict=True)
    ]
    rules = book_of(json.dumps(data), "reglas.json", spare="derogada").rules.values()
    assert [(rule.number, rule.title, rule.mutable) for rule in rules] == [
        ("101", None, False),
        ("103", None, True),
    ]


def test_among_usual_fields_an_odd_one_gives_no_standing():
    data = [{"id": 101, "text": HATS, "topic": "repealed", "originally_immutable": True}]
    assert book_of(json.dumps(data), "rules.json").rules["101"].mutable is None


@pytest.mark.parametrize(
    "beside",
    [
        {"players": [{"name": "Ann", "text": "Our host."}]},
        {"pendingProposals": [{"id": 301, "text": TAXES}]},
        {"repealed_rules": [{"id": 99, "text": TAXES}]},
        {"zyx": [{"id": 1, "description": "Ann joined."}]},
    ],
)
def test_the_rest_of_a_saved_game_is_listed_and_is_no_law(beside):
    book = book_of(json.dumps({"ruleset": entries("id", "title", "text"), **beside}), "game.json")
    assert (read(book), [each.name for each in book.omissions]) == (RULES, list(beside))


@pytest.mark.parametrize(
    ("header", "row"),
    [
        ("Nr. | Titel | Wortlaut", "{} | {} | {}"),
        ("Nº | Nombre | Texto", "{} | {} | {}"),
        ("Type | # | Title | Text", "Mutable | {} | {} | {}"),
    ],
)
def test_columns_in_other_languages_and_other_orders(header, row):
    lines = [header, "-|" * header.count("|") + "-", *(row.format(*rule) for rule in RULES)]
    source = "# Rules\n\n" + "".join(f"| {line} |\n" for line in lines)
    assert read(book_of(source, spare=" ".join(header.lower().replace(".", "").split()) + " no")) == RULES


@pytest.mark.parametrize("heading", ["Ruleset", "The current ruleset", "Statuten", "Rule book"])
def test_a_longer_word_for_rules_says_only_that(heading):
    assert says_only_rules(heading)


def test_a_column_of_names_is_no_column_of_titles():
    data = entries("id", "proposer", "text")
    rows = "".join("| {} | {} | {} |\n".format(*rule) for rule in RULES)
    table = book_of(f"# Rules\n\n| # | Proposer | Rule |\n|-|-|-|\n{rows}", spare="proposer")
    assert {
        rule.title
        for book in (table, book_of(json.dumps(data), "rules.json"))
        for rule in book.rules.values()
    } == {None}


def test_of_two_fields_with_sentences_only_a_name_tells_the_law():
    def data(name):
        return json.dumps(
            [{"id": number, name: text, "why": f"{TAXES} {TAXES}"} for number, _, text in RULES]
        )

    assert [rule.text for rule in book_of(data("rule"), "rules.json").rules.values()] == [VOTING, TURNS, HATS]
    with pytest.raises(Unreadable):
        book_of(data("zyx"), "rules.json")


@pytest.mark.parametrize(
    "beside", [{"amendments": [{"id": 301, "description": TAXES}]}, {"members": [{"id": 301, "text": TAXES}]}]
)
def test_what_goes_on_with_the_rules_numbers_is_law(beside):
    assert (
        "301" in book_of(json.dumps({"rules": entries("id", "title", "text"), **beside}), "game.json").rules
    )


def test_a_dated_log_of_amendments_is_not_the_law():
    log = "| Date | No. | Text |\n|-|-|-|\n" + "".join(
        f"| 2020 | {at} | Dues were raised. |\n" for at in (1, 2, 3)
    )
    book = book_of(f"# Bylaws\n\n## Voting\n\n{VOTING}\n\n## Dues\n\n{TAXES}\n\n## Amendments made\n\n{log}")
    assert list(book.rules) == ["voting", "dues", "amendments-made"]
