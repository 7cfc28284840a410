"""Whether each listed pull request became law. GitHub also says "merged" of one that went into a side branch."""

from collections.abc import Sequence
from dataclasses import replace
from typing import NamedTuple

from statutebook.importers.proposals.docket import Docket
from statutebook.importers.proposals.listed import ListedRequest
from statutebook.importers.proposals.merges import MergedRequest, merged_requests
from statutebook.importers.sources.git import GitSource
from statutebook.importers.sources.git.landings import Landing

_REBASED = "Read as one change each, because they were merged with no merge commit"
_NOT_IN_THE_CLONE = "Merged pull requests that are not in this history (if the clone is behind, fetch it)"
_START_UNKNOWN = (
    "Fast-forwarded pull requests whose earlier commits, if any, count as changes of their own "
    "(name the repository in the place of the saved list)"
)


class Fate(NamedTuple):
    is_carried: bool
    merged: MergedRequest | None = None
    """The revision that is its own, if it has one."""
    diversion: str | None = None
    """Why it did not carry although it was merged."""


class Fates:
    def __init__(self, source: GitSource, listed: Sequence[ListedRequest], docket: Docket) -> None:
        self.docket, self.merged = docket, _with_stated(merged_requests(source), source, listed)
        repository = source.repository
        self.ancestors = set(repository.log(repository.head) if listed else ())
        # Tagged editions are only some of the commits of the line.
        self.line = set(
            repository.log("--first-parent", repository.head) if listed and source.options.tags else ()
        )
        self.line |= {each.id for each in source.revisions}
        self.trunks = {each.base_ref_name for each in listed if each.merged_as in self.line}
        """The names that the branch of the rules has had."""
        self.trunks.update(
            repository.git(
                "for-each-ref", f"--points-at={repository.head}", "--format=%(refname:strip=2)", "refs/heads"
            ).split()
        )
        for each in source.revisions:
            if isinstance(each, Landing) and each.length > 1:
                request = f", pull request {each.number}" if each.number else ""
                docket.notice(_REBASED, f"{each.id[:7]}  {each.length} commits{request}")

    def of(self, request: ListedRequest) -> Fate:
        number, base = str(request.number), request.base_ref_name
        if merged := self.merged.get(number):
            if request.head_ref_oid == merged.revision.id and not request.drafts:
                self.docket.notice(_START_UNKNOWN, f"pull request {number}")
            return Fate(True, merged)
        if not request.is_merged or request.merged_as in self.line or not (base or request.merged_as):
            return Fate(request.is_merged)
        if base and base not in self.trunks:
            return Fate(False, diversion=f"Merged into the branch {base}")
        if request.merged_as not in self.ancestors:
            self.docket.notice(_NOT_IN_THE_CLONE, f"pull request {number}")
        return (
            Fate(True) if base else Fate(False, diversion="Merged, but not into the history of these rules")
        )


def _with_stated(
    shown: dict[str, MergedRequest], source: GitSource, listed: Sequence[ListedRequest]
) -> dict[str, MergedRequest]:
    """The list knows better than a message, whose number may be an issue's or one of another repository.

    Where one commit merged several pull requests, it belongs to the one that its message names.
    """
    revisions = {each.id: each for each in source.revisions}
    stated = {str(each.number): revisions[each.merged_as] for each in listed if each.merged_as in revisions}
    named = {each.revision.id: each for each in shown.values()}
    owners = {revision.id: number for number, revision in stated.items()}
    owners |= {id_: each.number for id_, each in named.items() if stated.get(each.number) is each.revision}
    merged = {each.number: each for id_, each in named.items() if id_ not in owners}
    for id_, number in owners.items():
        known = named.get(id_) or MergedRequest(number, None, revisions[id_].author, revisions[id_], None)
        merged[number] = replace(known, number=number, url=known.url if known.number == number else None)
    return merged
