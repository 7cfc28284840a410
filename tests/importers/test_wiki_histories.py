"""A wiki's history is whole, or says what it lacks. It takes in the pages that the rules transclude."""

import functools
import itertools
import json
import random
import tracemalloc
import urllib.request
from urllib.parse import parse_qs, urlsplit

import pytest

from statutebook.documents.lines import lines_of
from statutebook.documents.writing import markdown_of
from statutebook.importers.memory import Memory
from statutebook.importers.settings import load_settings
from statutebook.importers.sources.wiki import WikiSource
from tests.importers.clones import changes, gaps, in_force
from tests.importers.mediawiki import HOME, running_wiki
from tests.importers.test_wiki import FIRST, WITH_HATS, WITH_TAXES, import_page, imported, written
from tests.importers.web_server import serving
from tests.support import contents, run


@pytest.fixture(scope="module")
def wiki(tmp_path_factory):
    if not HOME.is_dir():
        pytest.skip("needs Debian's mediawiki, php-cli and php-sqlite3")
    with running_wiki(tmp_path_factory.mktemp("wiki")) as wiki:
        wiki.ids = [
            wiki.edit("Ruleset", text=hats(count), summary=f"Proposal {count}") for count in range(1, 7)
        ]
        yield wiki


@pytest.fixture(autouse=True)
def own_cache(tmp_path, monkeypatch):
    monkeypatch.setenv("XDG_CACHE_HOME", str(tmp_path / "cache"))


@pytest.fixture
def both_ways(wiki, tmp_path):
    return lambda *titles: [wiki.api, wiki.export(tmp_path / "export.xml", *titles)]


def hats(count):
    return f"{FIRST}== Hats ==\nWear {count} hats."


def dump(path, pages, info=""):
    """`pages` has, for each title, the id, text, editor and summary of each edit. Ids give the order in time."""
    with path.open("w") as file:
        file.write(f"<mediawiki><siteinfo>{info}</siteinfo>")
        for title, edits in pages.items():
            file.write(f"<page><title>{title}</title>")
            for id_, text, editor, summary in edits:
                file.write(
                    f"<revision><id>{id_}</id><timestamp>{2000 + id_}-01-01T00:00:00Z</timestamp><contributor>"
                    f"<username>{editor}</username></contributor><comment>{summary}</comment>"
                    f"<text>{text}</text></revision>"
                )
            file.write("</page>")
        file.write("</mediawiki>")
    return path


def history(path, *edits):
    return dump(path / "dump.xml", {"Ruleset": [(at, *edit) for at, edit in enumerate(edits, 1)]})


@pytest.mark.parametrize("language", ["en", "fr"])
def test_a_rollback_of_many_edits(wiki, both_ways, tmp_path, language):
    wiki.edit(title := f"Spoilt {language}", text=FIRST)
    for count in range(17):
        wiki.edit(title, "Rogue", text=f"{FIRST} SPAM {count}")
    with wiki.configured(f"$wgLanguageCode = '{language}';"):
        wiki.roll_back(title, "Rogue")
    for at, source in enumerate(both_ways(title)):
        assert changes(imported(source, tmp_path / str(at), title)) == []
        assert "SPAM" not in written(tmp_path / str(at))


@pytest.mark.parametrize(("editors", "count"), [(["Eve", "Mal"], 0), (["Ann", "Ben"], 21), (["Ann"], 21)])
def test_a_long_raid_is_void_and_long_play_is_not(tmp_path, editors, count):
    edits = [(hats(at + 1), editors[at % len(editors)], "") for at in range(20)]
    source = history(tmp_path, (hats(0), "Ann", ""), *edits, (hats(0), "Ann", "Revert to the first rules"))
    assert len(changes(imported(source, tmp_path / "game"))) == count


@pytest.mark.parametrize(("options", "first"), [({"curonly": 1}, 5), ({"dir": "desc", "limit": 3}, 3)])
def test_an_export_without_the_beginning_is_refused_until_the_start_is_set(wiki, tmp_path, options, first):
    source, game = wiki.export(tmp_path / "export.xml", "Ruleset", **options), tmp_path / "game"
    result = import_page(source, game)
    assert result.exit_code == 2 and f"'start: {wiki.ids[first]}'" in result.stderr
    game.mkdir()
    (game / "game.yml").write_text(f"import: {{start: {wiki.ids[first]}}}")
    record = imported(source, game)
    assert (
        len(changes(record)) == 5 - first and "It lacks the revisions of Ruleset" in record.game.info.coverage
    )


