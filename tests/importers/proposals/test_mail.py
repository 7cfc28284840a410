"""A mailing list's archive. Every message here is invented."""

import bz2
import gzip
import lzma
import re
import tracemalloc
from email.message import EmailMessage

import pytest

from tests.importers.clones import HATS
from tests.importers.proposals.floors import floor, speeches, tally_of

SUBJECT = "[nomic] Proposal 301: Hats"
REPLY = f"Re: {SUBJECT}"


def letter(sender, subject, body, hour, day=1, to="nomic@lists.example.org", **headers):
    lines = [
        f"From {sender.lower()}@example.org Wed Jan  {day} {hour:02}:00:00 2020",
        f"From: {sender} <{sender.lower()}@example.org>",
        f"To: {to}",
        f"Subject: {subject}",
        f"Date: {day} Jan 2020 {hour:02}:00:00 +0000",
        f"Message-ID: <{day}.{hour}@mail.example.org>",
        "Received: from secret-host.example.org (192.0.2.7)",
        *(f"{name.replace('_', '-')}: {value}" for name, value in headers.items()),
    ]
    return "\n".join(lines) + f"\n\n{body}\n\n"


LIST = [
    letter("Ann", SUBJECT, f"{HATS}\n\n-- \nAnn, 555 0100", 1),
    letter(
        "Bob",
        REPLY,
        f"On 1 Jan 2020, Ann <ann@example.org> wrote:\n> {HATS}\n\nI vote no.\n\nCheers,\nBob",
        2,
    ),
    letter("Cy", REPLY, "Bob wrote:\n> I vote no.\n\nWhy?\nFrom here it looks fine.\n-- \nAye, Captain", 3),
    letter("Bob", REPLY, "Fine. I change my vote to yes.\n\n-----Original Message-----\nFrom: Cy\n\nNay", 4),
    letter(
        "Dee", "[nomic] Pub on Friday", "Bring the secret biscuits.", 5, In_Reply_To="<1.4@mail.example.org>"
    ),
    letter("Dee", REPLY, "I vote no, in confidence.", 6, to="ann@example.org"),
    letter("Ann", "[nomic] My votes", "301: FOR\n\nSee you at the secret pub.", 7),
    letter("Cy", REPLY, "Proposal 301 has passed.", 8),
    letter("Cy", REPLY, "-1", 9),
]


def test_a_thread(game, kept):
    result = game.run(*kept("".join(LIST), "nomic.mbox"))
    (motion,) = (record := game.record()).motions
    assert floor(record) == [("301", "Ann", "carried", {"Bob": "aye", "Ann": "aye"})]
    assert (motion.event.title, motion.text) == ("Hats", HATS)
    assert speeches(motion) == [
        ("Bob", "I vote no."),
        ("Cy", "Why?\nFrom here it looks fine."),
        ("Bob", "Fine. I change my vote to yes."),
        ("Cy", "Proposal 301 has passed."),
        ("Cy", "-1"),
    ]
    assert [vote.placed.event.source for vote in motion.votes] == [
        "nomic.mbox, message 4",
        "nomic.mbox, message 7",
    ]
    assert not re.search(r"secret|confidence|example\.org|192\.0|555|Dee", game.log)
    assert "Cy on proposal 301 (nomic.mbox, message 9)" in result.output


@pytest.mark.parametrize(
    ("name", "pack"),
    [
        ("a.mbox.gz", gzip.compress),
        ("a.mbox.bz2", bz2.compress),
        ("a.xz", lzma.compress),
        (
            "2020-January.txt",
            lambda content: re.sub(rb"From: (\w+) <(\w+)@(.*)>", rb"From: \2 at \3 (\1)", content),
        ),
        ("mbox", lambda content: b"\xef\xbb\xbf" + content.replace(b"\n", b"\r\n")),
    ],
)
def test_as_mailman_keeps_it(game, kept, name, pack):
    record = game.record(*kept(pack("".join(LIST).encode()), name))
    assert floor(record) == [("301", "Ann", "carried", {"Bob": "aye", "Ann": "aye"})]


def test_months_are_read_in_order_and_a_copy_counts_once(game, kept, tmp_path):
    (tmp_path / "list").mkdir()
    kept("".join(LIST[:2]), "list/z.txt")
    kept("".join(LIST[1:]), "list/a.txt")
    assert len(speeches(game.record("--proposals", tmp_path / "list").motions[0])) == 5


