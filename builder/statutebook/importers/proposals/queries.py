"""What is asked of GitHub's GraphQL API, and the shapes that its answers must have."""

from typing import Any, Generic, TypeVar

from pydantic import AliasChoices, AliasPath, AwareDatetime, Field

from statutebook.importers.proposals.listed import CommitId, Count, GitHubModel, Label

_PAGE = "pageInfo { hasNextPage endCursor }"
_WRITTEN = "id author { __typename login } createdAt updatedAt lastEditedAt"
_LISTS = {
    "comments": f"{_WRITTEN} isMinimized",
    "reviews": f"{_WRITTEN} isMinimized state submittedAt",
    "reactions": "content createdAt user { __typename login }",
    "labels": "name",
    "commits": "commit { authoredDate }",
}
"""What is asked of each entry in each of a pull request's lists."""

Entry = TypeVar("Entry")


def _list(name: str, after: str = "null") -> str:
    return f"{name}(first: 100, after: {after}) {{ {_PAGE} nodes {{ {_LISTS[name]} }} }}"


def _of_nodes(fields: str, variables: str = "") -> str:
    return f"query($ids: [ID!]!{variables}) {{ nodes(ids: $ids) {{ {fields} }} }}"


PULL_REQUESTS = f"""query($owner: String!, $name: String!, $size: Int!, $after: String) {{
  repository(owner: $owner, name: $name) {{
    pullRequests(first: $size, after: $after, orderBy: {{field: CREATED_AT, direction: ASC}}) {{
      totalCount {_PAGE}
      nodes {{
        {_WRITTEN} number title url state isDraft closedAt baseRefName headRefOid mergeCommit {{ oid }}
        reviewThreads(first: 1) {{ totalCount }} {_list("comments")} {_list("reviews")} {_list("reactions")}
      }}
    }}
  }}
}}"""
ISSUES = f"""query($owner: String!, $name: String!, $size: Int!, $after: String) {{
  repository(owner: $owner, name: $name) {{
    issues(first: $size, after: $after, orderBy: {{field: CREATED_AT, direction: ASC}}) {{
      totalCount {_PAGE}
      nodes {{
        {_WRITTEN} number title url state closedAt {_list("labels")} {_list("comments")} {_list("reactions")}
      }}
    }}
  }}
}}"""
INLINE = _of_nodes(f"id ... on PullRequestReview {{ {_list('comments')} }}")
TEXTS = _of_nodes(f"id ... on Comment {{ body }} ... on PullRequest {{ {_list('commits')} }}")


def rest_of_list(kind: str, name: str) -> str:
    return _of_nodes(f"... on {kind} {{ {_list(name, '$after')} }}", ", $after: String")


class Page(GitHubModel, Generic[Entry]):
    nodes: list[Entry]
    has_next: bool = Field(validation_alias=AliasPath("pageInfo", "hasNextPage"))
    cursor: str | None = Field(validation_alias=AliasPath("pageInfo", "endCursor"))


class Node(GitHubModel):
    id: str


class _Actor(GitHubModel):
    kind: str = Field(validation_alias="__typename")
    login: str


class _Act(GitHubModel):
    author: _Actor | None = Field(validation_alias=AliasChoices("author", "user"))
    created_at: AwareDatetime

    def listed(self, **more: Any) -> dict[str, Any]:
        """Returns its fields as `gh` would list them."""
        author = self.author and {"login": self.author.login, "is_bot": self.author.kind == "Bot"}
        return self.model_dump(by_alias=True, exclude_none=True) | {"author": author} | more


class _Reaction(_Act):
    content: str


class Written(_Act, Node):
    updated_at: AwareDatetime
    last_edited_at: AwareDatetime | None

    @property
    def version(self) -> str:
        return f"{self.id} {self.updated_at} {self.last_edited_at}"


class Comment(Written):
    is_minimized: bool

    @property
    def is_shown(self) -> bool:
        return not self.is_minimized


class Review(Comment):
    state: str
    submitted_at: AwareDatetime | None

    @property
    def is_shown(self) -> bool:
        return not self.is_minimized and self.state != "PENDING"


class Issue(Written):
    number: int
    title: str
    url: str
    state: str
    closed_at: AwareDatetime | None
    labels: Page[Label]
    comments: Page[Comment]
    reactions: Page[_Reaction]


class PullRequest(Written):
    number: int
    title: str
    url: str
    state: str
    is_draft: bool
    closed_at: AwareDatetime | None
    base_ref_name: str
    head_ref_oid: str
    merge_commit: CommitId | None
    review_threads: Count
    comments: Page[Comment]
    reviews: Page[Review]
    reactions: Page[_Reaction]

    @property
    def version(self) -> str:
        return f"{super().version} {self.head_ref_oid} {self.state}"


class _Commit(GitHubModel):
    written: AwareDatetime = Field(validation_alias=AliasPath("commit", "authoredDate"))


class Text(Node):
    body: str
    commits: Page[_Commit] | None = None


class Thread(Node):
    comments: Page[Comment]


class Nodes(GitHubModel, Generic[Entry]):
    nodes: list[Entry]


class Listed(Page[Entry], Generic[Entry]):
    total_count: int


class Repository(GitHubModel, Generic[Entry]):
    page: Listed[Entry] = Field(
        validation_alias=AliasChoices(
            AliasPath("repository", "pullRequests"), AliasPath("repository", "issues")
        )
    )
