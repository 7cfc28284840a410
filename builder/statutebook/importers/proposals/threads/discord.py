"""Discord's channels and threads, in the JSON that DiscordChatExporter writes."""

import re
from collections.abc import Iterator, Sequence

from pydantic import AwareDatetime, BaseModel, ConfigDict, Field, ValidationError
from pydantic.alias_generators import to_camel

from statutebook.importers.proposals.bots import read_data
from statutebook.importers.proposals.chat import ChatNames
from statutebook.importers.proposals.docket import SIDE_OF, UNPUBLISHED, Docket
from statutebook.importers.proposals.files import KeptFile
from statutebook.importers.proposals.source import Context, Wanted
from statutebook.importers.proposals.threads.posts import Post, Thread
from statutebook.importers.proposals.threads.reading import ThreadReader
from statutebook.importers.proposals.vocabulary import folded
from statutebook.problems import BadInput, Problem, quoted

_SPOKEN = ("Default", "Reply", "20", "23")
"""The exporter has no names for the kinds of message by which a bot answers a command."""
_A_LONG_MESSAGE, _A_MOMENT = 1_000, 120
"""In characters, of the 2,000 that Discord allows, and in seconds."""


class _Model(BaseModel):
    model_config = ConfigDict(alias_generator=to_camel, coerce_numbers_to_str=True, defer_build=True)


class _User(_Model):
    id: str
    name: str = ""
    nickname: str | None = None
    is_bot: bool = False


class _Emoji(_Model):
    name: str | None = None


class _Reaction(_Model):
    emoji: _Emoji
    count: int = 0
    users: list[_User] = Field(default_factory=list)


class _EmbedField(_Model):
    name: str = ""
    value: str = ""


class _Embed(_Model):
    title: str | None = None
    description: str | None = None
    fields: list[_EmbedField] = Field(default_factory=list)

    @property
    def lines(self) -> Iterator[str | None]:
        yield from (self.title, self.description)
        for each in self.fields:
            items = each.value.split("\n")
            is_of_names = all(0 < len(item.split()) <= 3 for item in items)
            yield f"{each.name}: {', '.join(items) if is_of_names else each.value}"


class _Reference(_Model):
    message_id: str | None = None


class _Message(_Model):
    id: str
    type: str = "Default"
    timestamp: AwareDatetime
    content: str = ""
    author: _User
    embeds: list[_Embed] = Field(default_factory=list)
    reactions: list[_Reaction] = Field(default_factory=list)
    mentions: list[_User] = Field(default_factory=list)
    reference: _Reference | None = None

    @property
    def text(self) -> str:
        """A bot speaks in embeds. Those under a person's message are previews of links."""
        embeds = self.embeds if self.author.is_bot else []
        parts = [part for each in embeds for part in each.lines]
        return "\n".join(filter(None, [self.content, *parts])).strip()


class _Channel(_Model):
    id: str = ""
    type: str = ""
    name: str = ""
    category: str | None = None


class _Guild(_Model):
    id: str = ""


class _Export(_Model):
    guild: _Guild
    channel: _Channel
    messages: list[_Message]

    @property
    def is_private(self) -> bool:
        return (
            self.guild.id == "0" or self.channel.type.startswith("Direct") or "Private" in self.channel.type
        )

    @property
    def is_thread(self) -> bool:
        return "Thread" in self.channel.type


def read_discord(files: Sequence[KeptFile], wanted: Wanted, context: Context) -> Docket:
    exports = [_export(file) for file in files]
    public = sorted((each for each in exports if not each.is_private), key=lambda each: each.is_thread)
    reader = ThreadReader(wanted, context)
    chat = _Chat(reader, context.names)
    for message in sorted(
        (each for export in public for each in export.messages), key=lambda each: each.timestamp
    ):
        chat.meet(message)
    for export in public:
        chat.add(export)
    docket = reader.read(chat.threads)
    others = sum(len(each.posts) for each in reader.unpublished(chat.threads))
    private = sum(len(each.messages) for each in exports if each.is_private)
    for count, what in (
        (others, "about no one proposal or case"),
        (private, "direct, or in a private thread"),
    ):
        if count:
            docket.notice(UNPUBLISHED, f"{count:,} {what}")
    return docket


def _export(file: KeptFile) -> _Export:
    try:
        return _Export.model_validate(read_data(file.read(), file.path.with_suffix(".json")))
    except ValidationError as error:
        what = f"{quoted('.'.join(map(str, error.errors()[0]['loc'])))} is missing or unreadable"
        raise BadInput(Problem(str(file.path), None, what, "export the channel again, as JSON")) from None


