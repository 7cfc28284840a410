import pytest

from statutebook.text.citing import CitingStyle, find_citations

NUMBERS = {"101", "109", "116", "202", "203", "204", "208", "5", "4E10", "1-2", "A1", "IV", "IV.2", "land"}
STYLE = CitingStyle(("règle", "Regel", "article", "规则"), ("harbour", "charter"))


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("under rule 203.", ["203"]),
        ("Rules 202, 204, or 208 apply", ["202", "204", "208"]),
        ("see §109 and § 116", ["109", "116"]),
        ("rule [203]’s threshold", ["203"]),
        ("rule no. 203 and RULE 204", ["203", "204"]),
        ("rules 101-116", ["101", "116"]),
        ("Rule 1-2, Rule 4E10 and Rule A1", ["1-2", "4E10", "A1"]),
        ("see %land or §land, not %sea or rule land", ["land", "land"]),
        ("rule 999", ["999"]),
        ("R101", ["101"]),
        ("r. 109 and rr. 202, 203", ["109", "202", "203"]),
        ("R5 was a bad round, and R999 no rule", []),
        ("in the year. 101 came, after. 109 went", []),
        ("100 points", []),
        ("rules 202 and 100 points", ["202"]),
        ("under rule 202, 5 players vote", ["202"]),
        ("amend rule 208 to 101", ["208"]),
        ("we overrule 5 objections", []),
        ("give this rule 10 turns", []),
        ("Rule B2 is not ours", []),
        ("§ 5 of the Companies Act", []),
        ("rules 101 and 109 of the Chess Club's Standing Orders", []),
        ("rule 5 of Robert's Rules", []),
        ("the Companies Act 2006, § 5, and 17 U.S.C. § 101", []),
        ("rule 101 of the Initial Set, rule 109 of this game, rule 5 of Ada's motion", ["101", "109", "5"]),
    ],
)
@pytest.mark.parametrize("style", [CitingStyle(), STYLE])
def test_what_cites_a_rule(text, style, expected):
    assert [citation.number for citation in find_citations(text, NUMBERS, style)] == expected


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("Voir la Règle 101 et les règles 109, 116", ["101", "109", "116"]),
        ("Siehe Regeln 101", ["101"]),
        ("见规则101。", ["101"]),
        ("Article IV, Section 2, and article IV", ["IV.2", "IV"]),
        ("Article IV, Sections 2 and 9", ["IV.2"]),
        ("rule 5 of the Charter", ["5"]),
    ],
)
def test_a_game_may_have_its_own_words(text, expected):
    assert [citation.number for citation in find_citations(text, NUMBERS, STYLE)] == expected
    assert list(find_citations(text, NUMBERS, CitingStyle())) == []


@pytest.mark.parametrize(
    ("text", "clauses"),
    [
        ("Rule 5 (b)", ["b"]),
        ("§5(d)(1)", ["d 1"]),
        ("rule 204b", ["b"]),
        ("rule 101(1)(a) or (2)", ["1 a", "2"]),
        ("rule 101(1)(a), (b)(ii) through (iv)", ["1 a", "1 b ii", "1 b iv"]),
        ("paragraph (b) of rule 101", ["b"]),
    ],
)
def test_a_citation_may_name_clauses(text, clauses):
    citations = list(find_citations(text, NUMBERS, STYLE))
    assert [" ".join(citation.clause) for citation in citations] == clauses
    assert citations[-1].clause_end == len(text)


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("im Sinne des § 5 BGB", []),
        ("nach § 5 Nr. 26a EStG", []),
        ("nach § 5 II BGB und §§ 101 ff. AO", []),
        ("§ 5 Abs. 2 der Abgabenordnung", []),
        ("l'article 5 de la loi du 1er juillet", []),
        ("l'article 5. du Règlement intérieur", []),
        ("Article IV, Section C of the Constitution", []),
        ("see § 999", []),
        ("gemäß § 5 Abs. 2 dieser Satzung", ["5"]),
        ("l'article 5 des présents statuts de la Ruche", ["5"]),
        ("Article IV, Section C of the Statuts", ["IV"]),
        ("nach § 5. Der Vorstand tagt", ["5"]),
        ("R101 MUST be obeyed", ["101"]),
        ("Rule 101 MUST be obeyed, and rule 999 too", ["101", "999"]),
    ],
)
def test_bylaws_cite_other_laws_as_they_do_their_own_articles(text, expected):
    style = CitingStyle(("article", "§"), ("statuts", "de", "la", "ruche"))
    assert [citation.number for citation in find_citations(text, NUMBERS, style)] == expected
