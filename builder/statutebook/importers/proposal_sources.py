"""Our own sources of proposals. Most of them are slow to load, so each imports its reader only when it is needed."""

import re
from typing import ClassVar

from statutebook.documents.formats import UNREADABLE
from statutebook.importers.documents import READABLE
from statutebook.importers.proposals.combining import combined
from statutebook.importers.proposals.docket import Docket
from statutebook.importers.proposals.files import KeptFile
from statutebook.importers.proposals.settings import (
    AgoraOptions,
    IssueOptions,
    ProseOptions,
    PullRequestOptions,
    TableOptions,
)
from statutebook.importers.proposals.source import ProposalSource
from statutebook.importers.sources.git import GitSource


class Sheets(ProposalSource):
    patterns: ClassVar[tuple[str, ...]] = ("*.csv", "*.tsv", "*.xlsx", "*.xlsm", "*.xls", "*.ods")
    Options = TableOptions
    generality = 1

    def docket(self) -> Docket:
        from statutebook.importers.proposals.prose.records import cases_in_tables
        from statutebook.importers.proposals.table_files import docket_from_table

        if self.wanted == "judgements":
            return cases_in_tables(self.files, self.context)
        return combined([docket_from_table(file, self.context) for file in self.files])


class Bots(Sheets):
    patterns = ("*.json", "*.jsonl", "*.yml", "*.yaml")

    def docket(self) -> Docket:
        from statutebook.importers.proposals.prose.reading import read_prose
        from statutebook.importers.proposals.prose.records import are_single_records

        if are_single_records(self.files, self.context):
            return read_prose(self.files, self.wanted, self.context)
        return super().docket()


class Prose(ProposalSource):
    Options = ProseOptions
    generality = 2

    @classmethod
    def claims(cls, file: KeptFile) -> bool:
        """An ending such as .log or .301 says nothing of a file's format."""
        suffix = file.path.suffix.lower()
        return suffix in READABLE or not (suffix in UNREADABLE or b"\0" in file.opening)

    def docket(self) -> Docket:
        from statutebook.importers.proposals.prose.reading import read_prose

        return read_prose(self.files, self.wanted, self.context)


class MailingList(ProposalSource):
    patterns = ("*.mbox", "*.gz", "*.bz2", "*.xz")
    Options = ProseOptions

    @classmethod
    def claims(cls, file: KeptFile) -> bool:
        """Mailman's monthly archives end in .txt."""
        return super().claims(file) or bool(re.match(rb"\s*From [^\n]*\n[\w-]+:", file.opening))

    def docket(self) -> Docket:
        from statutebook.importers.proposals.threads.mail import read_mail

        return read_mail(self.files, self.wanted, self.context)


class Discord(ProposalSource):
    Options = ProseOptions

    @classmethod
    def claims(cls, file: KeptFile) -> bool:
        return file.opening.lstrip().startswith(b"{") and all(
            re.search(rb'"%b"\s*:\s*\{' % key, file.opening) for key in (b"guild", b"channel")
        )

    def docket(self) -> Docket:
        from statutebook.importers.proposals.threads.discord import read_discord

        return read_discord(self.files, self.wanted, self.context)


class Issues(ProposalSource):
    Options = IssueOptions

    def is_wanted(self) -> bool:
        return bool(self.options.issues)

    def docket(self) -> Docket:
        from statutebook.importers.proposals.threads.issues import read_issues

        return read_issues(self.context)


class PullRequests(ProposalSource):
    Options = PullRequestOptions

    def is_wanted(self) -> bool:
        """Git alone shows those that were merged."""
        return isinstance(self.context.source, GitSource)

    def docket(self) -> Docket:
        from statutebook.importers.proposals.pull_requests import read_pull_requests

        return read_pull_requests(self.context)


class AgoraAssessor(ProposalSource):
    Options = AgoraOptions

    def is_wanted(self) -> bool:
        return bool(self.options.assessor) and self.context.settings.options.kind == "agora"

    def docket(self) -> Docket:
        from statutebook.importers.agora.offices import assessor_docket

        return assessor_docket(self.context.history, self.context.settings)


class AgoraCases(ProposalSource):
    Options = AgoraOptions

    def is_wanted(self) -> bool:
        return bool(self.options.cases) and self.context.settings.options.kind == "agora"

    def docket(self) -> Docket:
        from statutebook.importers.agora.offices import arbitor_docket

        return arbitor_docket(self.context.settings)
