"""Real histories, against the facts that their sources give."""

import re
import subprocess
from collections import Counter
from dataclasses import replace
from itertools import groupby, pairwise

import pytest

from statutebook.documents.lines import lines_of, shown_text
from statutebook.documents.pandoc.markups import MARKUPS
from statutebook.importers.reading import RulebookReader
from statutebook.importers.settings import Settings
from statutebook.importers.sources.copies import CopiesSource
from statutebook.importers.sources.git import GitSource
from statutebook.importers.sources.git.repository import open_repository
from statutebook.rulebooks.restyling import reads_the_same
from statutebook.rulebooks.rulebook import Rulebook
from statutebook.text.tokens import words
from tests.importers.clones import gaps, in_force, offers
from tests.importers.records import GAMES, UNDATED, import_arguments
from tests.rulebooks.reading import lost_words
from tests.support import need_pandoc, record_of, rule_of, run


@pytest.fixture(scope="module")
def imported(cloned, tmp_path_factory):
    records = {}

    def record(game):
        if game not in records:
            folder = tmp_path_factory.mktemp("game")
            result = run("import", *import_arguments(game, cloned, folder))
            assert result.exit_code == 0, result.output
            records[game] = record_of(folder)
        return records[game]

    return record


@pytest.mark.parametrize("game", GAMES)
def test_the_rules_in_force(imported, game):
    assert len(in_force(imported(game))) == GAMES[game][2]


def _words_of(source, path, content):
    """Markdown and plain text are held to their source. Other formats' readers are held to their own programs."""
    if source.suffix(path) in MARKUPS:
        need_pandoc()
        return shown_text(lines_of(source.parse(path, content).blocks))
    return re.sub(r"(?s)<!--.*?-->", "", source.read(content).decode())


@pytest.mark.parametrize("game", GAMES)
def test_no_word_of_any_revision_is_lost(cloned, game, tmp_path):
    name, options, _ = GAMES[game]
    settings = Settings(tmp_path / "game.yml")
    settings.options = type(settings.options)(**options, copies=UNDATED if name == "b-nomic" else {})
    with open_repository(cloned(name)) as repository:
        is_copies = name == "b-nomic"
        source = (
            CopiesSource(cloned(name) / "rules", settings) if is_copies else GitSource(repository, settings)
        )
        seen, known = set(), Rulebook()
        for snapshot in source.snapshots:
            for path, content in (snapshot.rules or {}).items() - seen:
                seen.add((path, content))
                reader = RulebookReader(settings.options)
                book = reader.read(source, replace(snapshot, rules={path: content}), known)
                if not reader.faults:  # An unreadable revision is reported whole, as a gap.
                    known = book
                    assert not lost_words(_words_of(source, path, content), path, book), (
                        snapshot.revision.id,
                        path,
                    )
    assert known.rules


@pytest.mark.parametrize("game", ["quonauts-7", "quonauts-7 data"])
def test_quonauts_are_cited_by_position(imported, game):
    record = imported(game)
    assert [rule.number for rule in record.rules[:3]] == ["meta-rules", "accuracy", "precedence"]
    assert record.rule_cited("5.4", len(record.game.events)).rule.number == "editing-proposals"
    assert len(record.start.rules) > 30


@pytest.mark.parametrize(
    ("name", "rules", "cause"),
    [
        ("garden", "README.md", "this is a program"),
        ("kgb", "README.md", "may not be read rightly"),
        ("b-nomic", "rules", "import files"),
    ],
)
def test_what_is_no_rulebook_is_refused(cloned, tmp_path, name, rules, cause):
    result = run("import", "git", cloned(name), "--rules", rules, "-o", tmp_path)
    assert result.exit_code == 2 and cause in result.stderr


def test_a_program_for_playing_is_no_game(cloned, tmp_path):
    result = run("import", "git", cloned("garden"), "-o", tmp_path)
    assert offers(result) == [] and "this is a program" in result.stderr


@pytest.mark.parametrize(
    ("name", "likeliest"),
    [
        ("wca", ["--rules", "wca-regulations.md"]),
        ("code-nomic", ["--rules", "rules/*.py"]),
        ("bs-nomic", ["--rules", "Rules/rules.json"]),
    ],
)
def test_where_the_law_is_in_doubt_the_likeliest_comes_first(cloned, tmp_path, name, likeliest):
    assert offers(run("import", "git", cloned(name), "-o", tmp_path))[0][3:5] == likeliest


def test_dated_copies_in_git_are_offered_as_such(cloned, tmp_path):
    assert offers(run("import", "git", cloned("b-nomic"), "-o", tmp_path))[0][:2] == ["import", "files"]


