"""Keeping e-mail addresses and passwords out of what is published.

Addresses are told apart by the order in which they first appear. A hash would let anyone confirm a guess.
"""

import html
import re
from urllib.parse import unquote

AT_SIGN = (
    r"(?:\\*[@＠﹫]|%(?:25)*40|=40(?=[a-z])|&(?:amp;)*(?:#0*64|#x0*40|commat);"
    r"|\\(?:u00|x)40| ?[\[({<](?:at|@)[\])}>] ?|_at_(?=[\w.-]+(?:_dot_|\.(?:com|org|net|edu)\b)))"
)
_DOT = r"(?:\\*\.|%(?:25)*2e|&period;| ?[\[({<](?:dot|\.)[\])}>] ?|_dot_)"
_ENTITY = r"&#x?[0-9a-f]{2,7};"
_LOCAL = rf"(?:\w|{_ENTITY})(?:[\w.+%'-]|\\[_.+-]|{_ENTITY}| ?[\[(]dot[\])] ?){{0,200}}?"
_FILE_ENDING = (
    r"(?:png|jpe?g|gif|svg|txt|pdf|html?|docx?|odt|rtf|xlsx?|ods|csv|json|ya?ml|toml|rst|adoc|tex)\b"
)
"""None of these is a top-level domain."""
_DOMAIN = (
    rf"(?:(?:[\w-]|\\[_-]){{1,63}}{_DOT}){{1,8}}(?!{_FILE_ENDING})[^\W\d_]{{2,}}(?![^\W_])"
    rf"|(?:[\w.-]{{0,63}}{_ENTITY}){{1,99}}[\w-]*"
)
# Mailing lists write "at" for the sign. It is an ordinary word too, so the rest must be plainly an address.
_HOST = r"(?!www\.)(?:[\w-]+\.)+[a-z]{2,}\b(?!/)"
_FILE = rf"(?:[\w-]+\.)+(?:{_FILE_ENDING}|(?:md|py|sh|js|ts)\b)(?!\.\w)"
"""After the word "at", rules.md is far likelier a file than a host in Moldova."""
_MAIL_HOST = r"(?:\w*mail|yahoo|outlook|live|aol|icloud|zoho|proton|gmx)\.|[\w.-]+\.(?:edu|ac\.\w\w)\b"
_SPELT_OUT = (
    rf"[\w.+-]+ at (?:(?={_MAIL_HOST}){_HOST}|(?!the )(?:[\w-]+ dot )+[a-z]{{2,3}}\b)"
    rf"|(?:(?<=<)[\w.+-]+ at |[a-z]+[\d._][\w.+-]*(?<!\.) at (?!{_FILE})){_HOST}"
)
_REPOSITORY = r"(?:git|hg)\\?@[\w.-]+[:/][\w\\~/.-]*(?:/\w|\.git\b)"
"""An address for cloning over SSH names a server's shared account, and nobody's mailbox."""
_MAILBOX = (
    rf"(?<![^\W_])(?<![^\W_][.+%-])(?!{_REPOSITORY})(?P<mailbox>{_LOCAL}{AT_SIGN}(?:{_DOMAIN})|{_SPELT_OUT})"
)
_ADDRESS = re.compile(rf"(?i)(?P<bracket><)?(?:mailto:)?{_MAILBOX}(?(bracket)>?)")
_MAY_HOLD_ONE = re.compile(r"(?i)[@＠﹫]|[%=x05]40|#0*64|commat;|[\[({<_]at[\])}>_]| at [\w-]+(?:\.\w| dot )")
_MAIL_LINK = re.compile(r"(?i)\[([^\[\]]*)\]\(mailto:([^\s()?]+)[^\s()]*\)")
_CREDENTIALS = re.compile(r"(?<=://)(?!(?<=ssh://)(?:git|hg)@[^\s/@]+/)[^\s/]+@")


class AddressRemover:
    """Replaces each address by a mark that is the same for the same address, so that a change still shows."""

    def __init__(self) -> None:
        self._counts: dict[str, int] = {}

    def __call__(self, text: str) -> str:
        if not _MAY_HOLD_ONE.search(text):
            return text
        return "\n".join(
            self._cleared(line) if _MAY_HOLD_ONE.search(line) else line for line in text.split("\n")
        )

    def _cleared(self, line: str) -> str:
        unlinked = _MAIL_LINK.sub(
            lambda link: link[2] if link[1] == link[2] else f"{link[1]} {link[2]}", line
        )
        return _ADDRESS.sub(self._mark, _CREDENTIALS.sub("", unlinked))

    def _mark(self, address: re.Match[str]) -> str:
        count = self._counts.setdefault(unescaped(address["mailbox"]), len(self._counts) + 1)
        return "(address withheld)" if count == 1 else f"(address {count} withheld)"


def unescaped(address: str) -> str:
    return re.sub(_DOT, ".", re.sub(AT_SIGN, "@", unquote(html.unescape(address)).casefold())).replace(
        "\\", ""
    )


def shortened(line: str, longest: int) -> str:
    """Cut between words, since half an e-mail address would not be known for one."""
    line = " ".join(line.split())
    return line if len(line) <= longest else (line[:longest].rpartition(" ")[0] or line[:longest]) + "…"
