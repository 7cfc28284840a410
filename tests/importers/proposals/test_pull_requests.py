import json

import pytest

from tests.importers.clones import FIRST_SET, HATS, TAXES, TURNS, WINNING
from tests.importers.proposals.floors import floor, links, motion_of
from tests.importers.proposals.forges import branch, from_file, listed, merge, said


def test_with_git_alone_a_merge_is_a_carried_motion(forge):
    forge.git("remote", "add", "origin", "https://github.com/olive88/game.git")
    merge(forge, 4, "olive88/tax", "302: Taxes", FIRST_SET | {"301": HATS, "302": TAXES}, "Olive")
    merge(forge, 5, "olive88/idle", "Nothing", FIRST_SET | {"301": HATS, "302": TAXES}, "Olive")
    merge(forge, 6, "olive88/cy-patch-2", "No hats", FIRST_SET | {"302": TAXES}, "Cyril")
    merge(forge, 7, "olive88/shared", "No taxes", FIRST_SET, "Dee Dee")
    forge.revise(FIRST_SET | {"303": TURNS + HATS}, "Turn hats (#8)", GIT_AUTHOR_NAME="Olive")
    record = forge.record()
    assert [(each.id, each.event.pull_request, each.event.title, each.by) for each in record.motions] == [
        ("1", "1", "Hats", "ann"),
        ("302", "4", "Taxes", "olive88"),
        ("6", "6", "No hats", "cy"),
        ("7", "7", "No taxes", "Dee Dee"),
        ("8", "8", "Turn hats", "olive88"),
    ]
    assert all(each.outcome == "carried" and each.changes and not each.votes for each in record.motions)
    assert record.motions[0].event.url == "https://github.com/olive88/game/pull/1"
    assert {"ballots", "defeats"} <= record.unrecorded


def test_an_unmerged_one_is_a_diff_against_the_law_of_its_time(forge):
    requests = (
        listed(1, "MERGED"),
        listed(2, "CLOSED", [said("cy", "-1", 2)]),
        listed(3, "OPEN"),
        listed(9, "CLOSED"),
    )
    result = forge.run(*from_file(forge, *requests))
    record = forge.record()
    assert [(each[0], each[2]) for each in floor(record)] == [
        ("1", "carried"),
        ("2", "defeated"),
        ("9", "defeated"),
    ]
    edits = [(edit.rule, edit.before, edit.after) for edit in motion_of(record, "2").event.edits]
    assert edits == [("201", TURNS, TAXES), ("202", WINNING, None)]
    assert "change no rule:\n  3" in result.output and "pull request 9" in result.output


@pytest.mark.parametrize(
    ("fields", "outcome"),
    [
        ({"comments": None, "reviews": None}, "defeated"),
        ({"comments": [said("cy", "+1", 2)]}, "closed"),
        ({"comments": [said("cy", "-1", 2), said("bob", "I withdraw this.", 3)]}, "withdrawn"),
        ({"comments": [said("bob", "Closing in favour of #5", 3)]}, "withdrawn"),
        ({"comments": [said("cy", "Withdraw this!", 3), said("bob", "I won't withdraw.", 4)]}, "defeated"),
        ({"isDraft": True}, "closed"),
    ],
)
def test_closing_defeats_what_was_put_and_not_given_up(forge, fields, outcome):
    record = forge.record(*from_file(forge, listed(2, "CLOSED") | fields))
    assert motion_of(record, "2").outcome == outcome


def test_a_saved_list_has_only_counts_of_reactions(forge):
    counts = {"THUMBS_UP": 3, "THUMBS_DOWN": 1, "HEART": 9}
    groups = {"reactionGroups": [{"content": name, "users": {"totalCount": n}} for name, n in counts.items()]}
    voted = listed(2, "CLOSED", [said("cy", "-1", 2)])
    record = forge.record(*from_file(forge, listed(1, "MERGED") | groups, voted | groups))
    tallies = [motion_of(record, number).division.tally for number in "12"]
    assert [(tally.ayes, tally.nays) for tally in tallies] == [(3, 1), (0, 1)]
    assert "reactions" in (forge.game / "imported.yml").read_text(encoding="utf-8")


