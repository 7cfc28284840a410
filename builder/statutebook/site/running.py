"""Running MkDocs for `statutebook build` and `statutebook serve`."""

import logging
import sys
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from dataclasses import replace
from pathlib import Path
from tempfile import TemporaryDirectory
from urllib.parse import urlsplit

from mkdocs.commands.build import build
from mkdocs.config.defaults import MkDocsConfig
from mkdocs.exceptions import Abort
from mkdocs.livereload import LiveReloadServer
from mkdocs.utils import CountHandler

from statutebook.problems import BadInput, Problem
from statutebook.readers.archive import read_text
from statutebook.site.invocation import Invocation
from statutebook.site.project import open_project
from statutebook.site.shortcut import Shortcut

log = logging.getLogger("mkdocs")


def build_site(invocation: Invocation) -> tuple[str | None, bool]:
    """A one-line report if a site was written, and whether all went well. Problems go to standard error."""
    with _messages() as counter, open_project(invocation) as (config, plugin):
        shortcut = Shortcut(invocation)
        inputs = _inputs(config)
        if inputs is not None:
            shortcut.note_inputs(plugin.settings_for(config).archive, inputs)
        plugin.report = ""
        config.plugins.on_startup(command="build", dirty=False)
        try:
            build(config)
        except Abort as abort:
            if "strict" in abort.message:
                log.error(abort.message)
                return None, False
            return plugin.report or None, False
        finally:
            config.plugins.on_shutdown()
        # A build with warnings is run again in full, so that they are said again.
        if inputs is not None and not counter.get_counts():
            shortcut.note_output(Path(config.site_dir))
        return plugin.report, True


def serve_site(invocation: Invocation, address: tuple[str, int] | None) -> bool:
    """Serve until interrupted. False if there was no site to serve."""
    with _messages(), TemporaryDirectory(prefix="statutebook-") as scratch:
        site = Path(scratch, "site")
        invocation = replace(invocation, output=site)
        with open_project(invocation) as (config, plugin):
            host, port = address or config.dev_addr
            mount = urlsplit(config.site_url or "/").path
            watched = [plugin.settings_for(config).archive, *_watched(config)]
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


def _watched(config: MkDocsConfig) -> list[Path]:
    if not config.config_file_path:
        return []
    return [
        Path(path)
        for path in (config.config_file_path, config.docs_dir, config.theme.custom_dir, *config.watch)
        if path
    ]


def _inputs(config: MkDocsConfig) -> list[Path] | None:
    """All that the build reads besides the archive, or None where plugins or settings may read anything."""
    text = read_text(Path(config.config_file_path).resolve()) if config.config_file_path else ""
    is_open_ended = any(word in text for word in ("!!python", "INHERIT", "snippets", "b64"))
    return None if is_open_ended or len(config.plugins) > 1 else _watched(config)


@contextmanager
def _messages() -> Iterator[CountHandler]:
    counter = CountHandler()
    handlers = (logging.StreamHandler(sys.stderr), counter)
    for handler in handlers:
        handler.setLevel(logging.WARNING)
        log.addHandler(handler)
    try:
        yield counter
    finally:
        for handler in handlers:
            log.removeHandler(handler)
