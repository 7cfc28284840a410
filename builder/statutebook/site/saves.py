"""While serving: never answering with a page from before a save.

MkDocs notices a save only after a while, and then holds every request until the whole site is built. So each request
first looks at the files itself. A page of a game that was saved is made at once, and any other waits for the build.
"""

import gc
import json
import mimetypes
import os
import threading
import time
from collections.abc import Callable, Iterable, Sequence
from contextlib import suppress
from pathlib import Path
from typing import NamedTuple
from wsgiref.types import StartResponse, WSGIApplication, WSGIEnvironment

from statutebook.site.digests import digest
from statutebook.site.frames import Frames
from statutebook.site.jobs import GameJob
from statutebook.site.on_demand import SavedGame
from statutebook.site.preview import with_html_changed
from statutebook.site.stamps import Stamp, stamps_at

_STATE = "/statutebook-state/"
_PATIENCE = 5
"""In seconds. If no build has begun by then, MkDocs did not take the change for one."""
_WATCH = """<script>
(async () => {
  for (let state = %(state)s; state === %(state)s; await new Promise((done) => setTimeout(done, 200))) {
    if (!document.hidden) state = await fetch(%(address)s).then((answer) => answer.text(), () => state);
  }
  location.reload();
})();
</script>"""


class Built(NamedTuple):
    """What a build leaves, with which a page can be made without another."""

    jobs: Sequence[GameJob]
    frames: Frames | None


class Inputs(NamedTuple):
    games: dict[str, Stamp]
    site: dict[str, Stamp]

    def of_game(self, job: GameJob) -> str:
        folder = f"{job.folder.path.absolute()}{os.sep}"
        return digest(sorted(each for each in self.games.items() if each[0].startswith(folder)))


class Saves:
    def __init__(
        self, archive: Path, sources: Sequence[Path], site: Path, mount: str, last: Callable[[], Built | None]
    ) -> None:
        """`mount` is the path at which the site is served."""
        self.archive, self.sources, self.site, self.mount, self.last = archive, sources, site, mount, last
        self.built_from = self._inputs()
        self.building_from: Inputs | None = None
        self.builds = 0
        self._ended = threading.Condition()
        self._making = threading.Lock()
        self._saved: dict[str, SavedGame] = {}
        """Only the latest, by the state of its files."""

    def noting_builds(self, builder: Callable[[], None]) -> Callable[[], None]:
        def build() -> None:
            inputs = self.building_from = self._inputs()
            try:
                builder()
            finally:
                with self._ended:
                    self.built_from, self.building_from, self.builds = inputs, None, self.builds + 1
                    self._ended.notify_all()
                if inputs == self._inputs():
                    self._saved = {}
                    gc.collect()

        return build

    def around(self, server: WSGIApplication) -> WSGIApplication:
        def serve(environ: WSGIEnvironment, start_response: StartResponse) -> Iterable[bytes]:
            address = environ["PATH_INFO"].encode("latin-1").decode(errors="ignore")
            if address.startswith("/livereload/"):
                return server(environ, start_response)
            path = address.removeprefix(_STATE if address.startswith(_STATE) else self.mount)
            path += "index.html" if path.endswith("/") or not path else ""
            job, now = self._job_of(path), self._inputs()
            if address.startswith(_STATE):
                return _answer(start_response, "state.txt", self._state(job, now).encode())
            if now != self.built_from:
                state = self._state(job, now)
                if (content := self._at_once(path, job, now)) is not None:
                    watch = _watch(job, state) if job and path.endswith(".html") else b""
                    return _answer(start_response, path, content + watch)
                self._await_build(now)
            if not job:
                return server(environ, start_response)
            watch = _watch(job, self._state(job, self.built_from))
            return with_html_changed(server, lambda page, _: page + watch)(environ, start_response)

        return serve

    def _inputs(self) -> Inputs:
        return Inputs(stamps_at(self.archive), stamps_at(*self.sources))

    def _job_of(self, path: str) -> GameJob | None:
        last = self.last()
        return next((job for job in (last.jobs if last else ()) if path.startswith(_folder(job))), None)

    def _state(self, job: GameJob | None, now: Inputs) -> str:
        """It changes when a game is saved, and again when that has been built."""
        if not job:
            return ""
        saved = now.of_game(job)
        return f"{saved} {saved == self.built_from.of_game(job)}"

    def _at_once(self, path: str, job: GameJob | None, now: Inputs) -> bytes | None:
        last = self.last()
        if not last or now.site != self.built_from.site:
            return None
        if path.startswith("assets/") and ".." not in path and "\\" not in path:
            with suppress(OSError, ValueError):
                return (self.site / path).read_bytes()
        if not (job and last.frames) or (state := now.of_game(job)) == self.built_from.of_game(job):
            return None
        with self._making:
            saved = self._saved.get(state) or SavedGame(job, last.frames)
            self._saved = {state: saved}
            return saved.content(path.removeprefix(job.options.prefix))

    def _await_build(self, now: Inputs) -> None:
        """A build that is already under way may have read the files before they were saved."""
        with self._ended:
            enough, idle_since = self.builds + (2 if self.building_from else 1), time.monotonic()
            while self.built_from != now and self.builds < enough:
                if self.building_from:
                    idle_since = time.monotonic()
                elif time.monotonic() - idle_since > _PATIENCE:
                    self.built_from = now
                self._ended.wait(0.2)


def _folder(job: GameJob) -> str:
    return f"{job.options.prefix}games/{job.slug}/"


def _watch(job: GameJob, state: str) -> bytes:
    return (_WATCH % {"state": json.dumps(state), "address": json.dumps(_STATE + _folder(job))}).encode()


def _answer(start_response: StartResponse, path: str, content: bytes) -> list[bytes]:
    kind = mimetypes.guess_type(path)[0] or "application/octet-stream"
    start_response("200 OK", [("Content-Type", kind), ("Content-Length", str(len(content)))])
    return [content]
