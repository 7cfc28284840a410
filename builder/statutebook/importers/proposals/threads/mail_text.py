"""A message's own words, without attachments, signatures, the list's footer and what it quotes."""

import codecs
import re
from contextlib import suppress
from email.message import Message

from statutebook.documents.lines import lines_of
from statutebook.documents.model import Unreadable
from statutebook.documents.writing import markdown_of

_END = re.compile(
    r"(?m)^(?:(?<!:\n)(?<!:\n\n)(?:--[ \xa0]*$|_{20,}\s*$)|-+ next part -+$|-+ ?(?:Original|Forwarded) [Mm]essage ?-+$"
    r"|-----BEGIN PGP SIGNATURE"
    r"|Sent from my .{1,30}$|Get Outlook for |\**From:\** .*\n(?:.*\n)?\**(?:Sent|Date|To|Subject):"
    r"|\**\w{2,8} ?:\** .*@.*\n\**[\w ]{2,12} ?:\** .*\d:\d\d.*\n\**\w{1,8} ?:)"
)
"""Each of these begins a signature, a footer, an attachment, or a whole message that is quoted with no marks.

A divider after a colon only sets off what the colon announces. Headers in any language go by their shape."""
_CLOSING = re.compile(r"[\w ]{2,20},")
_LONGEST_SIGNATURE = 12
"""In lines."""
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
    """The sender's name goes too if it is last. Under a "Cheers,", all that follows it goes but a postscript."""
    text = _SIGNED.sub("", text)
    return _unsigned(text[: end.start()] if (end := _END.search(text)) else text, sender)


def without_quotations(text: str, sender: str) -> str:
    if ">" not in text and not text.endswith(":"):
        return text
    own = _QUOTATION.sub("", _ATTRIBUTION.sub("", f"{text}\n"))
    return _unsigned(re.sub(r"\n\s*\n", "\n\n", own), sender)


def _unsigned(text: str, sender: str) -> str:
    lines = text.strip("\n").rstrip().split("\n")
    names = (sender.casefold(), *sender.casefold().split()[:1]) if sender else ()
    for at in range(max(len(lines) - _LONGEST_SIGNATURE, 1), len(lines)):
        if lines[at].strip("-~– .").casefold() not in names:
            continue
        body = "\n".join(lines[:at]).rstrip()
        rest, _, closing = body.rpartition("\n")
        has_closing = bool(rest and _CLOSING.fullmatch(closing))
        if has_closing or at == len(lines) - 1:
            postscript = re.search(r"(?ms)^P\.? ?S\b.*", "\n".join(lines[at:]))
            return (rest if has_closing else body).rstrip() + (f"\n\n{postscript[0]}" if postscript else "")
    return "\n".join(lines)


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
