"""Reads a TOML file that a person typed."""

import re
import tomllib
from pathlib import Path
from typing import TypeVar

from spellbridge.errors import UserError
from spellbridge.files import text
from spellbridge.files.shaping import shaped
from spellbridge.files.spelling import fold

T = TypeVar("T")

MAX_MEGABYTES = 2
MAX_DEPTH = 30

# Strings and comments come first, so that nothing inside them is touched.
_TOKEN = re.compile(
    r"""
      "{3}(?:\\.|[^\\])*?(?:"{3,5}|\\?\Z) | '{3}.*?(?:'{3,5}|\Z)
    | "(?:\\.|[^"\\\n])*+"? | '[^'\n]*+'? | \#[^\n]*+
    | [“„](?P<curly>[^“”"\\\n]*+)[”“]
    | ^[ \t]*+(?P<open>\[\[?)(?P<heading>[ ]*+[A-Za-z][\w -]*+(?:\.[\w -]++){0,9}+)(?=\])
    | (?P<words>\w[\w-]*+(?:[ \xa0]++\w[\w-]*+)*+)(?P<key>(?=[ \t\xa0]*+[=.]))?
    | (?P<mark>[\xa0−.\n=,])
    """,
    re.VERBOSE | re.DOTALL | re.MULTILINE,
)
_PLACE = re.compile(r"(.*) \(at (?:line (\d+), column \d+|end of document)\)", re.DOTALL)
_REMEDIES = (
    ("Cannot overwrite|Cannot declare|Duplicate|Cannot mutate|Cannot redefine", "Each key and heading may come once."),
    ("Invalid value", 'Text goes in straight quotes, as in name = "Mira", and a number has no leading 0.'),
    ("Expected '=' after", "Write each setting as key = value."),
    ("Invalid statement", "A line is a [heading], a key = value, or a # comment."),
    ("Unclosed array", "A list needs commas between its items, and a closing ]."),
    ("Unclosed inline|Invalid initial", "A table in { } stays on one line, with commas only between its items."),
    ("Illegal character|Unterminated", "A closing quote may be missing."),
    ("Unescaped", "In double quotes, write a backslash twice."),
)


def read(path: Path, shape: type[T]) -> T:
    """Raises `UserError`, whose message names the file, the place and the cause."""
    return parse(text.read(path, MAX_MEGABYTES), shape, str(path))


def parse(source: str, shape: type[T], where: str) -> T:
    """`where` names the source, and begins every error's message."""
    try:
        # A float stays as typed, since 1.000 may be one or a thousand.
        document = tomllib.loads(as_strict_toml(source), parse_float=str)
    except tomllib.TOMLDecodeError as error:
        raise UserError(_explained(error, source, where)) from None
    except RecursionError:
        raise UserError(f"{where}: its lists or tables are nested too deeply.") from None
    except ValueError:
        raise UserError(f"{where}: a number in it has too many digits.") from None
    return shaped(document, shape, where)


def as_strict_toml(source: str) -> str:
    """Mend the slips that have one meaning: `True`, spaces in a key, and a word processor's quotes, space and minus."""
    dots = 0
    spellings: dict[str, str] = {}

    def mended(token: re.Match[str]) -> str:
        nonlocal dots
        if mark := token["mark"]:
            # tomllib's memory grows with the square of a dotted key's depth.
            dots = dots + 1 if mark == "." else 0 if mark in "\n=," else dots
            if dots > MAX_DEPTH:
                raise RecursionError
            return {"\xa0": " ", "−": "-"}.get(mark, mark)
        if heading := token["heading"]:
            # Headings add to one another, so [caster.saves] must be spelt like the [[Caster]] above it.
            parts = (spellings.setdefault(fold(part), part.strip()) for part in heading.split("."))
            return token["open"] + ".".join(f'"{part}"' for part in parts)
        if token["curly"] is not None:
            return f'"{token["curly"]}"'
        if words := token["words"]:
            if words.lower() in ("true", "false"):
                return words.lower()
            if token["key"] is not None and (" " in words or not words.isascii()) and words[0].isalpha():
                return f'"{words}"'
        return token[0]

    return _TOKEN.sub(mended, source)


def _explained(error: tomllib.TOMLDecodeError, source: str, where: str) -> str:
    place = _PLACE.fullmatch(str(error))
    cause = place[1] if place else str(error)
    lines = source.rstrip().split("\n")
    number = min(int(place[2]), len(lines)) if place and place[2] else len(lines)
    line = lines[number - 1].strip()
    remedy = next((remedy for causes, remedy in _REMEDIES if re.match(causes, cause)), "")
    remedy = text.remedy(line) or remedy
    return f"{where}, line {number}: {text.clipped(cause, 100)} in `{text.clipped(line, 100)}`. {remedy}".rstrip()
