"""Where a rulebook's history begins, when it was rewritten or kept in another file."""

import pytest

from tests.importers.clones import (
    HATS,
    TAXES,
    TURNS,
    VOTING,
    WINNING,
    articles,
    changes,
    document,
    gaps,
    in_force,
    offers,
    taken,
)
from tests.support import run

OLD = [HATS, TAXES, TURNS]
NEW = [VOTING, WINNING, "Oars are numbered, and each is returned to its own rack by nightfall."]


def test_a_readme_that_held_the_law_is_its_past_though_it_lives_on(clone):
    clone.commit({"README.md": articles(OLD)})
    clone.commit({"bylaws.md": articles(OLD)})
    clone.commit({"README.md": "The bylaws have moved."})
    assert str(clone.record().start.date) == "2020-01-01"


def test_a_document_that_went_as_the_law_came_is_named(clone):
    clone.commit({"zyx.md": articles(OLD)})
    clone.commit({"zyx.md": None, "bylaws.md": articles(NEW)})
    assert "zyx.md is older" in clone.record().game.info.sources.late_start
    assert "may have been the law before. To read it: --earlier zyx.md" in clone.run().stdout
    record = clone.record("--earlier", "zyx.md")
    assert (str(record.start.date), record.game.info.sources.late_start) == ("2020-01-01", None)
    assert [rule.text for rule in record.start.rules] == OLD
    assert run("update", clone.game.parent).exit_code == 0 and HATS in clone.log


def test_a_predecessor_is_followed_through_its_own_move(clone):
    clone.commit({"bylaws.md": articles(OLD)})
    clone.commit({"bylaws.md": None, "old/text.md": articles(OLD)})
    clone.commit({"new/bylaws.md": articles([HATS, TAXES, WINNING])})
    record = clone.record("--rules", "new/bylaws.md")
    assert [part.name for part in record.game.info.sources.read] == [
        "bylaws.md",
        "old/text.md",
        "new/bylaws.md",
    ]


def test_a_draft_in_another_file_was_never_the_law(clone):
    clone.commit({"bylaws.md": articles(OLD)})
    clone.commit({"draft.md": articles(OLD)})
    clone.commit({"draft.md": articles([HATS, *NEW[1:]])})
    clone.commit({"draft.md": articles(NEW)})
    clone.commit({"draft.md": None, "bylaws.md": articles(NEW)})
    record = clone.record()
    assert [part.name for part in record.game.info.sources.read] == ["bylaws.md"]
    assert [str(turn.date) for turn in record.turns] == ["2020-01-05"]


def test_a_whole_new_text_is_believed_at_once(clone):
    clone.commit({"bylaws.md": "".join(f"## Hat {'abcdefg'[at]}\n\n{HATS} {at}\n\n" for at in range(7))})
    clone.commit({"bylaws.md": f"## Votes\n\n{VOTING} {WINNING}\n\n## Turns\n\n{TURNS} {TAXES}\n"})
    record = clone.record()
    assert (list(in_force(record)), gaps(record)) == (["votes", "turns"], [])


def test_a_text_that_goes_up_into_its_parent_is_merged(clone):
    clone.commit({"bylaws.md": f"## Hats\n\n### Green\n\n{HATS}\n\n## Taxes\n\n{TAXES}\n"})
    clone.commit({"bylaws.md": f"## Hats\n\n{HATS}\n\n## Taxes\n\n{TAXES}\n"})
    record = clone.record()
    assert ("repealed", "green") in changes(record)
    assert [event.into for event in record.game.events if event.type == "repeal"] == ["hats"]


def test_a_rule_that_is_cut_into_many_is_not_repealed(clone):
    clone.commit({"bylaws.md": "## Hats\n\n" + "\n\n".join([*OLD, *NEW]) + "\n\n## End\n\nRow home.\n"})
    pieces = "".join(
        f"## Part {name}\n\n{text}\n\n" for name, text in zip("abcdef", [*OLD, *NEW], strict=True)
    )
    clone.commit({"bylaws.md": pieces + "## End\n\nRow home.\n"})
    assert [
        event.rule for event in clone.record().game.events if event.type == "repeal" and not event.into
    ] == []