def _without_tags(title: str) -> tuple[str, tuple[str, ...]]:
    """A forum's "[Passed] Proposal 5" is a title and a label."""
    tagged = re.fullmatch(r"\[([^\W\d]+)\] *(.+)", title)
    return (tagged[2], (tagged[1],)) if tagged else (title, ())


def _goes_on(first: _Message, second: _Message) -> bool:
    """A long text has to be sent in several messages."""
    is_prompt = (second.timestamp - first.timestamp).total_seconds() <= _A_MOMENT
    return first.author.id == second.author.id and len(first.text) >= _A_LONG_MESSAGE and is_prompt


class _Chat:
    def __init__(self, reader: ThreadReader, names: ChatNames) -> None:
        self.words, self.names = reader.language.votes, names
        self.threads: list[Thread] = []
        self.by_id: dict[str, Thread] = {}
        self.firsts: set[str] = set()

    def meet(self, message: _Message) -> None:
        """A person goes by their latest nickname, unless the settings name their account."""
        reactors = (user for each in message.reactions for user in each.users)
        for user in (message.author, *reactors, *message.mentions):
            is_listed = (
                self.names.settings.name(user.name) not in (user.name, None)
                or user.name in self.names.settings.options.players
            )
            self.names.meet([user.id])
            self.names.learn(user.id, user.name if is_listed else user.nickname or user.name)

    def add(self, export: _Export) -> None:
        """A thread has the id of the message from which it was started. In a forum that is its own first."""
        channel = export.channel
        own = self.by_id.get(channel.id) if export.is_thread else None
        if own:
            own.title = own.title or channel.name
        last: tuple[_Message, Post] | None = None
        for count, message in enumerate(export.messages, 1):
            if message.id in self.by_id or message.type not in _SPOKEN:
                continue
            parent = message.reference.message_id if message.reference else None
            post = self._post(message, f"#{channel.name}, message {count}")
            post.answers_a_reply = bool(parent) and parent not in self.firsts
            if last and not parent and _goes_on(last[0], message):
                last = self._joined(*last, message)
                continue
            last = message, post
            if not (thread := own or self.by_id.get(parent or "")):
                labels = (re.sub(r"[-_]", " ", channel.category or ""),) * export.is_thread
                title, tags = _without_tags(channel.name) if export.is_thread else ("", ())
                thread = Thread(
                    title, labels=(*labels, *tags), channel=channel.id, thumbs=self._thumbs(message)
                )
                own = thread if export.is_thread else None
                self.threads.append(thread)
                self.firsts.add(message.id)
            post.is_reply = bool(thread.posts or parent)
            thread.posts.append(post)
            self.by_id[message.id] = thread

    def _joined(self, before: _Message, post: Post, message: _Message) -> tuple[_Message, Post]:
        """People react under any message of a long text. Bare counts may overlap, so they are not added up."""
        thread = self.by_id[message.id] = self.by_id[before.id]
        if post is thread.posts[0]:
            thread.thumbs = thread.thumbs or self._thumbs(message)
        message = message.model_copy(update={"reactions": [*before.reactions, *message.reactions]})
        post.text = f"{post.text}\n{message.text}"
        post.reactions = tuple(self._reactions(message, post.place))
        return message, post

    def _post(self, message: _Message, place: str) -> Post:
        reactions = tuple(self._reactions(message, place))
        by = self.names.name(message.author.id, place) or ""
        return Post(
            by,
            message.timestamp,
            message.text or None,
            place,
            may_vote=not message.author.is_bot,
            reactions=reactions,
        )

    def _reactions(self, message: _Message, place: str) -> Iterator[Post]:
        """An export does not say when one was given. Two that differ say nothing."""
        choices: dict[str, set[str]] = {}
        for choice, reaction in self._votes(message):
            for user in (each for each in reaction.users if not each.is_bot):
                choices.setdefault(user.id, set()).add(choice)
        for id_, own in choices.items():
            if len(own) == 1:
                yield Post(self.names.name(id_, place) or "", None, None, f"{place}, reactions", own.pop())

    def _thumbs(self, message: _Message) -> dict[str, int]:
        """Older exports have counts alone, of which a bot's own may be one."""
        counts = {"ayes": 0, "nays": 0}
        for choice, reaction in self._votes(message):
            counts[SIDE_OF[choice]] = counts.get(SIDE_OF[choice], 0) + reaction.count * (not reaction.users)
        return counts if any(counts.values()) and not message.author.is_bot else {}

    def _votes(self, message: _Message) -> Iterator[tuple[str, _Reaction]]:
        for reaction in message.reactions:
            if (choice := self.words.get(folded(reaction.emoji.name or ""), "absent")) != "absent":
                yield choice, reaction
