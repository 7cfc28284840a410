"""Keeping templates compiled between builds, as Python does with its own code."""

from functools import lru_cache
from pathlib import Path

from jinja2 import Environment
from jinja2.bccache import Bucket, BytecodeCache

from statutebook.pages.templating import Templates
from statutebook.site.cache import Cache, user_cache
from statutebook.site.digests import code_digest, digest
from statutebook.site.options import ArchiveOptions


class _CompiledTemplates(BytecodeCache):
    """Always in the user's own cache: a cache folder shared among machines must hold nothing that runs."""

    def __init__(self, jinja: Environment) -> None:
        self.cache = Cache(user_cache() / "templates", "template")
        # Jinja itself notices a change of source, but not one in what compiles it.
        self.key = digest(code_digest(), *sorted(jinja.extensions), jinja.autoescape, jinja.trim_blocks)

    def load_bytecode(self, bucket: Bucket) -> None:
        if stored := self.cache.read(bucket.key, self.key):
            bucket.bytecode_from_string(stored)

    def dump_bytecode(self, bucket: Bucket) -> None:
        self.cache.write(bucket.key, self.key, bucket.bytecode_to_string())


def keep_compiled_templates(jinja: Environment) -> None:
    jinja.bytecode_cache = _CompiledTemplates(jinja)


def page_templates(options: ArchiveOptions) -> Templates:
    """One set for each process, until the site's own templates change."""
    return _templates(options.own_templates, options.own_templates_key)


@lru_cache(maxsize=1)
def _templates(own: Path | None, _key: str) -> Templates:
    templates = Templates(own)
    keep_compiled_templates(templates.jinja)
    return templates
