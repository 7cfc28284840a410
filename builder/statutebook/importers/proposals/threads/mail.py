"""A mailing list's archive, as Mailman keeps it: one mbox, or one for each month, plain or compressed."""

import bz2
import datetime
import gzip
import lzma
import re
import zlib
from collections import Counter
from collections.abc import Iterator, Sequence
from contextlib import suppress
from dataclasses import dataclass
from email import message_from_bytes
from email.headerregistry import HeaderRegistry
from email.message import Message
from email.utils import getaddresses, parsedate_to_datetime
from functools import lru_cache
from typing import Any

from statutebook.importers.proposals.docket import UNPUBLISHED, Docket
from statutebook.importers.proposals.files import KeptFile
from statutebook.importers.proposals.source import Context, Wanted
from statutebook.importers.proposals.threads.mail_text import body_of, without_quotations, without_signature
from statutebook.importers.proposals.threads.posts import Post, Thread
from statutebook.importers.proposals.threads.reading import ThreadReader
from statutebook.problems import BadInput, Problem
from statutebook.progress import with_progress

_OPENERS: dict[str, Any] = {".gz": gzip.open, ".bz2": bz2.open, ".xz": lzma.open}
_FROM_LINE = re.compile(rb"(?:\xef\xbb\xbf)?From \S.*\d:\d\d.*\d{4}")
"""Mailman does not always escape a line of text that begins with "From", so the date must be there too."""
_ESCAPED = re.compile(rb">+From ")
_PREFIXES = re.compile(r"(?i)\s*(?:(?P<reply>re|aw|sv|antw|fwd?|wg)(?:\[\d+\])?\s*:|\[[^\[\]]*\])\s*")
_WAS = re.compile(r"(?i)\s*[(\[]was\b.*")
_OBSCURED = re.compile(r"^(\S+) at (?=[\w-]+\.)")
"""Mailman's public archives write "ann at example.org (Ann Lee)"."""
_OBSCURED_IN_TEXT = re.compile(r"(?<=\w) at (?=[\w-]+(?:\.[\w-]+)*\.[a-z]{2,}\b(?!/))")
_NOT_TO_KEEP = {"x-no-archive": "yes", "x-archive": "no", "auto-submitted": "auto-replied"}
_NOBODY = "(no sender)"


@dataclass(slots=True)
class _Letter:
    post: Post
    title: str
    id: str
    parent: str
    recipients: frozenset[str]
    is_to_a_list: bool


def read_mail(files: Sequence[KeptFile], wanted: Wanted, context: Context) -> Docket:
    reader = ThreadReader(wanted, context)
    archive = _Archive(reader, context)
    for file in sorted(files, key=_first_date):
        for count, content in enumerate(with_progress(_messages(file), "Reading mail"), 1):
            archive.add(message_from_bytes(content), f"{file.name}, message {count}")
    threads = archive.threads()
    docket = reader.read(threads)
    others = archive.others + sum(len(each.posts) for each in reader.unpublished(threads))
    for count, what in (
        (others, "in threads that are about no one proposal or case"),
        (archive.private, "not sent to the list, or not to be archived"),
    ):
        if count:
            docket.notice(UNPUBLISHED, f"{count:,} {what}")
    return docket


def _messages(file: KeptFile) -> Iterator[bytes]:
    lines: list[bytes] = []
    is_begun = False
    try:
        with file.open() as stored:
            for line in _OPENERS.get(file.path.suffix.lower(), lambda plain: plain)(stored):
                if _FROM_LINE.match(line):
                    if lines:
                        yield b"".join(lines)
                    lines, is_begun = [], True
                elif is_begun:
                    lines.append((line[1:] if _ESCAPED.match(line) else line).replace(b"\r\n", b"\n"))
                elif line.strip():
                    what = "this is not an mbox, whose first line is 'From', a sender and a date"
                    raise BadInput(Problem(str(file.path), "line 1", what, "name the list's archive itself"))
    except (OSError, EOFError, zlib.error, lzma.LZMAError) as error:
        raise BadInput(
            Problem(str(file.path), None, f"it cannot be unpacked ({error})", "download it again")
        ) from None
    if lines:
        yield b"".join(lines)


def _first_date(file: KeptFile) -> float:
    """Monthly files are named for their months, and so do not sort by name."""
    time = _time(message_from_bytes(next(_messages(file), b"")))
    return time.timestamp() if time else 0


def _time(message: Message) -> datetime.datetime | None:
    with suppress(ValueError, OverflowError):
        time = parsedate_to_datetime(str(message.get("Date", "")))
        return time if time.tzinfo else time.replace(tzinfo=datetime.UTC)
    return None


def _header(message: Message, name: str) -> str:
    """A header may hold encoded words, or UTF-8 as it is."""
    raw = next((value for key, value in message.raw_items() if key.lower() == name), "")
    text = raw.encode(errors="surrogateescape").decode(errors="replace")
    return " ".join((str(HeaderRegistry()("subject", text)) if "=?" in text else text).split())


@lru_cache(maxsize=4096)
def _people(header: str) -> list[tuple[str, str]]:
    return [
        (name, address.casefold())
        for name, address in getaddresses([_OBSCURED.sub(r"\1@", header)])
        if address
    ]


