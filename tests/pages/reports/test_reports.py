"""A game's audit, observations and standings."""

import re

from tests.support import broken_links, page_text

BANK = """
    - {type: start, players: [Ann, Bo], officials: [Bank], scores: {Bank: 100}}
    - {type: turn}
    - {type: transfer, from: Bank, to: Ann, amount: 5}
    """


def test_an_official_has_a_balance_but_no_rank_line_or_page(publish):
    game = publish(BANK)
    text = page_text(game / "standings.html")
    assert "Ann 1 5" in text and "Bo 2 0" in text
    assert text.count("Bank") == 1 and "Bank holds 95 in points" in text
    assert sorted(path.stem for path in (game.parent.parent / "players").iterdir()) == ["ann", "bo", "index"]
    assert broken_links(game.parent.parent) == []


def test_without_scores_whoever_proposed_voted_or_judged_has_a_place_and_a_page(publish):
    game = publish("""
        - {type: start, unrecorded: [roster]}
        - {type: judgement, id: CFJ 1, by: Judy, verdict: "TRUE"}
        - {type: motion, id: 1, by: Ann, prose: true, text: Be kind.}
        - {type: result, votes: {Ann: aye, Vic: aye}, outcome: carried}
        """)
    text = page_text(game / "standings.html")
    assert "Player Proposals Carried Aye Judged Words in force" in text
    assert "Ann 1 1 1 0 0 (0%) Judy 0 0 0 1 0 (0%) Vic 0 0 1 0 0 (0%)" in text
    assert "Cases judged 1" in page_text(game.parent.parent / "players" / "judy.html")


def test_an_audit_with_nothing_to_check_does_not_pass(publish):
    game = publish(
        "- {type: start, rules: [{number: 1, text: Play.}]}\n- {type: amend, rule: 1, text: Rest.}"
    )
    text = page_text(game / "audit.html")
    assert "nothing to check" in text and "passed" not in text


def test_the_audit_lists_what_the_engine_promised(publish):
    game = publish(
        "- {type: start, players: [Ann], conventions: {largest_award: 5}}\n- {type: award, to: Ann, amount: 6}"
    )
    text = page_text(game / "audit.html")
    assert "No verdict moves a score by more than 5." in text and "Ann gains 6 points at once" in text


def test_who_wrote_to_whom_is_charted_only_if_it_is_published(publish):
    log = """
        - {type: start, players: [Ann, Bo, Cy]}
        - {type: turn}
        - {type: speech, by: Ann, to: [Bo, Cy], text: Psst.}
        - {type: speech, by: Ann, to: Bo, text: Again.}
        - {type: speech, by: Bo, to: Ann, text: Agreed.}
        - {type: speech, by: Cy, text: Hello all.}
        """
    assert "wrote to" not in page_text(publish(log) / "observations.html")
    text = page_text(publish(log, "publish_private: true") / "observations.html")
    assert "From Ann Bo Cy Ann 2 1 Bo 1 Cy" in text
    assert (
        "sent 3 of the 4 messages in private. Ann and Bo wrote to each other most, with 3 messages." in text
    )


def test_editorial_changes_are_counted_apart_and_not_charted(publish):
    game = publish("""
        - {type: start, rules: [{number: 1, text: Play fair.}]}
        - {type: amend, rule: 1, text: Play *fair*., editorial: true}
        """)
    text = page_text(game / "observations.html")
    assert "Editorial changes, which made no law 1" in text
    assert "Amendments" not in text and "at a glance" not in text


def test_a_crowd_is_split_into_light_pages_that_say_whom_they_chart(publish):
    names = [f"Player {number}" for number in range(500)]
    events = [{"type": "start", "players": names}]
    for turn in range(10):
        votes = {name: "aye" if (index + turn) % 3 else "nay" for index, name in enumerate(names)}
        events += [
            {"type": "turn"},
            {"type": "motion", "by": names[turn]},
            {"type": "result", "votes": votes, "outcome": "carried"},
        ]
        events.append(
            {"type": "scores", "balances": {name: index * turn % 97 for index, name in enumerate(names)}}
        )
    game = publish(events)
    site = game.parent.parent
    standings = sorted(game.glob("standings*.html"))
    for path in (
        *standings,
        game / "observations.html",
        *site.glob("players/index*.html"),
        site / "games" / "index.html",
    ):
        assert path.stat().st_size < 400_000, path
    linked = {
        name
        for path in standings
        for name in re.findall(r"players/player-(\d+)", path.read_text(encoding="utf-8"))
    }
    assert len(linked) == 500
    assert "the 8 leaders of 500 players" in page_text(game / "standings.html")
    assert "the 12 most active of the 500 players" in page_text(game / "observations.html")


def test_proposals_and_cases_are_reached_from_observations_and_from_players_pages(publish):
    votes = {"Ann": "aye", "Bob": "aye", "Cy": "nay"}
    events = [{"type": "judgement", "id": 1, "by": "Ann", "verdict": "TRUE"}]
    for number in range(1, 13):
        events += [
            {"type": "motion", "id": number, "by": "Ann", "prose": True, "text": "Hats."},
            {"type": "result", "votes": votes, "threshold": "unanimous"},
        ]
    game = publish(events)
    assert 'href="proposals/12.html">Proposal 12<' in (game / "observations.html").read_text(encoding="utf-8")
    (ann,) = (path.read_text(encoding="utf-8") for path in (game.parents[1] / "players").glob("[Aa]nn*"))
    assert "proposals/index.html?player=Ann" in ann and "cases/index.html?player=Ann" in ann
    assert broken_links(game.parents[1]) == []
