"""The options by which an import brings in a game's floor."""

import click

proposals_option = click.option(
    "--proposals",
    metavar="FILE",
    help="A spreadsheet (CSV, XLSX, ODS) or a bot's JSON or YAML, in the source or on disk.",
)
pull_requests_option = click.option(
    "--pull-requests",
    metavar="OWNER/NAME|FILE",
    help="Add unmerged pull requests, discussion and votes, from GitHub or from what 'gh pr list --json' saved.",
)
