"""The record as tidy tables. Each table is a function that yields one game's rows."""

from collections.abc import Iterator

from statutebook.analysis.game_analysis import GameAnalysis
from statutebook.analysis.statuses import game_outcome, motion_status
from statutebook.events.times import timestamp
from statutebook.exports import event_tables
from statutebook.exports.table import Row, index_of, table
from statutebook.pages.addresses import paths_by_rule
from statutebook.pages.reports.words import stored_outcome
from statutebook.record import Division, Motion, Record, Rule, Vote


@table("", "title has_log# period turns# outcome judge era byline credit licence invented# meta")
def games(analysis: GameAnalysis) -> Iterator[Row]:
    record, info = analysis.record, analysis.record.game.info
    yield (
        record.game.title,
        record.game.log is not None,
        record.period,
        record.last_turn,
        stored_outcome(game_outcome(record)),
        info.judge,
        info.era,
        info.byline,
        info.credit,
        info.licence,
        info.invented,
        info.meta,
    )


@table(
    "player", "model score# rank# won# proposals# carried# aye# nay# abstain# dissents# absences# words# meta"
)
def players(analysis: GameAnalysis) -> Iterator[Row]:
    for seat in analysis.standings:
        yield (
            seat.name,
            seat.model,
            seat.score,
            seat.rank,
            seat.won,
            seat.proposals,
            seat.carried,
            seat.aye,
            seat.nay,
            seat.abstain,
            seat.dissents,
            seat.absences,
            seat.words,
            analysis.record.players[seat.name].meta,
        )


@table(
    "rule entry#",
    "number turn# change overturned# cause motion# proposal author in_force# mutable# title section power# text "
    "date date_note link_inferred# anchor succession_inferred#",
)
def rule_history(analysis: GameAnalysis) -> Iterator[Row]:
    for rule, name in rule_names(analysis.record).items():
        for entry in rule.history:
            state = entry.state
            yield (
                name,
                entry.index,
                state.number,
                entry.turn,
                entry.change,
                entry.overturned,
                entry.cause,
                index_of(entry.motion),
                entry.proposal,
                entry.by,
                state.in_force,
                state.mutable,
                state.title,
                state.section,
                state.power,
                state.text,
                entry.placed.event.date,
                entry.placed.event.date_note,
                entry.link_inferred,
                analysis.record.anchors[entry.placed.order],
                entry.succession_inferred,
            )


@table(
    "motion#",
    "turn# proposal mover kind rules outcome no_effect# ayes# nays# abstentions# title text rationale status "
    "model threshold# threshold_of threshold_inclusive# threshold_label anchor time meta",
)
def motions(analysis: GameAnalysis) -> Iterator[Row]:
    for motion in analysis.record.motions:
        share = motion.share
        yield (
            motion.index,
            motion.turn,
            motion.id,
            motion.by,
            motion.kind,
            " ".join(motion.targets),
            motion.outcome,
            motion.had_no_effect,
            *((share[0], None, None) if share else _tally(motion.division)),
            motion.event.title,
            motion.text,
            motion.event.rationale,
            motion_status(motion).code,
            analysis.record.model_of(motion.by),
            *_threshold(motion),
            motion.placed.anchor,
            timestamp(motion.event.date),
            motion.event.meta,
        )


@table("motion# ballot#", "turn# player choice weight# reason source model anchor time meta")
def ballots(analysis: GameAnalysis) -> Iterator[Row]:
    for motion in analysis.record.motions:
        for row, vote in zip(_votes(motion.index, motion.votes), motion.votes, strict=True):
            event, model = vote.placed.event, analysis.record.model_of(vote.by)
            yield *row, event.source, model, vote.placed.anchor, timestamp(event.date), vote.meta


@table("appeal#", "turn# motion# challengers outcome overturn# uphold# reasons anchor")
def appeals(analysis: GameAnalysis) -> Iterator[Row]:
    for appeal in analysis.record.appeals:
        reasons = "\n".join(f"{each.by}: {each.reason}" for each in appeal.challenges if each.reason)
        overturn, uphold, _ = _tally(appeal.division)
        yield (
            appeal.index,
            appeal.turn,
            index_of(appeal.motion),
            ", ".join(appeal.challengers),
            appeal.outcome,
            overturn,
            uphold,
            reasons,
            appeal.placed.anchor,
        )


