import time

import pytest

from statutebook.importers.memory import Memory
from statutebook.importers.proposals.github import fetch_pull_requests
from statutebook.problems import BadInput
from statutebook.site.cache import user_cache
from tests.importers.proposals.floors import floor
from tests.importers.proposals.github_server import TOKEN, at
from tests.support import contents, run

FROM_GITHUB = ("--pull-requests", "owner/game")
USED_UP = (
    200,
    {"X-RateLimit-Remaining": 0, "X-RateLimit-Reset": 9999999999},
    {"errors": [{"type": "RATE_LIMITED"}]},
)


def fetch(kept):
    return fetch_pull_requests("owner/game", Memory(kept.get, kept.__setitem__))


def cached():
    return b"".join(contents(user_cache() / "imports").values())


@pytest.fixture
def busy(github):
    """One pull request, each of whose lists has a second page."""
    pull = github.pull(2, commits=[{"commit": {"authoredDate": at(0)}}] * 101)
    github.review(pull, "cy", "COMMENTED", inline=["Hm"] * 100 + ["The last line"])
    for number in range(100):
        github.comment(pull, "cy", "Hm")
        github.react(pull, f"fan{number}", "HEART")
        github.review(pull, "cy", "COMMENTED")
    github.comment(pull, "ann", "-1")
    github.react(pull, "dee", "THUMBS_DOWN")
    github.review(pull, "eve", "APPROVED")
    return github


def test_who_votes(forge, github):
    pull = github.pull(2)
    for login in ("cy", "ci", None, None):
        github.comment(pull, login, "-1")
    github.review(pull, "dee", "APPROVED", inline=["-1"])
    github.review(pull, "late", "APPROVED", submittedAt=at(21))
    github.review(pull, "ex", "DISMISSED", "+1")
    for login, content in [("eve", "UP"), ("hal", "UP"), ("hal", "DOWN"), ("ci[bot]", "UP"), (None, "UP")]:
        github.react(pull, login, f"THUMBS_{content}")
    github.react(pull, "gus", "THUMBS_UP", hour=21)
    deleted = {"Deleted account 2.1": "nay", "Deleted account 2.2": "nay", "Deleted account 2.3": "aye"}
    votes = {"cy": "nay", "dee": "aye", "eve": "aye"} | deleted
    assert floor(forge.record(*FROM_GITHUB))[1] == ("2", "bob", "defeated", votes)
    assert "ci[bot]" in forge.log
    assert TOKEN.encode() not in b"".join(contents(forge.game).values()) + cached()


def test_what_is_hidden_is_not_fetched_or_kept_and_does_not_vote(forge, github):
    pull = github.pull(2, body="Why not? <!-- PRIVATE -->")
    github.comment(pull, "cy", "+1 SECRET", isMinimized=True)
    github.review(pull, "dee", "APPROVED", "SECRET", ["SECRET"], isMinimized=True)
    github.review(pull, "eve", "PENDING", "+1 SECRET", ["SECRET"])
    github.review(pull, "fay", "COMMENTED", inline=["SECRET", "Shown"])["comments"][0]["isMinimized"] = True
    assert floor(forge.record(*FROM_GITHUB))[1][3] == {}
    assert "Shown" in forge.log and "SECRET" not in "".join(github.sent)
    assert b"Shown" in cached() and b"PRIVATE" not in cached()


def test_lists_are_read_past_their_first_page(forge, busy):
    assert floor(forge.record(*FROM_GITHUB))[1][3] == {"ann": "nay", "dee": "nay", "eve": "aye"}
    assert "The last line" in forge.log and len(fetch({})[0].drafts) == 101


def test_a_second_run_fetches_only_changed_texts_and_equals_a_first(github):
    """None of these changes touches the pull request's own time of update."""
    pull, kept = github.pull(2), {}
    texts = ("SECRET one", "SECRET two", "SECRET three", "Unchanged")
    hidden, deleted, edited, _ = (github.comment(pull, "cy", text) for text in texts)
    restored = github.comment(pull, "dee", "Restored", isMinimized=True)
    github.react(pull, "eve", "THUMBS_UP")
    fetch(kept)
    hidden["isMinimized"], restored["isMinimized"] = True, False
    pull["comments"].remove(deleted)
    edited.update(body="Edited", lastEditedAt=at(9))
    pull["reactions"].clear()
    github.react(pull, "fay", "THUMBS_DOWN")
    github.sent.clear()
    (warm,) = fetch(kept)
    assert "Unchanged" not in "".join(github.sent) and b"SECRET" not in b"".join(kept.values())
    assert [each.text for each in warm.comments] == [None, "Edited", "Unchanged", "Restored"]
    assert [warm] == fetch({})


