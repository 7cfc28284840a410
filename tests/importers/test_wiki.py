"""`import mediawiki`, against a real wiki and from dumps."""

import bz2
import gzip
import lzma
from xml.sax.saxutils import escape

import pytest

from tests.importers.clones import HATS, TAXES, TURNS, VOTING, changes, gaps, in_force
from tests.importers.mediawiki import HOME, running_wiki
from tests.rulebooks.reading import book_of, outline_of, tree
from tests.support import contents, record_of, rule_of, run

FIRST = f"Our rules.\n= Core Rules =\n== Votes ==\n{VOTING * 8}\n== Turns ==\n{TURNS}\n"
WITH_HATS = f"{FIRST}= Dynastic Rules =\n== Hats ==\n{HATS}\n"
WITH_TAXES = f"{WITH_HATS}== Taxes ==\n{TAXES}\n"


def import_page(source, game, page="Ruleset"):
    return run("import", "mediawiki", source, "--page", page, "-o", game)


def imported(source, game, page="Ruleset"):
    result = import_page(source, game, page)
    assert result.exit_code == 0, result.output
    return record_of(game)


def written(game):
    return b"".join(contents(game).values()).decode()


@pytest.fixture(scope="module")
def wiki(tmp_path_factory):
    if not HOME.is_dir():
        pytest.skip("needs Debian's mediawiki, php-cli and php-sqlite3")
    with running_wiki(tmp_path_factory.mktemp("wiki")) as wiki:
        wiki.edit("Ruleset", text=FIRST, summary="Begin")
        vandalism = wiki.edit("Ruleset", None, text=f"{FIRST}== SPAM ==\nBuy.", summary="")
        wiki.edit("Ruleset", undo=vandalism)
        wiki.edit("Ruleset", text=WITH_HATS, summary="/* Dynastic Rules */ [[Proposal 12]]: Hats")
        secret = wiki.edit("Ruleset", text=f"{WITH_HATS} Ann lives at SECRET Street.", summary="SECRET")
        wiki.edit("Ruleset", None, text=WITH_TAXES, summary="Per the vote")
        wiki.hide(secret, "content|comment|user")
        yield wiki


@pytest.mark.external
class TestARealWiki:
    @pytest.mark.parametrize("way", ["api", "dump"])
    def test_its_history_without_vandalism_hidden_edits_or_addresses(self, wiki, way, tmp_path):
        source = wiki.api
        if way == "dump":
            (source := tmp_path / "dump.xml").write_bytes(
                wiki.maintain("dumpBackup.php", "--full", "--quiet")
            )
        record = imported(source, tmp_path / "game", "ruleset")
        assert changes(record) == [("enacted", "dynastic-rules"), ("enacted", "hats"), ("enacted", "taxes")]
        hats, taxes = (rule_of(record, name).history[0].placed.event for name in ("hats", "taxes"))
        assert (hats.proposal, hats.proposal_title, hats.recorded_by) == ("12", "Hats", "Clerk")
        assert (taxes.reason, taxes.recorded_by) == ("Per the vote", None)
        assert record.source_link(hats) == f"{wiki.server}/index.php/Ruleset?oldid={hats.source}"
        assert record.rule_cited("2.2", len(record.game.events)).rule.number == "taxes"
        assert len(gaps(record)) == 1
        assert not any(
            each in written(tmp_path / "game").replace(wiki.server, "")
            for each in ("SPAM", "SECRET", "127.0.0.1")
        )

    def test_etiquette(self, wiki, tmp_path, monkeypatch):
        monkeypatch.setenv("XDG_CACHE_HOME", str(tmp_path / "cache"))
        monkeypatch.setattr("time.sleep", (waits := []).append)
        (wiki.folder / "lagging").touch()
        (tmp_path / "game.yml").write_text("import: {contact: https://example.org/us}")
        wiki.requests()
        imported(wiki.api, tmp_path)
        requests = wiki.requests()
        assert waits == [5] and any("rvcontinue" in query for _, query in requests)
        assert all(
            "Statutebook/" in agent and "example.org/us" in agent and "maxlag" in query
            for agent, query in requests
        )

    def test_an_update_fetches_only_new_texts_and_drops_what_was_hidden_since(self, wiki, tmp_path):
        wiki.edit("Living", text=FIRST)
        regretted = wiki.edit("Living", text=f"{FIRST} SECRET", summary="Proposal 1")
        imported(wiki.api, tmp_path, "Living")
        newest = wiki.edit("Living", text=WITH_HATS, summary="Proposal 2")
        wiki.hide(regretted, "content")
        wiki.requests()
        assert run("update", tmp_path).exit_code == 0
        texts = [
            query.get("revids") for _, query in wiki.requests() if "content" in query.get("rvprop", [""])[0]
        ]
        assert texts == [[str(newest)]]
        assert "hats" in in_force(record_of(tmp_path)) and "SECRET" not in written(tmp_path)

    @pytest.mark.parametrize(
        ("path", "page", "cause"),
        [
            ("api.php", "Nothing", "there is no page 'Nothing'"),
            ("index.php", "Ruleset", "api.php"),
            ("no.php", "Ruleset", "api.php"),
        ],
    )
    def test_mistakes(self, wiki, tmp_path, path, page, cause):
        result = import_page(f"{wiki.server}/{path}", tmp_path / "game", page)
        assert result.exit_code == 2 and cause in result.stderr


