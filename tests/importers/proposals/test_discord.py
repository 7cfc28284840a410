"""DiscordChatExporter's JSON, in the shape that its JsonMessageWriter gives. Every message here is invented."""

import json
import re

import pytest

from tests.importers.clones import HATS
from tests.importers.proposals.floors import floor, speeches, tally_of

NAMES = ["Ann", "Bob", "Cy", "Dee", "Tally"]


def snowflake(number):
    return str(812345678901234000 + number)


def user(name):
    id_ = snowflake(900 + NAMES.index(name))
    return {
        "id": id_,
        "name": f"{name.lower()}_88",
        "discriminator": "0000",
        "nickname": name,
        "isBot": name == "Tally",
    }


def message(number, name, content, reply=None, reactions=(), **more):
    return {
        "id": snowflake(number),
        "type": "Reply" if reply else "Default",
        "timestamp": f"2020-01-01T10:{number:02}:00.123+00:00",
        "timestampEdited": None,
        "content": content,
        "author": user(name),
        "attachments": [{"url": f"https://cdn.discordapp.com/attachments/{snowflake(1)}/a.png"}],
        "embeds": [],
        "reactions": [
            {"emoji": {"id": "", "name": emoji}, "count": len(names), "users": list(map(user, names))}
            for emoji, names in reactions
        ],
        "mentions": [],
        **({"reference": {"messageId": snowflake(reply), "channelId": snowflake(500)}} if reply else {}),
    } | more


@pytest.fixture
def export(tmp_path):
    folder = tmp_path / "chat"
    folder.mkdir()

    def save(messages, name="proposals", kind="GuildTextChat", id_=500, category="Game"):
        channel = {"id": snowflake(id_), "type": kind, "category": category, "name": name, "topic": None}
        guild = {"id": "0" if kind.startswith("Direct") else snowflake(400), "name": "Nomic"}
        path = folder / f"Nomic - {name.replace(':', '')} [{snowflake(id_)}].json"
        path.write_text(json.dumps({"guild": guild, "channel": channel, "messages": messages}, indent=2))
        return "--proposals", folder

    return save


def test_replies_threads_and_reactions(game, export):
    thumbs = [("👍", ["Tally", "Ann", "Bob", "Dee"]), ("👎", ["Tally", "Cy", "Dee"]), ("🎉", ["Dee"])]
    export(
        [
            message(1, "Ann", f"**Proposal 301: Hats**\n{HATS}", reactions=thumbs),
            message(2, "Dee", "Secret pub on Friday?"),
            message(3, "Bob", "Yes", reply=2),
            message(4, "Bob", f"Too green, <@{user('Ann')['id']}>. I vote no.", reply=1),
            message(5, "Ann", "Pinned a message.", type="ChannelPinnedMessage", reply=1),
            message(
                9, "Tally", "", embeds=[{"title": "Proposal 301 passed", "description": "For: 2, against: 1"}]
            ),
        ]
    )
    export(
        [message(6, "Cy", "Actually, I vote yes."), message(7, "Dee", "Yes", reply=6)],
        "Hats",
        "GuildPublicThread",
        1,
    )
    export([message(8, "Dee", "Secret: 301 no")], "Ann", "DirectTextChat", 501)
    option = export([message(10, "Dee", "Secret: 301 no")], "plot", "GuildPrivateThread", 502)
    record = game.record(*option)
    assert floor(record) == [("301", "Ann", "carried", {"Ann": "aye", "Bob": "nay", "Cy": "aye"})]
    (motion,) = record.motions
    assert (motion.event.title, motion.text, tally_of(motion)) == ("Hats", HATS, (2, 1))
    assert speeches(motion)[0] == ("Bob", "Too green, @Ann. I vote no.")
    assert not re.search(r"(?i)secret|\d{15}|discordapp|Pinned", game.log)


