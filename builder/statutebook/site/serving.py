"""Running MkDocs for `statutebook serve`."""

import socket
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
from statutebook.site.project import open_project
from statutebook.site.stamps import stamps_at
from statutebook.site.template_errors import template_mistakes_located
from statutebook.site.theme import own_sources


class _Server(LiveReloadServer):
    def server_activate(self) -> None:
        super().server_activate()
        print(f"Serving at {self.url}", flush=True)


def serve_site(invocation: Invocation, address: tuple[str, int] | None) -> bool:
    """Serve until interrupted. False if there was no site to serve."""
    with messages(), TemporaryDirectory(prefix="statutebook-") as scratch:
        site = Path(scratch, "site")
        invocation = replace(invocation, output=site)
        with open_project(invocation) as (config, plugin):
            host, port = address or config.dev_addr
            mount = urlsplit(config.site_url or "/").path
            archive, watched = plugin.options_for(config).archive, own_sources(config)

        def rebuild() -> None:
            """After a failure the last good site stays up."""
            try:
                with open_project(invocation) as (config, plugin), suppress(Abort):
                    config.site_url, config.strict = server.url, False
                    config.plugins.on_startup(command="serve", dirty=False)
                    with template_mistakes_located(plugin.options_for(config).custom_dir):
                        build(config, serve_url=server.url)
                    print(f"Built {plugin.report}.", *plugin.notices, sep="\n", flush=True)
            except (BadInput, OSError) as error:
                log.error(error)
                first_plugin.mistakes = str(error).splitlines()

        first_plugin = plugin
        server: LiveReloadServer = _Server(rebuild, host, port, str(site), mount, polling_interval=0.25)
        try:
            _require_free_port(server, host, port)
            before = stamps_at(archive, *watched)
            rebuild()
            if stamps_at(archive, *watched) != before:  # Nothing was watching yet.
                rebuild()
            if not site.exists():
                return False
            server.error_handler = lambda code: (site / "404.html").read_bytes() if code == 404 else None
            for path in watched:
                server.watch(str(path))
            plugin.on_serve(server, config=config, builder=rebuild)
            with suppress(KeyboardInterrupt):
                server.serve()
        finally:
            server.shutdown()
        return True


def _require_free_port(server: LiveReloadServer, host: str, port: int) -> None:
    try:
        socket.create_server((host, port), family=server.address_family).close()
    except OSError as error:
        what = f"the port cannot be used ({str(error.strerror).partition(' (')[0].lower()})"
        raise BadInput(Problem(server.url, None, what, "choose another with --port")) from None
