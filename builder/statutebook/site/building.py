"""Running MkDocs for `statutebook build`."""

from pathlib import Path

from mkdocs.commands.build import build
from mkdocs.config.defaults import MkDocsConfig
from mkdocs.exceptions import Abort

from statutebook.readers.archive import read_text
from statutebook.site.invocation import Invocation
from statutebook.site.messages import log, messages
from statutebook.site.project import open_project, own_sources
from statutebook.site.shortcut import Shortcut


def build_site(invocation: Invocation, shortcut: Shortcut) -> tuple[str | None, bool]:
    """A one-line report if a site was written, and whether all went well. Problems go to standard error."""
    with messages() as counter, open_project(invocation) as (config, plugin):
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


def _inputs(config: MkDocsConfig) -> list[Path] | None:
    """All that the build reads besides the archive, or None where plugins or settings may read anything."""
    text = read_text(Path(config.config_file_path).resolve()) if config.config_file_path else ""
    is_open_ended = any(word in text for word in ("!!python", "INHERIT", "snippets", "b64"))
    return None if is_open_ended or len(config.plugins) > 1 else own_sources(config)
