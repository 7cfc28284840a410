"""Which ballots count, and whether they agree with what the clerk announced."""

from statutebook import events as ev
from statutebook.importers.proposals.docket import SIDES, Dated, Docket, Moment, Proposal, time_of
from statutebook.importers.spellings import spelling_key

DISAGREEMENTS = "Where the sources disagree, and the first stands"
_UNEVEN = "Ballots that do not add up to the stated tally, so only the tally is shown"
_LATE = "Votes that came after the close, and do not count"


def settle_votes(docket: Docket) -> None:
    for proposal in docket.proposals:
        decision = proposal.decision
        for late in keep_last_votes(proposal, decision.moment if decision else None):
            docket.notice(_LATE, f"{late.by} on proposal {proposal.id} ({late.source})")
        _prefer_the_list(proposal, docket)
        _check_tally(proposal, docket)


def keep_last_votes(proposal: Proposal, closed: Moment | None) -> list[ev.Ballot]:
    """Of the votes in posts, each person's last before the close counts. Returns those that came after it."""
    posted = [
        (each, each.event)
        for each in proposal.sequel
        if isinstance(each.event, ev.Ballot) and each.event.from_comment
    ]
    late = {
        id(step): ballot
        for step, ballot in posted
        if closed and step.moment and time_of(step.moment) > time_of(closed)
    }
    last = {ballot.by: id(step) for step, ballot in posted if id(step) not in late}
    dropped = {id(step) for step, _ in posted} - set(last.values())
    proposal.sequel = [each for each in proposal.sequel if id(each) not in dropped]
    return list(late.values())


def disagree(
    proposal: Proposal,
    docket: Docket,
    what: str,
    ours: tuple[object, ev.Event],
    theirs: tuple[object, ev.Event],
) -> None:
    """Tells the user, and tells the readers of the proposal's page."""
    here, there = (f"{value} in {_place(event, proposal)}" for value, event in (ours, theirs))
    sentence = f"{what} is {here}, and {there}."
    docket.notice(DISAGREEMENTS, f"proposal {proposal.id}: {sentence}")
    proposal.sequel.append(
        Dated(ev.Note(title="The sources disagree", text=sentence, kind="disagreement"), None)
    )


def tally_of(result: ev.Result) -> dict[str, ev.Number]:
    return {side: count for side in SIDES if (count := getattr(result, side)) is not None}


def score_of(result: ev.Result) -> str:
    return "–".join(map(str, tally_of(result).values()))


def _place(event: ev.Event, proposal: Proposal) -> str:
    return event.source or ("its pull request" if proposal.motion.pull_request else "another source")


def _prefer_the_list(proposal: Proposal, docket: Docket) -> None:
    """A clerk's list stands against the votes in posts, whose authors may go by other names in it."""
    listed = {spelling_key(each.by): each for each in proposal.ballots if not each.from_comment}
    for posted in (each for each in proposal.ballots if each.from_comment and listed):
        ours = listed.get(spelling_key(posted.by))
        if not ours:
            docket.notice(
                DISAGREEMENTS,
                f"proposal {proposal.id}: {posted.by} votes in {posted.source}, and is not in the list of votes",
            )
        elif ours.choice != posted.choice:
            disagree(proposal, docket, f"{posted.by}’s vote", (ours.choice, ours), (posted.choice, posted))
        proposal.sequel = [each for each in proposal.sequel if each.event is not posted]


def _check_tally(proposal: Proposal, docket: Docket) -> None:
    """Ballots that do not make up a stated tally may have been misread, so they are not published."""
    results, ballots = (
        [each.event for each in proposal.sequel if isinstance(each.event, ev.Result)],
        proposal.ballots,
    )
    if len(results) != 1 or None in (results[0].ayes, results[0].nays) or not ballots:
        return
    for side, count in tally_of(results[0]).items():
        own = [each for each in ballots if each.choice == SIDES[side]]
        # Those who abstain are often counted and not named.
        if (own or side != "abstentions") and count != sum(
            1 if each.weight is None else each.weight for each in own
        ):
            read = ", ".join(f"{each.by} {each.choice}" for each in ballots)
            place = _place(results[0], proposal)
            docket.notice(_UNEVEN, f"proposal {proposal.id} ({place}): {score_of(results[0])}, but {read}")
            proposal.drop(ev.Ballot)
            return
