"""A static-site generator for archives of rule-changing games, and a library to write and study them."""

from importlib import import_module
from typing import TYPE_CHECKING

__version__ = "0.1.0"
__all__ = ["BadInput", "Log", "ProposalSource", "Reader", "diff", "load", "load_archive"]

if TYPE_CHECKING:
    from statutebook.api.law import diff
    from statutebook.api.loading import load, load_archive
    from statutebook.api.log import Log
    from statutebook.importers.proposals.source import ProposalSource
    from statutebook.problems import BadInput
    from statutebook.readers.reader import Reader
else:
    _HOMES = {
        "BadInput": "problems",
        "Log": "api.log",
        "ProposalSource": "importers.proposals.source",
        "Reader": "readers.reader",
        "diff": "api.law",
        "load": "api.loading",
        "load_archive": "api.loading",
    }

    def __getattr__(name: str) -> object:
        """Each name is imported when it is first used, so that a build with nothing to do stays instant."""
        if name not in _HOMES:
            raise AttributeError(f"module {__name__!r} has no attribute {name!r}")
        return getattr(import_module(f"{__name__}.{_HOMES[name]}"), name)

    def __dir__() -> list[str]:
        return [*__all__, "__version__"]
