"""The everyday parser functions and magic words."""

import html
import re
from collections.abc import Callable, Iterable
from dataclasses import dataclass
from itertools import cycle, islice
from typing import Protocol
from urllib.parse import quote, quote_plus

from statutebook.documents.model import Unread
from statutebook.documents.wikitext.arithmetic import calculated
from statutebook.documents.wikitext.dates import written_date
from statutebook.documents.wikitext.marks import MARK, Marks, without_marks
from statutebook.documents.wikitext.syntax import RAW_TAGS, Argument, Node, RawTag
from statutebook.documents.wikitext.tags import tag_text
from statutebook.documents.wikitext.titles import full_title, split_title

_SPACE = " \t\n"
_NUMBER = re.compile(r"[-+]?(?:[0-9]+(?:\.[0-9]*)?|\.[0-9]+)(?:[eE][-+]?[0-9]+)?")
_LONGEST_PADDING = 500
_TITLE_WORD = re.compile(r"((?:FULL|BASE|SUB|ROOT|TALK)?PAGENAME|NAMESPACE)(E?)")
# These depend on the wiki's settings, its language or its other contents.
_BEYOND_THE_PAGE = re.compile(
    r"(?i:#.*|int|msgnw|grammar|gender|filepath|nse?|(?:local|full|canonical)urle?)|(?:PAGES|NUMBER|REVISION)[A-Z0-9]+"
)


class Undecided(Exception):
    """The result cannot be told from the pages' text, or the wiki would show an error."""


class Wiki(Protocol):
    marks: Marks

    def page(self, title: str) -> str | None: ...


@dataclass(frozen=True, slots=True)
class Call:
    first: str
    """What follows the colon."""
    arguments: tuple[Argument, ...]
    """Each is expanded only if it is needed."""
    expand: Callable[[Iterable[Node]], str]
    wiki: Wiki
    place: str

    def text(self, nodes: Iterable[Node]) -> str:
        return self.expand(nodes).strip(_SPACE)

    def at(self, index: int) -> str:
        return self.text(self.arguments[index].whole) if index < len(self.arguments) else ""

    def known(self, text: str) -> str:
        """Nothing may be decided by a text of which a part is unread."""
        if self.wiki.marks.unread_in(text):
            raise Undecided
        return text


def variable(name: str, title: str) -> str | None:
    if name in ("!", "="):
        return "|" if name == "!" else "="
    if not (word := _TITLE_WORD.fullmatch(name)):
        return None
    namespace, page = split_title(title)
    value = {
        "PAGENAME": page,
        "FULLPAGENAME": title,
        "BASEPAGENAME": page.rpartition("/")[0] or page,
        "SUBPAGENAME": page.rpartition("/")[2],
        "ROOTPAGENAME": page.partition("/")[0],
        "TALKPAGENAME": f"{namespace.removesuffix(' talk')} talk:{page}" if namespace else f"Talk:{page}",
        "NAMESPACE": namespace,
    }[word[1]]
    value = quote(value.replace(" ", "_"), safe="/:,()", errors="replace") if word[2] else value
    return re.sub(r"^[*#:;]|['=]", lambda found: f"&#{ord(found[0])};", value)


def function_named(name: str) -> Callable[[Call], str] | None:
    if name in ("DISPLAYTITLE", "DEFAULTSORT", "DEFAULTSORTKEY", "DEFAULTCATEGORYSORT", "SHORTDESC"):
        return lambda call: ""
    if _TITLE_WORD.fullmatch(name):
        return lambda call: variable(name, full_title(call.known(call.first)) or "") or ""
    return _FUNCTIONS.get(name.lower()) or (_undecided if _BEYOND_THE_PAGE.fullmatch(name) else None)


def _undecided(call: Call) -> str:
    raise Undecided


def _if(call: Call) -> str:
    if not MARK.sub("", call.first).strip(_SPACE):
        call.known(call.first)
    return call.at(0 if call.first else 1)


def _comparable(call: Call, text: str) -> str | float:
    """Numbers are compared by their value, so that 01 equals 1."""
    text = html.unescape(call.known(text)).strip(_SPACE)
    return float(text) if _NUMBER.fullmatch(text) else text


def _if_equal(call: Call) -> str:
    return call.at(1 if _comparable(call, call.first) == _comparable(call, call.at(0)) else 2)


