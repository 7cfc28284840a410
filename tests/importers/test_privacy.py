import pytest

from statutebook.importers.people import People
from statutebook.rulebooks.addresses import AddressRemover
from tests.importers.clones import FIRST_SET, HATS, changes
from tests.support import rule_of


@pytest.mark.parametrize(
    "address",
    [
        *(
            f"clerk{at}example.org"
            for at in ("@", r"\@", "%40", "%2540", "&#64;", "&#x40;", "&commat;", "＠")
        ),
        *(f"clerk{at}example.org" for at in (" [at] ", "(at)", "{@}", "=40", r"\u0040", "&amp;#64;")),
        r"the\_clerk\@example\.org",
        "clerk%40example%2Eorg",
        "clerk [at] example [dot] org",
        "clerk at example dot org",
        "<clerk at example.org>",
        "clerk at gmail.com",
        "the.clerk at example.org",
        "ann_b at example.md.org",
        "ann99 at example.dev",
        "clerk@example.md",
        "git@example.org",
        "legit@example.org",
        "<mailto:o'clerk+nomic@mail.example.org>",
        "[clerk@example.org](mailto:clerk@example.org?subject=Vote)",
        "".join(f"&#{ord(letter)};" for letter in "clerk@example.org"),
    ],
)
def test_an_address_is_withheld_however_it_is_escaped(address):
    assert AddressRemover()(f"Write to {address}, soon.") == "Write to (address withheld), soon."


@pytest.mark.parametrize(
    "text",
    [
        "Meet at example.org.",
        "Ask @ann.",
        "Buy 3@5.50 each.",
        "See https://example.org/@ann/a%40b",
        "50%40",
        "Set n=400.Then stop.",
        "See rules_at_start.md and logo@2x.png",
        "Our site at www.example.edu",
        "Clone git@github.com:us/x.git to play.",
        r"Clone git\@example.org:x.git or ssh://git@example.org/us/x or ssh://git@example.org:22/us/x",
        "The file rule_1 at rules.md counts.",
        "See part2 at our.rules.pdf and draft@june.docx",
    ],
)
def test_what_is_no_address_stays(text):
    assert AddressRemover()(text) == text


def test_only_a_shared_account_is_taken_for_a_repository():
    text = "ann@example.org:us/x.git, git@example.org:yes, ssh://git:secret@example.org/us/x"
    assert (
        AddressRemover()(text)
        == "(address withheld):us/x.git, (address 2 withheld):yes, ssh://example.org/us/x"
    )


def test_rules_that_only_seem_to_hold_addresses_stay_whole(clone, shared):
    clone.path = shared / "cases/documents/not-an-address/copies"
    assert [rule.state.text for rule in clone.record(kind="files").rules] == [
        "Clone git@github.com:us/x.git to play.",
        "The file rule_1 at rules.md counts.",
    ]


def test_addresses_are_told_apart_by_their_order_alone():
    marks = "(address withheld), (address 2 withheld), (address withheld)"
    assert AddressRemover()(r"a@one.org, b@two.org, A\@one.org") == marks
    assert AddressRemover()("x@six.org, y@ten.org, x%40six.org") == marks


def test_an_amendment_of_only_an_address_shows(clone):
    for address in ("ann@one.org", "ann@two.org"):
        clone.revise(FIRST_SET | {"301": f"Send votes to {address} today."})
    record = clone.record()
    assert changes(record) == [("amended", "301")]
    assert rule_of(record, "301").state.text == "Send votes to (address 2 withheld) today."


def test_two_people_with_one_name_before_the_sign_stay_two():
    people = People({"Robert": ("bob@three",)})
    written = ["bob@one", "bob@other", r"bob\@one", "bob@three", "Eve <e@one.org>", "Eve", "Eve (e@two.org)"]
    assert [people.name(each) for each in written] == [
        "bob",
        "bob (2)",
        "bob",
        "Robert",
        "Eve",
        "Eve",
        "Eve (2)",
    ]


def test_a_name_that_was_given_up_is_replaced_within_a_full_name():
    people = People({})
    people.replacements = {"Tom": "Tamsin", "Lee": "Lee Ray"}
    written = ["Tom", "Tom Hill", "Tomas", "Lee Ray"]
    assert [people.name(each) for each in written] == ["Tamsin", "Tamsin Hill", "Tomas", "Lee Ray"]


@pytest.mark.parametrize("is_bare", [False, True])
def test_the_mailmap_holds_for_clerks_and_the_scoreboard(clone, tmp_path, is_bare):
    tom = {"GIT_COMMITTER_NAME": "Tom Hill", "GIT_COMMITTER_EMAIL": "tom@example.org"}
    clone.revise(FIRST_SET, **tom)
    clone.revise(FIRST_SET | {"301": HATS}, **tom)
    clone.commit({"s.md": "Player|Points\n-|-\nTom Hill|1\nVic|2"})
    clone.commit({".mailmap": "Tamsin Hill <tom@example.org>\nVera <v@example.org> Vic <vic@example.org>\n"})
    if is_bare:
        clone.git("clone", "--bare", ".", tmp_path / "bare")
        clone.path = tmp_path / "bare"
    record = clone.record("--scores", "s.md")
    assert (record.start.recorded_by, record.scores) == ("Tamsin Hill", {"Tamsin Hill": 1, "Vera": 2})
    assert "Tom" not in clone.log
