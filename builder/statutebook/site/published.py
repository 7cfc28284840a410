"""A page of the archive on its way into a site or an export."""

import json
import re
from collections.abc import Callable, Mapping
from typing import NamedTuple

_REFUSED_BY_YAML = re.compile("[\x7f-\x9f\u2028\u2029\ufeff\ufffe\uffff]")


class PublishedPage(NamedTuple):
    path: str
    """Within the archive, with no extension."""
    title: str
    description: str
    key: str
    """Changes whenever the title, description or Markdown does."""
    markdown: Callable[[], str]
    """Called only if the page must be written, since it may have to read the cache."""


def front_matter(meta: Mapping[str, object]) -> str:
    lines = (f"{name}: {json.dumps(value, ensure_ascii=False)}\n" for name, value in meta.items())
    escaped = _REFUSED_BY_YAML.sub(lambda match: f"\\u{ord(match[0]):04x}", "".join(lines))
    return f"---\n{escaped}---\n\n"