def test_rules_that_were_copied_over_a_stub_keep_their_past(clone):
    clone.commit({"README.md": "Our club.", "bylaws.md": articles(OLD)})
    clone.commit({"README.md": articles(OLD)})
    clone.commit({"bylaws.md": None})
    assert str(clone.record().start.date) == "2020-01-01"


def test_a_history_is_followed_through_merges_of_other_repositories(clone):
    clone.commit({"bylaws.md": articles(OLD)})
    for name in ("minutes", "forms"):
        clone.git("checkout", "--orphan", name)
        clone.commit(
            {"bylaws.md": None, f"{name}.csv": "a,b"} | ({"minutes.csv": None} if name == "forms" else {})
        )
        clone.git("checkout", "main")
        clone.git(
            "merge", "--allow-unrelated-histories", name, "-m", f"Merge remote-tracking branch '{name}/main'"
        )
    assert str(clone.record().start.date) == "2020-01-01"


def test_rules_that_moved_out_and_back_keep_the_history_between(clone):
    clone.commit({"rules.md": articles(OLD)})
    clone.commit({"rules.md": "See law.md.", "law.md": articles(OLD)})
    clone.commit({"law.md": articles([*OLD, VOTING])})
    clone.commit({"rules.md": articles([*OLD, VOTING]), "law.md": None})
    record = clone.record()
    assert ([str(turn.date) for turn in record.turns], gaps(record)) == (["2020-01-03"], [])


def test_an_earlier_folder_of_rules_is_offered_whole(clone):
    files = {f"old/{number}.md": text for number, text in enumerate(OLD, 101)}
    clone.commit(files)
    clone.commit(dict.fromkeys(files) | {"rules.md": articles(NEW)})
    assert "--earlier 'old/*.md'" in clone.run().stdout
    assert len(clone.record("--earlier", "old/*.md").start.rules) == 3


def test_a_line_that_opens_with_a_repealed_number_stays_text(clone):
    rules = {"101": HATS, "102": f"{TAXES}\n\nRule 103 Judges is ignored here.", "103": TURNS, "104": VOTING}
    for numbers in (rules, ["101", "102", "104"]):
        clone.commit({"rules.md": "".join(f"## Rule {number}\n\n{rules[number]}\n\n" for number in numbers)})
    assert changes(clone.record()) == [("repealed", "103")]


@pytest.mark.parametrize("forgotten", ["", "part1.rst"])
def test_a_document_that_is_split_into_included_files_goes_on(clone, forgotten):
    sections = {
        f"part{at}.rst": f"Part {name}\n======\n\n{text}\n"
        for at, (name, text) in enumerate(zip("abc", OLD, strict=True))
    }
    clone.commit({"bylaws.rst": "\n".join(sections.values())})
    includes = "".join(f".. include:: {path}\n" for path in sections)
    clone.commit(sections | {"bylaws.rst": includes.replace(f".. include:: {forgotten}\n", "")})
    clone.commit({"bylaws.rst": f"{includes}\n"})
    assert str(clone.record().start.date) == "2020-01-01"


def test_a_readme_that_held_a_law_since_rewritten_is_named(clone):
    clone.commit({"README.md": articles([*OLD, TURNS.upper() + " Kettles are descaled at every new moon."])})
    clone.commit({"bylaws.md": articles(NEW[:2])})
    clone.commit({"README.md": "See the bylaws."})
    assert "README.md is older" in clone.record().game.info.sources.late_start


