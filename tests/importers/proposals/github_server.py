"""A stand-in for GitHub, which runs each query against the part of its schema that we use."""

import json
from itertools import count

from graphql import GraphQLError, build_schema, graphql_sync

TOKEN = "ghp_SECRET"
_WRITTEN = (
    "id: ID! author: Actor body: String! createdAt: DateTime! updatedAt: DateTime! lastEditedAt: DateTime"
)
_PAGED = "(first: Int, after: String)"
_LISTED = (
    "PullRequest IssueComment PullRequestReview PullRequestReviewComment PullRequestReviewThread Reaction "
    "PullRequestCommit Issue Label"
)
SCHEMA = build_schema(
    f"""
    scalar DateTime scalar URI scalar GitObjectID
    enum IssueOrderField {{ CREATED_AT }}
    enum OrderDirection {{ ASC }}
    enum PullRequestState {{ OPEN CLOSED MERGED }}
    enum PullRequestReviewState {{ PENDING COMMENTED APPROVED CHANGES_REQUESTED DISMISSED }}
    enum ReactionContent {{ THUMBS_UP THUMBS_DOWN HEART }}
    input IssueOrder {{ field: IssueOrderField! direction: OrderDirection! }}
    interface Node {{ id: ID! }}
    interface Actor {{ login: String! }}
    interface Comment {{ {_WRITTEN} }}
    type User implements Actor {{ login: String! }}
    type Bot implements Actor {{ login: String! }}
    type PageInfo {{ hasNextPage: Boolean! endCursor: String }}
    type Commit {{ oid: GitObjectID! authoredDate: DateTime! }}
    type PullRequestCommit {{ commit: Commit! }}
    type PullRequestReviewThread {{ id: ID! }}
    type Reaction {{ content: ReactionContent! createdAt: DateTime! user: User }}
    type IssueComment implements Node & Comment {{ {_WRITTEN} isMinimized: Boolean! }}
    type PullRequestReviewComment implements Node & Comment {{ {_WRITTEN} isMinimized: Boolean! }}
    type PullRequestReview implements Node & Comment {{
        {_WRITTEN} isMinimized: Boolean! state: PullRequestReviewState! submittedAt: DateTime
        comments{_PAGED}: PullRequestReviewCommentConnection!
    }}
    type PullRequest implements Node & Comment {{
        {_WRITTEN} number: Int! title: String! url: URI! state: PullRequestState! isDraft: Boolean!
        closedAt: DateTime baseRefName: String! headRefOid: GitObjectID! mergeCommit: Commit
        comments{_PAGED}: IssueCommentConnection! reviews{_PAGED}: PullRequestReviewConnection
        reactions{_PAGED}: ReactionConnection! commits{_PAGED}: PullRequestCommitConnection!
        reviewThreads{_PAGED}: PullRequestReviewThreadConnection!
    }}
    enum IssueState {{ OPEN CLOSED }}
    type Label {{ name: String! }}
    type Issue implements Node & Comment {{
        {_WRITTEN} number: Int! title: String! url: URI! state: IssueState! closedAt: DateTime
        comments{_PAGED}: IssueCommentConnection! reactions{_PAGED}: ReactionConnection! labels{_PAGED}: LabelConnection
    }}
    type Repository {{
        pullRequests(first: Int, after: String, orderBy: IssueOrder): PullRequestConnection!
        issues(first: Int, after: String, orderBy: IssueOrder): IssueConnection!
    }}
    type Query {{ repository(owner: String!, name: String!): Repository nodes(ids: [ID!]!): [Node]! }}
    """
    + "".join(
        f"type {name}Connection {{ nodes: [{name}] pageInfo: PageInfo! totalCount: Int! }}"
        for name in _LISTED.split()
    )
)


def at(hour):
    return f"2020-01-02T{hour:02}:00:00Z"


