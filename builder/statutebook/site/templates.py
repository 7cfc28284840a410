"""Keeping our page templates compiled between builds, as Python does with its own code."""

from jinja2.bccache import Bucket, BytecodeCache

from statutebook.pages.page import environment
from statutebook.site.cache import Cache, user_cache
from statutebook.site.digests import code_digest


class _CompiledTemplates(BytecodeCache):
    """Always in the user's own cache: a cache folder shared among machines must hold nothing that runs."""

    def __init__(self) -> None:
        self.cache = Cache(user_cache() / "templates", "template")

    def load_bytecode(self, bucket: Bucket) -> None:
        if stored := self.cache.read(bucket.key, code_digest()):
            bucket.bytecode_from_string(stored)

    def dump_bytecode(self, bucket: Bucket) -> None:
        self.cache.write(bucket.key, code_digest(), bucket.bytecode_to_string())


def keep_compiled_templates() -> None:
    environment().bytecode_cache = _CompiledTemplates()
