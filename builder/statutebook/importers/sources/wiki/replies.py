"""The shapes of the Action API's replies, with formatversion=2."""

from typing import Self

from pydantic import AwareDatetime, BaseModel, Field, model_validator


class Slot(BaseModel):
    content: str | None = None
    texthidden: bool = False
    textmissing: bool = False
    missing: bool = False


class Content(Slot):
    """Before MediaWiki 1.32 a revision had no slots, and held its text itself."""

    revid: int
    slots: dict[str, Slot] = Field(default_factory=dict)
    slotsmissing: bool = False

    @property
    def main(self) -> Slot:
        return self.slots.get("main", self)

    @property
    def is_answered(self) -> bool:
        """It has the text, or says why it does not."""
        main = self.main
        return main.content is not None or any(
            (main.texthidden, main.textmissing, main.missing, self.slotsmissing)
        )


class Facts(Content):
    parentid: int = 0
    timestamp: AwareDatetime
    size: int = 0
    user: str = ""
    comment: str = ""
    tags: list[str] = Field(default_factory=list)
    anon: bool = False
    temp: bool = False
    userhidden: bool = False
    commenthidden: bool = False
    sha1hidden: bool = False

    @model_validator(mode="after")
    def _is_whole(self) -> Self:
        for name, is_hidden in (("user", self.userhidden), ("comment", self.commenthidden)):
            if name not in self.model_fields_set and not is_hidden:
                raise ValueError(f"a revision has no {name}")
        return self


class Continued(BaseModel):
    continuation: dict[str, str | int] = Field(default_factory=dict, alias="continue")


class _ListedPage(BaseModel):
    title: str
    missing: bool = False
    invalid: bool = False
    special: bool = False
    redirect: bool = False
    lastrevid: int | None = None
    revisions: list[Facts] = Field(default_factory=list)


class _ListingQuery(BaseModel):
    pages: list[_ListedPage] = Field(default_factory=list)
    interwiki: list[object] = Field(default_factory=list)


class Listing(Continued):
    """Some of the revisions of one page."""

    query: _ListingQuery


class _ChosenPage(BaseModel):
    title: str
    revisions: list[Content] = Field(default_factory=list)


class _BadId(BaseModel):
    revid: int


class _ChosenQuery(BaseModel):
    pages: list[_ChosenPage] = Field(default_factory=list)
    badrevids: dict[str, _BadId] | list[_BadId] = Field(default_factory=list)

    @property
    def deleted(self) -> set[int]:
        bad = self.badrevids
        return {each.revid for each in (bad.values() if isinstance(bad, dict) else bad)}


class Chosen(Continued):
    """Revisions that were asked for by their ids."""

    query: _ChosenQuery


class _General(BaseModel):
    sitename: str
    server: str
    articlepath: str


class _Namespace(BaseModel):
    id: int
    name: str
    case: str | None = None
    canonical: str | None = None


class _Alias(BaseModel):
    id: int
    alias: str


class _SiteQuery(BaseModel):
    general: _General
    namespaces: dict[str, _Namespace] = Field(default_factory=dict)
    namespacealiases: list[_Alias] = Field(default_factory=list)


class SiteInfo(BaseModel):
    query: _SiteQuery