class GitHub:
    def __init__(self):
        self.pulls, self.nodes, self.ids, self.waits = [], {}, count(), []
        self.requests = self.points = 0
        self.sent, self.issues = [], []
        self.tamper = lambda reply: None
        """It may change a reply's JSON, or return a status, headers and a body in its place."""

    def written(self, kind, login, body, hour, **fields):
        """A login of None is a deleted account."""
        author = login and {"__typename": "Bot" if login == "ci" else "User", "login": login}
        node = {"__typename": kind, "id": f"N{next(self.ids)}", "author": author, "body": body}
        node |= {"createdAt": at(hour), "updatedAt": at(hour), "isMinimized": False} | fields
        self.nodes[node["id"]] = node
        return node

    def pull(self, number, state="CLOSED", body="Why not?", **fields):
        usual = {
            "number": number,
            "title": f"Idea {number}",
            "url": f"https://github.com/owner/game/pull/{number}",
        }
        usual |= {"state": state, "isDraft": False, "closedAt": None if state == "OPEN" else at(20)}
        usual |= {"baseRefName": "main", "headRefOid": "0" * 40}
        usual |= {name: [] for name in ("comments", "reviews", "reactions", "commits", "reviewThreads")}
        self.pulls.append(self.written("PullRequest", "bob", body, 1, **usual | fields))
        return self.pulls[-1]

    def issue(self, number, title, **fields):
        usual = {"number": number, "title": title, "url": f"https://github.com/owner/game/issues/{number}"}
        usual |= {"state": "CLOSED", "closedAt": at(20), "comments": [], "reactions": [], "labels": []}
        self.issues.append(self.written("Issue", "bob", "Why not?", 1, **usual | fields))
        return self.issues[-1]

    def comment(self, pull, login, body, hour=2, **fields):
        pull["comments"].append(self.written("IssueComment", login, body, hour, **fields))
        return pull["comments"][-1]

    def review(self, pull, login, state, body="", inline=(), **fields):
        comments = [self.written("PullRequestReviewComment", login, text, 2) for text in inline]
        fields = {
            "state": state,
            "submittedAt": None if state == "PENDING" else at(3),
            "comments": comments,
        } | fields
        pull["reviews"].append(self.written("PullRequestReview", login, body, 2, **fields))
        pull["reviewThreads"] += comments
        return pull["reviews"][-1]

    def react(self, pull, login, content, hour=2):
        pull["reactions"].append(
            {"user": login and {"login": login}, "content": content, "createdAt": at(hour)}
        )

    def answer(self, request):
        if request.path != "/api/graphql" or request.headers["Authorization"] != f"Bearer {TOKEN}":
            return 401, {}, {"message": "Bad credentials"}
        asked, self.lists_read = json.loads(request.body), 0
        result = graphql_sync(
            SCHEMA, asked["query"], variable_values=asked["variables"], field_resolver=self.field
        )
        self.requests += 1
        self.points += max(round(self.lists_read / 100), 1)
        reply = result.formatted
        for error in reply.get("errors", ()):
            error.update(error.pop("extensions", {}))
        self.sent.append(json.dumps(reply))
        return self.tamper(reply) or (200, {}, reply)

    def field(self, source, info, **arguments):
        if source is None and "ids" in arguments:
            assert len(arguments["ids"]) <= 100
            return [self.nodes[each] for each in arguments["ids"]]
        if source is None:
            if (arguments["owner"], arguments["name"]) != ("owner", "game"):
                raise GraphQLError("Could not resolve to a Repository", extensions={"type": "NOT_FOUND"})
            return {"pullRequests": self.pulls, "issues": self.issues}
        value = source.get(info.field_name)
        if not str(info.return_type).rstrip("!").endswith("Connection"):
            return value
        assert 1 <= arguments["first"] <= 100
        self.lists_read += 1
        start = int(arguments.get("after") or 0)
        end = start + arguments["first"]
        page = {"hasNextPage": end < len(value), "endCursor": str(end) if value else None}
        return {"nodes": value[start:end], "totalCount": len(value), "pageInfo": page}