def test_games_on_branches_are_named(cloned, tmp_path):
    output = run("import", "git", cloned("clerks-logs"), "--dry-run").stdout
    assert all(name in output for name in ("game-1", "game-2", "game-4-with-charter", "game_log.md"))


def test_two_folders_give_mutability(imported):
    rules = [rule for rule in imported("odeon").rules if rule.state.in_force]
    assert Counter(rule.state.mutable for rule in rules) == {False: 16, True: 23}


def test_records_of_play_are_named(imported):
    notes = {part.name: part.note for part in imported("smrsh").game.info.sources.passed_over}
    assert any(
        name.startswith("proposals/") and "looks like proposals" in note for name, note in notes.items()
    )


@pytest.mark.parametrize("game", GAMES)
def test_no_rule_is_repealed_while_its_words_stand(imported, game):
    """A rule that said the same as another is truly repealed, so only new and changed texts count."""
    record = imported(game)
    for turn, entries in groupby(record.entries, lambda entry: entry.turn):
        entries = list(entries)
        written = [
            " ".join(words(each.state.text or ""))
            for each in entries
            if each.change in ("enacted", "amended")
        ]
        for entry in entries:
            said = words(entry.state.text or "")
            if entry.change == "repealed" and not entry.placed.event.into and len(said) > 10:
                assert not any(" ".join(said) in text for text in written), (turn, entry.state.number)


@pytest.mark.parametrize("game", GAMES)
def test_the_same_words_are_never_an_amendment(imported, game):
    for rule in imported(game).rules:
        for before, entry in pairwise(rule.history):
            if entry.change == "amended" and not entry.is_editorial:
                assert not reads_the_same(before.state.text, entry.state.text), (entry.turn, rule.number)


@pytest.mark.parametrize(
    "game",
    [game for game, (name, options, _) in GAMES.items() if name != "b-nomic" and "tags" not in options],
)
def test_a_history_begins_where_its_document_began_or_says_that_it_does_not(imported, cloned, game):
    record = imported(game)
    sources = record.game.info.sources
    paths = sources.read[0].name.split(", ")
    log = ["git", "log", "--first-parent", "--diff-filter=A", "--format=%as", "--", *paths]
    days = subprocess.run(log, cwd=cloned(GAMES[game][0]), capture_output=True, text=True, check=True).stdout
    # A path that was emptied and used again holds another document.
    assert sources.late_start or str(record.start.date) <= days.split()[-1 if "*" in paths[0] else 0]


def test_a_title_may_begin_with_a_hash(imported):
    assert rule_of(imported("quonauts-8"), "rules-channel").state.title == "#rules"


def test_articles_keep_their_order(imported):
    articles = [each.rule.number for each in imported("kgb").statute_after(99) if not each.parent]
    assert " ".join(articles) == "I II III IV V VI VII VIII IX X XI XII XIII XIV"


def test_clauses_nest_by_their_labels(imported):
    record = imported("wca editions")
    assert [record.parent_of(rule_of(record, number)).number for number in ("1a", "1e1a", "A2")] == [
        "1",
        "1e1",
        "A",
    ]
    assert all(turn.title.startswith("official-") for turn in record.turns if turn.number)


@pytest.mark.parametrize(
    ("game", "beginning", "conversions"),
    [
        ("hive13", "2013-08-18", ["2025-08-12"]),
        ("zapf", "2011-06-07", ["2024-07-13", "2024-10-01"]),
        ("arch", "2012-10-31", ["2020-07-30"]),
        ("stadgar", "2022-02-27", ["2023-03-25"]),
    ],
)
def test_a_history_runs_through_every_format_and_a_conversion_amends_nothing(
    imported, game, beginning, conversions
):
    record = imported(game)
    assert (str(record.start.date), gaps(record)) == (beginning, [])
    converted = [entry for entry in record.entries if str(entry.placed.event.date) in conversions]
    assert [(entry.change, entry.state.number) for entry in converted if not entry.is_editorial] == []


def test_a_season_that_was_moved_keeps_its_history(imported):
    assert imported("bs-nomic 3").last_turn > 35


def test_renumberings(imported):
    assert rule_of(imported("pimotte"), "349").former_numbers == ["214", "306", "314", "318", "346"]
    assert [rule_of(imported("mburns"), number).former_numbers[0] for number in ("309", "306")] == [
        "105",
        "201",
    ]


def test_moving_rules_under_headings_is_editorial(imported):
    editorial = {turn.title for turn in imported("pimotte").turns if turn.is_editorial}
    assert {"Structure.", "Put rules where they belong."} <= editorial


def test_dated_copies(imported):
    record = imported("b-nomic")
    counts = {str(turn.date): len(record.statute_after(turn.number)) for turn in record.turns}
    assert (counts["2007-09-06"], counts["2008-02-01"]) == (48, 58)