@pytest.mark.parametrize(
    "words",
    [
        "If nobody objects, proposal 302 passes.",
        "This proposal fails because it is silly.",
        "Rejected!",
        "Has it passed?",
    ],
)
def test_no_outcome_is_invented(game, kept, words):
    subject = "Proposal 302: Boats"
    mbox = (
        letter("Ann", subject, "Boats.", 1)
        + letter("Bob", f"Re: {subject}", "Aye", 2)
        + letter("Cy", f"Re: {subject}", words, 3)
    )
    assert floor(game.record(*kept(mbox, "a.mbox"))) == [("302", "Ann", "undecided", {"Bob": "aye"})]


def test_a_clerk_sends_out_proposals_and_announces_them(game, kept):
    out = "Proposal 301 (by Ann): Hats\nWear hats.\n\nProposal 302 (by Bob): Boats\nRow boats."
    mbox = (
        letter("Clerk", "This week", out, 1)
        + letter(
            "Ann",
            "Re: This week",
            "> Proposal 301 (by Ann): Hats\n\nFOR\n\n> Proposal 302 (by Bob): Boats\n\nAGAINST",
            2,
        )
        + letter("Bob", "Re: This week", "I vote yes on 301 and 302.", 3)
        + letter("Clerk", "Results", "Proposal 301 passes 2-0.\n\nProposal 302 fails 1-2.", 4)
    )
    result = game.run(*kept(mbox, "a.mbox"))
    record = game.record()
    assert floor(record) == [
        ("301", "Ann", "carried", {"Ann": "aye", "Bob": "aye"}),
        ("302", "Bob", "defeated", {}),
    ]
    assert [(each.text, tally_of(each)) for each in record.motions] == [
        ("Wear hats.", (2, 0)),
        ("Row boats.", (1, 2)),
    ]
    assert "1–2, but Ann nay, Bob aye" in result.output


def test_a_sheet_says_when_the_vote_closed(game, kept):
    mbox = letter("Bob", REPLY, "Aye", 2) + letter("Bob", REPLY, "Nay", 2, day=3)
    record = game.record(
        *kept("Number,Author,Decided,Result\n301,Ann,2020-01-02,Passed\n"), *kept(mbox, "a.mbox")
    )
    assert floor(record) == [("301", "Ann", "carried", {"Bob": "aye"})]


def test_an_author_withdraws_and_a_case_is_judged(game, kept):
    mbox = (
        letter("Ann", "[Proposal] Boats", "Row boats.", 1)
        + letter("Bob", "Re: [Proposal] Boats", "I withdraw my vote.", 2)
        + letter("Ann", "Re: [Proposal] Boats", "I withdraw this.", 3)
        + letter("Bob", "CFJ 1: A raft is a boat", "It floats.", 4)
        + letter("Ann", "Re: CFJ 1: A raft is a boat", "So do ducks.", 5)
        + letter("Cy", "Re: CFJ 1: A raft is a boat", "I judge this FALSE.", 6)
    )
    record = game.record(*kept(mbox, "a.mbox"))
    assert [(each.event.title, each.outcome) for each in record.motions] == [("Boats", "withdrawn")]
    (case,) = record.cases
    assert (case.id, case.caller, case.judge, case.event.verdict) == ("CFJ 1", "Bob", "Cy", "FALSE")
    assert [case.event.question, *(each.text for each in case.event.arguments)] == [
        "A raft is a boat",
        "It floats.",
        "So do ducks.",
    ]


def test_encodings_attachments_and_html(game, kept):
    def mime(subject, fill):
        message = EmailMessage()
        message["From"], message["Subject"], message["Date"] = (
            "Zoë <z@example.org>",
            subject,
            "1 Jan 2020 01:00 +0000",
        )
        fill(message)
        message.add_attachment("secret", filename="a.txt")
        return b"From z@example.org Wed Jan  1 01:00:00 2020\n" + message.as_bytes() + b"\n"

    first = mime(
        "Proposal 302: Café", lambda each: each.set_content("Crème.", charset="latin-1", cte="base64")
    )
    html = "<p>Aye</p><blockquote><p>Nay</p></blockquote><p hidden>secret</p>"
    (motion,) = game.record(
        *kept(first + mime("Re: Proposal 302: Café", lambda each: each.set_content(html, "html")), "a.mbox")
    ).motions
    assert (motion.by, motion.event.title, motion.text, speeches(motion)) == (
        "Zoë",
        "Café",
        "Crème.",
        [("Zoë", "Aye")],
    )
    assert "secret" not in game.log


def test_a_message_may_ask_not_to_be_archived(game, kept):
    record = game.record(*kept(LIST[0] + letter("Bob", REPLY, "Aye", 2, X_No_Archive="yes"), "a.mbox"))
    assert not speeches(record.motions[0])


