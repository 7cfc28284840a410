"""Several sources at once, and one that is not ours."""

import re
from importlib.metadata import EntryPoint

import pytest

from statutebook.importers.proposals import registry
from tests.importers.clones import FIRST_SET, HATS
from tests.importers.proposals.floors import floor, tally_of
from tests.importers.proposals.forges import merge
from tests.support import ROOT, run

SHEET = "Number,Author,Result,Ann,Bob\n301,Ann,Passed,yes,yes\n302,Bob,,,\n"


def notes(motion):
    return [each.event.text for each in motion.placed_events if each.event.type == "note"]


def test_what_each_source_says_of_a_proposal_is_merged(game, kept):
    log = kept(f"Proposal 301: {HATS}\n\nProposal 302: Boats.\nResult: failed 1-2\n", "log.md")
    result = game.run(*kept(SHEET), *log)
    record = game.record()
    assert floor(record) == [
        ("301", "Ann", "carried", {"Ann": "aye", "Bob": "aye"}),
        ("302", "Bob", "defeated", {}),
    ]
    assert (record.motions[0].text, tally_of(record.motions[1])) == (HATS, (1, 2))
    assert "disagree" not in result.output


def test_a_disagreement_is_told_to_the_user_and_the_reader(game, kept):
    log = kept("Proposal 301\nAuthor: Cy\nVotes: Ann yes, Bob no\nResult: failed\n", "log.md")
    result = game.run(*kept(SHEET), *log)
    motion = game.record().motions[0]
    assert floor(game.record())[0] == ("301", "Ann", "carried", {"Ann": "aye", "Bob": "aye"})
    assert notes(motion) == [
        "Its author is Ann in proposals.csv, row 2, and Cy in log.md, line 1.",
        "Its outcome is carried in proposals.csv, row 2, and defeated in log.md, line 4.",
        "Bob’s vote is aye in proposals.csv, row 2, and nay in log.md, line 3.",
    ]
    assert all(each in result.output for each in notes(motion))


def test_a_sheets_ballots_must_add_up_too(game, kept):
    result = game.run(*kept("Number,Result,Ann,Bob\n301,Passed 3-0,yes,yes\n"))
    assert "3–0, but Ann aye, Bob aye" in result.output
    assert (floor(game.record())[0][3], tally_of(game.record().motions[0])) == ({}, (3, 0))


def test_an_update_reads_every_source_again(game, kept):
    game.record(*kept(SHEET), *kept("Proposal 303: Tea.\n", "log.md"))
    kept("Proposal 303: Tea.\n\nProposal 304: Cake.\n", "log.md")
    assert "1 new proposal" in run("update", game.game.parent).output


def test_a_pull_request_goes_by_the_games_own_number(clone):
    clone.revise(FIRST_SET)
    merge(clone, 10, "ann/patch-1", "(302) Hats", FIRST_SET | {"302": HATS})
    (motion,) = clone.record().motions
    assert (motion.id, motion.event.title, motion.event.pull_request) == ("302", "Hats", "10")


def test_a_checklist_of_tasks_in_a_merge_is_no_vote(clone):
    clone.revise(FIRST_SET)
    merge(
        clone, 1, "ann/patch-1", "Hats\n\n- [x] tests\n- [x] docs\n- [ ] changelog", FIRST_SET | {"301": HATS}
    )
    assert floor(clone.record()) == [("1", "ann", "carried", {})]


@pytest.fixture
def slips(tmp_path, monkeypatch):
    """The manual's example, as a module that can be imported."""
    manual = (ROOT / "docs" / "api.md").read_text(encoding="utf-8")
    (tmp_path / "slips.py").write_text(re.search(r'(?s)title="slips.py"\n(.*?)```', manual)[1])
    monkeypatch.syspath_prepend(tmp_path)


@pytest.fixture
def installed(monkeypatch):
    ours = list(registry.entry_points(group=registry.ENTRY_POINTS))

    def install(value):
        theirs = EntryPoint("slips", value, registry.ENTRY_POINTS)
        monkeypatch.setattr(registry, "entry_points", lambda group: [*ours, theirs])
        registry.installed_sources.cache_clear()

    yield install
    registry.installed_sources.cache_clear()


def test_a_third_partys_source_owns_its_options(game, kept, installed, slips):
    game.configure("import:\n  separator: '~'\n")
    assert "separator" in game.refusal()
    installed("slips:Slips")
    assert floor(game.record(*kept("301~Ann~passed\n", "a.slips"))) == [("301", "Ann", "carried", {})]
    assert "'slips' failed (ValueError" in game.refusal(*kept("301\n", "a.slips"))


def test_a_source_that_cannot_be_loaded_is_named(game, installed):
    installed("no_such_module:Slips")
    assert "'slips' cannot be loaded" in game.refusal()
