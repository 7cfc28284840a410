"""Events to the record. Pure, apart from `loading`, which joins it to the readers."""

from statutebook.record.model import *  # noqa: F403
from statutebook.record.replaying import replay as replay
