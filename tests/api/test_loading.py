import doctest
import json
import re
import shutil
import subprocess
import sys

import pytest

import statutebook
from tests.support import EXAMPLES, REAL_GAMES, ROOT, SHARED, text_of, write_game

LOG = """
    - {type: start, players: [Ada, Ben], rules: [{number: 1, text: Pay 2 coins.}, {number: 2, text: Old.}]}
    - {type: turn}
    - {type: motion, id: P1, by: Ada, rules: 1, text: Pay 3 coins <b onclick=x>at once</b>.}
    - {type: speech, by: Ada, to: Ben, text: Psst.}
    - {type: result, threshold: majority, votes: {Ada: yes, Ben: yes}, weights: {Ada: 1/2}}
    - {type: amend}
    - {type: turn}
    - {type: repeal, rule: 2, cause: correction}
    - {type: renumber, rule: 1, to: 2, cause: correction}
    - {type: enact, rule: 3, lost: true, cause: unknown}
"""


@pytest.fixture
def game(tmp_path):
    return statutebook.load(str(write_game(tmp_path / "g", LOG)))


def test_the_law_at_a_turn_has_the_numbers_and_words_of_that_turn(game):
    laws = [{number: step.text for number, step in game.law(at=turn).items()} for turn in (0, 1, 2)]
    amended = "Pay 3 coins <b onclick=x>at once</b>."
    assert laws == [
        {"1": "Pay 2 coins.", "2": "Old."},
        {"1": amended, "2": "Old."},
        {"2": amended, "3": None},
    ]
    assert game.law() == game.law(at=99) == game.law(at=2)


def test_a_reused_number_loses_no_rule(game):
    assert (game.rules["2"].former_numbers, game.rules["3"].at(1)) == (("1",), None)
    assert [rule.text for rule in game.rules.values() if not rule.in_force] == ["Old."]


def test_a_log_can_be_loaded_on_its_own(game, tmp_path):
    download = (tmp_path / "g/events.yml").rename(tmp_path / "download.yml")
    assert statutebook.load(download).events == game.events


def test_motions_and_ballots(game):
    (motion,) = game.motions
    assert (motion.id, motion.outcome, motion.ayes) == ("P1", "carried", 1.5)
    assert [(ballot.by, ballot.weight) for ballot in game.ballots] == [("Ada", 0.5), ("Ben", 1)]


def test_private_talk_is_given_only_on_request(game, tmp_path):
    assert (game.table("private_messages"), "Psst" in str(game.events)) == ([], False)
    (row,) = statutebook.load(tmp_path / "g", private=True).table("private_messages")
    assert (row["recipients"], row["text"]) == ("Ben", "Psst.")


def test_a_rule_and_a_diff_display_as_on_the_site(game):
    rule = game.rules["2"]
    shown = statutebook.diff(rule.at(0), rule)._repr_html_()
    assert re.search(r'class="redline.*<del>2 ?</del> ?<ins>3 ?</ins>', shown, re.DOTALL)
    assert ".redline del" in shown
    assert text_of(rule._repr_html_().partition("</style>")[2]).startswith("§2 Pay 3 coins")
    assert "<b onclick" not in shown + rule._repr_html_()
    assert "wording is lost" in game.rules["3"]._repr_html_()


def test_a_diff_as_latex_keeps_players_text_as_text():
    diff = statutebook.diff(
        "Pay 5% to A&B now.\n\nKeep `\\input{x}`.", "Pay $9 to A&B now.\n\nKeep `\\input{x}`."
    )
    first, second = diff.latex.split("\n\n")
    assert first.replace("} \\uline", "}\\uline") == r"Pay \sout{5\%}\uline{\$9} to A\&B now."
    assert second == r"Keep \textbackslash{}input\{x\}."


def test_an_archive_leaves_out_drafts_and_names_what_it_does_not_read(tmp_path):
    write_game(tmp_path / "a", LOG)
    write_game(tmp_path / "a/rematch", LOG)
    write_game(tmp_path / "b", LOG, "draft: true")
    (tmp_path / "a/observations.txt").write_text("Hm.")
    with pytest.warns(UserWarning, match="observations.txt"):
        archive = statutebook.load_archive(tmp_path)
    assert [row["game"] for row in archive.table("games")] == list(archive) == ["a", "rematch"]
    assert statutebook.load(tmp_path / "b").id == "b"


def test_bad_input_raises_one_exception(game, tmp_path):
    write_game(tmp_path / "bad", "- {type: repeal, rule: 9}")
    attempts = {
        "no such folder": lambda: statutebook.load(tmp_path / "gone"),
        "use load_archive": lambda: statutebook.load(tmp_path),
        "line 1: there is no rule '9'": lambda: statutebook.load_archive(tmp_path),
        "did you mean 'ballots'": lambda: game.table("ballot"),
        "its wording is lost": lambda: statutebook.diff("Words.", game.rules["3"]),
    }
    for message, attempt in attempts.items():
        with pytest.raises(statutebook.BadInput, match=message):
            attempt()


def test_a_real_game_is_as_its_own_site_publishes_it(shared):
    game = statutebook.load(REAL_GAMES / "067")
    published = json.loads((SHARED / "nomaic/published/067.json").read_bytes())
    assert game.scores == published["scores"]
    assert {number: (rule.in_force, len(rule.history)) for number, rule in game.rules.items()} == {
        number: (rule["in_force"], rule["history_entries"]) for number, rule in published["rules"].items()
    }


def test_importing_is_light_and_nothing_imports_mkdocs():
    script = f"""
import sys, statutebook
from pathlib import Path
from statutebook.readers.archive import find_games
[game.fingerprint() for game in find_games(Path({str(EXAMPLES)!r})) if not game.is_draft]
assert not {{"pydantic", "yaml", "jinja2"}} & set(sys.modules)
[getattr(statutebook, name) for name in statutebook.__all__]
assert "mkdocs" not in sys.modules
"""
    assert subprocess.run([sys.executable, "-c", script], capture_output=True, check=False).stderr == b""


def test_the_references_examples_give_what_it_says(here):
    shutil.copytree(EXAMPLES, "archive")
    manual = (ROOT / "docs/api.md").read_text(encoding="utf-8")
    session = "".join(re.findall(r"^```pycon\n(.*?)^```", manual, re.MULTILINE | re.DOTALL))
    results = doctest.DocTestRunner().run(doctest.DocTestParser().get_doctest(session, {}, "api.md", None, 0))
    assert (results.failed, results.attempted > 20) == (0, True)
