"""`statutebook schema`."""

import json

import click

from statutebook.events.schema import log_schema


@click.command("schema")
def command() -> None:
    """Print the JSON Schema of the log format."""
    click.echo(json.dumps(log_schema(), indent=2))
