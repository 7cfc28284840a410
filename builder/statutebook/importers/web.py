"""The one HTTP client, with the one policy for trying again.

The loop is our own because urllib3's `Retry` cannot read a reply's body, where services also say "wait".
"""

import ssl
import time
from collections.abc import Callable, Mapping
from contextlib import suppress
from dataclasses import dataclass
from typing import Any, TypeVar

import requests
from pydantic import BaseModel, ValidationError
from urllib3.exceptions import HTTPError
from urllib3.util import Retry

from statutebook import __version__
from statutebook.problems import BadInput, Problem, quoted

ATTEMPTS = 5
LONGEST_WAIT = 300
"""In seconds. A service that asks for more is better tried in another run."""
_TIMEOUT = 60
_PASSING_STATUSES = (429, 500, 502, 503, 504)
_PASSING_ERRORS = (requests.ConnectionError, requests.Timeout, requests.exceptions.ChunkedEncodingError)

Shape = TypeVar("Shape", bound=BaseModel)


@dataclass(frozen=True, slots=True)
class Reply:
    status: int
    headers: Mapping[str, str]
    """Their names are found in any letter case."""
    text: str
    json: Any
    """None if the body is not JSON."""


class WebFailure(BadInput):
    """A request that failed for good. It is a located error already, and a caller may give better advice."""

    def __init__(self, problem: Problem, reply: Reply | None = None) -> None:
        super().__init__(problem)
        self.problem, self.reply = problem, reply

    def advising(self, mend: str, what: str | None = None) -> BadInput:
        return BadInput(Problem(self.problem.file, self.problem.place, what or self.problem.what, mend))


class Unreachable(WebFailure):
    """No whole reply came."""


class Refused(WebFailure):
    """The reply's status is an error that waiting will not mend."""

    reply: Reply


class Busy(WebFailure):
    """The service still says to wait, or asks for too long a wait."""

    reply: Reply


class WrongShape(WebFailure):
    """The reply is not the JSON that was expected."""

    reply: Reply


class _Session(requests.Session):
    """requests would put a password from ~/.netrc in the place of our token."""

    def __init__(self) -> None:
        super().__init__()
        self.auth = lambda request: request
        # The system's certificates include those of an organisation's own servers.
        self.verify = ssl.get_default_verify_paths().cafile or True

    def rebuild_auth(self, prepared_request: requests.PreparedRequest, response: requests.Response) -> None:
        if self.should_strip_auth(response.url, prepared_request.url or ""):
            prepared_request.headers.pop("Authorization", None)


class Client:
    """Asks one address for JSON. Use it in a `with` block, which closes its connections.

    `name` is where errors are located, and is the address unless it is given. `asks_to_wait` sees every reply.
    It returns the seconds to wait if the service says so in a way of its own, and otherwise None.
    """

    def __init__(
        self,
        address: str,
        *,
        name: str | None = None,
        headers: Mapping[str, str] | None = None,
        asks_to_wait: Callable[[Reply], float | None] = lambda reply: None,
    ) -> None:
        self.address, self.name, self.asks_to_wait = address, name or address, asks_to_wait
        self.session = _Session()
        self.session.headers.update({"User-Agent": f"Statutebook/{__version__}", **(headers or {})})

    def __enter__(self) -> "Client":
        return self

    def __exit__(self, *_: object) -> None:
        self.session.close()

    def get(self, shape: type[Shape], parameters: Mapping[str, str] | None = None) -> Shape:
        return self.checked(shape, self.send("GET", params=parameters))

    def checked(self, shape: type[Shape], reply: Reply) -> Shape:
        """Raises WrongShape, which says where the reply differs but never quotes it."""
        try:
            return shape.model_validate(reply.json)
        except ValidationError as error:
            first = error.errors()[0]
            place = ".".join(map(str, first["loc"]))
            what = f"the reply is not as expected ({first['msg']})"
            problem = Problem(
                self.name,
                f"{quoted(place)} in the reply" if place else None,
                "the reply is not JSON" if reply.json is None else what,
                "check the address",
            )
            raise WrongShape(problem, reply) from None

    def send(self, method: str, *, params: Mapping[str, str] | None = None, json: Any = None) -> Reply:
        """Returns a successful reply. The request may be repeated, so it must change nothing on the server."""
        attempt = 0
        while True:
            attempt += 1
            wait: float = 2 ** (attempt - 1)
            try:
                reply = self._exchange(method, params, json)
            except (OSError, ValueError, HTTPError) as error:
                if attempt == ATTEMPTS or not _may_pass(error):
                    what = f"this cannot be reached ({_first_cause(error)})"
                    raise Unreachable(self._problem(what, "check the address, or try again")) from None
            else:
                if (asked := self._asked_wait(reply)) is None:
                    return reply
                wait = max(wait, asked)
                if attempt == ATTEMPTS or wait > LONGEST_WAIT:
                    what = f"the server is too busy, or out of order (status {reply.status})"
                    raise Busy(self._problem(what, "try again later"), reply)
            time.sleep(wait)

    def _asked_wait(self, reply: Reply) -> float | None:
        """Returns None for a reply that succeeded, and raises Refused if waiting will not help."""
        own, is_success = self.asks_to_wait(reply), 200 <= reply.status < 300
        if own is None and is_success:
            return None
        with suppress(KeyError, HTTPError, ValueError):
            return Retry().parse_retry_after(reply.headers["Retry-After"])
        if own is None and reply.status not in _PASSING_STATUSES:
            what = f"the server answers with status {reply.status}"
            raise Refused(self._problem(what, "check the address"), reply)
        return own or 0

    def _exchange(self, method: str, params: Mapping[str, str] | None, json: Any) -> Reply:
        response = self.session.request(method, self.address, params=params, json=json, timeout=_TIMEOUT)
        response.encoding, content = "utf-8", None
        with suppress(ValueError, RecursionError):
            content = response.json()
        return Reply(response.status_code, response.headers, response.text, content)

    def _problem(self, what: str, mend: str) -> Problem:
        return Problem(self.name, None, what, mend)


def _may_pass(error: Exception) -> bool:
    return isinstance(error, _PASSING_ERRORS) and not isinstance(error, requests.exceptions.SSLError)


def _first_cause(error: BaseException) -> str:
    """The system's own words are the plainest. Those of the libraries may quote a header, and so a token."""
    while cause := error.__cause__ or error.__context__:
        error = cause
    return getattr(error, "strerror", None) or type(error).__name__
