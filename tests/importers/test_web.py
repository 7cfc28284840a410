import gzip

import pytest
from pydantic import BaseModel

from statutebook.importers import web
from tests.importers.web_server import serving

GOOD = (200, {}, {"pages": [1]})


class Pages(BaseModel):
    pages: list[int]


@pytest.fixture(autouse=True)
def waits(monkeypatch):
    monkeypatch.setenv("no_proxy", "127.0.0.1")
    monkeypatch.setattr("time.sleep", (waits := []).append)
    return waits


def ask(*replies, **options):
    replies = list(replies)
    with (
        serving(lambda _: replies.pop(0) if replies[1:] else replies[0]) as address,
        web.Client(address, name="the wiki", **options) as client,
    ):
        return client.get(Pages).pages


def test_passing_failures_are_tried_again_ever_more_slowly(waits):
    cut_short = (200, {"Content-Length": 99}, b'{"pages"')
    packed = (200, {"Content-Encoding": "gzip"}, gzip.compress(b'{"pages": [2]}'))
    assert ask((502, {}, b""), cut_short, (403, {"Retry-After": 30}, b""), (429, {}, b""), packed) == [2]
    assert waits == [1, 2, 30, 8]


def test_a_service_may_say_wait_inside_a_success(waits):
    lagged = {"error": "lag"}
    replies = (200, {}, lagged), (200, {"Retry-After": 9}, lagged), GOOD
    assert ask(*replies, asks_to_wait=lambda reply: 5 if reply.json == lagged else None) == [1]
    assert waits == [5, 9]


@pytest.mark.parametrize(
    ("reply", "failure", "message", "waited"),
    [
        ((403, {}, b"Say who you are"), web.Refused, "the wiki: the server answers with status 403", 0),
        ((503, {}, b""), web.Busy, "too busy", 4),
        ((429, {"Retry-After": "Fri, 31 Dec 2100 23:59:59 GMT"}, b""), web.Busy, "too busy", 0),
        ((200, {}, b"<html>"), web.WrongShape, "the reply is not JSON", 0),
        ((200, {}, b"[" * 100_000), web.WrongShape, "the reply is not JSON", 0),
        ((200, {}, b'{"pages": [1, "x"]}'), web.WrongShape, "the wiki: 'pages.1' in the reply: ", 0),
    ],
    ids=range(6),
)
def test_a_failure_has_its_kind_its_place_and_the_reply(reply, failure, message, waited, waits):
    with pytest.raises(failure, match=message) as caught:
        ask(reply)
    assert (caught.value.reply.status, caught.value.reply.text.encode()) == (reply[0], reply[2])
    assert len(waits) == waited


@pytest.mark.parametrize("address", ["wiki", "http://", "file:///rules", "http://[", "http://a..b/"])
def test_what_is_no_address_fails_at_once(address, waits, monkeypatch):
    monkeypatch.setenv("no_proxy", "*")
    with pytest.raises(web.Unreachable), web.Client(address) as client:
        client.get(Pages)
    assert not waits


def test_a_token_follows_a_redirect_only_on_its_own_host(tmp_path, monkeypatch):
    (tmp_path / "netrc").write_text("default login me password other")
    monkeypatch.setenv("NETRC", str(tmp_path / "netrc"))
    seen = []

    def answer(request):
        seen.append(request.headers["Authorization"])
        target = {"/old": "/new", "/new": f"{elsewhere}/last"}.get(request.path)
        return (307, {"Location": target}, b"") if target else GOOD

    with (
        serving(answer) as home,
        serving(answer) as elsewhere,
        web.Client(f"{home}/old", headers={"Authorization": "Bearer t"}) as client,
    ):
        client.get(Pages)
    assert seen == ["Bearer t", "Bearer t", None]


def test_the_environment_names_the_proxy(monkeypatch):
    with serving(lambda request: (200, {}, {"pages": [len(request.path)]})) as proxy:
        monkeypatch.setenv("http_proxy", proxy)
        with web.Client("http://wiki.invalid/api") as client:
            assert client.get(Pages).pages == [len("http://wiki.invalid/api")]
