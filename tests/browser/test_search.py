"""What a query finds."""

import random
import re
from urllib.parse import parse_qs, quote, urlsplit

import pytest
from playwright.sync_api import expect

from statutebook import events as ev
from statutebook.readers.archive import find_games
from statutebook.record.loading import load_record
from statutebook.search.terms import normalise, terms
from statutebook.text.layout import plain_text
from tests.support import EXAMPLES, command, write_game

ANSWERS = """async ([method, questions, most]) => {
  const { Index } = await import("./assets/statutebook/search/index.js");
  const ask = (await import(`./assets/statutebook/search/${method === "search" ? "ranking" : method}.js`))[method];
  const index = await Index.open(new URL("search-index/", location));
  const found = [];
  for (const [question, filters] of questions) {
    const { hits, isClosest } = await ask(index, question, filters);
    const describe = async (hit) => ({ text: (await index.document(hit)).texts[1], places: hit.kind === "motion" ? await index.places(hit) : [] });
    found.push(await Promise.all((isClosest ? [] : hits.slice(0, most)).map(describe)));
  }
  return found;
}"""


def texts_found(page, questions):
    answers = page.evaluate(ANSWERS, ["search", questions, 10**6])
    return [sorted(" ".join(each["text"].split()) for each in answer) for answer in answers]


def scan(texts, phrase):
    pattern = re.compile(r"(?<![^\W_])" + r"[\W_]+".join(phrase.split()) + r"(?![^\W_])", re.IGNORECASE)
    return sorted(
        " ".join(text.split()) for text in texts if pattern.search(re.sub(r"(?<=\d),(?=\d{3})", "", text))
    )


def headings(page):
    expect(page.locator("#search-status")).not_to_be_empty()
    return [link.removesuffix(" of g") for link in page.locator("#results h2 a").all_inner_texts()]


@pytest.fixture(scope="module", params=["examples", "real"])
def archive(request):
    """A built archive and its records."""
    if request.param == "real":
        return request.getfixturevalue("real_site"), request.getfixturevalue("real_records")
    records = {each.id: load_record(each) for each in find_games(EXAMPLES)}
    return request.getfixturevalue("example_site"), records


def test_two_hundred_words_and_phrases_find_what_a_plain_scan_finds(visit, archive):
    site, records = archive
    states = [entry.state for record in records.values() for entry in record.entries if entry.state.text]
    wordings = sorted({" ".join(plain_text(state.text).split()) for state in states})
    titles = {state.title for state in states if state.title}
    chance, phrases = random.Random(4), []
    while len(phrases) < 200:
        words = [term.lstrip("-") for term in terms(normalise(chance.choice(wordings)))]
        start = chance.randrange(len(words))
        phrase = " ".join(words[start : start + chance.choice([1, 1, 2, 3, 5])])
        phrases += [phrase] * (not scan(titles, phrase))
    page = visit(site, "search.html")
    exact, loose = (
        texts_found(page, [[form.format(each), {"kind": "law"}] for each in phrases])
        for form in ('"{}"', "{}")
    )
    for phrase, quoted, bare in zip(phrases, exact, loose, strict=True):
        assert sorted(" ".join(plain_text(text).split()) for text in quoted) == scan(wordings, phrase), phrase
        assert set(quoted) <= set(bare), phrase


def test_a_long_phrase_finds_only_the_texts_that_have_every_word_of_it(visit, archive):
    site, records = archive
    texts = (entry.state.text for record in records.values() for entry in record.entries)
    wordings = sorted({" ".join(plain_text(text).split()) for text in texts if text})
    long = [words for text in wordings if len(words := terms(normalise(text))) > 25 and "-" not in text]
    phrases = [" ".join(words[2:25]) for words in random.Random(6).sample(long, min(len(long), 10))]
    assert phrases
    phrases += [phrase.replace(" the ", " of ", 1) for phrase in phrases]
    found = texts_found(visit(site, "search.html"), [[f'"{each}"', {"kind": "law"}] for each in phrases])
    assert [sorted(" ".join(plain_text(text).split()) for text in each) for each in found] == [
        scan(wordings, phrase) for phrase in phrases
    ]