def dump(*edits):
    """Each edit is its text, its summary, and its editor if that is not the clerk."""
    revisions = "".join(
        f"<revision><id>{count}</id><timestamp>2020-01-{count:02}T12:00:00Z</timestamp><contributor>"
        f"{f'<ip>{editor[0]}</ip>' if editor else '<username>Clerk</username>'}</contributor>"
        f"<comment>{escape(summary)}</comment><text>{escape(text)}</text></revision>"
        for count, (text, summary, *editor) in enumerate(edits, 1)
    )
    other = "<page><title>Main Page</title><revision><id>99</id><text>Hello.</text></revision></page>"
    return f'<mediawiki xmlns="http://www.mediawiki.org/xml/export-0.11/">{other}<page><title>Ruleset</title>{revisions}</page></mediawiki>'.encode()


@pytest.fixture
def from_dump(tmp_path):
    def record(*edits):
        (tmp_path / "dump").write_bytes(dump(*edits))
        return imported(tmp_path / "dump", tmp_path / "game")

    return record


@pytest.mark.parametrize("compress", [gzip.compress, bz2.compress, lzma.compress])
def test_a_compressed_dump(tmp_path, compress):
    (tmp_path / "dump").write_bytes(compress(dump((FIRST, ""))))
    assert list(in_force(imported(tmp_path / "dump", tmp_path / "game"))) == ["core-rules", "votes", "turns"]


@pytest.mark.parametrize(
    ("content", "page", "cause"),
    [
        (dump((FIRST, "")), "Rulset", "did you mean 'Ruleset'?"),
        (dump((FIRST, ""))[:-40], "Ruleset", "not a whole MediaWiki dump"),
        (gzip.compress(dump((FIRST, "")))[:-20], "Ruleset", "not a whole MediaWiki dump"),
        (b"7z\xbc\xaf", "Ruleset", "a 7z archive"),
        (dump(("#REDIRECT [[Rules]]", "")), "Ruleset", "is a redirect"),
    ],
    ids=["misspelt", "cut off", "cut off and compressed", "7z", "redirect"],
)
def test_bad_dumps(tmp_path, content, page, cause):
    (tmp_path / "dump").write_bytes(content)
    result = import_page(tmp_path / "dump", tmp_path / "game", page)
    assert result.exit_code == 2 and cause in result.stderr