def test_500_pull_requests_take_a_tenth_of_an_hours_points_and_progress_is_kept(github):
    for number in range(500):
        pull = github.pull(number)
        github.comment(pull, "cy", "+1")
        github.review(pull, "dee", "APPROVED", inline=["Hm"])
    kept = {}
    github.tamper = lambda _: USED_UP if github.requests > 25 else None
    with pytest.raises(BadInput, match="rate limit is used up, try again in"):
        fetch(kept)
    github.tamper = lambda _: None
    github.sent.clear()
    github.points = 0
    assert [len(each.comments) for each in fetch(kept)] == [2] * 500
    assert "".join(github.sent).count('"body"') == 1000 and github.points < 100


def forbidden(reply):
    return 403, {}, {"message": "Resource not accessible by integration"}


def with_an_error(reply):
    reply["errors"] = [{"message": "Something went wrong"}]


def with_a_hole(reply):
    nodes_of(reply)[-1] = None


def emptied(reply):
    nodes_of(reply).clear()


def nodes_of(reply):
    return reply["data"].get("nodes") or reply["data"]["repository"]["pullRequests"]["nodes"]


@pytest.mark.parametrize("fault", [forbidden, with_an_error, with_a_hole, emptied])
def test_a_fault_in_any_one_reply_fails_the_whole_fetch(busy, fault):
    fetch({})
    for turn in range(1, busy.requests + 1):
        busy.requests = 0
        busy.tamper = lambda reply, turn=turn: fault(reply) if busy.requests == turn else None
        with pytest.raises(BadInput, match=r"^owner/game: "):
            fetch({})


@pytest.mark.parametrize("page", [{"nodes": []}, {"pageInfo": {"hasNextPage": True, "endCursor": "100"}}])
def test_a_list_that_breaks_off_or_goes_round(busy, page):
    busy.tamper = lambda reply: nodes_of(reply)[0]["comments"].update(page) if busy.requests > 1 else None
    with pytest.raises(BadInput, match="breaks off"):
        fetch({})


@pytest.mark.parametrize(
    ("fault", "message"),
    [
        ((401, {}, {}), "refuses the token"),
        ((403, {}, {}), "refuses access"),
        ((200, {}, {"data": None, "errors": [{"type": "FORBIDDEN"}]}), "issues and pull requests"),
        ((502, {}, b""), "status 502"),
        (USED_UP, "rate limit is used up"),
        ((200, {}, []), "not as expected"),
    ],
)
def test_a_failed_update_leaves_the_game_as_it_was(forge, github, fault, message):
    github.react(github.pull(2), "cy", "THUMBS_DOWN")
    forge.record(*FROM_GITHUB)
    before = contents(forge.game)
    github.tamper = lambda _: fault
    result = run("update", forge.game)
    assert result.exit_code == 2 and message in result.output and TOKEN not in result.output
    assert contents(forge.game) == before


def test_limits_are_waited_out(github):
    soon = {"X-RateLimit-Remaining": 0, "X-RateLimit-Reset": int(time.time()) + 200}
    faults = [
        (403, {"Retry-After": 7}, {"message": "You have exceeded a secondary rate limit."}),
        (200, soon, USED_UP[2]),
        (200, {}, {"errors": [{"message": "You have exceeded a secondary rate limit."}]}),
    ]
    github.tamper = lambda reply: faults.pop(0) if faults else (200, soon, reply)
    github.pull(2, body="On the rate limit")
    assert len(fetch({})) == 1 and github.waits == [7, pytest.approx(200, abs=60), 60]


def test_a_query_that_times_out_is_asked_in_smaller_parts(github):
    for number in range(60):
        github.pull(number)
    github.tamper = lambda reply: (504, {}, b"") if len(nodes_of(reply)) > 20 else None
    assert [each.text for each in fetch({})] == ["Why not?"] * 60


def test_a_wrong_name_and_a_missing_token_get_their_own_advice(forge, github, monkeypatch):
    assert "no such repository" in forge.refusal("--pull-requests", "owner/other")
    monkeypatch.delenv("GITHUB_TOKEN")
    monkeypatch.delenv("GH_TOKEN", raising=False)
    assert "gh auth token" in forge.refusal(*FROM_GITHUB) and github.requests == 1