def _switch(call: Call) -> str:
    """A case without a result shares the next one's. A last argument without a name is the default."""
    wanted = _comparable(call, call.first)
    default: Iterable[Node] = ()
    is_found = is_default = False
    for argument in call.arguments:
        if argument.name is None and argument is call.arguments[-1]:
            return call.text(argument.value)
        case = _comparable(call, call.text(argument.value if argument.name is None else argument.name))
        is_found, is_default = is_found or case == wanted, is_default or case == "#default"
        if argument.name is not None and is_found:
            return call.text(argument.value)
        if argument.name is not None and is_default:
            default, is_default = argument.value, False
    return call.text(default)


def _value(call: Call) -> float | None:
    try:
        return calculated(call.known(call.first))
    except (ArithmeticError, ValueError) as error:
        raise Undecided from error


def _expression(call: Call) -> str:
    value = _value(call)
    digits, _, power = ("" if value is None else f"{value:.14G}").partition("E")
    return f"{float(digits)}E{int(power):+}" if power else digits


def _time(call: Call) -> str:
    try:
        return written_date(call.first, call.at(0))
    except (KeyError, ValueError) as error:
        raise Undecided from error


def _if_exists(call: Call) -> str:
    """An export need not hold every page, so the lack of one is reported."""
    title = full_title(call.known(call.first))
    if title and call.wiki.page(title) is not None:
        return call.at(0)
    return call.at(1) + (call.wiki.marks.add(Unread(f"whether {title} exists", call.place)) if title else "")


def _if_error(call: Call) -> str:
    if re.search(r'<(?:strong|span|p|div)\s[^<>]*class="[^"<>]*\berror\b', call.known(call.first)):
        return call.at(0)
    return call.at(1) if len(call.arguments) > 1 else call.first


def _tag(call: Call) -> str:
    name = call.first.lower()
    content = call.expand(call.arguments[0].whole) if call.arguments else ""
    named = [(call.text(each.name), call.text(each.value)) for each in call.arguments[1:] if each.name]
    attributes = "".join(f' {key}="{html.escape(value.strip(chr(34) + chr(39)))}"' for key, value in named)
    if name not in RAW_TAGS:
        return f"<{name}{attributes}>{content}</{name}>"
    return tag_text(RawTag(name, attributes, content, 0), str, call.wiki.marks, call.place)


def _whole_number(call: Call, index: int) -> int:
    found = re.match(r"-?[0-9]{1,9}", call.known(call.at(index)))
    return int(found[0]) if found else 0


def _padding(call: Call) -> str:
    length = min(_whole_number(call, 0), _LONGEST_PADDING) - len(call.first)
    return "".join(islice(cycle(call.at(1) if len(call.arguments) > 1 else "0"), max(length, 0)))


def _title_parts(call: Call) -> str:
    if not (title := full_title(call.known(call.first))):
        return call.first
    count, first = _whole_number(call, 0), _whole_number(call, 1)
    return "/".join(title.split("/")[first - (first > 0) :][: count or None])


def _grouped_digits(call: Call) -> str:
    if call.at(0) == "R":
        return call.first.replace(",", "")
    if call.at(0) == "NOSEP":
        return call.first
    return re.sub(r"(?<![.0-9])[1-9][0-9]{3,99}", lambda found: f"{int(found[0]):,}", call.first)


def _plural(call: Call) -> str:
    count = _comparable(call, call.first.replace(",", ""))
    forms = [each for each in call.arguments if each.name is None]
    for each in call.arguments:
        if each.name is not None and _comparable(call, call.text(each.name)) == count:
            return call.text(each.value)
    return call.text(forms[min(count not in (1, -1), len(forms) - 1)].value) if forms else ""


def _url_encoded(call: Call) -> str:
    text = without_marks(call.known(call.first))
    if call.at(0) == "WIKI":
        return quote(text.replace(" ", "_"), safe="/:,()")
    return quote(text, safe="") if call.at(0) == "PATH" else quote_plus(text)


_FUNCTIONS: dict[str, Callable[[Call], str]] = {
    "#if": _if,
    "#ifeq": _if_equal,
    "#ifexpr": lambda call: call.at(0 if _value(call) else 1),
    "#ifexist": _if_exists,
    "#iferror": _if_error,
    "#switch": _switch,
    "#expr": _expression,
    "#tag": _tag,
    "#time": _time,
    "#titleparts": _title_parts,
    "lc": lambda call: call.first.lower(),
    "uc": lambda call: call.first.upper(),
    "lcfirst": lambda call: call.first[:1].lower() + call.first[1:],
    "ucfirst": lambda call: call.first[:1].upper() + call.first[1:],
    "padleft": lambda call: _padding(call) + call.first,
    "padright": lambda call: call.first + _padding(call),
    "formatnum": _grouped_digits,
    "plural": _plural,
    "urlencode": _url_encoded,
    "anchorencode": lambda call: call.first.replace(" ", "_"),
}