def test_a_mangled_motion_finds_its_original_among_the_first_five(visit, archive):
    site, records = archive
    chance = random.Random(5)
    motions = [(game, motion) for game, record in records.items() for motion in record.motions if motion.text]
    chosen = chance.sample(motions, min(200, len(motions)))
    drafts = [
        chance.sample(words := motion.text.split(), len(words) - len(words) // 3) for _, motion in chosen
    ]
    answers = visit(site, "search.html").evaluate(
        ANSWERS, ["precedents", [[" ".join(each), {}] for each in drafts], 5]
    )
    found = [
        (game, f"turns/{motion.turn}.html#m{motion.index}")
        in [(place[0], place[2]) for each in answer for place in each["places"]]
        for (game, motion), answer in zip(chosen, answers, strict=True)
    ]
    assert sum(found) >= 0.9 * len(found)


def test_search_from_a_deep_page_and_follow_a_result(visit, real_site):
    page = visit(real_site, "games/067/turns/42.html")
    page.get_by_label("Search the archive").fill("treasury")
    page.keyboard.press("Enter")
    expect(page.locator("#search-status")).to_contain_text("23 wordings")
    kinds = page.locator("#results > li").evaluate_all("items => items.map(item => item.dataset.kind)")
    assert kinds == ["law"] * 23 + ["motion"] * 7
    links = page.locator("#results > [data-kind=law] a").evaluate_all(
        "links => links.map(link => link.pathname)"
    )
    assert len(set(links)) == 12
    assert {link.split("/")[3] for link in links} == {"037", "066", "067"}
    expect(page.locator("#results mark").first).to_have_text(re.compile("treasury", re.IGNORECASE))
    page.locator("#results a").first.click()
    expect(page.locator(":target")).to_contain_text(re.compile("treasury", re.IGNORECASE))


def test_debates_are_found_exactly_and_by_speaker(visit, real_site, real_records):
    kinds = ev.Speech | ev.Ballot | ev.Challenge | ev.AppealBallot
    said = [
        (game, event.by, getattr(event, "text", None) or getattr(event, "reason", None) or "")
        for game, record in real_records.items()
        for event in record.game.events
        if isinstance(event, kinds)
    ]
    chinese = next(match[0] for *_, text in said if (match := re.search("[\u4e00-\u9fff]{3}", text)))
    queries = [['"death spiral"', {}], ['"treasury"', {"player": "Anselm", "game": "067"}], [chinese, {}]]
    found = texts_found(
        visit(real_site, "search.html"), [[query, {"kind": "debate"} | more] for query, more in queries]
    )
    assert all(found)
    assert found == [
        scan([text for *_, text in said], "death spiral"),
        scan([text for *who, text in said if who == ["067", "Anselm"]], "treasury"),
        sorted(" ".join(text.split()) for *_, text in said if chinese in text),
    ]


def test_rulings_are_filtered_by_the_judges_model(visit, real_site, real_records):
    record = real_records["067"]
    rulings = [event.text for event in record.game.events if isinstance(event, ev.Ruling)]
    filters = {"kind": "ruling", "game": "067", "model": record.game.info.judge}
    (found,) = texts_found(visit(real_site, "search.html"), [['"points"', filters]])
    assert set(found) >= set(scan(rulings, "points")) != set()


TEXTS = {
    1: "The quorum is the status quo.",
    2: "Penalties double.",
    3: "A penalty of -100.",
    4: "A quota of 100, see §1.",
    5: "提案の採否を決める。扣-70分",
    6: "Double penalties.",
    7: "A rule may be transmuted. Abstaining is allowed.",
    8: "The caf\u00e9 in İzmir holds a tie-break and may re-enact.",
    9: "A naive runoff costs 2,500 or 1200. Ｆｕｌｌ-width, soft\u00adware.",
    10: "A hut costs 500. A die is cast.",
    11: "שָׁלוֹם قَانُون",
    12: "As rule 208 and rules 7 and 9 say, or rule 9.1, the transmuting ends.",
    208: "The judge's word is **final**, see the [map](https://example.org/hidden).",
}
FOREIGN = {
    "fr": "Les règles votées sont abrogées.",
    "de": "Abstimmungen über Häuser.",
    "ru": "Новые правила игроков.",
}


@pytest.fixture(scope="module")
def small_site(tmp_path_factory):
    folder = tmp_path_factory.mktemp("search")
    write_game(
        folder / "archive/g",
        [{"type": "start", "rules": [{"number": n, "text": text} for n, text in TEXTS.items()]}],
    )
    for language, text in FOREIGN.items():
        write_game(
            folder / "archive" / language,
            [{"type": "enact", "rule": 900, "text": text}],
            f"language: {language}",
        )
    write_game(
        folder / "archive/harbour",
        """
        - {type: start, players: [Ada, Ben], rules: [{number: 901, text: "Unlike the Great Rollback and CFJ 1498, 77 is odd."}]}
        - {type: turn}
        - {type: motion, id: 77, by: Ada, prose: true, title: The Great Rollback, text: Undo everything.}
        - {type: speech, by: Ada, text: Gulls are loud.}
        - {type: speech, by: Ada, to: Ben, text: Gulls are spies.}
        - {type: judgement, id: CFJ 1498, by: Ben, question: Are terns gulls?, verdict: "FALSE", arguments: [{text: Plumage differs.}]}
        """,
        "publish_private: true",
    )
    assert command("build", cwd=folder).returncode == 0
    return folder / "site"


def test_what_a_query_means(visit, small_site):
    expected = {
        "quo": [1],
        "quor": [],
        "PENALTY": [3, 2, 6],
        '"penalty"': [3],
        "double penalties": [6, 2],
        "“penalties double”": [2],
        "-100": [3],
        "100": [3, 4],
        '"of -100"': [3],
        '"quota of -100"': [],
        "-70": [5],
        "採否": [5],
        "否採": [],
        "transmute": [7, 12],
        "transmuting": [12, 7],
        '"transmute"': [],
        "abstain": [7],
        "dice": [10],
        "judges": [208],
        "cafe izmir": [8],
        "naïve": [9],
        "tiebreak": [8],
        "reenacted": [8],
        "run-off": [9],
        "2500": [9],
        "1,200": [9],
        "500": [10],
        "full software": [9],
        "שלום قانون": [11],
        '"is final"': [208],
        "hidden": [],
        "§1": [1, 4],
        "§9": [9, 12],
        "rule 9.1": [12],
        **{query: [208, 12] for query in ("rule 208", "208", "§208?", "(§208)", "§ 208(a)", "Rule #208")},
        "constructor __proto__": [],
    }
    page = visit(small_site, "search.html?game=g&kind=law")
    found = {}
    for query in expected:
        page.get_by_role("searchbox").last.fill(query)
        page.keyboard.press("Enter")
        found[query] = [int(heading[1:]) for heading in headings(page)]
    assert found == expected


@pytest.mark.parametrize(
    ("query", "first"),
    [
        ("regle voter abroger", "§900 of fr"),
        ("Abstimmung Haus", "§900 of de"),
        ("новый игроки", "§900 of ru"),
        ("CFJ 1498", "CFJ 1498"),
        ("plumage", "CFJ 1498"),
        ("Great Rollback", "Proposal 77 by Ada: The Great Rollback"),
        ("proposal 77", "Proposal 77 by Ada: The Great Rollback"),
    ],
)
def test_what_a_query_leads_with(visit, small_site, query, first):
    page = visit(small_site, f"search.html?q={quote(query)}")
    assert headings(page)[0] == first
    expect(page.locator("#search-status")).not_to_contain_text("closest")


def test_a_misspelling_gets_a_suggestion(visit, small_site):
    page = visit(small_site, "search.html?q=quorom")
    expect(page.locator("#search-suggestion")).to_have_text("Did you mean quorum?")
    page.locator("#search-suggestion a").click()
    expect(page).to_have_url(re.compile("q=quorum"))
    assert headings(page) == ["§1"]
    page.goto('search.html?q="the+quorom+is"')
    expect(page.locator("#search-suggestion")).to_have_text('Did you mean "the quorum is"?')
    page.goto("search.html?q=kuorum+status")
    expect(page.locator("#search-suggestion")).to_have_text("Did you mean quorum status?")


def test_when_nothing_has_all_the_words_the_closest_are_labelled(visit, small_site):
    page = visit(small_site, "search.html?q=hut+cast+quorum")
    assert headings(page) == ["§10", "§1"]
    expect(page.locator("#search-status")).to_contain_text("Nothing has all the words")


def test_private_talk_is_marked_and_can_be_filtered(visit, small_site):
    page = visit(small_site, "search.html?q=gulls&kind=debate")
    expect(page.locator("#results > li")).to_have_count(2)
    page.get_by_label("Audience").select_option("private")
    expect(page.locator("#results > li")).to_have_text(
        [re.compile("private.*spies.*Seen only by Ada and Ben")]
    )
    page.get_by_label("Audience").select_option("public")
    expect(page.locator("#results > li")).to_have_text([re.compile("loud")])


def test_a_result_has_its_own_direction_and_language(visit, small_site):
    page = visit(small_site, f"search.html?q={quote('שלום')}")
    expect(page.locator(".excerpt")).to_have_attribute("dir", "rtl")
    expect(page.locator("#results mark")).to_have_text("שָׁלוֹם")
    page.goto("search.html?q=votees")
    expect(page.locator(".excerpt")).to_have_attribute("lang", "fr")


def test_a_pasted_draft_finds_its_like_with_their_fates(visit, publish):
    game = publish(
        """
        - {type: start, players: [Ada, Ben], rules: [{number: 1, text: Sweep the floor.}]}
        - {type: turn}
        - {type: motion, by: Ada, kind: enact, text: Whoever rolls a six pays a toll to the ferryman.}
        - {type: result, outcome: carried}
        - {type: enact, rule: 2}
        - {type: turn}
        - {type: motion, by: Ben, kind: enact, text: Tolls are abolished.}
        - {type: result, outcome: defeated}
        - {type: turn}
        - {type: repeal, rule: 2}
        """
    )
    page = visit(game.parent.parent, "search.html")
    page.get_by_text("Has anyone tried this?").click()
    page.get_by_label("Paste a draft").fill("Charging tolls for rolling sixes")
    page.get_by_role("button", name="Find the nearest").click()
    expect(page.locator("#search-status")).not_to_be_empty()
    expect(page.locator("#results > li")).to_have_count(2)
    results = " ".join(page.locator("#results").text_content().split())
    assert "Its wording was law in turns 1–3, for 2 turns, and was then repealed. Made §2." in results
    assert "defeated less alikeTolls are abolished." in results
    page.reload()
    expect(page.get_by_label("Paste a draft")).to_have_value("Charging tolls for rolling sixes")
    expect(page.locator("#results > li")).to_have_count(2)


def test_filters_hold_in_one_place_and_live_in_the_address(visit, example_site):
    page = visit(example_site, "search.html?q=mover&kind=law&game=lighthouse")
    status = page.locator("#search-status")
    expect(status).to_have_text("3 wordings.")
    # The starting text is in force in the other game only.
    page.get_by_label("Status").select_option("in force")
    expect(status).to_have_text("1 wording.")
    expect(page.locator("#results")).to_contain_text("Law from turn 6")
    assert parse_qs(urlsplit(page.url).query) == {
        "q": ["mover"],
        "kind": ["law"],
        "game": ["lighthouse"],
        "status": ["in force"],
    }
    page.go_back()
    expect(status).to_have_text("3 wordings.")


def test_opened_from_disk_the_page_says_how_to_serve_it(browser, example_site):
    with browser.new_page() as page:
        page.goto((example_site / "search.html").as_uri() + "?q=lamp")
        expect(page.get_by_text("python -m http.server")).to_be_visible()


@pytest.mark.parametrize(
    "theme", ["material", "{name: material, font: false, features: [navigation.instant]}"]
)
def test_search_works_under_a_prefix_with_directory_addresses(visit, here, publish, theme):
    (here / "docs").mkdir()
    (here / "docs/index.md").write_text("# Home")
    (here / "mkdocs.yml").write_text(
        f"site_name: A\ntheme: {theme}\nplugins: [search, statutebook: {{prefix: n}}]\n"
    )
    publish([{"type": "enact", "rule": 1, "text": "Zebras vote twice."}])
    page = visit(here / "site", "n/search/?q=zebra")
    expect(page.locator("#results a")).to_be_visible()
    expect(page).to_have_url(re.compile(r"q=zebra$"))
    page.locator("#results a").click()
    expect(page).to_have_url(re.compile(r"/n/games/g/rules/1/#v1$"))
