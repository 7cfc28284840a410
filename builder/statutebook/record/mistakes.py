"""How a step of the replay refuses an event."""


class Impossible(Exception):
    """The event cannot follow from those before it."""

    def __init__(self, what: str, mend: str) -> None:
        super().__init__(what, mend)
        self.what = what
        self.mend = mend
