"""Keeping templates compiled between builds, as Python does with its own code."""

from functools import lru_cache
from pathlib import Path

from jinja2.bccache import Bucket, BytecodeCache

from statutebook.pages.templating import Templates
from statutebook.site.cache import Cache, user_cache
from statutebook.site.digests import digest
from statutebook.site.environment import code_digest
from statutebook.site.options import ArchiveOptions


class CompiledTemplates(BytecodeCache):
    """Always in the user's own cache: a cache folder shared among machines must hold nothing that runs."""

    def __init__(self) -> None:
        self.cache = Cache(user_cache() / "templates", "template")

    def load_bytecode(self, bucket: Bucket) -> None:
        if stored := self.cache.read(_name(bucket), code_digest()):
            bucket.bytecode_from_string(stored)

    def dump_bytecode(self, bucket: Bucket) -> None:
        self.cache.write(_name(bucket), code_digest(), bucket.bytecode_to_string())


def _name(bucket: Bucket) -> str:
    """Jinja itself notices a change of source, but not one in what compiles it."""
    jinja = bucket.environment
    return digest(bucket.key, type(jinja), *sorted(jinja.extensions), jinja.autoescape, jinja.trim_blocks)


def page_templates(options: ArchiveOptions) -> Templates:
    """One set for each process, until the site's own templates change."""
    return _templates(options.own_templates, options.code_key)


@lru_cache(maxsize=1)
def _templates(own: Path | None, _key: str) -> Templates:
    return Templates(own, CompiledTemplates())
