"""Running MkDocs for `statutebook build`."""

from pathlib import Path
from typing import NamedTuple

from mkdocs.commands.build import build
from mkdocs.exceptions import Abort

from statutebook.site.invocation import Invocation
from statutebook.site.last_build import LastBuild
from statutebook.site.messages import log, messages
from statutebook.site.project import open_project
from statutebook.site.template_errors import template_mistakes_located
from statutebook.site.theme import own_sources


class BuildResult(NamedTuple):
    report: str | None
    """One line, if a site was written."""
    notices: list[str]
    went_well: bool


def build_site(invocation: Invocation, last_build: LastBuild | None = None) -> BuildResult:
    """Problems go to standard error."""
    with messages() as counter, open_project(invocation) as (config, plugin):
        options = plugin.options_for(config)
        if last_build:
            last_build.note_inputs(options.archive, own_sources(config))
        config.plugins.on_startup(command="build", dirty=False)
        try:
            with template_mistakes_located(options.custom_dir):
                build(config)
        except Abort as abort:
            if "strict" in abort.message:
                log.error(abort.message)
            return BuildResult(plugin.report, plugin.notices, went_well=False)
        finally:
            config.plugins.on_shutdown()
        # A build with warnings is run again in full, so that they are said again.
        if last_build and not counter.get_counts():
            last_build.note_output(Path(config.site_dir), plugin.notices)
        return BuildResult(plugin.report, plugin.notices, went_well=True)