@pytest.mark.parametrize(
    "message",
    [
        "Merge pull request 'Taxes' (#7) from cy/game:tax into main\n\nReviewed-on: https://example.org/7",
        "Merged in tax (pull request #7)\n\nTaxes\n\nApproved-by: Ann",
        "Merged PR 7: Taxes\n\nAs we agreed.",
        "Merge branch 'tax' into 'main'\n\nTaxes\n\nSee merge request us/game!7",
    ],
)
def test_the_merges_of_other_forges(forge, message):
    head = branch(forge, 7, FIRST_SET | {"301": HATS, "302": TAXES}, "Cy")
    forge.git("merge", "--no-ff", head, "-m", message)
    motion = motion_of(forge.record(), "7")
    assert (motion.event.title, motion.by, len(motion.changes)) == ("Taxes", "Cy", 1)


@pytest.mark.parametrize("place", ["/home/SECRET/my games", "SECRET.lan:game into main"])
def test_where_a_branch_was_pulled_from_is_not_published(forge, place):
    head = branch(forge, 7, FIRST_SET | {"301": HATS, "302": TAXES})
    forge.git("merge", "--no-ff", head, "-m", f"Merge branch 'tax' of {place}\n\n# Conflicts:\n#\tSECRET.md")
    forge.record()
    assert "Merge branch 'tax'" in forge.log and "SECRET" not in forge.log


def test_a_rule_that_would_take_a_new_number_is_one_diff(forge):
    branch(forge, 4, {"101": FIRST_SET["101"], "202": WINNING, "301": HATS, "302": f"{TURNS} Ever."})
    (edit,) = motion_of(forge.record(*from_file(forge, listed(4, "OPEN"))), "4").event.edits
    assert (edit.rule, edit.to, edit.before, edit.after) == ("201", "302", TURNS, f"{TURNS} Ever.")


@pytest.mark.parametrize(
    ("body", "choice"),
    [
        *(
            (body, "aye")
            for body in ("+1", "**+1** from me", ":+1: nice", "👍🏿", "Fine by me. +1", "> -1\n\n+1, sorry")
        ),
        *((body, "nay") for body in ("-1", "-1 because hats", "👎 no", "Nay.", "I vote against this")),
        *((body, "aye") for body in ("Aye", "Vote: **yes**", "I vote in favour, of course")),
        ("I abstain.", "abstain"),
        *((body, None) for body in ("No", "I vote for Ann as judge", "Voting no longer works")),
        *(
            (body, None)
            for body in ("+1 point for Ann", "-10", "-1.5 is odd", "> +1", "```\n+1\n```", "Is 2+1", "+1\n-1")
        ),
    ],
)
def test_which_comments_are_votes(forge, body, choice):
    votes = motion_of(forge.record(*from_file(forge, listed(2, "OPEN", [said("cy", body, 2)]))), "2").votes
    assert [(vote.choice, vote.from_comment) for vote in votes] == ([(choice, True)] if choice else [])


def test_a_persons_last_vote_before_the_close_counts(forge):
    comments = [
        said("cy", "+1", 2),
        said("dee", "-1", 5),
        said("dee", "+1 on reflection", 23),
        said("ci[bot]", "+1", 2),
    ]
    reviews = [
        said("cy", "", 3, state="CHANGES_REQUESTED"),
        said("dee", "Good", 4, state="APPROVED"),
        said("eve", "", 4, state="DISMISSED"),
        said("eve", "SECRET +1", 6, state="PENDING"),
    ]
    motion = motion_of(forge.record(*from_file(forge, listed(1, "MERGED", comments, reviews))), "1")
    assert {vote.by: vote.choice for vote in motion.division.votes} == {"cy": "nay", "dee": "nay"}
    assert [each.event.text for each in motion.placed_events if each.event.type == "speech"][
        -1
    ] == "+1 on reflection"
    assert "SECRET" not in forge.log


def test_a_spreadsheet_and_a_pull_request_tell_of_one_proposal(forge, tmp_path):
    (tmp_path / "votes.csv").write_text("Number,PR,Result,For\n40,#1,Passed,Cy\n1,,Failed,Cy\n")
    record = forge.record("--proposals", tmp_path / "votes.csv")
    assert floor(record) == [("1", None, "defeated", {"Cy": "aye"}), ("40", "ann", "carried", {"Cy": "aye"})]
    assert links(record) == [("301", "40", False)]


