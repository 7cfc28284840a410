"""Leaving out the edits that were reverted, since those were never law.

An edit that restores an earlier text is a revert if it says so, or if only anonymous, hidden or blanking
edits lie between.
One that names a proposal is a change like any other: a repeal also restores an earlier text.
"""

import re
from dataclasses import replace

from diff_match_patch import diff_match_patch

from statutebook.importers.messages import read_message
from statutebook.importers.sources.revision import Revision
from statutebook.importers.sources.wiki.page import WikiEdit, WikiPage

_SAYS_SO = re.compile(
    r"(?i)\b(?:revert|undo|undid|rv[tv]?\b|roll(?:ed|ing)? ?back|vandal|spam|rückgängig|zurückgesetzt|annul)"
)
_UNDONE = re.compile(r"(?i)\bun(?:do|did) revision (?:\[\[[^|\]]*\|)?(\d+)")
_REACH = 15
"""How many edits a revert can undo. MediaWiki itself looks no further."""


def standing_edits(page: WikiPage) -> list[WikiEdit]:
    standing: list[WikiEdit] = []
    for edit in sorted(
        {edit.id: edit for edit in page.edits}.values(), key=lambda edit: (edit.time, edit.id)
    ):
        recent = range(len(standing) - 2, max(len(standing) - 2 - _REACH, -1), -1)
        restored = next(
            (at for at in recent if edit.content_id and standing[at].content_id == edit.content_id), None
        )
        if restored is not None and _is_revert(edit, standing[restored + 1 :], page):
            del standing[restored + 1 :]
            continue
        if (undone := _UNDONE.search(edit.summary)) and not _names_proposal(edit):
            standing = _without(int(undone[1]), standing, page)
        standing.append(edit)
    return standing


def _is_revert(edit: WikiEdit, between: list[WikiEdit], page: WikiPage) -> bool:
    if _names_proposal(edit):
        return False
    if edit.is_tagged_revert or _SAYS_SO.search(edit.summary):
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
