"""Pull requests in a clone, and lists of them as `gh` saves them."""

import json


def branch(clone, number, rules, author="Somebody"):
    clone.git("switch", "--detach")
    head = clone.revise(rules, GIT_AUTHOR_NAME=author)
    clone.git("update-ref", f"refs/pull/{number}/head", head)
    clone.git("switch", "main")
    return head


def merge(clone, number, origin, title, rules, author="Somebody"):
    head = branch(clone, number, rules, author)
    clone.git("merge", "--no-ff", head, "-m", f"Merge pull request #{number} from {origin}\n\n{title}")


def said(login, body, hour, **fields):
    return {"author": {"login": login}, "body": body, "createdAt": f"2020-01-02T{hour:02}:00:00Z"} | fields


def listed(number, state, comments=(), reviews=()):
    closed = None if state == "OPEN" else "2020-01-02T20:00:00Z"
    fields = {"number": number, "title": f"Idea {number}", "state": state, "closedAt": closed}
    return said("bob", "Why not?", 1) | fields | {"comments": comments, "reviews": reviews}


def from_file(clone, *requests):
    path = clone.path.parent / "pulls.json"
    path.write_text(json.dumps(requests), encoding="utf-8")
    return "--pull-requests", path
