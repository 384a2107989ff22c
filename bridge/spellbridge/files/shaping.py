"""Fits what a person typed to a msgspec type. It knows no field of its own but `id` and `name`."""

import re
from collections.abc import Callable
from functools import cache
from typing import Any, TypeVar

import msgspec
from msgspec import inspect

from spellbridge.errors import UserError
from spellbridge.files.spelling import meant, suggestion
from spellbridge.files.text import clipped
from spellrules.values import id_from

T = TypeVar("T")

_TRUTHS = {"true": True, "yes": True, "on": True, "1": True, "false": False, "no": False, "off": False, "0": False}
_WHOLE = re.compile(r"([+-]?[0-9]{1,18})(?:\.00?|st|nd|rd|th)?", re.IGNORECASE)
_type_info = cache(inspect.type_info)


def shaped(value: object, shape: type[T], where: str) -> T:
    """`where` names the source, and begins every error's message."""
    kind: Any = shape
    try:
        return msgspec.convert(_fit(value, _type_info(kind), where), shape)
    except msgspec.ValidationError as error:
        raise UserError(f"{where}: {error}") from None


def _fit(value: object, kind: inspect.Type, where: str) -> Any:
    match kind:
        case inspect.UnionType():
            # TOML has no null: an optional value is left out.
            kinds = [option for option in kind.types if not isinstance(option, inspect.NoneType)]
            return _fit(value, kinds[0], where) if len(kinds) == 1 else _one_of(value, kinds, where)
        case inspect.StructType():
            return _struct(value, kind, where)
        case inspect.DictType():
            return _mapping(value, kind, where)
        case inspect.CollectionType():
            return _list(value, kind, where)
        case inspect.LiteralType():
            return _choice(value, kind, where)
        case inspect.BoolType():
            return _truth(value, where)
        case inspect.IntType():
            return _number(value, kind, where)
        case inspect.StrType():
            return _text(value, kind, where)
    return value


def _one_of(value: object, kinds: list[inspect.Type], where: str) -> Any:
    """For a key that takes a number, a text or a list, or two of those."""
    as_number, as_text, as_list = (
        next((kind for kind in kinds if isinstance(kind, wanted)), None)
        for wanted in (inspect.IntType, inspect.StrType, inspect.CollectionType)
    )
    # A float arrives as text, and 15.0 is meant as a number.
    if as_text and isinstance(value, str) and not (value.endswith(".0") and _WHOLE.fullmatch(value)):
        return value
    if as_list and (isinstance(value, list) or not as_number):
        return _fit(value if isinstance(value, list) else [value], as_list, where)
    return _fit(value, as_number or kinds[0], where)


def _struct(value: object, kind: inspect.StructType, where: str) -> dict[str, Any]:
    fields = {field.encode_name: field for field in kind.fields}

    def field_of(key: str) -> str:
        if (name := meant(key, fields)) is None:
            raise UserError(f"{where}: unknown key `{clipped(key)}`. {suggestion(key, fields)}")
        return name

    rows = _rows(value, field_of, where)
    fitted = {name: _fit(item, fields[name].type, f"{where} > {name}") for name, (_, item) in rows.items()}
    named = "id" in fields and "name" in fields
    if named and "id" not in fitted:
        if "name" not in fitted:
            raise UserError(f"{where}: `name` is missing.")
        fitted["id"] = id_from(fitted["name"])
    for name, field in fields.items():
        if field.required and name not in fitted:
            raise UserError(f"{where}: `{name}` is missing.")
    return fitted


def _mapping(value: object, kind: inspect.DictType, where: str) -> dict[Any, Any]:
    def key_of(key: str) -> object:
        fitted = _fit(key, kind.key_type, where)
        return fitted.casefold() if isinstance(fitted, str) else fitted

    rows = _rows(value, key_of, where)
    _limit(len(rows), kind.max_length, "entries", where)
    return {
        _fit(key, kind.key_type, where): _fit(item, kind.value_type, f"{where} > {clipped(key)}")
        for key, item in rows.values()
    }


