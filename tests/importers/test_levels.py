"""Saying which levels of a document open rules."""

import shlex

from tests.importers.clones import (
    HATS,
    TAXES,
    TURNS,
    VOTING,
    changes,
    gaps,
    in_force,
    offers,
    rule_files,
    taken,
)
from tests.support import record_of, run

SECTIONS = f"Section 1. {HATS}\n\nSection 2. {TAXES}\n\n"
BYLAWS = f"# Club\n\n## Article I\n\n{SECTIONS}## Article II\n\nSection 1. {TURNS}\n\nSection 2. {VOTING}\n"


def test_the_account_and_the_plan_name_the_levels_that_were_found(clone):
    clone.commit({"bylaws.md": BYLAWS})
    assert "such as 'Article I', 'Section 1'" in clone.run().stdout
    assert clone.plan[0]["levels"] == ["Article I", "Section 1"]


def test_chosen_levels_replace_those_found_and_hold_in_an_update(clone):
    clone.commit({"bylaws.md": BYLAWS})
    assert len(in_force(clone.record())) == 6
    assert list(in_force(clone.record("--levels", "Article I"))) == ["I", "II"]
    clone.commit({"bylaws.md": f"{BYLAWS}\nSection 3. Oars are dried.\n"})
    assert run("update", clone.game.parent).exit_code == 0
    assert changes(record_of(clone.game)) == [("amended", "II")]


def test_levels_may_be_a_setting(clone):
    clone.commit({"bylaws.md": BYLAWS})
    clone.configure("import: {levels: [Article I]}")
    assert list(in_force(clone.record())) == ["I", "II"]


def test_an_old_revision_without_the_chosen_levels_is_still_read(clone):
    clone.commit({"bylaws.md": f"# Club\n\n## Hats\n\n{HATS} {TAXES}\n\n## Turns\n\n{TURNS} {VOTING}\n"})
    clone.commit({"bylaws.md": BYLAWS})
    record = clone.record("--levels", "Article I")
    assert [rule.title for rule in record.start.rules] == ["Hats", "Turns"] and not gaps(record)


def test_an_example_that_could_open_nothing_is_refused(clone):
    clone.commit({"bylaws.md": BYLAWS})
    assert "'articles' could not open a part" in clone.refusal("--levels", "articles")
    assert "could not open a part" in clone.refusal("--levels", "Article I\nSection 1")
    clone.configure("import: {levels: [articles]}")
    refusal = clone.refusal()
    assert "game.yml" in refusal and "'articles' could not open a part" in refusal


def test_a_level_that_the_document_lacks_is_refused(clone):
    clone.commit({"bylaws.md": BYLAWS})
    assert "opens like 'Clause 1'" in clone.refusal("--levels", "Article I", "--levels", "Clause 1")
    assert "opens like 'Clause 1'" in clone.refusal("--levels", "Clause 1")


def test_levels_are_chosen_and_checked_where_each_chapter_has_a_file(clone):
    clone.commit({f"law/{n}.md": f"# Article {n}\n\n{SECTIONS}Pay {n}." for n in (1, 2, 3)})
    chosen = ("--rules", "law", "--levels", "Article 1")
    assert "opens like 'Clause 1'" in clone.refusal(*chosen, "--levels", "Clause 1")
    assert list(in_force(clone.record(*chosen))) == ["1", "2", "3"]


def test_a_count_that_runs_through_the_rules_is_offered_as_a_level(clone):
    clauses = [f"{n}. {TAXES} Pay {n}.\n" for n in range(1, 13)]
    clone.commit(
        {
            "bylaws.md": "".join(
                f"## Article {name}\n\n{''.join(clauses[at * 4 : at * 4 + 4])}\n"
                for at, name in enumerate(["I", "II", "III"])
            )
        }
    )
    offer = next(each for each in offers(clone.run()) if "--levels" in each)
    assert len(in_force(taken(offer))) == 3 + 12


def test_levels_that_change_nothing_in_files_of_rules_are_refused(clone):
    clone.commit(rule_files("rules/", {"101": HATS, "102": TAXES}))
    assert "the levels change nothing" in clone.refusal("--levels", "Article 1")


def test_parts_with_titles_that_stay_in_the_text_are_named_with_the_option_that_cuts_them(clone):
    posts = "".join(f"**{post}**\n\n{TURNS} Ask the {post}.\n\n" for post in ("Captain", "Bosun", "Cook"))
    clone.commit({"bylaws.md": f"{BYLAWS}\n## Article III\n\n{HATS}\n\n{posts}## Article IV\n\n{TAXES}\n"})
    notice = clone.run("--dry-run").stdout.partition("Kept as text:\n")[2].splitlines()[0]
    assert notice.startswith("  3 parts such as 'Captain'")
    options = shlex.split(notice.partition("To make them rules: ")[2])
    assert list(in_force(clone.record(*options)))[-4:] == ["captain", "bosun", "cook", "IV"]


def test_sentences_that_are_set_as_headings_are_offered_as_text(clone):
    texts = [f"Every member pays {n} acorns" for n in range(1, 7)]
    articles = (f"# Article {n}: Dues\n\n# {text}\n\n# and no more\n\n" for n, text in enumerate(texts, 1))
    clone.commit({"bylaws.md": "".join(articles)})
    rules = in_force(taken(offers(clone.run())[0]))
    assert list(rules) == list("123456") and texts[2] in rules["3"]


def test_sections_under_unnumbered_headings_are_offered_as_rules(clone):
    topics = "".join(
        f"## {name}\n\n{TURNS} Mind the {name}.\n\n" for name in ("Oars", "Sails", "Ropes", "Flags", "Bells")
    )
    clone.commit({"bylaws.md": f"# Club\n\n## Hats\n\n{SECTIONS}## Dues\n\n{SECTIONS}{topics}"})
    result = clone.run()
    assert "4 parts that open with 'section' would be only text" in result.stderr
    outline = next(each for each in offers(result) if "outline" in each)
    assert len(in_force(taken(outline))) == 7 + 4


def test_headings_beside_the_one_over_the_rules_are_named_with_the_option_that_takes_them_in(clone):
    rules = f"## Rules\n\n### Hats\n\n{HATS}\n\n### Taxes\n\n{TAXES}\n"
    clone.commit({"README.md": f"# Acorns\n\n{rules}\n## Turns\n\n{TURNS}\n"})
    notice = clone.run("--dry-run").stdout.partition("Kept as text:\n")[2].splitlines()[0]
    assert notice.startswith("  Outside 'Rules', and so only the introduction: 'Turns'.")
    options = shlex.split(notice.partition("To make them rules: ")[2])
    assert in_force(clone.record(*options)) == {"rules": "", "hats": HATS, "taxes": TAXES, "turns": TURNS}
