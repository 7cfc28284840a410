"""A game's observations: its story, the editor's commentary, what stands out, and its figures."""

from typing import NamedTuple

from statutebook.analysis.statuses import ChangeStatus, MotionStatus
from statutebook.pages.charts.changes import ChangeChart, change_chart
from statutebook.pages.charts.grids import Grid, agreement_grid, message_grid
from statutebook.pages.game.context import GameContext
from statutebook.pages.lawtext import SetText, Texts
from statutebook.pages.reports.remarks import ObservationView, StoryLine, observation_view, story_lines
from statutebook.pages.views import PageView


class FiguresView(NamedTuple):
    turns: int
    motions: tuple[tuple[MotionStatus, int], ...]
    adoptions: tuple[tuple[ChangeStatus, int], ...]
    others: tuple[tuple[str, int], ...]
    refusals: tuple[tuple[str, int], ...]
    lacks_defeats: bool


class ObservationsView(NamedTuple):
    story: tuple[StoryLine, ...]
    commentary: SetText | None
    observations: tuple[ObservationView, ...]
    changes: ChangeChart | None
    agreement: Grid | None
    ballots_are_comments: bool
    messages: Grid | None
    figures: FiguresView


def observations_page(game: GameContext) -> PageView:
    to, record, analysis = game.links("observations"), game.record, game.analysis
    rule_paths, figures = list(game.rule_paths.values()), analysis.figures
    proposal_paths = [game.page_names[motion] for motion in record.motions if game.has_proposal_pages]
    view = ObservationsView(
        story=story_lines(game, to),
        commentary=Texts(analysis, to).commentary(record.game.commentary) if record.game.commentary else None,
        observations=tuple(
            observation_view(each, game.templates.words, rule_paths, proposal_paths)
            for each in analysis.observations
        ),
        changes=change_chart(game, to),
        agreement=agreement_grid(record, analysis.course.sides),
        ballots_are_comments=any(vote.from_comment for motion in record.motions for vote in motion.votes),
        messages=message_grid(analysis.course.messages),
        figures=FiguresView(
            turns=record.last_turn,
            motions=tuple(
                (MotionStatus(code), count) for code, count in figures.motions_by_status.most_common()
            ),
            adoptions=tuple((ChangeStatus(change), count) for change, count in figures.adoptions.items()),
            others=tuple(figures.others.items()),
            refusals=tuple(figures.refusals.items()),
            lacks_defeats="defeats" in record.unrecorded,
        ),
    )
    return game.page(to, "reports/observations", view)
