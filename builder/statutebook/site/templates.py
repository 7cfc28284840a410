"""Keeping our page templates compiled between builds, as Python does with its own code."""

from contextlib import suppress

from jinja2.bccache import Bucket, BytecodeCache

from statutebook.pages.page import environment
from statutebook.site.cache import Cache, code_digest, user_cache


class _CompiledTemplates(BytecodeCache):
    """Always in the user's own cache: a cache folder shared among machines must hold nothing that runs."""

    def __init__(self) -> None:
        self.cache = Cache(user_cache() / "templates", "template")

    def load_bytecode(self, bucket: Bucket) -> None:
        if stored := self.cache.read(bucket.key, code_digest()):
            bucket.bytecode_from_string(stored)

    def dump_bytecode(self, bucket: Bucket) -> None:
        with suppress(OSError):
            self.cache.write(bucket.key, code_digest(), bucket.bytecode_to_string())


def keep_compiled_templates() -> None:
    environment().bytecode_cache = _CompiledTemplates()
