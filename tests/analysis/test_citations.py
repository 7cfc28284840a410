"""Where citations and links lead."""

import re

import pytest

from statutebook.analysis.citations import Citations
from statutebook.text.layout import lay_out
from tests.pages.lawtext.setting import markdown, texts_of
from tests.support import record_of, rule_of


def links(record, number):
    """In a rule's latest wording, as the statute shows it."""
    entry = rule_of(record, number).history[-1]
    page = markdown(texts_of(record).law(entry.state.text, len(record.game.events), entry))
    return re.findall(r"\[([^\]]*)\]\(([^)]*)\)", page.replace("\\)", ")"))


def cited_by(record, number):
    return [rule.number for rule in Citations(record).citing_rules.get(rule_of(record, number), [])]


def start(**texts):
    return {"type": "start", "rules": [{"number": name[1:], "text": text} for name, text in texts.items()]}


def test_a_range_cites_every_rule_within_it(play):
    record = play(
        [start(r9="x", r10="x", r11="x", r12="x", r20="Rules 9–11 bind.", r21="Rules 9 and 11 bind.")]
    )
    assert [cited_by(record, number) for number in ("9", "10", "11", "12")] == [
        ["20", "21"],
        ["20"],
        ["20", "21"],
        [],
    ]


def test_a_clause_of_the_rule_itself_is_the_nearest_with_that_label(play):
    record = play(
        [start(r1="(1) x:\n(a) x.\n(2) x:\n(a) x.\n(b) Under paragraph (a), clause (1) or item (z), x.")]
    )
    assert links(record, "1") == [("paragraph (a)", "rules/1.md#c-2-a"), ("clause (1)", "rules/1.md#c-1")]


def test_a_reused_number_means_the_rule_that_had_it_when_it_was_cited(play):
    record = play(
        [
            start(r1="Tea.", r2="See rule 1.", r3="Nothing."),
            {"type": "renumber", "rule": 1, "to": 7},
            {"type": "enact", "rule": 1, "text": "Hats."},
            {"type": "amend", "rule": 2, "text": "See rule 1 first."},
            {"type": "amend", "rule": 3, "text": "See rule 1."},
        ]
    )
    assert links(record, "2") == [("rule 1", "rules/7.md#v2")]
    assert links(record, "3") == [("rule 1", "rules/1.md#v1")]
    assert [cited_by(record, "7"), cited_by(record, "1")] == [["2"], ["3"]]


def test_a_label_means_the_rule_that_stood_there_then(play):
    rules = [
        {"number": "play", "text": "See rule 1.1."},
        {"number": "tea", "title": "Tea Time", "parent": "play", "text": "Tea."},
        {"number": "end", "text": "x"},
    ]
    record = play(
        [
            {"type": "start", "ordered": True, "cited_by_position": True, "rules": rules},
            {"type": "enact", "rule": "hats", "parent": "play", "before": "tea", "text": "Hats."},
            {
                "type": "amend",
                "rule": "end",
                "text": "See section 1.1, [tea](#tea-time) and [hats](README.md#hats).",
            },
        ]
    )
    assert links(record, "play") == [("rule 1.1", "rules/tea.md#v1")]
    assert links(record, "end") == [
        ("section 1.1", "rules/hats.md#v1"),
        ("tea", "rules/tea.md#v1"),
        ("hats", "rules/hats.md#v1"),
    ]


@pytest.mark.parametrize(
    "target", ["101.md", "/rules/rule101.md", "#rule-101", "#101-sweeping", "rules:rule:101"]
)
def test_a_link_may_name_a_rule_by_its_file_or_anchor(play, target):
    assert links(play([start(r101="x", r102=f"[It]({target}) and [the map](map.md)")]), "102") == [
        ("It", "rules/101.md#v1")
    ]


def test_a_link_to_a_rule_that_came_later_leads_to_its_first_wording(play):
    record = play([start(r1="x"), {"type": "enact", "rule": 8, "text": "x"}])
    assert markdown(texts_of(record).law("[Soon](#rule-8)", 0)) == "[Soon](rules/8.md#v1)"


def test_a_missing_rule_and_a_repealed_one_are_marked(play):
    record = play([start(r1="x"), {"type": "turn"}, {"type": "repeal", "rule": 1}])
    assert markdown(texts_of(record).speech("Rule 1, rule 2!", 3)) == (
        '<span class="cite repealed" title="Out of force since turn 1">[Rule 1](rules/1.md#v2)</span>, '
        '<span class="cite missing" title="No such rule at the time">rule 2</span>!'
    )


@pytest.mark.parametrize(
    ("case", "number", "expected"),
    [
        ("cite-other-document", "13", []),
        ("cite-abbreviated", "102", [("R101", "rules/101.md#v1"), ("r. 101", "rules/101.md#v1")]),
        ("cite-reused-number", "102", [("rule 101", "rules/305.md#v4")]),
        (
            "cite-sibling-clause",
            "102",
            [("rule 101(1)(a)", "rules/101.md#c-1-a"), ("(2)", "rules/101.md#c-2")],
        ),
        (
            "cite-sibling-clause",
            "103",
            [("Rule 101(1)(a)", "rules/101.md#c-1-a"), ("(c)", "rules/101.md#c-1-c")],
        ),
        ("cite-sibling-clause", "104", [("Paragraph (a)", "rules/104.md#c-a")]),
        (
            "clause-i-after-h",
            "104",
            [("rule 102(h)(ii)", "rules/102.md#c-h-ii"), ("rule 103(h)(1)(i)", "rules/103.md#c-h-1-i")],
        ),
        (
            "markdown-links",
            "102",
            [("rule 101", "rules/101.md#v1"), ("house map", "https://example.org/map_of_house")],
        ),
    ],
)
def test_the_reference_cases_of_links(shared, case, number, expected):
    assert links(record_of(shared / "cases" / case), number) == expected


def test_the_other_reference_cases(shared, play):
    assert cited_by(record_of(shared / "cases/cite-range"), "102") == ["104", "105"]
    log = next((shared / "cases/cite-abbreviated").rglob("events.yml")).read_text(encoding="utf-8")
    assert [label for label, _ in links(play(log, "rule_words: [règle, Regel]"), "103")] == [
        "règle 101",
        "Regel 101",
        "§ 101",
    ]
    anchors = [
        [block.anchor for block in lay_out(rule.state.text)][-3:]
        for rule in record_of(shared / "cases/clause-after-z").rules
    ]
    assert anchors == [
        ["c-z", "c-za", "c-zb"],
        ["c-z", "c-aa", "c-bb"],
        ["c-1", "c-1a", "c-2"],
        ["c-a", "c-aa", "c-b"],
    ]