def test_an_export_that_the_wiki_capped_says_where_it_ends(wiki, tmp_path):
    with wiki.configured("$wgExportMaxHistory = 3;"):
        source = wiki.export(tmp_path / "export.xml", "Ruleset")
    assert "The export ends here" in import_page(source, tmp_path / "game").stdout
    record = imported(source, tmp_path / "game")
    assert len(changes(record)) == 2 and "may lack later ones" in record.game.info.coverage
    assert "may lack" not in imported(wiki.api, tmp_path / "game").game.info.coverage
    assert "ends before the log's revision" in import_page(source, tmp_path / "game").stderr


@pytest.mark.parametrize(("count", "gap_count"), [(49, 0), (50, 1)])
def test_a_round_number_of_revisions_ends_in_a_gap(tmp_path, count, gap_count):
    source = history(tmp_path, *((hats(at), "Ann", "") for at in range(count)))
    assert len(gaps(imported(source, tmp_path / "game"))) == gap_count


CONTENT = "WHERE content_id = (SELECT slot_content_id FROM slots WHERE slot_revision_id = ?)"


@pytest.mark.parametrize("at", [0, 1])
@pytest.mark.parametrize(
    ("damage", "cause"),
    [
        (f"UPDATE content SET content_address = 'tt:99999' {CONTENT}", "has lost the text"),
        (f"UPDATE content SET content_address = 'bad:tt:1' {CONTENT}", "has lost the text"),
        ("DELETE FROM revision WHERE rev_id = ?", "are missing from its history"),
    ],
    ids=["lost", "marked as bad", "deleted"],
)
def test_a_revision_that_is_gone_is_one_gap(wiki, both_ways, tmp_path, damage, cause, at):
    title = tmp_path.name
    wiki.alter(damage, [wiki.edit(title, text=hats(count)) for count in range(4)][at])
    sources = both_ways(title)
    if at == 0 and "DELETE" in damage:
        assert "lacks the revisions" in import_page(sources.pop(), tmp_path / "game", title).stderr
    for index, source in enumerate([*sources, wiki.api] if at else sources):
        record = imported(source, tmp_path / str(index), title)
        assert [cause in gap.reason for gap in gaps(record)] == [True]
        assert in_force(record)["hats"] == "Wear 3 hats."


def test_a_stub_dump_is_refused(wiki, tmp_path):
    (tmp_path / "stub.xml").write_bytes(wiki.maintain("dumpBackup.php", "--full", "--stub", "--quiet"))
    assert "stub" in import_page(tmp_path / "stub.xml", tmp_path / "game").stderr


@pytest.mark.parametrize("name", ["~2025-31245-07", "*Unregistered 12", "old>192.0.2.7"])
def test_a_temporary_account_is_anonymous(tmp_path, name):
    bare = name.removeprefix("old>")
    source = history(
        tmp_path,
        (FIRST, "Ann", ""),
        (f"{FIRST} SPAM", name, ""),
        (FIRST, "Ann", ""),
        (f"{WITH_HATS} --[[Special:Contributions/{bare}|{bare}]]", name, ""),
        (WITH_TAXES, "Ann", f"As {bare} asked"),
    )
    imported(source, tmp_path / "game")
    assert not any(each in written(tmp_path / "game") for each in ("SPAM", bare[1:]))


def test_a_wiki_that_continues_in_the_old_way_unless_it_is_asked(wiki, tmp_path):
    with wiki.configured("if ( !isset( $_GET['continue'] ) ) { $_GET['rawcontinue'] = '1'; }"):
        assert len(changes(imported(wiki.api, tmp_path / "game"))) == 5


