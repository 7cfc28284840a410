"""The TeX of a <math> tag as readable text."""

import html
import re
from html.entities import html5, name2codepoint

_TOKEN = re.compile(r"\\[A-Za-z]+|\\.|\s+|.", re.DOTALL)
_FRACTIONS = ("frac", "dfrac", "tfrac")
_TYPEFACES = ("text", "textrm", "mbox", "mathrm", "mathit", "mathbf", "textbf", "operatorname")
# Greek letters and many signs have the same names in TeX as in HTML.
_SIGNS = {
    **{name: chr(code) for name, code in name2codepoint.items() if name not in ("circ", "tilde")},
    **{name: f"{name} " for name in ("min", "max", "log", "ln", "exp", "sin", "cos", "tan", "sup", "deg")},
    **{name: html5[f"{name};"] for name in ("leq", "geq", "approx", "div", "pm", "in")},
    **dict.fromkeys(("ldots", "dots", "cdots"), "…"),
    "neq": "≠",
    "cdot": "·",
    "infty": "∞",
    "to": "→",
    "bmod": " mod ",
    **{sign: sign for sign in "%$#&_{}"},
    **dict.fromkeys((",", ";", " ", "quad", "qquad"), " "),
    **dict.fromkeys(("left", "right", "displaystyle", "textstyle", "!"), ""),
}


def formula_html(tex: str) -> str:
    """A formula that uses anything unknown is given as it was typed, so that nothing is lost."""
    tokens = _TOKEN.findall(tex.strip())[::-1]
    try:
        pieces = []
        while tokens:
            pieces.append(_term(tokens))
        return "".join(pieces)
    except LookupError:
        return f"<code>{html.escape(tex.strip())}</code>"


def _term(tokens: list[str]) -> str:
    token = tokens.pop()
    if token == "{":
        pieces = []
        while tokens[-1] != "}":
            pieces.append(_term(tokens))
        tokens.pop()
        return "".join(pieces)
    if token in ("^", "_"):
        tag = "sup" if token == "^" else "sub"
        return f"<{tag}>{_operand(tokens)}</{tag}>"
    if not token.startswith("\\"):
        return " " if token.isspace() or token == "~" else html.escape(token)
    if token[1:] in _FRACTIONS:
        return _fraction(tokens)
    if token == r"\sqrt" and tokens[-1] != "[":
        return f"√{_bracketed(_operand(tokens))}"
    return _operand(tokens) if token[1:] in _TYPEFACES else html.escape(_SIGNS[token[1:]])


def _fraction(tokens: list[str]) -> str:
    """The spaces keep a whole number from running into it, as 1 and 1/2 would into 11/2."""
    fraction = f" {_bracketed(_operand(tokens))}/{_bracketed(_operand(tokens))}"
    return fraction + " " * bool(tokens and tokens[-1].isalnum())


def _operand(tokens: list[str]) -> str:
    if tokens[-1].isspace():
        tokens.pop()
    return _term(tokens)


def _bracketed(text: str) -> str:
    text = text.strip()
    return text if re.fullmatch(r"[\d.]+|[^\W\d]+", text) else f"({text})"
