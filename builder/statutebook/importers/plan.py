"""The plan of an import: which files are the law in which period, and how they are cut into rules."""

from bisect import bisect_right
from collections.abc import Sequence
from contextlib import suppress
from dataclasses import asdict, replace
from typing import Annotated, Any, get_args

from pydantic import AfterValidator, Field

from statutebook.events.base import Model
from statutebook.events.values import Date, Text, Texts, one_of, parse_date
from statutebook.importers.sources.revision import Revision, Snapshot
from statutebook.problems import quoted
from statutebook.rulebooks.cut import FILE_BY_FILE, SPLITS_FOR, Cut, Split, Wish
from statutebook.rulebooks.levels.styles import style_like

_SHORTEST_ID = 7
_COMMIT_LENGTH = 40


def checked_levels(levels: tuple[str, ...]) -> tuple[str, ...]:
    if odd := [each for each in levels if not style_like(each)]:
        mend = "write how the first such part opens, as in 'Article 1', '1.1', '(a)', '##' or '**Bold**'"
        raise ValueError(f"{quoted(odd[0])} could not open a part, {mend}")
    return levels


class Period(Model):
    """It lasts until the next one begins. Its last fields are those of a `Cut`."""

    from_: Text | None = Field(default=None, alias="from")
    """Its first revision, or a day."""
    date: Date | None = None
    """That of its first revision, for whoever reads the plan."""
    rules: Texts = ()
    heading: Text | None = None
    """The user's pattern, as it was when the period was planned."""
    split: Annotated[Split, one_of(*get_args(Split))] | None = None
    levels: Annotated[Texts, AfterValidator(checked_levels)] = ()
    under: Text | None = None
    preface: bool = False
    sections: bool = False
    leave_out: Texts = ()

    @classmethod
    def of(cls, snapshot: Snapshot, cut: Cut, heading: str | None) -> "Period":
        revision = snapshot.revision
        return cls(
            from_=short_id(revision.id),
            date=revision.date,
            rules=snapshot.patterns,
            heading=heading,
            **asdict(cut),
        )

    @property
    def cut(self) -> Cut | None:
        return self.split and Cut(
            self.split, self.levels, self.under, self.preface, self.sections, self.leave_out
        )

    def written(self) -> dict[str, Any]:
        return self.model_dump(mode="json", exclude_defaults=True)


def short_id(name: str, digits: int = 12) -> str:
    """Twelve digits tell a commit from every other, even in a large repository."""
    return name[:digits] if len(name) >= _COMMIT_LENGTH and name.isalnum() else name


def is_named(revision: Revision, name: str) -> bool:
    """By its id, the first seven digits or more of a commit's, or a tag's name."""
    is_short_for = (
        len(name) >= _SHORTEST_ID and len(revision.id) >= _COMMIT_LENGTH and revision.id.startswith(name)
    )
    return is_short_for or name in (revision.id, revision.message)


def start_of(period: Period, revisions: Sequence[Revision]) -> int | None:
    """The index of its first revision, or None if the source has none such."""
    if not (name := period.from_):
        return 0
    if (named := next((at for at, each in enumerate(revisions) if is_named(each, name)), None)) is not None:
        return named
    with suppress(ValueError):
        day = None if name.isdecimal() else parse_date(name)
        return next((at for at, each in enumerate(revisions) if day and each.date and each.date >= day), None)
    return None


def still_holds(
    plan: Sequence[Period],
    revisions: Sequence[Revision],
    split: Wish | None,
    levels: tuple[str, ...],
    heading: str | None,
) -> bool:
    """A saved plan is made afresh if the history was rewritten, or the user has since asked for another cut."""
    cuts = (None, *FILE_BY_FILE, *SPLITS_FOR[split]) if split else None
    named = {period.levels for period in plan if period.split == "levels"}
    is_file_by_file = all(period.split in FILE_BY_FILE for period in plan)
    return (is_file_by_file or named == ({levels} if levels else set())) and all(
        start_of(period, revisions) is not None
        and period.heading == heading
        and (not cuts or period.split in cuts)
        for period in plan
    )


def planned(
    snapshots: Sequence[Snapshot], revisions: Sequence[Revision], plan: Sequence[Period]
) -> list[Snapshot]:
    """Gives each snapshot the cut of its period."""
    periods = sorted(((start_of(each, revisions) or 0, at) for at, each in enumerate(plan)))
    order = {revision.id: at for at, revision in enumerate(revisions)}
    found, last = [], 0
    for snapshot in snapshots:
        count = bisect_right(periods, (order.get(snapshot.revision.id, -1), len(plan)))
        if count and snapshot.rules:
            is_first = count != last and snapshot.base is None
            snapshot = replace(snapshot, cut=plan[periods[count - 1][1]].cut, opens_period=is_first)
            last = count if is_first else last
        found.append(snapshot)
    return found
