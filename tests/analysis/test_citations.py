import pytest

from statutebook.analysis.citations import find_citations

NUMBERS = {"101", "109", "116", "202", "203", "204", "208", "5", "4E10", "1-2", "A1"}


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("under rule 203.", ["203"]),
        ("Rules 202, 204, or 208 apply", ["202", "204", "208"]),
        ("see §109 and § 116", ["109", "116"]),
        ("rule [203]’s threshold", ["203"]),
        ("rules 101-116", ["101", "116"]),
        ("Rule 1-2, Rule 4E10 and Rule A1", ["1-2", "4E10", "A1"]),
        ("rule 999", ["999"]),
        ("100 points", []),
        ("rules 202 and 100 points", ["202"]),
        ("under rule 202, 5 players vote", ["202"]),
        ("amend rule 208 to 101", ["208"]),
        ("we overrule 5 objections", []),
        ("give this rule 10 turns", []),
        ("Rule B2 is not ours", []),
    ],
)
def test_what_cites_a_rule(text, expected):
    assert [citation.number for citation in find_citations(text, NUMBERS)] == expected


@pytest.mark.parametrize(
    ("text", "clause"), [("Rule 5 (b)", ("b",)), ("§5(d)(1)", ("d", "1")), ("rule 204b", ("b",))]
)
def test_a_citation_may_name_a_clause(text, clause):
    (citation,) = find_citations(text, NUMBERS)
    assert (citation.clause, citation.clause_end) == (clause, len(text))
