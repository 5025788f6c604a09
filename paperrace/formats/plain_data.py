"""Frozen values as JSON and back, led by their type hints.

A record is an object without the fields that have their defaults. A named tuple that has no
defaults, such as a point, is a list. Where a hint allows several records, the value is an object
with one key, the record's name: that is how a move is told from a point.
"""

import dataclasses
from collections.abc import Mapping, Sequence
from functools import cache
from types import NoneType, UnionType
from typing import Any, Literal, NamedTuple, Union, get_args, get_origin, get_type_hints

_SIMPLE = (str, int, float, bool, NoneType)
_REQUIRED = dataclasses.MISSING


class Field(NamedTuple):
    hint: Any
    default: Any


@cache
def fields_of(record: Any) -> dict[str, Field]:
    """Return the fields of a dataclass or a named tuple. Any other type has none."""
    if dataclasses.is_dataclass(record):
        defaults = {field.name: _default_of(field) for field in dataclasses.fields(record)}
    elif hasattr(record, "_fields"):
        defaults = {name: record._field_defaults.get(name, _REQUIRED) for name in record._fields}
    else:
        return {}
    hints = get_type_hints(record)
    return {name: Field(hints[name], default) for name, default in defaults.items()}


def _default_of(field: dataclasses.Field[Any]) -> Any:
    return field.default if field.default_factory is _REQUIRED else field.default_factory()


def to_plain(value: Any, hint: Any) -> Any:
    """Return a value as lists, dictionaries, text and numbers."""
    if isinstance(value, _SIMPLE):
        return value
    record = type(value)
    if choices := _choices(hint):
        if len(choices) > 1 and record in choices:
            return {record.__name__: to_plain(value, record)}
        return to_plain(value, choices[0])
    if _is_row(hint):
        return [to_plain(part, field.hint) for part, field in _paired(value, hint)]
    if fields := fields_of(hint):
        return {
            name: to_plain(getattr(value, name), field.hint)
            for name, field in fields.items()
            if getattr(value, name) != field.default
        }
    item_hint = _item_hint(hint)
    if isinstance(value, Mapping):
        return {key: to_plain(item, item_hint) for key, item in value.items()}
    items = sorted(value) if isinstance(value, frozenset) else value
    return [to_plain(item, item_hint) for item in items]


def from_plain(plain: Any, hint: Any) -> Any:
    """Return the value that `to_plain` gave this for. Raise a ValueError if it cannot be one."""
    if isinstance(plain, _SIMPLE):
        if not _allows(hint, plain):
            raise ValueError(f"{hint} is not a {type(plain)}")
        return plain
    if choices := _choices(hint):
        if len(choices) > 1 and isinstance(plain, dict):
            ((name, content),) = plain.items()
            (record,) = (choice for choice in choices if choice.__name__ == name)
            return from_plain(content, record)
        return from_plain(plain, choices[0])
    origin = get_origin(hint)
    if isinstance(plain, list) and _is_row(hint):
        return hint(*(from_plain(part, field.hint) for part, field in _paired(plain, hint)))
    if isinstance(plain, list) and origin in (tuple, Sequence, frozenset):
        items = tuple(from_plain(item, _item_hint(hint)) for item in plain)
        return frozenset(items) if origin is frozenset else items
    if isinstance(plain, dict) and origin is Mapping:
        return {key: from_plain(item, _item_hint(hint)) for key, item in plain.items()}
    if isinstance(plain, dict) and (fields := fields_of(hint)):
        required = {name for name, field in fields.items() if field.default is _REQUIRED}
        if required <= plain.keys() <= fields.keys():
            return hint(**{name: from_plain(plain[name], fields[name].hint) for name in plain})
    raise ValueError(f"{hint} is not this {type(plain)}")


def _allows(hint: Any, simple: object) -> bool:
    """Return whether a hint allows this text, number, truth value or None."""
    origin = get_origin(hint)
    if origin is Literal:
        return simple in get_args(hint)
    if origin in (Union, UnionType):
        return any(_allows(choice, simple) for choice in get_args(hint))
    return hint is type(simple) or (hint is float and type(simple) is int)


@cache
def _choices(hint: Any) -> tuple[Any, ...]:
    """Return the types of a union that are not simple. Any other hint has none."""
    if get_origin(hint) not in (Union, UnionType):
        return ()
    return tuple(choice for choice in get_args(hint) if choice not in _SIMPLE)


@cache
def _is_row(hint: Any) -> bool:
    return hasattr(hint, "_fields") and not hint._field_defaults


@cache
def _item_hint(hint: Any) -> Any:
    """Return the type of a mapping's values, or that of the items of a sequence or a set."""
    return get_args(hint)[1 if get_origin(hint) is Mapping else 0]


def _paired(row: Sequence[Any], hint: Any) -> "zip[tuple[Any, Field]]":
    return zip(row, fields_of(hint).values(), strict=True)
