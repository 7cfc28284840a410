from pathlib import Path

import pytest
from hypothesis import given
from hypothesis import strategies as st

from statutebook.importers.yaml_text import yaml_text
from statutebook.readers.yaml_source import yaml_document
from tests.importers.clones import FIRST_SET, HATS, TURNS, VOTING, changes, document, in_force, rule_files
from tests.support import contents, run


def test_the_summary(clone):
    clone.revise(FIRST_SET)
    gap = clone.commit({"rules.md": ""})
    renumbering = clone.revise({"101": VOTING, "301": TURNS})
    assert clone.run().stdout.splitlines() == [
        "Read:",
        "  rules.md (Markdown, 2020-01-01 to 2020-01-03, 3 revisions): each rule that has a name or a number of its own",
        "Cut the last revision, titled Rules, into:",
        "  2 rules: '101' to '301'",
        "Inferred renumberings:",
        f"  {renumbering[:7]}  201 became 301",
        "Gaps:",
        f"  {gap[:7]}  rules.md is empty",
        f"Wrote {clone.game / 'events.yml'}: 2 rules in force, 2 changes, 1 inferred renumbering, 1 gap.",
    ]


class TestImportingAgain:
    def test_only_adds_to_the_log_and_leaves_other_files_alone(self, clone):
        clone.revise(FIRST_SET)
        clone.record()
        earlier = clone.log
        clone.configure("title: Ours  # and a remark")
        (clone.game / "observations.md").write_text("Noted.")
        own = contents(clone.game)
        clone.revise(FIRST_SET | {"301": HATS})
        assert changes(clone.record()) == [("enacted", "301")]
        assert clone.log.startswith(earlier)
        assert {name for name, _ in own.items() ^ contents(clone.game).items()} == {
            "events.yml",
            "imported.yml",
        }

    def test_remembers_the_files(self, clone):
        clone.commit({"a.md": document(FIRST_SET), "b.md": document({"101": HATS, "102": TURNS})})
        clone.record("--rules", "a.md")
        assert in_force(clone.record()) == FIRST_SET

    def test_says_when_settings_changed_the_past(self, clone):
        clone.revise(FIRST_SET)
        clone.record()
        clone.configure("import: {players: {Ann: Clerk}}")
        assert "earlier import have changed" in clone.run().stdout

    @pytest.mark.parametrize("name", ["events.yml", "events.jsonl", "Events.json"])
    def test_refuses_a_log_that_it_did_not_write(self, clone, name):
        clone.revise(FIRST_SET)
        clone.game.mkdir()
        (clone.game / name).write_text("[]")
        assert "was not written by an import" in clone.refusal()
        assert contents(clone.game) == {name: b"[]"}

    @pytest.mark.parametrize(
        "edit", [lambda log: log.replace("acorns", "pears"), lambda log: log + "- type: end\n"]
    )
    def test_refuses_a_log_that_was_edited(self, clone, edit):
        clone.revise(FIRST_SET)
        clone.record()
        (clone.game / "events.yml").write_text(edited := edit(clone.log), encoding="utf-8")
        assert "was edited" in clone.refusal()
        assert clone.log == edited

    def test_refuses_to_replace_another_game(self, clone):
        clone.revise(FIRST_SET)
        clone.record()
        clone.commit({"other.md": document({"101": HATS})})
        assert "another game" in clone.refusal("--rules", "other.md")


@given(
    st.text(st.characters(exclude_characters="@") | st.sampled_from(" \t\n#:-'\""))
    | st.sampled_from(["null", "007"])
)
def test_any_text_reads_back_exactly(text):
    value = [{"text": text, "rules": [{"text": f"{text}\n{text}."}, text], "balances": {text[:50]: text}}]
    assert yaml_document(yaml_text(value), Path("events.yml")) == value