def relay(wiki, alter):
    """Serves the wiki's replies, with listings two revisions at a time. `alter` sees each part of a listing."""

    @functools.cache
    def fetched(query):
        with urllib.request.urlopen(f"{wiki.api}?{query}") as response:
            return json.load(response)

    def answer(request):
        query = urlsplit(request.path).query.replace("rvlimit=max", "rvlimit=2")
        reply = fetched(query)
        position = parse_qs(query).get("rvcontinue", [f"|{wiki.ids[0]}"])[0].partition("|")[2]
        return 200, {}, alter(wiki.ids.index(int(position)), reply) if "rvlimit" in query else reply

    return serving(answer)


def with_revisions(reply, revisions):
    return reply | {"query": {"pages": [reply["query"]["pages"][0] | {"revisions": revisions}]}}


SPOILERS = [
    lambda reply: b"",
    lambda reply: [],
    lambda reply: {},
    lambda reply: {"error": "down"},
    lambda reply: {"query": {"pages": []}},
    lambda reply: {"query": {"pages": [{"title": "Ruleset", "missing": True}]}},
    lambda reply: with_revisions(reply, []),
    lambda reply: with_revisions(reply, reply["query"]["pages"][0]["revisions"][1:]),
    lambda reply: with_revisions(reply, [{"revid": "seven"}]),
]


def test_a_spoilt_reply_at_any_place_in_a_listing_changes_nothing(wiki, tmp_path):
    spoilt, game = {}, tmp_path / "game"
    with relay(wiki, lambda first, reply: spoilt[first](reply) if first in spoilt else reply) as address:
        assert len(changes(imported(address, game))) == 5
        before = contents(game)
        for at, spoil in itertools.product((0, 2, 4), SPOILERS):
            spoilt = {at: spoil}
            assert (run("update", game).exit_code, contents(game)) == (2, before)


def test_a_wiki_that_wants_to_know_who_is_calling(tmp_path):
    with serving(lambda request: (403, {}, b"Forbidden")) as address:
        advice = import_page(address, tmp_path).stderr
        assert "'contact'" in advice and "api.php" not in advice
        (tmp_path / "game.yml").write_text("import: {contact: https://example.org/us}")
        assert "ask the wiki's operators" in import_page(address, tmp_path).stderr


def source_of(place, title, tmp_path):
    settings = load_settings(tmp_path / "game")
    settings.give(page=title)
    return WikiSource(str(place), settings, Memory(lambda name: None, lambda name, content: None))


def shown(source):
    """Each revision's editor and the last line of its document, or the reason of a gap."""
    return [
        each.gap
        or (
            each.revision.clerk,
            markdown_of(lines_of(source.parse(*min(each.rules.items())).blocks)).split("\n")[-1],
        )
        for each in source.snapshots
    ]


