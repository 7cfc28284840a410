"""Running MkDocs for `statutebook serve`."""

from contextlib import suppress
from dataclasses import replace
from pathlib import Path
from tempfile import TemporaryDirectory
from urllib.parse import urlsplit

from mkdocs.commands.build import build
from mkdocs.exceptions import Abort
from mkdocs.livereload import LiveReloadServer

from statutebook.problems import BadInput, Problem
from statutebook.site.invocation import Invocation
from statutebook.site.messages import log, messages
from statutebook.site.project import open_project, own_sources


def serve_site(invocation: Invocation, address: tuple[str, int] | None) -> bool:
    """Serve until interrupted. False if there was no site to serve."""
    with messages(), TemporaryDirectory(prefix="statutebook-") as scratch:
        site = Path(scratch, "site")
        invocation = replace(invocation, output=site)
        with open_project(invocation) as (config, plugin):
            host, port = address or config.dev_addr
            mount = urlsplit(config.site_url or "/").path
            watched = [plugin.settings_for(config).archive, *own_sources(config)]
        url = f"http://{host}:{port}{mount}"

        def rebuild() -> None:
            """After a failure the last good site stays up."""
            try:
                with open_project(invocation) as (config, plugin), suppress(Abort):
                    config.site_url, config.strict = url, False
                    config.plugins.on_startup(command="serve", dirty=False)
                    build(config, serve_url=url)
                    print(f"Built {plugin.report}. Serving at {url}", flush=True)
            except (BadInput, OSError) as error:
                log.error(error)

        rebuild()
        if not site.exists():
            return False
        server = LiveReloadServer(rebuild, host, port, str(site), mount, polling_interval=0.25)
        server.error_handler = lambda code: (site / "404.html").read_bytes() if code == 404 else None
        for path in watched:
            server.watch(str(path))
        try:
            with suppress(KeyboardInterrupt):
                server.serve()
        except OSError as error:
            raise BadInput(Problem(url, None, str(error.strerror), "choose another with --port")) from None
        finally:
            server.shutdown()
        return True