def test_a_clone_may_lack_a_scan_but_not_the_law(clone):
    clone.commit({"bylaws.md": articles(OLD), "scan.pdf": "%PDF-1.4 scanned", "bylaws.scan": "Large."})

    def lose(path):
        blob = clone.git("rev-parse", f"HEAD:{path}").strip()
        (clone.path / ".git/objects" / blob[:2] / blob[2:]).unlink()

    lose("scan.pdf")
    assert len(in_force(clone.record())) == 3
    lose("bylaws.scan")
    asked = run("import", "git", clone.path, "--dry-run")
    assert (
        asked.exit_code == 2
        and "bylaws.scan is missing" in asked.stderr
        and "--rules bylaws.md" in asked.stderr
    )
    lose("bylaws.md")
    assert "partial clone" in clone.refusal()


def test_a_count_that_runs_through_the_parts_is_their_rules(clone):
    clauses = iter(range(1, 13))
    parts = (
        f"PART {letter} – TEA\n\n" + "".join(f"{next(clauses)} “a” {text}\n" for text in (*OLD, VOTING))
        for letter in "ABC"
    )
    clone.commit({"constitution.txt": "\n".join(parts)})
    assert [each.number for each in clone.record().rules][:6] == ["Part A", "1", "2", "3", "4", "Part B"]


def test_an_unreadable_document_that_went_on_the_day_that_the_law_came_is_named(clone):
    clone.commit({"zyx.pdf": b"%PDF-1.4\n"})
    clone.commit({"zyx.pdf": None, "bylaws.md": articles(NEW)})
    assert "zyx.pdf is older" in clone.record().game.info.sources.late_start


def test_a_document_of_which_only_the_start_was_first_converted_is_named(clone):
    texts = [HATS, TAXES, *(" ".join(f"word{at}x{n}" for n in range(40)) for at in range(8))]
    clone.commit({"agreement.txt": "".join(f"Article {n}\n\n{text}\n\n" for n, text in enumerate(texts, 1))})
    clone.commit({"law.md": f"## Article 1\n\n{HATS}\n\n## Article 2\n\n{TAXES}\n"})
    assert "agreement.txt is older" in clone.record("--rules", "law.md").game.info.sources.late_start


def test_an_earlier_life_of_the_same_path_is_named(clone):
    law = f"## Article 1\n\n{HATS}\n\n## Article 2\n\n{TAXES}\n"
    clone.commit({"bylaws.txt": f"## Article 1\n\n{HATS}\n\n## Article 2\n\n{VOTING} {TURNS}\n"})
    clone.commit({"bylaws.txt": None, "README.md": "To come."})
    clone.commit({"draft.txt": law})
    clone.commit({"draft.txt": None, "bylaws.txt": law})
    assert "bylaws.txt is older" in clone.record().game.info.sources.late_start


def test_a_document_with_a_later_date_is_not_called_older(clone):
    clone.day = clone.day.replace(year=2021)
    clone.commit({"bylaws.pdf": "%PDF-1.4 scanned"})
    clone.day = clone.day.replace(year=2020)
    clone.commit({"bylaws.md": articles(OLD)})
    assert clone.record().game.info.sources.late_start is None


def test_an_older_history_that_was_merged_into_a_fresh_start_is_named(clone):
    clone.commit({"bylaws.md": articles(OLD)})
    clone.git("branch", "--move", "old")
    clone.git("switch", "--orphan", "main")
    clone.commit({"bylaws.md": articles(OLD)})
    clone.git("merge", "--allow-unrelated-histories", "--message", "Join", "old")
    assert "bylaws.md is older, from 2020-01-0" in clone.record().game.info.sources.late_start


@pytest.mark.parametrize("name", ["bylaws.md", "README.md"])
def test_an_edition_that_was_put_aside_is_named(clone, name):
    clone.commit({name: articles(OLD)})
    clone.commit({name: articles(NEW), "old/2019.md": articles(OLD)})
    record = clone.record("--rules", name)
    assert f"{name} is older, from 2020-01-01" in record.game.info.sources.late_start
    assert f"--earlier {name}" in clone.run().stdout
    record = clone.record("--earlier", name)
    assert ([rule.text for rule in record.start.rules], record.game.info.sources.late_start) == (OLD, None)


