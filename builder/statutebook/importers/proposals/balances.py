"""Balances that a bot keeps as JSON or YAML."""

import re
from collections.abc import Iterable
from contextlib import suppress
from typing import Any

from statutebook.events import POINTS, Number
from statutebook.events.values import parse_number

Balances = dict[str, dict[str, Number]]
"""Each player's balance in each currency."""

_HOLDERS = ("players", "balances", "scores", "users", "holders", "values")
_NAMES = ("name", "player", "username", "user", "nick", "id")
_POINTS = re.compile(r"(?i)points?|scores?|pts")
_NO_CURRENCY = re.compile(r"(?i).?id|.*[_ ]id|.*(?:time|stamp|date|_at|priority)|rank|order|joined|version")


def read_balances(data: Any, listed: Iterable[str] = ()) -> Balances:
    """Empty where `data` holds none. `listed` are those who held something in earlier revisions of the file."""
    if isinstance(data, list):
        records = [each for each in data if isinstance(each, dict)]
        return _holding({str(name): _amounts(each) for each in records if (name := _first(each, _NAMES))})
    if not isinstance(data, dict):
        return {}
    if isinstance(inner := _first(data, _HOLDERS), dict | list):
        return read_balances(inner, listed)
    tables = {name: each for name, each in data.items() if isinstance(each, dict)}
    if quantities := {
        name: each for name, each in tables.items() if isinstance(_first(each, _HOLDERS), dict)
    }:
        return _from_quantities(quantities, listed)
    if not tables:
        return {player: {POINTS: amount} for player, amount in _numbers(data).items()}
    if any(
        _POINTS.fullmatch(name) or (each and all(map(str.isdecimal, each))) for name, each in tables.items()
    ):
        return _from_quantities({name: {"players": each} for name, each in tables.items()}, ())
    return _holding({str(_first(each, _NAMES) or name): _amounts(each) for name, each in tables.items()})


def _from_quantities(quantities: dict[str, dict[str, Any]], listed: Iterable[str]) -> Balances:
    """Where a currency has a default, a player who is back at it is no longer written down, and has not left."""
    held = {name: _numbers(_first(each, _HOLDERS)) for name, each in quantities.items()}
    defaults = _numbers(
        {name: _first(each, ("default_value", "default")) for name, each in quantities.items()}
    )
    players = [*(listed if defaults else ()), *(player for each in held.values() for player in each)]
    return {
        player: {
            _currency(name): amounts[player] if player in amounts else defaults[name]
            for name, amounts in held.items()
            if player in amounts or name in defaults
        }
        for player in players
    }


def _amounts(record: dict[str, Any]) -> dict[str, Number]:
    """A player's own numbers, and those one level down, as in `coins: {gold: 3}`."""
    nested = {
        name: value for each in record.values() if isinstance(each, dict) for name, value in each.items()
    }
    amounts = _numbers(nested | record).items()
    return {
        _currency(name): amount
        for name, amount in amounts
        if not _NO_CURRENCY.fullmatch(name) and name.lower() not in _NAMES
    }


def _numbers(values: dict[str, Any]) -> dict[str, Number]:
    numbers = {}
    for name, value in values.items():
        with suppress(ValueError):
            numbers[name] = parse_number(value)
    return numbers


def _holding(balances: Balances) -> Balances:
    return {player: amounts for player, amounts in balances.items() if amounts}


def _currency(name: str) -> str:
    return POINTS if _POINTS.fullmatch(name) else name


def _first(record: dict[str, Any], keys: tuple[str, ...]) -> Any:
    by_key = {key.lower(): value for key, value in record.items()}
    return next((by_key[key] for key in keys if by_key.get(key) is not None), None)
