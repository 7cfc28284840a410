"""What an import keeps in the user's cache, so that the next reads only what is new. Losing it costs only time."""

import pickle
from collections.abc import Callable
from contextlib import suppress
from dataclasses import dataclass
from typing import Any


@dataclass(frozen=True, slots=True)
class Memory:
    read: Callable[[str], bytes | None]
    write: Callable[[str, bytes], None]

    def recall(self, name: str) -> Any:
        with suppress(pickle.PickleError):
            return pickle.loads(content) if (content := self.read(name)) else None
        return None

    def keep(self, name: str, value: object) -> None:
        self.write(name, pickle.dumps(value))
