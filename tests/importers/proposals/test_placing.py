import datetime

from hypothesis import given, settings
from hypothesis import strategies as st

from statutebook import events as ev
from statutebook.importers.proposals.docket import Docket, Proposal
from statutebook.importers.proposals.joining import with_docket
from statutebook.importers.settings import Settings
from statutebook.record import replay

FIRST, LAST = datetime.datetime(2020, 1, 1), datetime.datetime(2020, 1, 6)
ZONES = st.sampled_from([datetime.timezone(datetime.timedelta(hours=hours)) for hours in (-11, 0, 12)])
TIMES = st.datetimes(FIRST, LAST, timezones=ZONES)
MOMENTS = st.none() | st.dates(FIRST.date(), LAST.date()) | TIMES
OUTCOMES = st.sampled_from(["carried", "defeated", None])


@settings(max_examples=150)
@given(
    revisions=st.lists(st.tuples(TIMES, st.integers(0, 4)), max_size=5),
    rows=st.lists(st.tuples(MOMENTS, MOMENTS, MOMENTS, OUTCOMES), max_size=4),
)
def test_however_the_dates_disagree_every_vote_counts_and_no_revision_moves(
    tmp_path_factory, revisions, rows
):
    history, times = [ev.Start(date=FIRST.date())], {}
    for count, (time, proposal) in enumerate(revisions):
        origin = {"date": time.date(), "source": f"r{count}"}
        history += [ev.NewTurn(**origin), ev.Enact(rule=count, text="Hats.", proposal=proposal, **origin)]
        times[origin["source"]] = time
    docket = Docket()
    for number, (made, voted, decided, outcome) in enumerate(rows):
        docket.proposals.append(proposal := Proposal(ev.Move(id=number, prose=True), made))
        proposal.add(ev.Ballot, voted, by="Ann", choice="aye")
        if outcome:
            proposal.add(ev.Result, decided, outcome=outcome)
    events = with_docket(
        history, docket, Settings(tmp_path_factory.getbasetemp() / "game.yml"), times, infer=True
    )
    record = replay(ev.Game("", ev.GameInfo(), events=tuple(events), places=("",) * len(events)))
    motions = sorted(record.motions, key=lambda motion: motion.id)
    assert [motion.outcome for motion in motions] == [row[3] or "undecided" for row in rows]
    assert all(len((motion.division or motion).votes) == 1 for motion in motions)
    assert [entry.turn for entry in record.entries] == list(range(1, len(revisions) + 1))
    for entry, (_, number) in zip(record.entries, revisions, strict=True):
        assert bool(entry.motion) == (number < len(rows) and rows[number][3] == "carried")
        assert not entry.motion or entry.motion.division.placed.order < entry.placed.order
