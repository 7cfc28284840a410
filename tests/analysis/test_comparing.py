"""Groups of seats side by side."""

import pytest

from statutebook.analysis.across.comparing import Grouping, compare, estimate, groupings
from statutebook.analysis.across.summary import summarise
from statutebook.analysis.game_analysis import GameAnalysis
from tests.support import page_text, record_of, write_game

BY_MODEL = Grouping(by_model=True)


def game(folder, models, outcomes="", scores=(0, 0), settings=""):
    log = [{"type": "start", "players": ["Ann", "Bob"]}]
    for outcome in outcomes:
        ending = {
            "type": "result",
            "votes": {"Ann": "aye", "Bob": "nay"},
            "outcome": "carried" if outcome == "c" else "defeated",
        }
        log += [{"type": "motion", "by": "Ann"}, {"type": "withdraw"} if outcome == "w" else ending]
    log.append({"type": "scores", "balances": dict(zip(["Ann", "Bob"], scores, strict=True))})
    folder = write_game(folder, log, f"models: {{Ann: {models[0]}, Bob: {models[1]}}}\n{settings}")
    return summarise(GameAnalysis(record_of(folder)))


def test_an_interval_resamples_games_and_not_motions():
    assert estimate([(50, 100)] * 4).interval == (0.5, 0.5)
    low, high = estimate([(100, 100), (0, 100)] * 2).interval
    assert low < 0.3 and high > 0.7
    assert estimate([(1, 2), (90, 98)])[:2] == (0.91, None)


def test_measures_and_meetings(tmp_path):
    games = [
        game(tmp_path / "1", "xy", "ccdw", scores=(3, 2)),
        game(tmp_path / "2", "xx", "d", scores=(900, 100)),
        game(tmp_path / "3", "zz"),
    ]
    comparison = compare(games, BY_MODEL)
    x, y, z = comparison.groups
    assert (comparison.games, comparison.unmixed_games, x.met, z.met) == (3, 2, {("y",): 1}, {})
    values = {measure: (each.value, len(each.by_game)) for measure, each in x.estimates.items()}
    assert (values["carried"], values["dissent"]) == ((0.5, 2), (0.4, 2))
    assert (values["outscored"], values["lead"]) == ((1, 1), (0.9, 1))
    assert y.estimates["outscored"].value == 0 and not {"carried", "outscored"} & z.estimates.keys()


def test_a_seats_field_overrules_its_games(tmp_path):
    games = [
        game(tmp_path / "1", "xy", settings="meta: {heat: 1, run: 1}\nseats: {Bob: {heat: 0.5}}"),
        game(tmp_path / "2", "yx", settings="meta: {heat: 1.0, run: 1}"),
        game(tmp_path / "3", "xx"),
    ]
    assert groupings(games) == [BY_MODEL, Grouping(False, "heat"), Grouping(True, "heat")]
    comparison = compare(games, Grouping(False, "heat"))
    assert ([(each.name, each.seats) for each in comparison.groups], comparison.other_seats) == (
        [(("0.5",), 1), (("1",), 3)],
        2,
    )


def test_the_real_archive(real_records):
    comparison = compare([summarise(GameAnalysis(each)) for each in real_records.values()], BY_MODEL)
    carried = next(each for each in comparison.groups if each.name == ("qwen",)).estimates["carried"]
    assert (comparison.games, comparison.unmixed_games) == (59, 56)
    assert carried.interval == pytest.approx((0.15, 0.42), abs=0.03)


def test_the_example_is_compared_by_each_of_its_fields(example_site):
    assert "These groups never met" in page_text(example_site / "compare/talk.html")
    assert "Rivals outscored" in page_text(example_site / "compare/persona.html")
    assert "marlin-mini · private" in page_text(example_site / "compare/model-and-talk.html")
