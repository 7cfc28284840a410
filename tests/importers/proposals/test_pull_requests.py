import json
import threading
import time
from http.server import BaseHTTPRequestHandler, HTTPServer
from urllib.parse import parse_qs, urlsplit

import pytest

from tests.importers.clones import FIRST_SET, HATS, TAXES, TURNS, WINNING
from tests.importers.proposals.floors import floor, links, motion_of
from tests.support import contents

TOKEN = "ghp_SECRET"


def branch(clone, number, rules, author="Somebody"):
    clone.git("switch", "--detach")
    head = clone.revise(rules, GIT_AUTHOR_NAME=author)
    clone.git("update-ref", f"refs/pull/{number}/head", head)
    clone.git("switch", "main")
    return head


def merge(clone, number, origin, title, rules, author="Somebody"):
    head = branch(clone, number, rules, author)
    clone.git("merge", "--no-ff", head, "-m", f"Merge pull request #{number} from {origin}\n\n{title}")


@pytest.fixture
def forge(clone):
    """No. 1 made rule 301. No. 2 would amend 201 and repeal 202, as they stood before that. No. 3 changes no rule."""
    clone.revise(FIRST_SET)
    branch(clone, 2, {"101": FIRST_SET["101"], "201": TAXES})
    merge(clone, 1, "ann/patch-1", "Hats", FIRST_SET | {"301": HATS})
    branch(clone, 3, FIRST_SET | {"301": HATS})
    return clone


def said(login, body, hour, **fields):
    return {"author": {"login": login}, "body": body, "createdAt": f"2020-01-02T{hour:02}:00:00Z"} | fields


def listed(number, state, comments=(), reviews=()):
    closed = None if state == "OPEN" else "2020-01-02T20:00:00Z"
    fields = {"number": number, "title": f"Idea {number}", "state": state, "closedAt": closed}
    return said("bob", "Why not?", 1) | fields | {"comments": comments, "reviews": reviews}


def from_file(clone, *requests):
    path = clone.path.parent / "pulls.json"
    path.write_text(json.dumps(requests), encoding="utf-8")
    return "--pull-requests", path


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


class StandIn(BaseHTTPRequestHandler):
    """GitHub as its documentation describes it, with one item to a page."""

    def do_GET(self):
        server, address = self.server, urlsplit(self.path)
        server.requests.append((self.path, self.headers))
        query = {key: values[0] for key, values in parse_qs(address.query).items()}
        items = server.listings.get(address.path.removeprefix("/repos/owner/game/"))
        if server.faults:
            return self.answer(*server.faults.pop(0))
        if items is None:
            return self.answer(404, {}, {"message": "Not Found"})
        if address.path.endswith("/pulls") and query.get("state") != "all":
            items = [each for each in items if each["state"] == "open"]
        page = int(query.pop("page", 1))
        following = f"{server.root}{address.path}?{'&'.join(map('='.join, query.items()))}&page={page + 1}"
        link = {"Link": f'<{server.root}/first>; rel="first", <{following}>; rel="next"'}
        return self.answer(200, link if page < len(items) else {}, items[page - 1 : page])

    def answer(self, status, headers, body):
        self.send_response(status)
        for name, value in headers.items():
            self.send_header(name, value)
        self.end_headers()
        self.wfile.write(json.dumps(body).encode())

    def log_message(self, *_):
        pass


