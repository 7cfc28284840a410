"""One page's history from a wiki's Action API, by its rules of etiquette.

Requests go one at a time, name this program, set `maxlag`, and wait as long as the wiki asks.
"""

import datetime
import gzip
import http.client
import json
import time
import urllib.error
import urllib.request
from collections.abc import Iterator
from dataclasses import replace
from typing import Any
from urllib.parse import quote, urlencode, urljoin

from statutebook import __version__
from statutebook.importers.memory import Memory
from statutebook.importers.sources.wiki.page import WikiEdit, WikiPage
from statutebook.problems import BadInput, Problem, quoted
from statutebook.progress import with_progress

_COMMON = {"action": "query", "format": "json", "formatversion": "2", "maxlag": "5"}
_FACTS = "ids|timestamp|user|comment|sha1|tags"
_REVERT_TAGS = {"mw-rollback", "mw-undo"}
_ATTEMPTS = 6
_USUAL_WAIT, _LONGEST_WAIT, _TIMEOUT = 5, 120, 60
"""In seconds."""
_MEND = "give the address of the wiki's api.php, which Special:Version shows"


def fetch_page(address: str, title: str, contact: str | None, memory: Memory) -> WikiPage:
    """Texts are fetched once. The list of revisions is fetched every time, since a wiki can hide an old one."""
    api = _Api(address, contact)
    try:
        return _fetch(api, title, memory)
    except (KeyError, IndexError, TypeError, AttributeError, ValueError):
        raise api.refuse("this does not answer as MediaWiki 1.25 or later does", _MEND) from None


def _fetch(api: "_Api", title: str, memory: Memory) -> WikiPage:
    name = f"page {title} of {api.address}"
    page: WikiPage = memory.recall(name) or WikiPage()
    stored = {edit.id: edit.content_id for edit in page.edits if edit.content_id}
    site = api.get({"meta": "siteinfo", "siprop": "general"}).get("query", {}).get("general", {})
    page.site, page.pages = site.get("sitename"), None
    if "server" in site and "articlepath" in site:
        page.pages = urljoin(api.address, site["server"]) + site["articlepath"]
    listed = []
    for page.title, revision in api.revisions(title, {"rvprop": _FACTS if stored else f"{_FACTS}|content"}):
        if (text := _text(revision)) is not None:
            stored[revision["revid"]] = page.store(text)
        listed.append((_edit(revision), _is_hidden(revision)))
    missing = {edit.id for edit, is_hidden in listed if not is_hidden and edit.id not in stored}
    if missing:
        first = next(edit.id for edit, _ in listed if edit.id in missing)
        for _, revision in api.revisions(title, {"rvprop": "ids|content", "rvstartid": str(first)}):
            if (text := _text(revision)) is not None:
                stored[revision["revid"]] = page.store(text)
    page.edits = [
        replace(edit, content_id=None if is_hidden else stored.get(edit.id)) for edit, is_hidden in listed
    ]
    page.texts = {edit.content_id: page.texts[edit.content_id] for edit in page.edits if edit.content_id}
    # The cache may be saved by a hosted workflow, so it is not told who edited.
    memory.keep(name, replace(page, edits=[replace(edit, editor="", summary="") for edit in page.edits]))
    return page


def _edit(revision: dict[str, Any]) -> WikiEdit:
    return WikiEdit(
        revision["revid"],
        datetime.datetime.fromisoformat(revision["timestamp"]),
        "" if revision.get("userhidden") else revision.get("user", ""),
        bool(revision.get("anon") or revision.get("temp")),
        "" if revision.get("commenthidden") else revision.get("comment", ""),
        None,
        not _REVERT_TAGS.isdisjoint(revision.get("tags", ())),
    )


def _slot(revision: dict[str, Any]) -> dict[str, Any]:
    """Before 1.32 a revision had no slots."""
    return dict(revision.get("slots", {}).get("main", revision))


def _is_hidden(revision: dict[str, Any]) -> bool:
    return bool(revision.get("sha1hidden") or _slot(revision).get("texthidden"))


def _text(revision: dict[str, Any]) -> str | None:
    return None if _is_hidden(revision) else _slot(revision).get("content")


class _Api:
    def __init__(self, address: str, contact: str | None) -> None:
        self.address = address
        about = (
            quote(contact, safe="@:/ +")
            if contact
            else "an archiver of rulebooks, run by one of this wiki's readers"
        )
        self.headers = {
            "User-Agent": f"Statutebook/{__version__} ({about}) Python-urllib",
            "Accept-Encoding": "gzip",
        }

    def revisions(self, title: str, parameters: dict[str, str]) -> Iterator[tuple[str, dict[str, Any]]]:
        """Oldest first, each with the page's own title."""
        query = {"prop": "revisions", "titles": title, "redirects": "1", "rvdir": "newer", "rvlimit": "max"}
        return with_progress(
            self._revisions(title, query | {"rvslots": "main"} | parameters), "Fetching revisions"
        )

    def _revisions(self, title: str, query: dict[str, str]) -> Iterator[tuple[str, dict[str, Any]]]:
        continuation: dict[str, str] = {}
        while True:
            answer = self.get(query | continuation)
            page = answer["query"]["pages"][0]
            if page.get("missing") or page.get("invalid"):
                raise self.refuse(f"there is no page {quoted(title)}", "check --page against the wiki")
            yield from ((page["title"], revision) for revision in page.get("revisions", ()))
            if "continue" not in answer:
                return
            if answer["continue"] == continuation:
                raise self.refuse(
                    "the wiki gives the same revisions again and again", "import a dump of the page"
                )
            continuation = answer["continue"]

    def get(self, parameters: dict[str, str]) -> dict[str, Any]:
        request = urllib.request.Request(
            f"{self.address}?{urlencode(_COMMON | parameters)}", headers=self.headers
        )
        for attempt in range(1, _ATTEMPTS + 1):
            answer, wait = self._send(request)
            error = answer.get("error", {})
            if not error:
                return answer
            if error.get("code") not in ("maxlag", "ratelimited"):
                what = f"the wiki refuses ({error.get('code')}: {quoted(error.get('info'))})"
                raise self.refuse(what, "import a dump from its Special:Export instead")
            if attempt == _ATTEMPTS or wait > _LONGEST_WAIT:
                break
            time.sleep(wait)
        raise self.refuse("the wiki is too busy", "try again later")

    def refuse(self, what: str, mend: str) -> BadInput:
        return BadInput(Problem(self.address, None, what, mend))

    def _send(self, request: urllib.request.Request) -> tuple[dict[str, Any], int]:
        """The answer, and the seconds to wait if it says to try again."""
        try:
            with urllib.request.urlopen(request, timeout=_TIMEOUT) as response:
                content, headers = response.read(), response.headers
            answer = json.loads(
                gzip.decompress(content) if headers.get("Content-Encoding") == "gzip" else content
            )
        except urllib.error.HTTPError as error:
            with error:
                if error.code not in (429, 503):
                    raise self.refuse(f"the server answers {error.code} {error.reason}", _MEND) from None
                answer, headers = {"error": {"code": "ratelimited"}}, error.headers
        except (OSError, EOFError, http.client.HTTPException) as error:
            raise self.refuse(
                f"this cannot be reached ({getattr(error, 'reason', error)})", "check the address"
            ) from None
        wait = headers.get("Retry-After", "")
        return answer, int(wait) if wait.isdecimal() else _USUAL_WAIT
