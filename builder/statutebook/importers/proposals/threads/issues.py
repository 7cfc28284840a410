"""GitHub's issues as threads."""

from dataclasses import replace

from statutebook.importers.proposals.discussion import posts_of
from statutebook.importers.proposals.docket import Docket
from statutebook.importers.proposals.listed import BOT, ListedRequest
from statutebook.importers.proposals.listing import ISSUES, listed_on_github, name_of_list
from statutebook.importers.proposals.source import Context
from statutebook.importers.proposals.threads.posts import Post, Thread
from statutebook.importers.proposals.threads.reading import ThreadReader


def read_issues(context: Context) -> Docket:
    name, reader = context.settings.options.issues or "", ThreadReader("proposals", context)
    listed = listed_on_github(ISSUES, name, context.settings, context.memory)
    threads = [_thread(each, reader) for each in listed]
    docket = reader.read(threads)
    if others := reader.unpublished(threads):
        docket.notice(
            "Issues left out, as they are no proposal or case", ", ".join(each.issue or "" for each in others)
        )
    docket.read.append(name_of_list(ISSUES, name))
    return docket


def _thread(issue: ListedRequest, reader: ThreadReader) -> Thread:
    names, place = reader.context.names, f"issue {issue.number}"
    later = list(posts_of(issue, place, names, reader.voting, reader.docket))
    reactions = tuple(each for each in later if not each.text)
    by = names.spelt(issue.login) or "A deleted account"
    first = Post(by, issue.created_at, issue.text, place, may_vote=not by.endswith(BOT), reactions=reactions)
    comments = [replace(each, choice=None, is_reply=True) for each in later if each.text]
    return Thread(
        issue.title or "(no title)",
        [first, *comments],
        labels=tuple(each.name for each in issue.labels or ()),
        url=issue.url,
        issue=str(issue.number),
        closed=None if issue.is_open else issue.ended,
        thumbs=issue.thumbs,
    )
