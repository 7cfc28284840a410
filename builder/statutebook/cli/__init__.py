"""The `statutebook` command. Each subcommand is the `command` of one module here."""

from importlib import import_module
from typing import Any

import click

from statutebook import __version__
from statutebook.problems import BadInput

_MODULES = {
    "build": "build",
    "serve": "serve",
    "audit": "audit",
    "export": "export",
    "import": "importing",
    "init": "init",
    "schema": "schema",
}


class _Commands(click.Group):
    """Imports a subcommand only when it runs, since imports are most of a build with nothing to do."""

    def list_commands(self, ctx: click.Context) -> list[str]:
        return list(_MODULES)

    def get_command(self, ctx: click.Context, cmd_name: str) -> click.Command | None:
        if cmd_name not in _MODULES:
            return None
        command: click.Command = import_module(f"{__name__}.{_MODULES[cmd_name]}").command
        return command

    def invoke(self, ctx: click.Context) -> Any:
        try:
            return super().invoke(ctx)
        except BadInput as bad:
            click.echo(str(bad), err=True)
        except BrokenPipeError:
            raise
        except OSError as error:
            click.echo(f"{error.filename or 'statutebook'}: {error.strerror or error}", err=True)
        raise click.exceptions.Exit(2)


@click.group(cls=_Commands)
@click.version_option(__version__, prog_name="statutebook")
def main() -> None:
    """Publish archives of rule-changing games."""
