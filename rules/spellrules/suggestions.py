"""Telling a person which word she probably meant."""

import re
from collections.abc import Collection, Mapping
from difflib import get_close_matches
from functools import cache

from msgspec import inspect

_MAX_LISTED = 30
_UNKNOWN_WORD = re.compile(
    r"(?:Object contains unknown field|Invalid enum value) [`'](?P<word>.{1,100}?)[`'](?: - at `\$(?P<path>[^`]*)`)?"
)
_type_info = cache(inspect.type_info)


def suggestion(word: str, known: Collection[str], synonyms: Mapping[str, str] | None = None) -> str:
    """What to say after naming an unknown word: the nearest known one or, if none is near, the choices."""
    spellings = {right.casefold(): right for right in known} | dict(synonyms or {})
    if nearest := get_close_matches(word[:100].casefold(), spellings, n=1):
        return f"Did you mean `{spellings[nearest[0]]}`?"
    choices = list(known) or ["none"]
    return f"Choose from: {', '.join(choices[:_MAX_LISTED])}{', …' if choices[_MAX_LISTED:] else '.'}"


def with_suggestion(message: str, decoded_type: type) -> str:
    """msgspec's `message` about a value of this type. If it is about an unknown key or choice, a suggestion follows."""
    if not (fault := _UNKNOWN_WORD.fullmatch(message)):
        return message
    parts: Mapping[str, inspect.Type | None] = _parts(_type_info(decoded_type))
    for key in re.findall(r"\.(\w+)|\[[^]]*]", fault["path"] or ""):
        parts = _parts(parts.get(key))
    return f"{message}. {suggestion(fault['word'], [name for name in parts if name])}"


def _parts(kind: inspect.Type | None) -> Mapping[str, inspect.Type | None]:
    """A type's keys or choices, each with the type that it leads to. The items of a collection are under ""."""
    match kind:
        case inspect.UnionType():
            return {name: part for option in kind.types for name, part in _parts(option).items()}
        case inspect.StructType():
            return {field.encode_name: field.type for field in kind.fields}
        case inspect.LiteralType():
            return dict.fromkeys(map(str, kind.values))
        case inspect.CollectionType():
            return {"": kind.item_type}
        case inspect.DictType():
            return {"": kind.value_type}
    return {}
