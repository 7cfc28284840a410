"""YAML that is valid, and does not mean what its writer meant."""

import pytest

CUT = [
    "text: Each player gains points equal to the # of ayes cast.",
    "text: Each player gains points equal to the  # of ayes cast.",
    "text: The winner has the highest # rolled.",
    "text: Ayes are counted. # of nays is not.",
    "text: # of ayes decides",
    "text: Score is twice the\n    # rolled on the die.",
    "text: See rule #5",
    "reason: highest # rolled",
    "title: The # Game",
    "101: The winner has the best # rolled",
    "title: Maximum # of players",
    "text: Press # to vote",
    "text: Es zählt die # Stimmen.",
    "text: Roll some, e.g. # dice",
    "text: Draw one # from the hat.",
    "title: Repeal of rule # 5",
    "reason: she rolled a lucky # twice.",
]
WHOLE = [
    "text: Hats are worn. # Ben's idea",
    "text: Hats are worn (indoors.) # of course",
    "text: 必须戴帽子。 # check",
    "text: Hats are worn  # two spaces set a comment apart",
    "text: Hats are worn\n  # reason: none yet",
    'text: "Hats are worn" # quoted',
    "text: | # a block\n    The # of hats",
    "reason: sandwiches # see the forum",
    "reason: a late vote # TODO ask Ben",
    "title: Dues and fines # a working title",
    "by: Ada # of the north wing",
    "power: 2 # of 4",
    "text: Hats are worn # Ben's idea",
    "text: Hats are worn # check the wording",
    "text: Hats are worn # (sic)",
    "text: Hats are worn # ?",
    "text: Hats are worn\n    # Ben's idea",
    "text: The golden rule  # as Ben wrote it",
    "title: The Hat Rule # working title",
    "reason: Ben's proposal # nobody objected",
]


def enactment(field):
    return f"- type: enact\n  rule: 1\n  {field}\n" + "  text: Done.\n" * ("text:" not in field)


@pytest.mark.parametrize("field", CUT)
def test_a_sentence_is_never_cut_at_a_hash(problems, field):
    (problem,) = problems(enactment(field))
    assert "line 3: YAML takes the words from '#' on for a comment" in problem


@pytest.mark.parametrize("field", WHOLE)
def test_an_ordinary_comment_keeps_working(play, field):
    assert len(play(enactment(field)).rules) == 1


@pytest.mark.parametrize(
    ("line", "what"),
    [
        ("rationale: My head is cold.", "the field 'rationale'"),
        ("- {type: award, to: Ada, amount: 5}", "an event"),
        ("- {by: Ada, type: speech, text: Hear.}", "an event"),
        ("  - type: result", "an event"),
    ],
)
@pytest.mark.parametrize("header", ["|", ">-"])
def test_what_is_indented_into_a_text_does_not_become_law(problems, play, header, line, what):
    log = f"- type: motion\n  text: {header}\n    Hats are worn\n    {line}\n"
    assert problems(log) == [
        f"events.yml: line 4: {what} is indented into the 'text' above it, "
        f"move it left, or write 'text: {header[0]}2' if it is part of the text"
    ]
    assert line.strip() in play(log.replace(header, f"{header[0]}2")).motions[0].text


def test_a_rule_or_a_setting_is_not_swallowed_either(problems):
    log = """
        - type: start
          rules:
            - number: 1
              text: |
                One.
                - number: 2
    """
    assert [
        problem.partition(" above")[0] for problem in problems(log, "coverage: |\n  Half.\n  draft: true")
    ] == [
        "events.yml: line 6: a rule is indented into the 'text'",
        "game.yml: line 3: the field 'draft' is indented into the 'coverage'",
    ]


def test_text_that_only_resembles_a_field_is_text(play):
    text = "Hats are subject to this\nlaw: they are worn\nindoors.\nTitle: Hatter.\n- type: bowler hats\n```\n- type: end\n```\n"
    indented = "".join(f"    {line}\n" for line in text.splitlines())
    assert play(f"- type: enact\n  rule: 1\n  text: |\n{indented}").rules[0].state.text == text


DEAL = "- {type: deal, id: D1, parties: [A, B], terms: Secret.}\n"


@pytest.mark.parametrize(
    ("log", "message"),
    [
        ("- type: disclose\n  deal: D1\n  # terms: a part", "line 4: 'terms' is commented out"),
        ("- type: disclose\n#  Terms: a part\n  deal: D1\n- {type: end}", "line 3: 'terms' is commented out"),
        ("- {type: disclose, deal: D1} #, terms: a part}", "line 2: 'terms' is commented out"),
        ("- # terms: a part\n  type: disclose\n  deal: D1", "line 2: 'terms' is commented out"),
        ("-\n  # terms: a part\n  type: disclose\n  deal: D1", "line 3: 'terms' is commented out"),
        ("- type: disclose\n  deal: D1\n  # - ask B\n  # TODO terms: a", "line 5: 'terms' is commented out"),
        ("- Type: speech\n  By: A\n  Text: |\n    Psst.\n    To: B", "line 6: the field 'to' is indented"),
        ("- type: speech\n  by: A\n  # to: B\n  text: Psst.", "line 4: 'to' is commented out"),
        ("- type: speech\n  by: A\n  to:\n  text: Psst.", "line 4: 'to' is blank"),
        ("- {type: speech, by: A, to: [], text: Psst.}", "line 2: in 'to', nobody is named"),
        ("- type: note\n  text: Psst.\n  # private: yes", "line 4: 'private' is commented out"),
    ],
)
def test_a_slip_gives_away_no_secret(problems, log, message):
    (problem,) = problems(DEAL + log)
    assert message in problem


def test_a_whole_event_that_is_commented_out_is_no_slip(play):
    log = "- {type: disclose, deal: D1}\n# - type: deal\n#   terms: Later.\n- {type: speech, by: A, to: null, text: Hi.}"
    record = play(DEAL + log)
    assert (record.deals[0].event.terms, record.game.withheld) == ("Secret.", 0)


@pytest.mark.parametrize(
    "log",
    [
        "- type: speech\n  by: A\n  text: Hi.\n  # To: the mailing list",
        "- type: speech\n  by: A\n  text: Hi.\n# From: A, To: B",
        "- type: note\n  text: Hi.\n  # private: remind B to pay",
        "- type: note\n  text: |\n    A ballot reads:\n    date: the day\n    by: the voter",
    ],
)
def test_a_remark_or_a_form_that_names_a_field_is_no_slip(play, log):
    assert len(play(log).game.events) == 1


def test_a_draft_is_not_published_for_being_indented(problems):
    assert problems("- {type: end}", "models:\n  Ada: heron\n  draft: true") == [
        "game.yml: line 3: 'draft' is indented into the 'models' above it, move it left"
    ]