@pytest.mark.parametrize(
    ("edits", "count"),
    [
        ([(WITH_HATS, "lol"), (FIRST, "rvv")], 0),
        ([("", "", "192.0.2.7"), ("Buy.", "", "2001:db8::7"), (FIRST, "")], 0),
        ([(WITH_HATS, "Proposal 1"), (FIRST, "Revert: it had not passed")], 0),
        ([("lol", ""), (FIRST, "")], 0),
        ([(WITH_HATS, "Hats"), (FIRST, "No more hats")], 4),
        ([(WITH_HATS, "Proposal 1"), (FIRST, "Proposal 2: Revert the hats")], 4),
    ],
)
def test_a_revert_is_not_a_repeal(from_dump, edits, count):
    record = from_dump((FIRST, ""), *edits)
    assert (len(changes(record)), gaps(record)) == (count, [])


def test_vandalism_that_is_undone_after_other_edits(from_dump, tmp_path):
    def spoilt(text):
        return text.replace("clockwise", "SPAM SPAM")

    undo = "Undo revision 2 by [[Special:Contributions/192.0.2.7|192.0.2.7]] ([[User talk:192.0.2.7|talk]])"
    record = from_dump(
        (FIRST, ""), (spoilt(FIRST), "", "192.0.2.7"), (spoilt(WITH_HATS), "Proposal 1"), (WITH_HATS, undo)
    )
    assert [entry.proposal for entry in record.entries if entry.cause] == ["1", "1"]
    assert "SPAM" not in written(tmp_path / "game")


def test_an_editors_address_is_in_no_summary_or_signature(from_dump, tmp_path):
    signed = f"{WITH_HATS} See rule 1.2.3.4. --[[Special:Contributions/2001:DB8::7|2001:DB8::7]]"
    record = from_dump((FIRST, ""), (signed, "As 198.51.100.9 asked of rule 1.2.3.4", "2001:DB8::7"))
    assert record.turns[-1].title == "As an anonymous editor asked of rule 1.2.3.4"
    assert in_force(record)["hats"].endswith("See rule 1.2.3.4. --an anonymous editor")


def test_templates_keep_the_words_that_they_stand_for():
    source = (
        "{{Header|dynasty=12}}\n== Votes ==\n{{Flair|Ducks|Duck.png}}All {{Player}}s vote {{for}}\n{{Footer}}"
    )
    book = book_of(source, "rules.wiki")
    assert (book.rules["votes"].text, book.introductions) == ("Ducks All Players vote for", {})


def test_wikitext_as_its_readers_see_it():
    book = book_of(
        """\
        __TOC__{{Infobox}}
        == ''Tea'' time ==
        '''Pour''' 2*3<sup>2</sup>, as in [[#Tea pots|pots]], [[Help]] and [https://example.org/a this].<ref>Old.</ref><!-- no -->
        # One
        #* ''deep''
        # Two
        ; Cup : A vessel.
        : Indented {{Tooltip|word|its meaning}} <nowiki>''as is''</nowiki> &amp; so.
        {| class="wikitable"
        |+ Prices
        ! Item !! Price
        |-
        | [[Cup|Cups]] || 2
        |}
        === Tea pots ===
        <pre>== not a heading ==</pre>
        [[Category:Rules]]
        """,
        "rules.wiki",
    )
    assert tree(book) == ["tea-time: Tea time", "tea-time > tea-pots: Tea pots"]
    assert book.rules["tea-time"].text.split("\n\n") == [
        "**Pour** 2\\*3<sup>2</sup>, as in [pots](#tea-pots), Help and [this](https://example.org/a).<sup>1</sup>",
        "1. One\n   - *deep*\n2. Two",
        "**Cup**",
        "A vessel.",
        "Indented word its meaning ''as is'' & so.",
        "Prices",
        "| Item | Price |\n| --- | --- |\n| Cups | 2 |",
        "<sup>1</sup> Old.",
    ]
    assert book.rules["tea-pots"].text == "```\n== not a heading ==\n```"


def test_what_a_page_does_not_show_is_accounted_for():
    outline = outline_of(b"{{Infobox}}\n== Tea ==\nPour<!-- no -->\n[[Category:Rules]]", "rules.wiki")
    assert [each.what for each in outline.hidden] == ["comments", "categories"]
    assert [(each.what, each.place) for each in outline.unread] == [("the template Infobox", "line 1")]