def _rows(value: object, key_of: Callable[[str], T], where: str) -> dict[T, tuple[str, object]]:
    """A table's keys as typed, and its values, by what each key means."""
    if not isinstance(value, dict):
        raise _wrong(value, "a table, such as { key = value }", where)
    rows: dict[T, tuple[str, object]] = {}
    for key, item in value.items():
        if (meaning := key_of(key)) in rows:
            raise UserError(f"{where}: `{clipped(rows[meaning][0])}` and `{clipped(key)}` are the same key. Keep one.")
        rows[meaning] = key, item
    return rows


def _list(value: object, kind: inspect.CollectionType, where: str) -> list[Any]:
    # One table or one choice is a list of one. Free text is not, since "a, b" might be meant as two.
    if isinstance(kind.item_type, inspect.StructType | inspect.LiteralType) and isinstance(value, dict | str):
        value = [value]
    if not isinstance(value, list):
        raise _wrong(value, "a list in square brackets", where)
    if kind.min_length and not value:
        raise UserError(f"{where}: this list may not be empty.")
    _limit(len(value), kind.max_length, "entries", where)
    return [_fit(item, kind.item_type, f"{where} {_label(item, number)}") for number, item in enumerate(value, 1)]


def _label(item: object, number: int) -> str:
    if isinstance(item, dict):
        typed = {key.casefold(): text for key, text in item.items() if isinstance(text, str) and text.strip()}
        if name := typed.get("name") or typed.get("id"):
            return _shown(name)
    return f"no. {number}"


def _choice(value: object, kind: inspect.LiteralType, where: str) -> object:
    choices = {str(choice): choice for choice in kind.values}
    word = value if isinstance(value, str) else _shown(value)
    # A die is written as d6.
    found = meant(word, choices) or meant(re.sub(r"^\s*1?[dD](?=\d)|\.0$", "", word), choices)
    if found is None:
        raise UserError(f"{where}: {_shown(value)} is unknown here. {suggestion(word, choices)}")
    return choices[found]


def _truth(value: object, where: str) -> bool:
    truth = _TRUTHS.get(value.strip().casefold() if isinstance(value, str) else _shown(value))
    if truth is None:
        raise _wrong(value, "true or false", where)
    return truth


def _number(value: object, kind: inspect.IntType, where: str) -> int:
    number = value
    if isinstance(value, str) and (whole := _WHOLE.fullmatch(re.sub("[−–]", "-", value.strip()))):
        number = int(whole[1])
    low, high = kind.ge, kind.le
    if type(number) is not int or (low is not None and number < low) or (high is not None and number > high):
        bounds = (f" from {low}" if low is not None else "") + (f" up to {high}" if high is not None else "")
        raise _wrong(value, f"a whole number{bounds}", where)
    return number


def _text(value: object, kind: inspect.StrType, where: str) -> str:
    if not isinstance(value, str):
        raise _wrong(value, "text in quotes", where)
    value = value.strip()
    if kind.min_length and not value:
        raise UserError(f"{where}: this may not be empty.")
    _limit(len(value), kind.max_length, "characters", where)
    return value


def _limit(length: int, limit: int | None, things: str, where: str) -> None:
    if limit is not None and length > limit:
        raise UserError(f"{where}: there are {length} {things}, and the limit is {limit}.")


def _wrong(value: object, wanted: str, where: str) -> UserError:
    return UserError(f"{where}: expected {wanted}, but found {_shown(value)}.")


def _shown(value: object) -> str:
    match value:
        case str():
            return f'"{clipped(value)}"'
        case bool():
            return str(value).lower()
        case int() if value.bit_length() > 64:
            return "a huge number"
        case dict():
            return "a table"
        case list():
            return "a list"
    return str(value)
