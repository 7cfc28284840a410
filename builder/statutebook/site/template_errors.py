"""A mistake in a site's own template, reported with its file and line."""

import traceback
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

from jinja2 import TemplateNotFound

from statutebook.problems import BadInput, Problem, quoted


@contextmanager
def template_mistakes_located(custom_dir: Path | None) -> Iterator[None]:
    """Jinja puts a template's lines into the traceback of any error that passes through them."""
    try:
        yield
    except BadInput:
        raise
    except Exception as error:
        frames = traceback.extract_tb(error.__traceback__)
        own = [frame for frame in frames if custom_dir and Path(frame.filename).is_relative_to(custom_dir)]
        if not own:
            raise
        what = f"there is no template {quoted(error)}" if isinstance(error, TemplateNotFound) else str(error)
        problem = Problem(own[-1].filename, f"line {own[-1].lineno}", what.rstrip("."), "mend the template")
        raise BadInput(problem) from None