@pytest.fixture
def github(monkeypatch):
    server = HTTPServer(("127.0.0.1", 0), StandIn)
    server.root, server.requests, server.faults, server.waits = (
        f"http://127.0.0.1:{server.server_port}",
        [],
        [],
        [],
    )
    written = {"user": {"login": "cy", "type": "User"}, "created_at": "2020-01-02T01:00:00Z"}
    closed = written | {"state": "closed", "closed_at": "2020-01-03T01:00:00Z", "body": None, "title": "Idea"}
    review = {
        "user": {"login": "dee"},
        "state": "APPROVED",
        "body": "",
        "submitted_at": "2020-01-02T03:00:00Z",
    }
    server.listings = {
        "pulls": [
            closed | {"number": 1, "merged_at": closed["closed_at"]},
            closed | {"number": 2, "user": None},
        ],
        "issues/comments": [
            written | {"issue_url": f"{server.root}/issues/{each}", "body": "-1"} for each in (77, 2)
        ],
        "pulls/comments": [written | {"pull_request_url": f"{server.root}/pulls/1", "body": "+1"}],
        "pulls/1/reviews": [review],
        "pulls/2/reviews": [],
    }
    monkeypatch.setenv("GITHUB_API_URL", server.root)
    monkeypatch.setenv("GITHUB_TOKEN", TOKEN)
    monkeypatch.setenv("no_proxy", "127.0.0.1")
    monkeypatch.setattr("statutebook.importers.proposals.github.sleep", server.waits.append)
    threading.Thread(target=server.serve_forever, args=[0.01], daemon=True).start()
    yield server
    server.shutdown()
    server.server_close()


def test_the_api_is_paged_and_the_token_is_not_stored(forge, github):
    record = forge.record("--pull-requests", "owner/game")
    assert floor(record) == [("1", "cy", "carried", {"dee": "aye"}), ("2", None, "defeated", {"cy": "nay"})]
    assert all(
        headers["Authorization"] == f"Bearer {TOKEN}" and headers["User-Agent"]
        for _, headers in github.requests
    )
    assert not any(TOKEN.encode() in content for content in contents(forge.game).values())


def test_thumbs_given_before_the_close_are_ballots(forge, github):
    assert "Not read:\n  reactions" in forge.run("--pull-requests", "owner/game").output
    given = [("eve", "+1", 2), ("dee", "-1", 2), ("fay", "heart", 2), ("gus", "+1", 9)]
    github.listings |= {
        "issues": [
            {"number": 1, "pull_request": {}, "reactions": {"+1": 3, "-1": 2}},
            {"number": 2, "pull_request": {}, "reactions": {"+1": 0, "-1": 0}},
            {"number": 77, "reactions": {"+1": 1}},
        ],
        "issues/1/reactions": [
            {"user": {"login": login}, "content": content, "created_at": f"2020-01-0{day}T05:00:00Z"}
            for login, content, day in (*given, ("hal", "+1", 2), ("hal", "-1", 2))
        ],
    }
    assert floor(forge.record("--pull-requests", "owner/game"))[0][3] == {"eve": "aye", "dee": "nay"}


def test_limits_are_waited_out_and_a_renamed_repository_is_followed(forge, github):
    github.faults += [
        (429, {"Retry-After": "7"}, {}),
        (403, {"X-RateLimit-Remaining": "0", "X-RateLimit-Reset": str(int(time.time()) + 100)}, {}),
        (403, {}, {"message": "You have exceeded a secondary rate limit."}),
        (301, {"Location": f"{github.root}/repos/owner/game/pulls?state=all"}, {}),
    ]
    assert len(forge.record("--pull-requests", "owner/game").motions) == 2
    assert github.waits == [7, pytest.approx(100, abs=20), 240]


@pytest.mark.parametrize(
    ("fault", "message"),
    [
        ((401, {}, {}), "refuses the token"),
        ((404, {}, {}), "no such repository"),
        ((502, {}, {}), "status 502"),
        (
            (403, {"X-RateLimit-Remaining": "0", "X-RateLimit-Reset": "9999999999"}, {}),
            "rate limit is used up",
        ),
        ((200, {}, {}), "not a list"),
    ],
)
def test_a_failure_leaves_the_game_as_it_was(forge, github, fault, message):
    forge.record()
    before = contents(forge.game)
    github.faults += [fault] * 4
    refusal = forge.refusal("--pull-requests", "owner/game")
    assert message in refusal and TOKEN not in refusal and contents(forge.game) == before


@pytest.mark.parametrize(("status", "header"), [(302, "Location"), (200, "Link")])
def test_the_token_goes_to_no_other_origin(forge, github, status, header):
    same_server = github.root.replace("127.0.0.1", "localhost")
    github.faults.append(
        (status, {header: same_server if status == 302 else f'<{same_server}>; rel="next"'}, [])
    )
    forge.refusal("--pull-requests", "owner/game")
    assert len(github.requests) == 1
