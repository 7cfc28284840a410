"""The expressions of #expr and #ifexpr."""

import html
import math
import operator
import re
from collections.abc import Callable
from decimal import ROUND_HALF_UP, Decimal

_TOKEN = re.compile(r"[0-9.]+|[a-z]+|[<>!]=|<>|\S")
_CONSTANTS = {"pi": math.pi, "e": math.e}


def _rounded(value: float, digits: float) -> float:
    return float(Decimal(f"{value:.15g}").quantize(Decimal(1).scaleb(-int(digits)), ROUND_HALF_UP))


# An operator with a higher rank binds more tightly.
_PREFIXES: dict[str, tuple[int, Callable[[float], float]]] = {
    "-": (10, operator.neg),
    "+": (10, operator.pos),
    "not": (9, operator.not_),
    "abs": (9, abs),
    "ln": (9, math.log),
    **{
        name: (9, getattr(math, name))
        for name in ("floor", "ceil", "trunc", "sqrt", "exp", "sin", "cos", "tan", "asin", "acos", "atan")
    },
}
_INFIXES: dict[str, tuple[int, Callable[[float, float], float]]] = {
    "e": (10, lambda left, right: left * math.pow(10, right)),
    "^": (8, math.pow),
    "*": (7, operator.mul),
    "/": (7, operator.truediv),
    "div": (7, operator.truediv),
    "mod": (7, lambda left, right: int(math.fmod(int(left), int(right)))),
    "fmod": (7, math.fmod),
    "+": (6, operator.add),
    "-": (6, operator.sub),
    "round": (5, _rounded),
    "=": (4, operator.eq),
    "!=": (4, operator.ne),
    "<>": (4, operator.ne),
    "<": (4, operator.lt),
    ">": (4, operator.gt),
    "<=": (4, operator.le),
    ">=": (4, operator.ge),
    "and": (3, lambda left, right: bool(left and right)),
    "or": (2, lambda left, right: bool(left or right)),
}


def calculated(expression: str) -> float | None:
    """Returns None for an empty expression, and raises ValueError or ArithmeticError for a faulty one."""
    tokens = _TOKEN.findall(html.unescape(expression).replace("−", "-").lower())[::-1]
    if not tokens:
        return None
    value = _value(tokens, 0)
    if tokens:
        raise ValueError(tokens[-1])
    return value


def _value(tokens: list[str], rank: int) -> float:
    """Takes tokens from the end of the list until it meets an operator that binds no more tightly than `rank`."""
    token = tokens.pop() if tokens else ""
    if token in _PREFIXES:
        own, prefix = _PREFIXES[token]
        value = float(prefix(_value(tokens, own)))
    elif token == "(":
        value = _value(tokens, 0)
        if not tokens or tokens.pop() != ")":
            raise ValueError(token)
    else:
        value = _CONSTANTS.get(token) or float(token)
    while tokens and tokens[-1] in _INFIXES and _INFIXES[tokens[-1]][0] > rank:
        own, infix = _INFIXES[tokens.pop()]
        value = float(infix(value, _value(tokens, own)))
    return value
