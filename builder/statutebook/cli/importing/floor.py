"""The options by which an import brings in a game's floor."""

import click
from click.decorators import FC

_FILES = "a file, a folder or a quoted glob, in the source or on disk. It may be repeated."
_KEPT = (
    click.option("--proposals", metavar="PATH", multiple=True, help=f"Proposals and votes: {_FILES}"),
    click.option("--judgements", metavar="PATH", multiple=True, help=f"Judgements: {_FILES}"),
)
_ON_GITHUB = (
    click.option(
        "--pull-requests",
        metavar="OWNER/NAME|FILE",
        help="Add unmerged pull requests, discussion and votes, from GitHub or from what 'gh pr list --json' saved.",
    ),
    click.option(
        "--issues",
        metavar="OWNER/NAME|FILE",
        help="Add issues that are proposals or cases, from GitHub or from what 'gh issue list --json' saved.",
    ),
)


def floor_options(command: FC) -> FC:
    return _KEPT[0](_KEPT[1](command))


def github_options(command: FC) -> FC:
    return _ON_GITHUB[0](_ON_GITHUB[1](command))
