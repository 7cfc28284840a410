"""Leaving out the edits that were reverted, since those were never law.

An edit that restores an earlier text is a revert if it says so, or if only anonymous, hidden or blanking
edits lie between.
One that names a proposal is a change like any other: a repeal also restores an earlier text.
"""

import re
from collections.abc import Iterator
from dataclasses import replace

from diff_match_patch import diff_match_patch

from statutebook.importers.messages import read_message
from statutebook.importers.sources.revision import Revision
from statutebook.importers.sources.wiki.page import Lack, WikiEdit, WikiPage

_SAYS_SO = re.compile(
    r"(?i)\b(?:revert|undo|undid|rv[tv]?\b|roll(?:ed|ing)? ?back|vandal|spam|rückgängig|zurückgesetzt|annul)"
)
_UNDONE = re.compile(r"(?i)\bun(?:do|did) revision (?:\[\[[^|\]]*\|)?(\d+)")
_REACH = 15
"""How far MediaWiki looks for the text that an edit restores. Its rollback has no such limit."""


def standing_edits(page: WikiPage) -> list[WikiEdit]:
    """An edit with the id 0 stands for revisions that are missing."""
    standing: list[WikiEdit] = []
    seen: set[str | None] = set()
    for edit in _with_gaps(page):
        earlier = reversed(range(len(standing))) if edit.content_id and edit.content_id in seen else ()
        restored = next((at for at in earlier if standing[at].content_id == edit.content_id), None)
        seen.add(edit.content_id)
        if restored is not None and _is_revert(
            edit, standing[: restored + 1], standing[restored + 1 :], page
        ):
            del standing[restored + 1 :]
            continue
        if (undone := _UNDONE.search(edit.summary)) and not _names_proposal(edit):
            standing = _without(int(undone[1]), standing, page)
            seen.update(each.content_id for each in standing)
        standing.append(edit)
    return standing


def _with_gaps(page: WikiPage) -> Iterator[WikiEdit]:
    missing = page.missing_parents()
    for edit in page.edits:
        if edit.parent in missing:
            yield WikiEdit(id=0, time=edit.time, lack=Lack.LEFT_OUT)
        yield edit
    if page.may_be_capped:
        yield WikiEdit(id=0, time=page.edits[-1].time, lack=Lack.MAY_BE_CAPPED)


def _is_revert(edit: WikiEdit, before: list[WikiEdit], between: list[WikiEdit], page: WikiPage) -> bool:
    if not between or _names_proposal(edit):
        return False
    editors = {each.editor for each in between}
    is_one_editors_run = len(editors) == 1 and before[-1].editor not in editors
    # In any language, the summary of a rollback links to the contributions of the editor whom it undoes.
    is_rollback = is_one_editors_run and f"/{between[0].editor}|" in edit.summary
    if is_rollback or edit.is_tagged_revert or _SAYS_SO.search(edit.summary):
        # A game that goes back to its old rules, after much play, has not made that play void.
        are_strangers = (editors - {""}).isdisjoint(each.editor for each in (*before, edit))
        if (
            len(between) <= _REACH
            or is_one_editors_run
            or (are_strangers and not any(map(_names_proposal, between)))
        ):
            return True
    length = len(page.text(edit.content_id or ""))
    return all(
        not each.content_id
        or (
            not _names_proposal(each) and (each.is_anonymous or len(page.text(each.content_id)) * 10 < length)
        )
        for each in between
    )


def _names_proposal(edit: WikiEdit) -> bool:
    summary = re.sub(r"(?i)^(?:revert|undo)\w*", "", edit.summary)
    return bool(read_message(Revision(id="", date=None, message=summary), ()).proposal)


def _without(undone: int, standing: list[WikiEdit], page: WikiPage) -> list[WikiEdit]:
    """Where others edited before the undoing, their texts are freed of the edit too. One that cannot be is dropped."""
    index = next((at for at, edit in enumerate(standing) if edit.id == undone), 0)
    bad, good = (standing[index].content_id, standing[index - 1].content_id) if index else (None, None)
    if not (bad and good):
        return standing
    patcher = diff_match_patch()
    patcher.Diff_Timeout, patcher.Match_Threshold, patcher.Match_Distance = 0, 0.1, 10**9
    patches = patcher.patch_make(page.text(bad), page.text(good))
    kept = standing[:index]
    for edit in standing[index + 1 :]:
        if not edit.content_id:
            kept.append(edit)
            continue
        text, applied = patcher.patch_apply(patches, page.text(edit.content_id))
        if all(applied):
            kept.append(replace(edit, content_id=page.store(text)))
    return kept
