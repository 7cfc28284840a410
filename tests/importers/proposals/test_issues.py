"""GitHub's issues, from a stand-in for its API and from a saved list."""

import json

from tests.importers.proposals.floors import floor, speeches, tally_of
from tests.importers.proposals.github_server import at


def test_issues_from_the_api(game, github):
    hats = github.issue(10, "(301) Hats", labels=[{"name": "proposal"}, {"name": "status: passed"}])
    github.comment(hats, "ann", "> -1\n\n+1")
    github.comment(hats, "cy", "+1 secret", isMinimized=True)
    github.comment(hats, "ci", "+1")
    github.react(hats, "dee", "THUMBS_UP")
    boats = github.issue(11, "Proposal: Boats")
    for count in range(120):
        github.comment(boats, "ann", "Nay" if count == 119 else "Hmm")
    github.issue(12, "The secret build is broken")
    case = github.issue(13, "Is a cap a hat?", labels=[{"name": "judgement"}])
    github.comment(case, "cy", "Verdict: FALSE")
    result = game.run("--issues", "owner/game")
    record = game.record()
    assert floor(record) == [
        ("11", "bob", "closed", {"ann": "nay"}),
        ("301", "bob", "carried", {"ann": "aye", "dee": "aye"}),
    ]
    assert [(each.caller, each.judge, each.event.verdict) for each in record.cases] == [
        ("bob", "cy", "FALSE")
    ]
    assert "secret" not in game.log and "no proposal or case:\n  12" in result.output


def test_a_saved_list(game, kept):
    said = {"author": {"login": "clerk"}, "body": "Result: rejected", "createdAt": at(3)}
    thumbs = [
        {"content": "THUMBS_UP", "users": {"totalCount": 1}},
        {"content": "THUMBS_DOWN", "users": {"totalCount": 2}},
    ]
    issue = {
        "number": 4,
        "title": "Proposal 302: Boats",
        "body": "Row.",
        "author": {"login": "ann"},
        "state": "CLOSED",
    }
    issue |= {"createdAt": at(1), "closedAt": at(4), "comments": [said], "reactionGroups": thumbs}
    (motion,) = game.record("--issues", kept(json.dumps([issue]), "issues.json")[1]).motions
    assert (motion.id, motion.outcome, tally_of(motion)) == ("302", "defeated", (1, 2))
    assert speeches(motion) == [("clerk", "Result: rejected")]


def test_another_file_is_refused_with_the_command_that_saves_one(game, kept):
    assert "gh issue list --state all" in game.refusal("--issues", kept("{}", "issues.json")[1])


def test_tags_bugs_and_comments_by_mail(game, github):
    tea = github.issue(11, "[Proposal] Tea")
    quoted = "> Tea\r\n> <https://github.com/notifications/unsubscribe-auth/secret>"
    github.comment(tea, "ann", f"Nay\r\n\r\nOn 1 Feb 2020, Bob <notifications@github.com> wrote:\r\n{quoted}")
    bug = github.issue(12, "The site is down", labels=[{"name": "bug"}])
    for name in ("ann", "cy"):
        github.comment(bug, name, "+1")
    (motion,) = game.record("--issues", "owner/game").motions
    assert (motion.event.title, speeches(motion)) == ("Tea", [("ann", "Nay")])
