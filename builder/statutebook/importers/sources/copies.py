"""A folder of dated copies of one rulebook."""

import datetime
import hashlib
from collections.abc import Iterator
from contextlib import suppress
from pathlib import Path

from statutebook.documents.formats import UNREADABLE, suffix_of
from statutebook.documents.model import Unreadable
from statutebook.events import SourcePart
from statutebook.importers.documents import READABLE, without_front_pages
from statutebook.importers.proposals.files import in_source, on_disk
from statutebook.importers.settings import Settings
from statutebook.importers.sources.dates import date_in, has_date
from statutebook.importers.sources.revision import Gap, Revision, Snapshot, Source
from statutebook.problems import BadInput, Problem, quoted, suggest
from statutebook.readers.files import ADDITIONS, COMMENTARY, IMPORTED_SETTINGS, LOGS, SETTINGS, read_bytes

_NOT_COPIES = {*LOGS, *SETTINGS, IMPORTED_SETTINGS, COMMENTARY, ADDITIONS}
_NO_DOCUMENTS = {".png", ".jpg", ".jpeg", ".gif", ".svg", ".zip", ".csv", ".xlsx", ".ods"}
_TITLE_LENGTH = 200
_WORDS_IN_A_DATELINE = 7


class CopiesSource(Source):
    has_drafts = False

    def __init__(self, folder: Path, settings: Settings) -> None:
        super().__init__(str(folder))
        if not folder.is_dir():
            raise self.refuse("there is no such folder", "name the folder that holds the copies")
        self.folder, self.settings = folder, settings
        self._paths: dict[str, Path] = {}
        own = {name: self._content_id(name) for name in self._names()}
        self.learn_formats(own.items())
        contents = self.wholes(own, self._included)[0]
        for day, name in self._in_order(contents):
            revision = Revision(id=name, date=day, message=f"Copy of {day.day} {day:%B %Y}")
            self.revisions.append(revision)
            self.snapshots.append(Snapshot(revision, {name: contents[name]}))
        self.coverage = (
            "Imported from dated copies of the rules. A change is dated by the first copy that shows it, and there"
            " are no votes, debate or defeated proposals."
        )

    def read(self, content_id: str) -> bytes:
        return read_bytes(self._paths[content_id])

    def paths(self) -> set[str]:
        return {path.relative_to(self.folder).as_posix() for path in self.folder.rglob("*") if path.is_file()}

    def latest(self, path: str) -> bytes | None:
        return (
            read_bytes(file) if not path.startswith(".") and (file := self.folder / path).is_file() else None
        )

    def how_to_mend(self, gap: Gap) -> Problem | None:
        if suffix_of(name := gap.revision.id) in UNREADABLE:
            return None
        mend = "open its rules as the other copies do, or list it in 'accept' or 'leave_out'"
        if gap.kind == "unreadable":
            mend = "mend this copy (text must be UTF-8), or list it in 'leave_out'"
        return Problem(
            str(self.folder / name), None, gap.reason.replace(name, "it", 1), self.settings.advice(mend)
        )

    def passed_over(self) -> list[SourcePart]:
        return [SourcePart(name=name, note="not taken for a copy") for name in self._unread]

    def name_of(self, snapshot: Snapshot) -> str:
        return "Dated copies"

    def _content_id(self, name: str) -> str:
        content_id = hashlib.sha256(read_bytes(self.folder / name)).hexdigest()
        self._paths[content_id] = self.folder / name
        return content_id

    def _included(self, name: str) -> str | None:
        """Only a file that is really inside the folder, and not one elsewhere that a link leads to."""
        file = self.folder / name
        is_inside = file.is_file() and file.resolve().is_relative_to(self.folder.resolve())
        return self._content_id(name) if is_inside else None

    def _names(self) -> list[str]:
        options = self.settings.options
        files = map(Path, self.paths())
        # Word keeps a lock file beside a document that is open, and a browser a folder beside a saved page.
        present = {
            file.as_posix()
            for file in files
            if not any(
                part.startswith((".", "~$", "__MACOSX")) or part.endswith("_files") for part in file.parts
            )
        }
        for name in options.copies.keys() - present:
            mend = suggest(name, present, "give its name as it is in the folder")
            raise BadInput(self.settings.problem(("copies", name), f"there is no copy {quoted(name)}", mend))
        self.left_out = present.intersection(options.leave_out)
        others = {*self.left_out, *_NOT_COPIES, options.roster}
        for pattern in (*options.proposals, *options.judgements):
            floor = {path.resolve() for path in on_disk(pattern, self.settings)}
            others |= {
                *in_source(pattern, self),
                *(name for name in present if (self.folder / name).resolve() in floor),
            }
        documents = {
            name
            for name in present - others
            if suffix_of(name) in READABLE or suffix_of(name) in UNREADABLE or has_date(name)
        }
        documents -= {name for name in documents if suffix_of(name) in _NO_DOCUMENTS}
        names = (
            without_front_pages(documents)
            | {name for name in documents if has_date(name)}
            | options.copies.keys()
        )
        self._unread = sorted(present - names - others)
        if not names:
            raise self.refuse(
                "there are no documents here", "name a folder of files such as Markdown, text, HTML or Word"
            )
        return sorted(names)

    def _in_order(self, contents: dict[str, str]) -> Iterator[tuple[datetime.date, str]]:
        problems, days = [], dict[datetime.date, list[str]]()
        for name in contents:
            try:
                days.setdefault(
                    self.settings.options.copies.get(name) or self._date(name, contents[name]), []
                ).append(name)
            except ValueError as error:
                mend = f"put it in the name as YYYY-MM-DD, or write copies: {{{name}: YYYY-MM-DD}}"
                problems.append(
                    Problem(str(self.folder / name), None, str(error), self.settings.advice(mend))
                )
        for day, names in sorted(days.items()):
            # A PDF beside the document that it was printed from says nothing more.
            first, *rest = [name for name in names if suffix_of(name) not in UNREADABLE] or names[:1]
            for name in (name for name in rest if contents[name] != contents[first]):
                mend = self.settings.advice("date one of them in 'copies', or list one in 'leave_out'")
                problems.append(
                    Problem(str(self.folder / name), None, f"{quoted(first)} is of {day} too", mend)
                )
            yield day, first
        if problems:
            raise BadInput(*problems)

    def _date(self, name: str, content_id: str) -> datetime.date:
        """From the name, or else the title. When a file was last saved says nothing of the rules."""
        try:
            day = date_in(name) or date_in(self._title(name, content_id))
        except ValueError as error:
            raise ValueError(f"the date is not clear ({str(error).partition(', write')[0]})") from None
        if day is None:
            raise ValueError("neither the name nor the title has a whole date")
        return day

    def _title(self, name: str, content_id: str) -> str:
        """The first line, with a second that is little more than a date."""
        with suppress(Unreadable):
            outline = self.outline({name: content_id}, None)
            first, second, *_ = (
                *(line.shown for part in outline.parts[:3] for line in part.lines if line.shown),
                "",
                "",
            )
            stated = (outline.fields.get("date", ""), outline.fields.get("title", ""), first[:_TITLE_LENGTH])
            return next(
                filter(has_date, stated), second if len(second.split()) <= _WORDS_IN_A_DATELINE else ""
            )
        return ""
