"""A repository's pull requests and issues, from GitHub's GraphQL API, which alone says what a moderator hid.

Hiding a comment or giving a reaction need not change when a pull request was last updated. So every run
lists who said something and when, which is cheap, and only texts that are new or edited are fetched.
"""

from collections.abc import Callable, Iterator, Sequence
from typing import Any, TypeVar

from statutebook.importers.memory import Memory
from statutebook.importers.proposals import queries
from statutebook.importers.proposals.graphql import TooHeavy, ask, connect
from statutebook.importers.proposals.listed import ListedRequest, shown_text
from statutebook.importers.web import Client
from statutebook.problems import BadInput, Problem
from statutebook.progress import with_progress

Entry = TypeVar("Entry")
Found = TypeVar("Found", bound=queries.Node)
Result = TypeVar("Result")


def fetch_pull_requests(repository: str, memory: Memory) -> list[ListedRequest]:
    with connect(repository) as client:
        reader = _Reader(client)
        pulls = list(
            with_progress(
                reader.listed(repository, queries.PullRequest, queries.PULL_REQUESTS), "Listing pull requests"
            )
        )
        reviews = [(pull, each) for pull in pulls for each in pull.reviews.nodes if each.is_shown]
        inline = reader.inline_comments([each for pull, each in reviews if pull.review_threads.total_count])
        comments = [*(pull.comments.nodes for pull in pulls), *inline.values()]
        shown = [each for group in comments for each in group if each.is_shown]
        texts = reader.texts([*pulls, *(each for _, each in reviews), *shown], "texts", memory)

    def listed(written: queries.Written, **more: Any) -> dict[str, Any]:
        return written.listed(**texts.get(written.version, {}), **more)

    return [
        ListedRequest.model_validate(
            listed(
                pull,
                comments=[
                    *map(listed, pull.comments.nodes),
                    *(
                        listed(each, isInline=True)
                        for one in pull.reviews.nodes
                        for each in inline.get(one.id, ())
                    ),
                ],
                reviews=[listed(each) for each in pull.reviews.nodes],
                reactions=[each.listed() for each in pull.reactions.nodes],
            )
        )
        for pull in pulls
    ]


def fetch_issues(repository: str, memory: Memory) -> list[ListedRequest]:
    with connect(repository) as client:
        reader = _Reader(client)
        issues = list(
            with_progress(reader.listed(repository, queries.Issue, queries.ISSUES), "Listing issues")
        )
        shown = [each for issue in issues for each in issue.comments.nodes if each.is_shown]
        texts = reader.texts([*issues, *shown], "texts of the issues", memory)
    return [
        ListedRequest.model_validate(
            issue.listed(
                **texts.get(issue.version, {}),
                labels=issue.labels.nodes,
                comments=[each.listed(**texts.get(each.version, {})) for each in issue.comments.nodes],
                reactions=[each.listed() for each in issue.reactions.nodes],
            )
        )
        for issue in issues
    ]


class _Reader:
    def __init__(self, client: Client) -> None:
        self.client = client
        self.size = 50
        """How many things are asked about at once."""

    def listed(self, repository: str, kind: type[Found], query: str) -> Iterator[Found]:
        """`kind` is named as GitHub's own type is."""
        owner, name = repository.split("/")
        shape: Any = queries.Repository[kind]  # type: ignore[valid-type]

        def following(after: str | None) -> queries.Page[Found]:
            variables = {"owner": owner, "name": name, "after": after}
            page: queries.Listed[Found] = self._patiently(
                lambda: ask(self.client, shape, query, size=self.size, **variables).page
            )
            if page.total_count and not page.nodes:
                raise self._broken_off()
            return page

        for entry in self._entries(following(None), following):
            for field, value in entry:
                if isinstance(value, queries.Page):
                    self._complete(value, kind.__name__, entry.id, field)
            yield entry

    def inline_comments(self, reviews: Sequence[queries.Review]) -> dict[str, list[queries.Comment]]:
        """Returns them by review. Asking for them with the pull requests would cost a point for each."""
        return {
            thread.id: self._complete(thread.comments, "PullRequestReview", thread.id, "comments")
            for thread in self._nodes(queries.Thread, queries.INLINE, [each.id for each in reviews])
        }

    def texts(
        self, wanted: Sequence[queries.Written], kind: str, memory: Memory
    ) -> dict[str, dict[str, Any]]:
        """Returns them by version. They are kept even if the run fails, and any that is no longer shown is not."""
        name = f"{kind} of {self.client.name.casefold()} at {self.client.address}"
        known = memory.recall(name) or {}
        texts = {each.version: known[each.version] for each in wanted if each.version in known}
        missing = {each.id: each.version for each in wanted if each.version not in texts}
        try:
            for text in with_progress(
                self._nodes(queries.Text, queries.TEXTS, list(missing)), "Fetching texts", len(missing)
            ):
                commits = (
                    self._complete(text.commits, "PullRequest", text.id, "commits") if text.commits else []
                )
                drafts = [{"authoredDate": each.written} for each in commits]
                texts[missing[text.id]] = {"body": shown_text(text.body), "commits": drafts}
        finally:
            memory.keep(name, texts)
        return texts

    def _nodes(self, shape: type[Found], query: str, ids: list[str]) -> Iterator[Found]:
        batch: Any = queries.Nodes[shape]  # type: ignore[valid-type]
        while ids:
            nodes = self._patiently(lambda: ask(self.client, batch, query, ids=ids[: 2 * self.size]).nodes)
            if [each.id for each in nodes] != ids[: 2 * self.size]:
                raise self._broken_off()
            del ids[: len(nodes)]
            yield from nodes

    def _complete(self, page: queries.Page[Entry], kind: str, id_: str, name: str) -> list[Entry]:
        """Adds the rest of a list to its first page, and returns the whole."""
        query = queries.rest_of_list(kind, name)
        shape: Any = queries.Nodes[dict[str, type(page)]]  # type: ignore[misc]

        def following(after: str | None) -> queries.Page[Entry]:
            nodes: list[dict[str, queries.Page[Entry]]] = ask(
                self.client, shape, query, ids=[id_], after=after
            ).nodes
            if not nodes or name not in nodes[0]:
                raise self._broken_off()
            return nodes[0][name]

        page.nodes = list(self._entries(page, following))
        return page.nodes

    def _entries(
        self, page: queries.Page[Entry], following: Callable[[str | None], queries.Page[Entry]]
    ) -> Iterator[Entry]:
        cursors: set[str | None] = {None}
        yield from page.nodes
        while page.has_next:
            if page.cursor in cursors or not page.nodes:
                raise self._broken_off()
            cursors.add(page.cursor)
            if not (page := following(page.cursor)).nodes:
                raise self._broken_off()
            yield from page.nodes

    def _patiently(self, request: Callable[[], Result]) -> Result:
        """GitHub gives up on a query after ten seconds, so one that is too heavy is asked again in smaller parts."""
        while True:
            try:
                return request()
            except TooHeavy:
                if self.size < 10:
                    raise
                self.size //= 3

    def _broken_off(self) -> BadInput:
        return BadInput(Problem(self.client.name, None, "one of GitHub's lists breaks off", "try again"))
