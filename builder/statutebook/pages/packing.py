"""Data for the pages' scripts. `downloadPacked` in loading.js reads it."""

import json
import zlib

FASTEST = zlib.Z_BEST_SPEED


def packed(data: object, level: int = zlib.Z_DEFAULT_COMPRESSION) -> bytes:
    """Compressed here, since many hosts do not."""
    return zlib.compress(json.dumps(data, ensure_ascii=False, separators=(",", ":")).encode(), level)