def test_an_older_branch_with_the_same_law_is_named(clone):
    law = {"101": VOTING, "201": TURNS, "202": WINNING}
    clone.git("checkout", "--orphan", "old-site")
    clone.commit({"pages/constitution/contents.lr": document(law)})
    clone.git("checkout", "--orphan", "main")
    clone.commit({"pages/constitution/contents.lr": None, "rules.md": document(law)})
    past = (
        "pages/constitution/contents.lr on the branch old-site is older, from 2020-01-01, and may be its past"
    )
    assert past in clone.run("--dry-run").output


def test_a_partial_clone_need_not_have_the_files_of_an_older_branch(clone):
    clone.git("checkout", "--orphan", "old-site")
    clone.commit({"constitution.md": articles(OLD)})
    blob = clone.git("rev-parse", "HEAD:constitution.md")
    clone.git("checkout", "--orphan", "main")
    clone.commit({"constitution.md": None, "rules.md": articles(NEW)})
    (clone.path / ".git" / "objects" / blob[:2] / blob[2:]).unlink()
    assert list(in_force(clone.record()).values()) == NEW


def test_rules_that_come_from_a_file_which_goes_are_pointed_out(clone):
    own = {
        str(number): f"Whoever holds token t{number} may open gate g{number} with key k{number}."
        for number in range(101, 109)
    }
    more = {"201": TURNS, "202": WINNING}
    clone.commit({"rules.md": document(own), "more.md": document(more)})
    clone.commit({"rules.md": document(own | more), "more.md": None})
    output = clone.run("--rules", "rules.md", "--dry-run").output
    assert "201, 202 taken to be new, although their words stood in more.md" in output


def test_a_pdf_that_goes_on_changing_alone_may_be_the_law(clone):
    clone.commit({"bylaws.md": articles(OLD)})
    clone.commit({"bylaws.pdf": "%PDF 1"})
    assert "cannot be read, and may be a copy of bylaws.md" in clone.run("--dry-run").stdout
    clone.commit({"bylaws.pdf": "%PDF 2"})
    assert "bylaws.pdf is in PDF" in clone.refusal()
    assert "may have replaced bylaws.md" in clone.run("--rules", "bylaws.md").stdout


def test_rules_that_were_removed_are_offered(clone):
    clone.commit({"bylaws.md": articles(OLD), "README.md": "# Club\n\nIt is over.\n"})
    clone.commit({"bylaws.md": None})
    result = clone.run()
    assert "the rules in bylaws.md were removed" in result.stderr
    assert list(in_force(taken(offers(result)[0])).values()) == list(OLD)


def test_rules_that_only_took_another_name_are_not_asked_about(clone):
    sections = "".join(
        f"## {title}\n\n{text}\n\n" for title, text in zip(("Zyx", "Wvu", "Tsr"), OLD, strict=True)
    )
    clone.commit({"bylaws.md": sections})
    clone.commit({"bylaws.md": None, "club.md": sections})
    assert len(in_force(clone.record())) == 3


def test_both_halves_of_removed_rules_are_offered(clone):
    halves = {
        "immutable.md": document({"101": HATS, "102": TAXES}),
        "mutable.md": document({"201": TURNS, "202": VOTING}),
    }
    clone.commit(halves | {"README.md": "It is over.\n"})
    clone.commit(dict.fromkeys(halves))
    assert list(in_force(taken(offers(clone.run())[0]))) == ["101", "102", "201", "202"]


def test_other_rules_that_were_removed_raise_no_question(clone):
    sections = "".join(
        f"## {title}\n\n{text}\n\n" for title, text in zip(("Zyx", "Wvu", "Tsr"), OLD, strict=True)
    )
    clone.commit({"README.md": f"# Club\n\n{sections}", "raffle-rules.md": articles(NEW)})
    clone.commit({"raffle-rules.md": None})
    assert list(in_force(clone.record()).values()) == OLD
