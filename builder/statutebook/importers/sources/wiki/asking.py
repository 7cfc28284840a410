"""Asking a wiki's Action API, by its rules of etiquette.

Requests go one at a time, name this program, set `maxlag`, and wait as long as the wiki asks.
"""

from collections.abc import Iterator
from http import HTTPStatus
from typing import Any, TypeVar
from urllib.parse import quote

from statutebook import __version__
from statutebook.importers.settings import Settings
from statutebook.importers.sources.wiki.replies import Continued
from statutebook.importers.web import Client, Refused, Reply, Shape, WrongShape
from statutebook.problems import BadInput, Problem, quoted

# Without an empty "continue", MediaWiki 1.25 says in an older way that there is more.
_COMMON = {"action": "query", "format": "json", "formatversion": "2", "maxlag": "5", "continue": ""}
_USUAL_WAIT = 5
"""In seconds."""
_USE_A_DUMP = "import a dump from its Special:Export"

_Part = TypeVar("_Part", bound=Continued)


class Asker(Client):
    def __init__(self, address: str, settings: Settings) -> None:
        contact = settings.options.contact
        about = (
            quote(contact, safe="@:/ +")
            if contact
            else "an archiver of rulebooks, run by one of this wiki's readers"
        )
        super().__init__(
            address, headers={"User-Agent": f"Statutebook/{__version__} ({about})"}, asks_to_wait=_wait
        )
        self._settings = settings
        self._has_answered = False

    def ask(self, shape: type[Shape], parameters: dict[str, str]) -> Shape:
        try:
            reply = self.send("GET", params=_COMMON | parameters)
            if error := _error(reply):
                what = f"the wiki refuses ({quoted(error.get('code'))}: {quoted(error.get('info'))})"
                raise self.refuse(what, f"{_USE_A_DUMP} instead")
            answer = self.checked(shape, reply)
        except (Refused, WrongShape) as failure:
            raise failure.advising(self._advice(failure.reply.status)) from None
        self._has_answered = True
        return answer

    def ask_in_parts(self, shape: type[_Part], parameters: dict[str, str]) -> Iterator[_Part]:
        followed: list[dict[str, str]] = [{}]
        while True:
            yield (answer := self.ask(shape, parameters | followed[-1]))
            if not answer.continuation:
                return
            continuation = {name: str(value) for name, value in answer.continuation.items()}
            if continuation in followed:
                raise self.refuse(
                    "the wiki gives the same revisions again and again", f"{_USE_A_DUMP} instead"
                )
            followed.append(continuation)

    def refuse(self, what: str, mend: str = f"try again, or {_USE_A_DUMP}") -> BadInput:
        return BadInput(Problem(self.name, None, what, mend))

    def _advice(self, status: int) -> str:
        if status == HTTPStatus.FORBIDDEN and not self._settings.options.contact:
            mend = "many wikis ask who is calling, so give an e-mail address or a web page as 'contact'"
            return self._settings.advice(mend)
        if status in (HTTPStatus.FORBIDDEN, HTTPStatus.UNAUTHORIZED):
            return f"ask the wiki's operators for access, or {_USE_A_DUMP}"
        if self._has_answered:
            return f"try again, or {_USE_A_DUMP}"
        return "give the address of the api.php of MediaWiki 1.25 or later, which Special:Version shows"


def _error(reply: Reply) -> dict[str, Any]:
    error = reply.json.get("error") if isinstance(reply.json, dict) else None
    return error if isinstance(error, dict) else {}


def _wait(reply: Reply) -> float | None:
    return _USUAL_WAIT if _error(reply).get("code") in ("maxlag", "ratelimited") else None
