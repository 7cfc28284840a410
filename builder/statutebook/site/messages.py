"""MkDocs' warnings and errors, as plain lines on standard error."""

import logging
import sys
from collections.abc import Iterator
from contextlib import contextmanager

from mkdocs.utils import CountHandler

log = logging.getLogger("mkdocs")


@contextmanager
def messages() -> Iterator[CountHandler]:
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