def test_a_login_is_the_scoreboards_name_in_any_letter_case(forge):
    forge.commit({"scores.md": "| Player | Points |\n|-|-|\n| Bob | 1 |\n| CY | 2 |\n"})
    record = forge.record(
        "--scores", "scores.md", *from_file(forge, listed(1, "MERGED", [said("cy", "+1", 2)]))
    )
    assert floor(record) == [("1", "Bob", "carried", {"CY": "aye"})]


def test_a_saved_list_that_lacks_a_field(forge):
    assert "entry 1: 'state' is missing" in forge.refusal(*from_file(forge, {"number": 1}))


@pytest.mark.parametrize("kind", ["comments", "reviews"])
def test_a_saved_list_that_stops_at_100_is_refused_until_the_rest_is_added(forge, kind):
    talk = [said("cy", "Hm", 2)] * 100
    option, path = from_file(forge, listed(2, "CLOSED") | {kind: talk})
    refusal = forge.refusal(option, path)
    assert "pull request 2: " in refusal and "gh pr view 2 --json" in refusal
    for rest, votes in ([], {}), ([said("dee", "-1", 3)], {"dee": "nay"}):
        with path.open("a") as file:
            file.write("\n" + json.dumps(listed(2, "CLOSED") | {kind: talk + rest}))
        assert floor(forge.record(option, path))[1][3] == votes


def test_bots_in_a_saved_list_do_not_vote(forge):
    voters = ("github-actions", "tally", "stranger", "bob")
    comments = [said(login, "+1", 2, authorAssociation="NONE") for login in voters]
    by_a_bot = listed(1, "MERGED") | {"author": {"is_bot": True, "login": "app/tally"}}
    options = from_file(forge, by_a_bot, listed(2, "OPEN", comments))
    assert "NAME):\n  stranger\n" in forge.run(*options).output
    forge.configure("import: {players: {'stranger[bot]': stranger}}")
    assert floor(forge.record(*options)) == [
        ("1", "tally[bot]", "carried", {}),
        ("2", "bob", "undecided", {"bob": "aye"}),
    ]


def test_deleted_accounts_are_not_one_person(forge):
    comments = [said("", "+1", 2), said("ghost", "-1", 3), said("", "-1", 4), said("", "I withdraw", 5)]
    options = from_file(forge, listed(2, "CLOSED", comments) | {"author": {"is_bot": True, "login": "app/"}})
    votes = {"Deleted account 2.1": "aye", "Deleted account 2.2": "nay", "Deleted account 2.3": "nay"}
    assert floor(forge.record(*options))[1] == ("2", None, "defeated", votes)
    forge.configure("import: {players: {Cy: [Deleted account 2.1, Deleted account 2.3]}}")
    assert floor(forge.record(*options))[1][3] == {"Deleted account 2.2": "nay", "Cy": "nay"}


def test_a_dismissed_review_does_not_bring_back_an_earlier_one(forge):
    reviews = [said("cy", "", 2, state="APPROVED"), said("cy", "", 3, state="DISMISSED")]
    reviews += [said("dee", "", 2, state="DISMISSED"), said("dee", "", 3, state="APPROVED")]
    assert floor(forge.record(*from_file(forge, listed(1, "MERGED", [], reviews))))[0][3] == {"dee": "aye"}


def test_a_hidden_comment_does_not_withdraw(forge):
    request = listed(2, "CLOSED", [said("bob", "Withdrawn", 3, isMinimized=True)])
    assert motion_of(forge.record(*from_file(forge, request)), "2").outcome == "defeated"


def test_a_list_that_lacks_merged_pull_requests_is_reported(forge):
    assert "votes are unknown:\n  1\n" in forge.run(*from_file(forge, listed(2, "OPEN"))).output


@pytest.mark.parametrize(("origin", "is_linked"), [("club", True), ("CLUB", True), ("archivist", False)])
def test_the_owner_is_not_credited_whatever_the_origin(forge, origin, is_linked):
    forge.git("remote", "add", "origin", f"https://github.com/{origin}/game.git")
    merge(forge, 4, "Club/tax", "Taxes", FIRST_SET | {"301": HATS, "302": TAXES}, "Olive")
    merge(forge, 5, "Club/bare", "No hats", FIRST_SET | {"302": TAXES}, "Cy")
    motions = forge.record().motions
    assert [each.by for each in motions] == ["ann", "Olive", "Cy"]
    assert {bool(each.event.url) for each in motions} == {is_linked}
