"""When an undated passage first stood in the source, which is the latest that it can have happened."""

import datetime
from bisect import bisect_left

from statutebook.importers.proposals.files import KeptFile
from statutebook.importers.proposals.prose.passages import Passage


def first_seen(file: KeptFile, passage: Passage) -> datetime.date | None:
    """A log may have many revisions, so the first that has the opening line is sought by halving."""
    source, versions = file.source, [(revision, content) for revision, content in file.versions if content]
    if not source or not versions:
        return None
    lines = (line for statement in passage.openings for line in statement.lines if not line.is_filler)
    sought = next((line.text.typed or "" for line in lines), "").partition("\n")[0].encode()
    if passage.is_whole_file:
        return versions[0][0].date
    index = bisect_left(versions, True, key=lambda each: bool(sought) and sought in source.read(each[1]))
    return versions[min(index, len(versions) - 1)][0].date
