import re

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from markdown_it import MarkdownIt

from statutebook.events import Game, GameInfo, LogFile
from statutebook.events.parsing import dump_event, parse_event
from statutebook.pages.slugs import name_slug, unique_slugs
from statutebook.problems import BadInput
from statutebook.record import replay
from tests.pages.support import GamePages, start
from tests.support import ROOT, broken_links, page_text, record_of, run, text_of, write_game


def sample(shared, name):
    return (shared / "samples" / f"{name}.txt").read_text(encoding="utf-8")


def test_the_council_sample_through_enactment_amendment_and_diff(shared, pages):
    text = sample(shared, "council-rules")
    war = re.search(r"\(g\) - War:.*\n\n", text)[0]
    reordered = (
        text.replace("up to a maximum of two", "up to a maximum of three")
        .replace(war, "")
        .replace("(d) - Historical", f"{war}(d) - Historical")
    )
    game = pages(
        [{"type": "enact", "rule": "R", "text": text}, {"type": "amend", "rule": "R", "text": reordered}]
    )
    html = game.html("rules/R")
    assert all(
        f'id="{anchor}"' in html for anchor in ("c-4", "c-4-i", "c-5-b", "c-6-d-1", "c-6-e-3", "c-6-f")
    )
    assert re.search(r'<a href="(R.html)?#c-5-b">Rule 5 \(b\)</a>', html)
    diff = html[html.index('id="v2"') : html.index('id="v1"')]
    assert re.findall(r"<(del|ins)>(.*?)</", diff) == [("del", "two"), ("ins", "three")]
    assert re.findall("moved away|moved here", text_of(diff)) == ["moved away", "moved here"]
    assert "Clauses changed: 4(g), 5(g) and 6(d)" in diff


def test_the_political_flavor_sample_loses_its_last_article(shared, pages):
    removal = {
        "type": "amend",
        "cause": "rule",
        "replace": "Article V -",
        "through": "content of the rule.",
        "with": "",
    }
    game = pages(
        [{"type": "enact", "rule": 303, "text": sample(shared, "political-flavor")}, removal | {"rule": 303}]
    )
    html = game.html("rules/303")
    assert re.findall(r'id="(c-\w+)"', html) == ["c-i", "c-ii", "c-iii", "c-iv"]
    struck = " ".join(re.findall(r"<del.*?</del>", html, re.DOTALL))
    assert text_of(struck).startswith("Article V - Cshainyr's Generosity In the event")


def test_citations_lead_to_the_wording_of_their_moment(pages):
    def speech(text):
        return {"type": "speech", "by": "A", "text": text}

    changes = [{"type": "amend", "rule": 1, "text": "New."}, {"type": "repeal", "rule": 2}]
    game = pages(
        [start("Old.", "Two."), {"type": "turn"}, speech("rule 1"), *changes, speech("Rules 1, 2 and 3")]
    )
    cited = re.findall(r"\[([^§\]]*)\]\(\.\./rules/([^ )]*)", game.markdown("turns/1"))
    assert cited == [("rule 1", "1.md#v1"), ("Rules 1", "1.md#v2"), ("2", "2.md#v2")]


def test_pages_with_nothing_to_show_are_left_out(publish):
    game = publish([start("One.")])
    assert sorted(path.name for path in game.glob("*.html")) == ["audit.html", "index.html"]


def test_a_failed_audit_is_published_as_such(publish):
    result = {"type": "result", "outcome": "carried", "threshold": "majority", "votes": {"A": "nay"}}
    game = publish([{"type": "start", "players": ["A"]}, {"type": "motion"}, result])
    assert "Failed: 1 contradiction" in page_text(game / "index.html")
    assert "at odds with itself" in page_text(game / "audit.html")


def test_a_turn_uses_the_names_of_its_time(example_site):
    assert "Earl" not in page_text(example_site / "games/tea-room/turns/3.html")
    assert "Earl Pemberton: formerly pemberton" in page_text(example_site / "games/tea-room/standings.html")


def test_the_examples_have_no_broken_link_and_say_that_they_are_invented(example_site):
    assert broken_links(example_site) == []
    assert all(
        "This game is invented" in page_text(page) for page in (example_site / "games").glob("*/*.html")
    )


def test_the_downloaded_statute_keeps_words_and_numbering(publish):
    texts = [
        "348. A <blink>{{ x }}</blink> [y] rule.",
        "3. Three.\n\n4. Four *times*.\n\n| a | b |\n|-|-|\n| 1 | 2 |",
    ]
    markdown = (publish([start(*texts)]) / "statute.md").read_text()
    html = MarkdownIt().enable("table").render(markdown)
    assert f"§1 {texts[0]} §2 3. Three. 4. Four times. a b 1 2" in text_of(html)
    assert "<table>" in html


def test_only_rules_of_common_origin_share_a_family(here):
    for name, texts in {
        "a": ("One.", "Two.", "Three."),
        "b": ("Uno.", "Two.", "Three."),
        "c": ("One.", "Else.", "Other."),
    }.items():
        write_game(here / "archive" / name, [start(*texts)])
    assert run("build").exit_code == 0
    text = page_text(here / "site/rules/1.html")
    assert "As in a and others 2 wordings in 2 games" in text
    assert "As in c 1 wording in 1 game" in text


def test_names_that_differ_only_by_case_or_are_unsafe_get_distinct_safe_files():
    labels = [
        "a",
        "A",
        "a_2",
        "../x",
        "x",
        "index",
        "CON",
        "é",
        "e\u0301",
        "",
        "規則",
        "4.10",
        "n" * 300,
        "n" * 301,
    ]
    for slugs in (unique_slugs(labels), [name_slug(label) for label in labels]):
        assert len({slug.casefold() for slug in slugs}) == len(labels)
        assert all(
            re.fullmatch(r"\w[\w.-]{0,80}", slug) and slug.lower() not in ("index", "con") for slug in slugs
        )
    assert unique_slugs(["202", "4E10", "4.10"]) == ["202", "4E10", "4.10"]