class _Archive:
    """Keeps only the messages that may matter, so that memory does not grow with the rest."""

    def __init__(self, reader: ThreadReader, context: Context) -> None:
        self.reader, self.context = reader, context
        self.letters: dict[str, _Letter] = {}
        self.titles: set[str] = set()
        self.names: dict[str, str] = {}
        """Each sender's address, with the name that they last gave."""
        self.recipients: Counter[str] = Counter()
        self.senders: Counter[str] = Counter()
        self.lists: set[str] = set()
        self.has_list_headers = False
        self.others = self.private = 0

    def add(self, message: Message, place: str) -> None:
        if any(_header(message, name).lower().startswith(value) for name, value in _NOT_TO_KEEP.items()):
            self.private += 1
            return
        name, address = self._sender(message)
        recipients = frozenset(each for key in ("to", "cc") for _, each in _people(_header(message, key)))
        is_to_a_list = "list-id" in message or "list-post" in message
        self.has_list_headers |= is_to_a_list
        self.senders[address] += 1
        self.recipients.update(recipients)
        self.lists.update(re.findall(r"mailto:([^>?]+)", _header(message, "list-post").casefold()))
        title, is_reply = self._title(_header(message, "subject"))
        id_, parent = (
            _header(message, "message-id") or place,
            next(iter(re.findall(r"<[^<>]*>", _header(message, "in-reply-to"))), ""),
        )
        whole = without_signature(body_of(message), name)
        if _OBSCURED.match(_header(message, "from")):
            whole = _OBSCURED_IN_TEXT.sub("@", whole)
        own = without_quotations(whole, name)
        if id_ in self.letters:
            return
        if not (
            title.casefold() in self.titles or parent in self.letters or self.reader.may_matter(title, own)
        ):
            self.others += 1
            return
        self.titles.add(title.casefold())
        is_reply = is_reply or (parent in self.letters and self.letters[parent].title == title)
        quotes = whole if whole != own and (not is_reply or re.search(r"(?m)^>.*\d", whole)) else None
        post = Post(address, _time(message), own or None, place, is_reply=is_reply, with_quotations=quotes)
        post.answers_a_question = bool(re.search(r"(?m)^>.*\?\s*\n(?!>)\s*\w", whole))
        self.letters[id_] = _Letter(post, title, id_, parent, recipients, is_to_a_list)

    def threads(self) -> list[Thread]:
        """A thread is a subject, since people reply to any message to start a new one."""
        threads: list[Thread] = []
        by_title: dict[str, Thread] = {}
        by_id: dict[str, Thread] = {}
        lists = self._lists()
        names = {
            address: self._published(address)
            for address in dict.fromkeys(each.post.by for each in self.letters.values())
        }
        for letter in sorted(
            self.letters.values(), key=lambda each: each.post.time.timestamp() if each.post.time else 0
        ):
            if letter.recipients and not letter.is_to_a_list and lists.isdisjoint(letter.recipients):
                self.private += 1
                continue
            post, key, parent = letter.post, letter.title.casefold(), by_id.get(letter.parent)
            post.by = names[post.by]
            thread = (
                parent
                if parent and parent.title.casefold() == key
                else by_title.get(key)
                if post.is_reply
                else None
            )
            if not thread:
                threads.append(thread := Thread(letter.title or "(no subject)", parent=parent))
                by_title[key] = thread
            post.answers_a_reply = (
                parent is thread and self.letters[letter.parent].post is not thread.posts[0]
            )
            thread.posts.append(post)
            by_id[letter.id] = thread
        return threads

    def _lists(self) -> set[str]:
        """Where no header names the list, it is the commonest recipient, unless that writes as a person would."""
        if self.has_list_headers:
            return self.lists
        return {
            address for address, count in self.recipients.most_common(1) if 4 * self.senders[address] < count
        }

    def _sender(self, message: Message) -> tuple[str, str]:
        name, address = next(iter(_people(_header(message, "from"))), ("", _NOBODY))
        if " via " in name:
            # A list that sends in its own name keeps the author in another header.
            name = name.rpartition(" via ")[0].strip("'")
            others = (each for key in ("reply-to", "cc") for _, each in _people(_header(message, key)))
            address = next((each for each in others if each != address), name.casefold())
        self.names[address] = name or self.names.get(address, "")
        return name, address

    def _published(self, address: str) -> str:
        name, players = self.names[address], self.context.settings
        listed = next(
            (
                each
                for each, others in players.options.players.items()
                if address in map(str.casefold, others)
            ),
            None,
        )
        return listed or self._named(name or address) or _NOBODY

    def _named(self, written: str) -> str | None:
        """An address may be a telephone's number."""
        names = self.context.names
        return names.name(written, "in the mail") if re.match(r"\+?\d{7}", written) else names.spelt(written)

    def _title(self, subject: str) -> tuple[str, bool]:
        """Returns it without "Re:" and the list's tag. A tag such as [Proposal 5] stays."""
        is_reply, at, kept = False, 0, ""
        while prefix := _PREFIXES.match(subject, at):
            is_reply, at = is_reply or bool(prefix["reply"]), prefix.end()
            tag = prefix[0].strip().strip("[]")
            if not prefix["reply"] and (tag.isdecimal() or self.reader.may_matter(tag, "")):
                kept = f"{tag}: "
        return kept + _WAS.sub("", subject[at:]), is_reply
