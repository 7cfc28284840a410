"""The `statutebook` command. Each subcommand is the `command` of one module here."""

import io
import os
import sys
import traceback
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from importlib import import_module
from typing import Any, NoReturn

import click

from statutebook import __version__
from statutebook.problems import BadInput

BAD_INPUT, CRASHED, INTERRUPTED, PIPE_CLOSED = 2, 70, 130, 141
_MODULES = {
    "build": "build",
    "serve": "serve",
    "audit": "audit",
    "export": "export",
    "import": "importing",
    "update": "update",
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

    def make_context(self, *args: Any, **kwargs: Any) -> click.Context:
        for stream in (sys.stdout, sys.stderr):
            if isinstance(stream, io.TextIOWrapper):
                stream.reconfigure(errors="backslashreplace")  # Not every console can print every name.
        with _plain_failures():
            return super().make_context(*args, **kwargs)

    def invoke(self, ctx: click.Context) -> Any:
        with _plain_failures():
            return super().invoke(ctx)


@contextmanager
def _plain_failures() -> Iterator[None]:
    """Python, Click and MkDocs all fail with status 1, which here means a contradiction and nothing else."""
    try:
        yield
    except click.exceptions.Exit:
        raise
    except (KeyboardInterrupt, click.Abort):
        _leave(INTERRUPTED, "Interrupted.")
    except BrokenPipeError:
        _leave(PIPE_CLOSED)
    except BadInput as bad:
        _leave(BAD_INPUT, str(bad))
    except OSError as error:
        # Of a copy's two files, it is the second that a full disk has no room for.
        file = error.filename2 or error.filename or "statutebook"
        _leave(BAD_INPUT, f"{file}: {error.strerror or error}")
    except click.ClickException as error:
        with suppress(OSError):
            error.show()
        _leave(BAD_INPUT)
    except SystemExit as stop:
        if stop.code == 1 or isinstance(stop.code, str):
            _leave(BAD_INPUT, stop.code if isinstance(stop.code, str) else "")
        raise
    except Exception:
        _leave(CRASHED, f"{traceback.format_exc()}This is a fault in Statutebook. Please report it.")


def _leave(status: int, message: str = "") -> NoReturn:
    for stream, text in ((sys.stdout, ""), (sys.stderr, message and f"{message}\n")):
        try:
            print(text, end="", file=stream, flush=True)
        except OSError:
            # Otherwise Python would try the stream again as it exits, complain, and change the status.
            os.dup2(os.open(os.devnull, os.O_WRONLY), stream.fileno())
    raise click.exceptions.Exit(status)


@click.group(cls=_Commands)
@click.version_option(__version__, prog_name="statutebook")
def main() -> None:
    """Publish archives of rule-changing games."""