def test_no_id_is_published_in_a_files_name(game, export):
    _, folder = export([message(1, "Ann", "Proposal 302: Boats float.")])
    game.record("--proposals", next(folder.iterdir()))
    published, _, _ = (game.game / "imported.yml").read_text().partition("\nimport:")
    assert "Nomic - proposals.json" in published and not re.search(r"\d{15}", published + game.log)


def test_a_forum_has_a_thread_for_each(game, export):
    posts = [message(1, "Ann", "Row boats."), message(2, "Bob", "no")]
    record = game.record(*export(posts, "Boats", "GuildPublicThread", 1, category="proposals"))
    assert floor(record) == [("1", "Ann", "undecided", {"Bob": "nay"})]
    assert (record.motions[0].event.title, record.motions[0].text) == ("Boats", "Row boats.")


def test_a_vote_on_nothing_in_particular_is_listed(game, export):
    result = game.run(
        *export([message(1, "Ann", "Proposal 302: Boats float."), message(2, "Bob", "I vote no")])
    )
    assert "#proposals, message 2, by Bob" in result.output
    assert floor(game.record()) == [("302", "Ann", "undecided", {})]


def test_a_broken_export_is_located(game, export):
    assert "'messages.0.timestamp'" in game.refusal(*export([message(1, "Ann", "Hi", timestamp="soon")]))


def test_a_mention_in_another_channel_publishes_nothing(game, export):
    export([message(1, "Ann", "Proposal 302: Boats float. See https://discord.gg/secret")])
    talk = [
        message(2, "Bob", "proposal 302 is silly, anyway how was the secret date"),
        message(3, "Cy", "Secret", 2),
    ]
    assert len(game.record(*export(talk, "off-topic", id_=501)).motions) == 1
    assert "secret" not in game.log.lower()


def test_a_long_proposal_goes_on_in_the_next_message(game, export):
    posts = [message(1, "Ann", f"Proposal 301: Hats\n{HATS * 20}"), message(2, "Ann", "Hats are red.")]
    assert game.record(*export(posts)).motions[0].text.endswith("\nHats are red.")


def test_a_forum_title_may_have_a_tag(game, export):
    record = game.record(
        *export([message(1, "Ann", HATS)], "[PASSED] Proposal 309: Hats", "GuildPublicThread", 1)
    )
    assert (floor(record), record.motions[0].text) == ([("309", "Ann", "carried", {})], HATS)


def test_an_embed_lists_voters_on_lines_of_their_own(game, export):
    fields = [{"name": "For", "value": "Ann\nBob"}, {"name": "Against", "value": "Dee"}]
    result = message(2, "Tally", "", embeds=[{"title": "Proposal 303 passed", "fields": fields}])
    record = game.record(*export([message(1, "Ann", "Proposal 303: Boats float."), result]))
    assert floor(record)[0][3] == {"Ann": "aye", "Bob": "aye", "Dee": "nay"}


def test_reactions_under_any_message_of_a_long_proposal_count(game, export):
    posts = [
        message(1, "Ann", "Proposal 302: Boats\n" + "Boats float. " * 90, reactions=[("👍", ["Bob", "Dee"])]),
        message(2, "Ann", "Boats are red.", reactions=[("👍", ["Bob"]), ("👎", ["Cy", "Dee"])]),
    ]
    assert floor(game.record(*export(posts))) == [("302", "Ann", "undecided", {"Bob": "aye", "Cy": "nay"})]


def test_bare_counts_under_the_end_of_a_long_proposal_are_its_tally(game, export):
    end = message(2, "Ann", "Hats are red.")
    end["reactions"] = [{"emoji": {"name": "👍"}, "count": 3}, {"emoji": {"name": "👎"}, "count": 1}]
    result = message(9, "Tally", "Proposal 301 passed")
    record = game.record(*export([message(1, "Ann", f"Proposal 301: Hats\n{HATS * 20}"), end, result]))
    assert (record.motions[0].division.tally.ayes, record.motions[0].division.tally.nays) == (3, 1)