class TestTransclusion:
    def test_an_edit_to_a_subpage_is_a_revision(self, shared, tmp_path):
        source = source_of(shared / "cases/documents/wiki-markup/dump.xml", "Rules", tmp_path)
        assert [(each.id, each.clerk, each.message) for each in source.revisions] == [
            ("1", "Ann", ""),
            ("3", "Bob", 'Enacted "Later tea"'),
        ]
        for snapshot, hour in zip(source.snapshots, ("four", "five"), strict=True):
            content_id = snapshot.rules["Rules"]
            assert f"Tea is at {hour}." in markdown_of(lines_of(source.parse("Rules", content_id).blocks))
            assert all(each in source.read(content_id).decode() for each in ("Dues fall", f"at {hour}"))

    def test_each_page_as_it_stood_with_its_own_reverts_and_secrets(self, wiki, both_ways, tmp_path):
        wiki.edit("Template:Hour", text="three")
        wiki.edit("Template:Hour", text="four")
        wiki.edit("Law/Core", text="Tea is at {{hour}}.")
        wiki.edit("Law", text="{{/Core}}")
        wiki.edit("Template:Hour", undo=wiki.edit("Template:Hour", "Rogue", text="SPAM"))
        secret = wiki.edit("Template:Hour", text="SECRET")
        later = wiki.edit("Template:Hour", None, text="five", summary="Later tea")
        wiki.hide(secret, "content")
        wiki.edit("Law/Core", "Rogue", text="No tea.")
        wiki.edit("Template:Hour", text="six")
        for place in both_ways("Law", "Law/Core", "Template:Hour"):
            source = source_of(place, "Law", tmp_path)
            assert shown(source) == [
                ("Clerk", "Tea is at four."),
                "The wiki has hidden a revision of Template:Hour",
                ("", "Tea is at five."),
                ("Rogue", "No tea."),
            ]
            assert source.revisions[1].message == "Later tea"
            assert source.revisions[1].link == f"{wiki.server}/index.php/Template:Hour?oldid={later}"

    def test_a_template_that_was_moved_on_a_wiki_in_another_language(self, wiki, both_ways, tmp_path):
        with wiki.configured("$wgLanguageCode = 'de';"):
            wiki.edit("Vorlage:Alt", text="vier")
            wiki.edit("Regeln", text="Um {{alt}}, {{vorlage:Alt}}, {{Template:Alt}}.")
            wiki.post(action="move", to="Vorlage:Neu", token=wiki.tokens["Clerk"], **{"from": "Vorlage:Alt"})
            wiki.edit("Vorlage:Neu", "Rogue", text="fünf")
            for place in both_ways("Regeln", "Vorlage:Alt", "Vorlage:Neu"):
                first, *_, last = shown(source_of(place, "Regeln", tmp_path))
                assert (first, last) == (("Clerk", "Um vier, vier, vier."), ("Rogue", "Um fünf, fünf, fünf."))

    def test_a_current_only_export_of_a_transcluded_page_is_refused(self, wiki, tmp_path):
        wiki.edit("Part", text=FIRST)
        wiki.edit("Whole", text="{{:Part}}")
        last = wiki.edit("Part", text=WITH_HATS)
        source = wiki.export(tmp_path / "export.xml", "Whole", curonly=1, templates=1)
        refusal = import_page(source, tmp_path / "game", "Whole").stderr
        assert "revisions of 'Part'" in refusal and f"'start: {last}'" in refusal

    def test_a_text_that_is_hidden_later_leaves_the_cache(self, wiki, tmp_path):
        wiki.edit("Template:Door", text="shut")
        wiki.edit("House", text="{{Door}}")
        secret = wiki.edit("Template:Door", text="SECRET")
        wiki.edit("Template:Door", text="open")
        memory = Memory((kept := {}).get, kept.__setitem__)
        (settings := load_settings(tmp_path)).give(page="House")

        def remembered():
            WikiSource(wiki.api, settings, memory)
            return {page.text(each) for page in memory.recall(*kept).values() for each in page.texts}

        assert "SECRET" in remembered()
        wiki.hide(secret, "content")
        assert remembered() == {"{{Door}}", "shut", "open"}

    def test_localised_pictures_and_categories_get_their_english_names(self, tmp_path):
        text = "[[kategorie:A]] [[:Kategorie:A]] &lt;nowiki>[[Kategorie:A]]&lt;/nowiki> {{Absent}}"
        info = '<namespaces><namespace key="14">Kategorie</namespace></namespaces>'
        source = source_of(
            dump(tmp_path / "dump", {"Rules": [(1, text, "Ann", "")]}, info), "Rules", tmp_path
        )
        expected = b"[[Category:A]] [[:Kategorie:A]] <nowiki>[[Kategorie:A]]</nowiki> {{Absent}}"
        assert source.read(source.snapshots[0].rules["Rules"]) == expected
        assert source.notices["Transcluded, but not found"] == ["Template:Absent"]

    def test_other_pages_of_a_dump_are_not_held(self, tmp_path):
        noise = random.Random(1)
        others = {f"Page {at}": [(9, noise.randbytes(20_000).hex(), "Ann", "")] for at in range(200)}
        pages = {"Part": [(1, "Tea.", "Ann", "")], **others, "Rules": [(2, "{{:Part}}", "Ann", "")]}
        path = dump(tmp_path / "dump", pages)
        tracemalloc.start()
        source = source_of(path, "Rules", tmp_path)
        peak = tracemalloc.get_traced_memory()[1]
        tracemalloc.stop()
        assert shown(source) == [("Ann", "Tea.")] and peak < path.stat().st_size / 8