EVERY_EVENT = record_of(ROOT / "tests/fixtures/format-1").game.events
MORE_EVENTS = [
    {"type": "amend", "rule": 1, "lost": True},
    {"type": "amend", "rule": 2, "text": ""},
    {"type": "repeal", "rule": 1},
    {"type": "enact", "rule": 1, "text": "See rule 2."},
    {"type": "revert", "rule": 2},
    {"type": "turn", "number": 0},
    {"type": "result", "outcome": "defeated"},
    {"type": "election"},
]


@settings(max_examples=150)
@given(
    st.lists(st.sampled_from([*EVERY_EVENT[1:], *map(parse_event, MORE_EVENTS)]), max_size=40), st.booleans()
)
def test_any_valid_sequence_of_events_replays_and_renders(drawn, has_start):
    def record_from(events):
        places = tuple(f"line {number}" for number in range(len(events)))
        return replay(
            Game("g", GameInfo(), log=LogFile("events.jsonl", b""), events=tuple(events), places=places)
        )

    events = list(EVERY_EVENT[:has_start])
    record = record_from(events)
    for event in drawn:
        try:
            record = record_from([*events, event])
        except BadInput:
            continue
        events.append(event)
    game = GamePages(record)
    pages = {name: game.markdown(name) for name in game.views}
    assert {f"turns/{turn.number}" for turn in record.turns} <= pages.keys()
    for placed in record.placed_events:
        if placed.event.type not in ("turn", "session", "motion") and not placed.implied:
            assert f'id="e{placed.order}"' in pages[f"turns/{placed.turn}"]


def test_every_events_provenance_is_shown(publish):
    events = [dump_event(event) for event in EVERY_EVENT]
    for index, event in enumerate(events):
        event.update(source=f"source{index}x", recorded_by=f"clerk{index}x", date_note=f"when{index}x")
    text = " ".join(map(page_text, publish(events).rglob("*.html")))
    assert [
        word
        for index in range(len(events))
        for word in (f"source{index}x", f"clerk{index}x", f"when{index}x")
        if word not in text
    ] == []


def test_a_citation_keeps_its_clause_while_that_clause_stands(publish):
    speech = {"type": "speech", "by": "A", "text": "Rule 1 (a), and rule 1 (b)."}
    amendment = {"type": "amend", "rule": 1, "replace": "Two", "with": "Three"}
    html = (
        publish([start("(a) One.\n\n(b) Two."), {"type": "turn"}, speech, amendment]) / "turns/1.html"
    ).read_text()
    assert re.findall(r'href="../rules/1.html#([^"]*)">[Rr]ule', html) == ["c-a", "v1"]


def test_months_go_by_their_dates(publish):
    game = publish(
        [{"type": "turn", "number": 325, "date": "2020-06-14"}, {"type": "enact", "rule": 1, "text": "A."}],
        "period: month",
    )
    assert "Enacted in June 2020" in page_text(game / "index.html")


@pytest.mark.parametrize(
    ("text", "title", "line"),
    [
        ("Each player pays 3 coins a day.", None, "2 coins → 3 coins"),
        ("Each player pays 3 coins a day.", "Dues", "Dues: 2 coins → 3 coins"),
        ("Each player pays 2 coins.", None, "striking “a day”"),
        ("Each player pays 2 coins a day, or sings.", None, "adding “or sings”"),
        (
            "Nobody pays anything at all, since the treasury is full and the sun is out.",
            "Jubilee",
            "Jubilee undecided",
        ),
    ],
)
def test_the_floor_says_what_a_motion_would_change(pages, text, title, line):
    motion = {
        "type": "motion",
        "by": "A",
        "kind": "amend",
        "rules": [1],
        "text": text,
        "title": title,
        "rationale": "Why not.",
    }
    assert f"A to amend §1 {line}" in pages([start("Each player pays 2 coins a day."), motion]).text("floor")


def test_a_partly_disclosed_deal_says_so(pages):
    deal = {"type": "deal", "id": 1, "parties": ["A", "B"]}
    text = pages([{"type": "turn"}, deal, {"type": "disclose", "deal": 1, "terms": "A pays."}]).text(
        "turns/1"
    )
    assert "Its terms were sealed, and some were first disclosed in turn 1." in text
    assert "A and B disclose some of the terms of deal 1. A pays." in text


def test_rules_and_motions_link_to_the_search_for_their_like(pages):
    game = pages([start("Dogs may vote."), {"type": "motion", "kind": "enact", "text": "Cats may not."}])
    assert "[Has anyone tried this?](../../../search.md?like=Dogs+may+vote.)" in game.markdown("rules/1")
    assert "[Has anyone tried this?](../../../search.md?like=Cats+may+not.)" in game.markdown("turns/1")


def test_players_words_keep_their_language_and_direction(pages):
    log = [{"type": "enact", "rule": 1, "title": "Abgaben", "text": "Jeder zahlt."}]
    game = pages(log, "language: de")
    assert '<h1>§1 <bdi lang="de">Abgaben</bdi></h1>' in game.html("rules/1")
    assert re.search(r'lang="de"[^§]*Jeder zahlt', game.html("index"))
    assert "<h1>§1 <bdi>מסים</bdi></h1>" in pages([log[0] | {"title": "מסים"}], "language: en").html(
        "rules/1"
    )
