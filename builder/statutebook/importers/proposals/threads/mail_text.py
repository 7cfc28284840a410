"""A message's own words, without attachments, signatures, the list's footer and what it quotes."""

import codecs
import re
from contextlib import suppress
from email.message import Message

from statutebook.documents.lines import lines_of
from statutebook.documents.model import Unreadable
from statutebook.documents.writing import markdown_of

_END = re.compile(
    r"(?m)^(?:--[ \xa0]*$|_{20,}\s*$|-+ next part -+$|-+ ?(?:Original|Forwarded) [Mm]essage ?-+$"
    r"|-----BEGIN PGP SIGNATURE"
    r"|Sent from my .{1,30}$|Get Outlook for |\**From:\** .*\n(?:.*\n)?\**(?:Sent|Date|To|Subject):)"
)
"""Each of these begins a signature, a footer, an attachment, or a whole message that is quoted with no marks."""
_SIGNED = re.compile(r"-----BEGIN PGP SIGNED MESSAGE-----\n(?:\w+: .*\n)*")
_ATTRIBUTION = re.compile(
    r"(?m)^(?:(?:On|Am|Le|El|Op|Den) [^\n]*\d[^\n]*\n)?[^>\n]*(?:\d|@|wr[io]tes?\b|said\b)[^\n]*:[ \t]*\n\s*?(?=^>|\Z)"
)
_QUOTATION = re.compile(r"(?m)^[ \t]*>[^\n]*\n?")


def body_of(message: Message) -> str:
    parts = [each for each in _own_parts(message) if each.get_content_disposition() != "attachment"]
    for kind in ("text/plain", "text/html"):
        if part := next((each for each in parts if each.get_content_type() == kind), None):
            text = _decoded(part)
            return _from_html(text) if kind == "text/html" else _unflowed(text, part)
    return ""


def without_signature(text: str, sender: str) -> str:
    """A last line that is only the sender's name goes too, with a "Cheers," above it."""
    text = _SIGNED.sub("", text)
    return _unsigned(text[: end.start()] if (end := _END.search(text)) else text, sender)


def without_quotations(text: str, sender: str) -> str:
    if ">" not in text and not text.endswith(":"):
        return text
    own = _QUOTATION.sub("", _ATTRIBUTION.sub("", f"{text}\n"))
    return _unsigned(re.sub(r"\n\s*\n", "\n\n", own), sender)


def _unsigned(text: str, sender: str) -> str:
    text = text.strip("\n").rstrip()
    body, _, last = text.rpartition("\n")
    if not (body and sender) or last.strip("-~– .").casefold() not in (
        sender.casefold(),
        sender.casefold().split()[0],
    ):
        return text
    rest, _, closing = body.rstrip().rpartition("\n")
    return (rest if rest and re.fullmatch(r"[\w ]{2,20},", closing) else body).rstrip()


def _own_parts(message: Message) -> list[Message]:
    """A message that is attached to this one is somebody else's."""
    if message.get_content_maintype() != "multipart" or not message.is_multipart():
        return [message]
    return [each for part in message.get_payload() if isinstance(part, Message) for each in _own_parts(part)]


def _decoded(part: Message) -> str:
    content, charset = part.get_payload(decode=True), "utf-8"
    with suppress(LookupError):
        # Mailman's monthly files drop the header, and much that is called ASCII is UTF-8.
        charset = codecs.lookup(part.get_content_charset() or charset).name.replace("ascii", "utf-8")
        return content.decode(charset, "replace").replace("\r\n", "\n") if isinstance(content, bytes) else ""
    return content.decode(errors="replace") if isinstance(content, bytes) else ""


def _unflowed(text: str, part: Message) -> str:
    """In flowed text a line that ends in a space goes on in the next."""
    if str(part.get_param("format")).lower() != "flowed":
        return text
    space = "" if str(part.get_param("delsp")).lower() == "yes" else " "
    return re.sub(r"(?m)^(?!>|-- $)(.*) \n(?!>|-- $)", rf"\1{space}", text)


def _from_html(page: str) -> str:
    from statutebook.documents.html import html_document

    with suppress(Unreadable):
        return markdown_of(lines_of(html_document(page).blocks))
    return ""