@pytest.mark.parametrize(
    ("name", "content", "words"),
    [
        ("a.mbox", b"Hello\n", "not an mbox"),
        ("a.gz", gzip.compress("".join(LIST).encode())[:-30], "cannot be unpacked"),
    ],
)
def test_a_bad_archive_is_refused(game, kept, name, content, words):
    assert words in game.refusal(*kept(content, name))


def test_other_talk_is_not_held_in_memory(game, kept):
    chatter = "".join(
        letter("Dee", f"Pub {count}", "Tea and cake. " * 3000, 1, day=count) for count in range(2, 402)
    )
    option = kept(LIST[0] + chatter, "a.mbox")
    game.record(*kept(LIST[0], "warm.mbox"))
    tracemalloc.start()
    game.run(*option)
    peak = tracemalloc.get_traced_memory()[1]
    tracemalloc.stop()
    assert peak < len(chatter) / 3


def thread(*replies):
    posts = [letter(by, REPLY, body, hour) for hour, (by, body) in enumerate(replies, 2)]
    return letter("Ann", SUBJECT, HATS, 1) + "".join(posts)


@pytest.mark.parametrize(
    "rest",
    [
        "Best regards,\nBob\nSecret Ltd\n12 Elm Street\nTel: 555 0100",
        "Von: Cy <cy@example.org>\nGesendet: Samstag, 1. Februar 2020 02:00\nAn: secret@example.org\n\nAye",
        "De : Cy <cy@example.org>\nEnvoyé : samedi 1 février 2020 02:00\nÀ : secret@example.org\n\nAye",
    ],
)
def test_what_follows_a_reply_is_not_its_own(game, kept, rest):
    (motion,) = game.record(*kept(thread(("Bob", f"Not sure.\n\n{rest}")), "nomic.mbox")).motions
    assert (speeches(motion), motion.votes) == ([("Bob", "Not sure.")], [])


@pytest.mark.parametrize(
    ("replies", "ballots"),
    [
        ([("Bob", "Aye"), ("Cy", "Is it green, Bob?"), ("Bob", "No.")], {"Bob": "aye"}),
        ([("Bob", "Aye"), ("Bob", "> Are you the judge?\n\nNo.")], {"Bob": "aye"}),
        ([("Bob", "Aye"), ("Bob", "I retract my vote.")], {}),
        ([("Bob", "Yes?")], {}),
    ],
)
def test_an_answer_is_no_vote_and_a_vote_can_be_taken_back(game, kept, replies, ballots):
    assert floor(game.record(*kept(thread(*replies), "nomic.mbox")))[0][3] == ballots


def test_other_threads_are_left_out_and_listed(game, kept):
    others = [
        letter("Bob", "Proposal 301: Geese", "Secret geese.", 5),
        letter("Cy", "Re: Proposal 301: Geese", "Aye", 6),
        letter("Bob", "Proposal: dinner on Friday", "At my secret place.", 7),
        letter("Bob", "(2020) holiday plans", "A secret beach.", 8),
        letter("Dee", REPLY, "I am at a secret spa.", 9, Auto_Submitted="auto-replied"),
        letter(
            "Dee", "Re: Distribution 301-303", "Proposal 301 and all the rest: I vote FOR all of them.", 10
        ),
    ]
    result = game.run(*kept(thread() + "".join(others), "nomic.mbox"))
    assert [(each.id, each.votes) for each in game.record().motions] == [("301", [])]
    assert "secret" not in game.log.lower()
    assert all(words in result.output for words in ("another title", "had no vote", "FOR all of them"))


def test_a_divider_after_a_colon_ends_nothing(game, kept):
    (motion,) = game.record(
        *kept(letter("Ann", SUBJECT, f"Add:\n\n{'_' * 30}\n\n{HATS}", 1), "nomic.mbox")
    ).motions
    assert HATS in motion.text


def test_mailmans_form_of_an_address_is_withheld_in_a_text_too(game, kept):
    mail = thread(("Bob", "Ask clerk at example.com.")).replace(
        "Bob <bob@example.org>", "bob at example.org (Bob)"
    )
    game.record(*kept(mail, "nomic.mbox"))
    assert "Ask" in game.log and "example.com" not in game.log


@pytest.mark.parametrize("step", [1, -1])
def test_a_deleted_proposal_is_withheld_whichever_source_comes_first(game, kept, step):
    sources = [
        kept(thread(("Bob", "A secret.")), "nomic.mbox"),
        kept("Number,Result\n301,Deleted\n", "sheet.csv"),
    ]
    (motion,) = game.record(*(word for each in sources[::step] for word in each)).motions
    assert motion.outcome == "deleted" and motion.text is None and "secret" not in game.log
