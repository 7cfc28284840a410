import datetime
import json
from fractions import Fraction

import jsonschema
import pytest
import yaml

from statutebook.events.parsing import Invalid, dump_event, parse_event
from statutebook.events.values import format_number, parse_date, parse_number
from tests.support import EXAMPLES, record_of, run


@pytest.mark.parametrize(
    "written",
    [
        *("2026-03-25", "2026/3/25", "25 March 2026", "25th Mar 2026", "March 25, 2026", "25-Mar-2026"),
        *(
            "Wed, 25 Mar 2026 10:00:00 +0000",
            "Wednesday 25th of March 2026",
            "25.03.2026",
            "3/25/2026",
            "2026-03-25T23:10:00+02:00",
            "2026-03-25 9:05",
            "1774440000.5",
        ),
    ],
)
def test_spellings_of_a_date(written):
    assert parse_date(written) == datetime.date(2026, 3, 25)


def test_a_date_that_could_be_read_two_ways_is_refused():
    with pytest.raises(ValueError, match="day first or month first"):
        parse_date("01/02/2026")


@pytest.mark.parametrize(
    ("written", "number", "shown"),
    [
        ("+3", 3, "3"),
        ("−2.50", Fraction(-5, 2), "-2.5"),
        ("1/3", Fraction(1, 3), "1/3"),
        ("4.0", 4, "4"),
        ("-.25", Fraction(-1, 4), "-0.25"),
    ],
)
def test_numbers_are_exact(written, number, shown):
    assert parse_number(written) == number
    assert format_number(parse_number(written)) == shown


@pytest.mark.parametrize("written", ["1,200", "NaN", "1/0", "1e999999999", True, "", "9" * 40])
def test_what_is_not_a_number(written):
    with pytest.raises(ValueError, match="not a number"):
        parse_number(written)


@pytest.mark.parametrize(
    ("phrase", "ayes", "nays", "carries"),
    [
        ("majority", 2, 2, False),
        ("Simple Majority", 3, 2, True),
        ("at least 1/2", 2, 2, True),
        ("two-thirds", 4, 2, True),
        ("two-thirds majority", 3, 2, False),
        ("more than 2/3", 4, 2, False),
        ("60%", 3, 2, True),
        ("more than 62.5%", 5, 3, False),
        ("unanimous", 5, 0, True),
        ("unanimous", 5, 1, False),
        ("unanimous", 0, 0, False),
        ("majority of seats", 3, 0, False),
        ("majority of seats", 4, 0, True),
    ],
)
def test_thresholds_among_six_seats(phrase, ayes, nays, carries):
    threshold = parse_event({"type": "result", "threshold": phrase}).threshold
    assert threshold.carries(ayes, nays, 0, 6) is carries


@pytest.mark.parametrize("phrase", ["most", "66", "at least -1/2"])
def test_a_threshold_that_is_no_share_is_refused(phrase):
    with pytest.raises(Invalid):
        parse_event({"type": "result", "threshold": phrase})


@pytest.mark.parametrize("game", sorted(path.name for path in EXAMPLES.iterdir()))
def test_dumped_events_read_back_and_fit_the_schema(game):
    events = record_of(EXAMPLES / game).game.events
    dumped = json.loads(json.dumps([dump_event(event) for event in events]))
    assert tuple(map(parse_event, dumped)) == events
    jsonschema.validate(dumped, json.loads(run("schema").output))


def test_the_schema_takes_a_log_as_an_editor_reads_it_and_refuses_a_misspelling():
    schema = json.loads(run("schema").output)
    log = yaml.safe_load(
        "[{type: motion, id: 301, rules: 202}, {type: result, threshold: majority, votes: {A: 'yes', B: nay}}]"
    )
    jsonschema.validate(log, schema)
    with pytest.raises(jsonschema.ValidationError):
        jsonschema.validate({"type": "speech", "by": "A", "txet": "Hello"}, schema)


def test_the_schema_describes_fields_for_editors():
    fields = json.loads(run("schema").output)["$defs"]["Amend"]["properties"]
    assert "strikes them" in fields["with"]["description"]
    assert "sequence number" in fields["seq"]["description"]
