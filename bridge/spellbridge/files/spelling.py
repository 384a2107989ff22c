"""Which word a person meant."""

import re
import unicodedata
from collections.abc import Collection
from functools import lru_cache

from spellbridge.files.text import clipped
from spellrules import suggestions

# A glossary rather than a rule about prefixes, which would take "Intimidate" for "int".
_SHORT_FORMS = {
    "strength": "str",
    "dexterity": "dex",
    "constitution": "con",
    "intelligence": "int",
    "wisdom": "wis",
    "charisma": "cha",
    "fortitude": "fort",
    "reflex": "ref",
    "will": "wil",
    "extraordinary": "ex",
    "supernatural": "su",
    "spelllike": "sp",
    "verbal": "v",
    "somatic": "s",
    "material": "m",
    "focus": "f",
    "divinefocus": "df",
    "maximum": "max",
}
_AMERICAN = (("our", "or"), ("ise", "ize"), ("yse", "yze"), ("ence", "ense"), ("elled", "eled"))


@lru_cache(maxsize=4096)
def fold(word: str) -> str:
    """The form that all spellings of a word share."""
    word = re.sub(r"[\s_\-\u2010-\u2015]", "", unicodedata.normalize("NFKC", word).casefold())
    word = _SHORT_FORMS.get(word, word)
    for british, american in _AMERICAN:
        word = word.replace(british, american)
    return word


def meant(word: str, known: Collection[str]) -> str | None:
    """The one known word of which `word` is a spelling."""
    if word in known:
        return word
    found = [right for right in known if fold(right) == fold(word)]
    return found[0] if len(found) == 1 else None


def suggestion(word: str, known: Collection[str]) -> str:
    """As the rules' own `suggestion`, but it knows the long forms of words, and is safe to print."""
    long_forms = {long: clipped(right) for long in _SHORT_FORMS if (right := meant(long, known))}
    return suggestions.suggestion(word, [clipped(right) for right in known], long_forms)
