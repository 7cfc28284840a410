import random
import re
from urllib.parse import parse_qs, quote, urlsplit

import pytest
from playwright.sync_api import expect

from statutebook import events as ev

ALL_TEXTS = """async (queries) => {
  const { Index } = await import("./assets/statutebook/search/index.js");
  const { parseQuery } = await import("./assets/statutebook/search/terms.js");
  const index = await Index.open(new URL("search-index/", location));
  const found = [];
  for (const [query, filters] of queries) {
    const hits = await index.search(parseQuery(query), filters);
    found.push(await Promise.all(hits.map(async (hit) => (await index.document(hit)).texts[0])));
  }
  return found;
}"""


def scan(texts, phrase):
    pattern = re.compile(r"(?<![^\W_])" + r"[\W_]+".join(phrase.split()) + r"(?![^\W_])", re.IGNORECASE)
    return sorted(filter(pattern.search, texts))


def test_search_from_a_deep_page_and_follow_a_result(visit, real_site):
    page = visit(real_site, "games/067/turns/42.html")
    page.get_by_label("Search the archive").fill("treasury")
    page.keyboard.press("Enter")
    expect(page.locator("#search-status")).to_contain_text("23 wordings")
    assert (
        page.locator("#results > li").evaluate_all("items => items.map(item => item.dataset.kind)")
        == ["law"] * 23 + ["motion"] * 7
    )
    links = page.locator("#results > [data-kind=law] a").evaluate_all(
        "links => links.map(link => link.pathname)"
    )
    assert len(set(links)) == 12
    assert {link.split("/")[3] for link in links} == {"037", "066", "067"}
    expect(page.locator("#results mark").first).to_have_text(re.compile("treasury", re.IGNORECASE))
    page.locator("#results a").first.click()
    expect(page.locator(":target")).to_contain_text(re.compile("treasury", re.IGNORECASE))


def test_two_hundred_words_and_phrases_find_what_a_plain_scan_finds(visit, real_site, real_records):
    wordings = sorted(
        {entry.state.text for record in real_records.values() for entry in record.entries} - {""}
    )
    chance, phrases = random.Random(4), []
    while len(phrases) < 200:
        words = re.findall(r"[^\W_]+", chance.choice(wordings))
        start = chance.randrange(len(words))
        phrases.append(" ".join(words[start : start + chance.choice([1, 1, 2, 3, 5])]))
    page = visit(real_site, "search.html")
    exact, loose = (
        page.evaluate(ALL_TEXTS, [[form.format(each), {"kind": "law"}] for each in phrases])
        for form in ('"{}"', "{}")
    )
    for phrase, quoted, bare in zip(phrases, exact, loose, strict=True):
        assert sorted(quoted) == scan(wordings, phrase), phrase
        assert set(quoted) <= set(bare), phrase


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
    found = visit(real_site, "search.html").evaluate(
        ALL_TEXTS, [[query, {"kind": "debate"} | more] for query, more in queries]
    )
    assert all(found)
    assert list(map(sorted, found)) == [
        scan([text for *_, text in said], "death spiral"),
        scan([text for *who, text in said if who == ["067", "Anselm"]], "treasury"),
        sorted(text for *_, text in said if chinese in text),
    ]


TEXTS = [
    "The quorum is the status quo.",
    "Penalties double.",
    "A penalty of -100.",
    "A quota of 100, see §1.",
    "提案の採否を決める。",
    "Double penalties.",
]


@pytest.mark.parametrize(
    ("query", "numbers"),
    [
        ("quo", [1]),
        ("quor", []),
        ("PENALTY", [2, 3, 6]),
        ('"penalty"', [3]),
        ("double penalties", [6, 2]),
        ("“penalties double”", [2]),
        ("-100", [3]),
        ('"of -100"', [3]),
        ('"quota of -100"', []),
        ("§1", [1, 4]),
        ("採否", [5]),
        ("否採", []),
        ("constructor __proto__", []),
    ],
)
def test_what_a_query_means(visit, publish, query, numbers):
    game = publish(
        [{"type": "start", "rules": [{"number": n, "text": text} for n, text in enumerate(TEXTS, 1)]}]
    )
    page = visit(game.parent.parent, f"search.html?q={quote(query)}")
    expect(page.locator("#search-status")).not_to_be_empty()
    assert page.locator("#results h2 a").all_inner_texts() == [f"§{number} of g" for number in numbers]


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


def test_every_result_can_be_reached(visit, real_site):
    page = visit(real_site, "search.html?q=treasury&kind=debate")
    expect(page.locator("#search-status")).to_contain_text("Showing the first 30")
    total = int(page.locator("#search-status").inner_text().split()[0])
    for shown in range(30, total, 30):
        page.get_by_role("button", name="Show more").click()
        expect(page.locator("#results > li")).to_have_count(min(shown + 30, total))
    expect(page.get_by_role("button", name="Show more")).to_be_hidden()
    page.locator("#results a").last.click()
    expect(page.locator(":target")).to_contain_text(re.compile("treasur", re.IGNORECASE))


def test_opened_from_disk_the_page_says_how_to_serve_it(browser, example_site):
    with browser.new_page() as page:
        page.goto((example_site / "search.html").as_uri())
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