def test_nothing_private_is_written(clone):
    clone.git("remote", "add", "origin", "https://ann:secret@example.org/ann/game.git")
    clone.revise(FIRST_SET, GIT_COMMITTER_NAME="ann@example.org")
    text = "Write to <bob@example.org> or see https://bob:secret@example.org/post."
    clone.revise(FIRST_SET | {"301: Ask cy@example.org": text}, "301: From dee@example.org")
    clone.commit(
        {"s.md": "Player|Points\n-|-\nEve <eve@example.org>|1\nfay@example.org|2\ngil@example.org|3"}
    )
    record = clone.record("--rules", clone.path / "rules.md", "--scores", "s.md")
    written = b"".join(contents(clone.game).values()).decode()
    assert not any(private in written for private in ("@", "secret", str(clone.path)))
    assert record.scores == {"Eve": 1, "fay": 2, "gil": 3}
    assert record.game.info.credit == "The players of https://example.org/ann/game"


def test_the_repository_is_only_read_whatever_its_settings(clone, monkeypatch, tmp_path):
    name = "-règles [1]\t.md"
    clone.commit({name: document(FIRST_SET), ".gitattributes": "* diff=ours"})
    clone.commit({name: document(FIRST_SET | {"301": HATS})})
    (clone.path / name).write_text("Not committed.")
    for key in ("diff.external", "diff.ours.textconv", "core.fsmonitor", "core.pager"):
        clone.git("config", key, f"touch {clone.path / 'ran'}")
    for key, value in {
        "color.ui": "always",
        "log.date": "relative",
        "i18n.logOutputEncoding": "UTF-16",
    }.items():
        clone.git("config", key, value)
    monkeypatch.setenv("GIT_DIR", str(tmp_path / "elsewhere"))
    before = contents(clone.path)
    assert changes(clone.record(f"--rules={name}")) == [("enacted", "301")]
    assert contents(clone.path) == before


class TestRefusals:
    def test_a_path_that_matches_nothing(self, clone):
        clone.revise(FIRST_SET)
        assert "matches no committed file, did you mean 'rules.md'?" in clone.refusal("--rules", "Rules.md")
        assert not clone.game.exists()

    def test_a_document_without_rules_until_a_pattern_is_given(self, clone):
        clone.commit({"law.txt": f"<<I>> {VOTING}\n\n<<II>> {TURNS}"})
        refusal = clone.refusal("--rules", "law.txt")
        assert "no recognisable rules" in refusal and "'heading' pattern" in refusal
        clone.configure("import: {heading: '<<(\\w+)>>'}")
        assert in_force(clone.record("--rules", "law.txt")) == {"I": VOTING, "II": TURNS}

    @pytest.mark.parametrize(
        ("setting", "complaint"),
        [
            ("heading: '('", "not a regular expression"),
            ("heading: x", "no group"),
            ("player: {}", "'players'?"),
        ],
    )
    def test_bad_settings_are_located(self, clone, setting, complaint):
        clone.configure(f"import:\n  {setting}")
        assert "game.yml: line 2" in (refusal := clone.refusal()) and complaint in refusal

    @pytest.mark.parametrize(
        ("options", "remedy"),
        [
            (["--depth=1"], "git fetch --unshallow"),
            (["--filter=blob:none", "--no-checkout"], "without --filter"),
        ],
    )
    def test_an_incomplete_clone(self, clone, tmp_path, options, remedy):
        clone.revise(FIRST_SET)
        clone.revise(FIRST_SET | {"301": HATS})
        clone.git("config", "uploadpack.allowFilter", "true")
        clone.git("clone", *options, clone.path.as_uri(), tmp_path / "partial")
        clone.path = tmp_path / "partial"
        assert remedy in clone.refusal()

    def test_no_commits(self, clone):
        assert "has no commits" in clone.refusal()

    @pytest.mark.parametrize(
        ("folder", "cause"),
        [("absent", "no such folder"), (".", "not a git repository"), ("clone/rules", "inside")],
    )
    def test_not_the_top_of_a_clone(self, clone, tmp_path, folder, cause):
        clone.commit(rule_files("rules/", FIRST_SET))
        clone.path = tmp_path / folder
        assert cause in clone.refusal()

    def test_a_glob_that_the_shell_expanded(self, clone):
        result = run("import", "git", clone.path, "--rules", "1.md", "2.md", "-o", clone.game)
        assert result.exit_code == 2 and "in quotes" in result.stderr