@table("appeal# ballot#", "turn# player choice weight# reason anchor")
def appeal_ballots(analysis: GameAnalysis) -> Iterator[Row]:
    for appeal in analysis.record.appeals:
        rows = zip(_votes(appeal.index, appeal.votes), appeal.votes, strict=True)
        yield from ((*row, vote.placed.anchor) for row, vote in rows)


@table("currency step#", "turn# player change# balance# anchor")
def scores(analysis: GameAnalysis) -> Iterator[Row]:
    for currency, ledger in analysis.record.ledgers.items():
        steps: list[Row] = [(0, player, balance, balance, None) for player, balance in ledger.opening.items()]
        steps += [
            (each.placed.turn, each.player, each.delta, each.balance, each.placed.anchor)
            for each in ledger.movements
        ]
        yield from ((currency, number, *step) for number, step in enumerate(steps, 1))


@table(
    "judgement#",
    "turn# id called date caller judge verdict rules question text arguments url "
    "first_verdict status verdict_inferred# date_note cites anchor",
)
def judgements(analysis: GameAnalysis) -> Iterator[Row]:
    case_law = analysis.case_law
    for case, verdict in case_law.verdicts.items():
        event = case.event
        arguments = [part for each in event.arguments for part in (each.title, each.text) if part]
        yield (
            case.index,
            case.turn,
            case.id,
            event.called,
            event.date,
            case.caller,
            case.judge,
            verdict.word,
            " ".join(each.rule.number for each in case_law.concerns[case]),
            event.question,
            event.text,
            "\n\n".join(arguments) or None,
            event.url,
            verdict.first,
            verdict.code,
            verdict.is_inferred,
            event.date_note,
            " ".join(str(each.index) for each in case_law.cites[case]),
            case.placed.anchor,
        )


@table("judgement# appeal#", "id date appellants decision outcome ruling")
def judgement_appeals(analysis: GameAnalysis) -> Iterator[Row]:
    for case, verdict in analysis.case_law.verdicts.items():
        for stage in verdict.appeals:
            appeal = case.event.appeals[(stage.appeal or 0) - 1]
            appellants = ", ".join(map(analysis.record.name, appeal.appellants))
            yield (
                case.index,
                stage.appeal,
                appeal.id,
                stage.date,
                appellants,
                stage.decision,
                stage.outcome,
                stage.verdict,
            )


@table("motion#", "date pull_request url ballots_from_comments# date_note decided decided_note source")
def motion_sources(analysis: GameAnalysis) -> Iterator[Row]:
    for motion in analysis.record.motions:
        known = (motion.event.date, motion.event.pull_request, motion.event.url)
        from_comments = sum(vote.from_comment for vote in motion.votes)
        result = motion.decision.event if motion.decision else motion.dismissal
        decided = (result.date, result.date_note) if result else (None, None)
        if any(known) or from_comments or any(decided) or motion.event.source:
            yield motion.index, *known, from_comments, motion.event.date_note, *decided, motion.event.source


@table("rule entry#", "motion#")
def inferred_links(analysis: GameAnalysis) -> Iterator[Row]:
    for rule, name in rule_names(analysis.record).items():
        for entry in rule.history:
            if entry.link_inferred:
                yield name, entry.index, index_of(entry.motion)


TABLES = (
    *(games, players, rule_history, motions, ballots, event_tables.speeches, appeals, appeal_ballots, scores),
    *(judgements, judgement_appeals, motion_sources, inferred_links, event_tables.private_messages),
    *(
        event_tables.events,
        event_tables.notes,
        event_tables.refusals,
        event_tables.absences,
        event_tables.rulings,
    ),
    *(event_tables.choices, event_tables.labels),
)


def rule_names(record: Record) -> dict[Rule, str]:
    """The name of each rule's page. Unlike its number, no other rule has it."""
    return {rule: path.removeprefix("rules/") for rule, path in paths_by_rule(record.rules).items()}


def _threshold(motion: Motion) -> Row:
    threshold = motion.division.threshold if motion.division else motion.event.threshold
    if threshold is None or threshold.share is None:
        return None, None, None, threshold and threshold.label
    return threshold.share, threshold.of, threshold.is_inclusive, threshold.label


def _tally(division: Division | None) -> Row:
    tally = division and division.tally
    return (tally.ayes, tally.nays, tally.abstentions) if tally else (None, None, None)


def _votes(subject: int, votes: list[Vote]) -> Iterator[Row]:
    for number, vote in enumerate(votes, 1):
        yield subject, number, vote.placed.turn, vote.by, vote.choice, vote.weight, vote.reason
