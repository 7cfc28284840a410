"""While serving: showing what is wrong over the last good page, and coming back once it is mended."""

from collections.abc import Callable, Iterable, Sequence
from html import escape
from typing import Any
from wsgiref.types import StartResponse, WSGIApplication, WSGIEnvironment

_STYLE = (
    "position:sticky;top:0;z-index:1000;max-height:45vh;overflow:auto;padding:12px 20px;"
    "background:#7a1712;color:#fff;font:15px/1.45 system-ui,sans-serif"
)
# MkDocs reloads only the pages that it finds. Its address answers with the latest build's number,
# at once if that is past the one asked for, and else when the next build ends.
_RELOAD = b"""<script>
(async () => {
  const after = async (build) => Number(await (await fetch(`/livereload/${build}/0`)).text());
  const shown = await after(0);
  while (await after(shown) <= shown);
  location.reload();
})();
</script>"""


def with_mistakes_shown(server: WSGIApplication, mistakes: Callable[[], Sequence[str]]) -> WSGIApplication:
    return with_html_changed(
        server, lambda page, is_found: _with_banner(page, mistakes()) + (b"" if is_found else _RELOAD)
    )


def with_html_changed(server: WSGIApplication, change: Callable[[bytes, bool], bytes]) -> WSGIApplication:
    """`change` is given each page, and whether it is the one that was asked for."""

    def serve(environ: WSGIEnvironment, start_response: StartResponse) -> Iterable[bytes]:
        responses: list[tuple[str, dict[str, str]]] = []

        def hold_back(status: str, headers: list[tuple[str, str]], *_: Any) -> Any:
            responses.append((status, dict(headers)))

        body = server(environ, hold_back)
        status, headers = responses[-1]
        if headers.get("Content-Type") == "text/html":
            page = change(b"".join(body), status.startswith("200"))
            body, headers["Content-Length"] = [page], str(len(page))
        start_response(status, list(headers.items()))
        return body

    return serve


def _with_banner(page: bytes, mistakes: Sequence[str]) -> bytes:
    if not mistakes:
        return page
    lines = "".join(f'<p style="margin:6px 0 0">{escape(mistake)}</p>' for mistake in mistakes)
    banner = (
        f'<div id="mistakes" role="alert" style="{_STYLE}">'
        f"<b>There is a mistake. What it affects is shown as it stood before.</b>{lines}</div>"
    )
    start = page.find(b">", page.find(b"<body")) + 1 if b"<body" in page else 0
    return page[:start] + banner.encode("ascii", "xmlcharrefreplace") + page[start:]
