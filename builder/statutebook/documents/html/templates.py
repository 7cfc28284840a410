"""A page that a program completes, such as one in PHP. The program is never run, and its code is never shown."""

import regex

from statutebook.documents.model import Hidden, Unread

_KEPT = r"(?P<kept><(?P<name>script|style)\b.*?</(?P=name)>)"
_COMMENTS = r"(?P<comment>\{#\s.*?#\}|\{\{!?--.*?--\}\}|<%[#-]-?\s.*?%>|\{%-? *comment.*?endcomment *-?%\})"
_PRINTS = r"\{\{.*?\}\}+|\{!!.*?!!\}|<\?=.*?\?>|<%[=-].*?%>|<[A-Z][a-z]\w*\b[^<>]*/>"
_STEERS = (
    r"<\?.*?(?:\?>|\Z)|<%.*?%>|\{%.*?%\}|^[ \t]*@php\b.*?@endphp|^[ \t]*@[a-z]\w*(?: ?\([^\n]*\))?[ \t]*$"
)
_FRAME = regex.compile(r"</?template\b[^<>]*>")
"""Vue keeps the whole page in one, which a browser would hide."""


def without_code(source: str, has_single_braces: bool) -> tuple[str, list[Hidden], list[Unread]]:
    """Its lines stay where they were. Any code could add words or hold some back, so the page is not known whole."""
    prints = _PRINTS + r"|(?!\{[#:/])(?P<braces>\{(?:[^{}]++|(?&braces))*+\})" * has_single_braces
    steers = _STEERS + r"|(?&braces)" * has_single_braces
    hidden: list[Hidden] = []
    unread: list[Unread] = []

    def replaced(found: regex.Match[str]) -> str:
        if found["kept"]:
            return found[0]
        if found["comment"]:
            hidden.append(Hidden.of("comments", found[0]))
        elif not unread:
            line = source.count("\n", 0, found.start()) + 1
            unread.append(Unread("a template's code", f"line {line}", holds_words=True))
        return "[…]" * bool(found["prints"]) + "\n" * found[0].count("\n")

    page = regex.sub(rf"(?sm){_KEPT}|{_COMMENTS}|(?P<prints>{prints})|{steers}", replaced, source)
    return _FRAME.sub("", page), hidden, unread
