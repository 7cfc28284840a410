"""What all events share."""

from typing import ClassVar

from pydantic import BaseModel, ConfigDict

from statutebook.events.meta import Meta
from statutebook.events.values import Count, DateAndTime, Name, Text, WebAddress

LAST_MOTION = "last"
"""As a value of `motion`: the latest motion of the current turn, if there is one."""


class Model(BaseModel):
    model_config = ConfigDict(
        frozen=True,
        extra="forbid",
        coerce_numbers_to_str=True,
        validate_by_name=True,
        serialize_by_alias=True,
        defer_build=True,
    )
    never_blank: ClassVar[tuple[str, ...]] = ()
    """Fields for which a null must not be taken to mean that they were left out."""


class Event(Model):
    type: str
    seq: Count | None = None
    """A sequence number. Optional; where given, the audit looks for gaps."""
    date: DateAndTime | None = None
    date_note: Name | None = None
    """Shown in place of an uncertain date, such as "around March 1995"."""
    source: Text | None = None
    """Where the fact comes from, such as a commit or a forum post."""
    link: WebAddress | None = None
    """Where the source can be read. It holds for every event with the same `source`."""
    recorded_by: Name | None = None
    """The clerk who wrote it down."""
    meta: Meta | None = None
    """Fields of your own, such as a count of tokens. They are published with the event."""

    @property
    def is_private(self) -> bool:
        return False

    @property
    def has_provenance(self) -> bool:
        return bool(self.date or self.date_note or self.source or self.recorded_by)


class MotionEvent(Event):
    """An event that can belong to a motion."""

    motion: Name | None = None
    """The motion's id. Needed only where several motions could be meant."""
