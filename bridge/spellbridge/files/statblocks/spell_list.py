"""Reads a list of spells, such as "fireball (2, DC 17), dispel magicD, empowered shocking grasp"."""

import re

from msgspec import Struct

_BOOKS = "APG|UM|UC|ARG|ACG|OA|UI|UW|UE|MA|HA|AG|PA|ISWG|ISM|ISG|ISI|BOTD|BotD|CRB|B\\d?|D|S|M"
_NUMERAL = "IX|IV|VI{0,3}|I{1,3}"
# A superscript comes out of a page joined to its word, or after a space, or after a numeral that belongs to the name.
# The repeats are bounded, because a run of capitals can be cut into marks in very many ways.
_MARKED = re.compile(
    rf"(?P<name>.*?[a-z])(?P<numeral> (?:{_NUMERAL})(?!S[A-Z]))?(?:\d(?:st|nd|rd|th))?"
    rf"(?:[A-Z]{{2,8}})?(?: ?(?:{_BOOKS}|[*†‡]{{1,3}})){{0,3}}"
)
_ONLY_MARKS = re.compile(rf"(?:(?:{_BOOKS}|[*†‡]) ?){{1,4}}")
_MAX_NAME = 60
# A digit or an "or" in a name means a mistake or a choice, but for a few spells. So does a word after the notes.
_NO_NAME = re.compile(r"(?i)\d|^\W|:|\bor\b(?! (?:water|undead|stone|plants|destroy water)\b)")
_WORD_AFTER_NOTES = re.compile(r"\) ?[a-z]{3}[^()]*(?:\(|$)")
_ITEM = re.compile(r"(?:\((?:[^()]|\([^()]*\))*\)|[^,;()])+|[()]")
_NOTES = re.compile(r"\(((?:[^()]|\([^()]*\))*)\)")
_COUNT = re.compile(r"[x×]? ?(\d{1,2})|(\d{1,2}) ?[x×]")
_NUMBERS = {"one": 1, "two": 2, "three": 3, "four": 4}
_CAST = re.compile(r"(?:(\d{1,2}|one|two|three|four|both|all) )?(?:(?:already|pre-?) ?cast|cast already|cast|used)")
_OPEN = re.compile(r"(?:(\d{1,2}|one|two|three|four) )?(?:more|others?|(?:open|empty|unprepared)(?: slots?)?)")
_VERSIONS = ("mass", "greater", "lesser", "communal")
_SMALL_WORDS = {"a", "an", "and", "against", "from", "in", "into", "of", "on", "or", "the", "to", "with"}


class Listed(Struct):
    name: str
    """Empty for slots that the list leaves open."""
    copies: int = 1
    cast: int = 0
    """How many of the copies are marked as already cast."""
    save_dc: int | None = None


def read(items: str) -> tuple[list[Listed], list[str]]:
    """The spells, and the pieces of the list that could not be read."""
    found: list[Listed] = []
    unread: list[str] = []
    flat = " ".join(items.split()).rstrip(".")
    if flat.count("(") != flat.count(")"):
        return [], [flat]
    for item in filter(None, map(str.strip, _ITEM.findall(flat))):
        notes = [part.strip().lower() for group in _NOTES.findall(item) for part in re.split("[,;]", group)]
        name = " ".join(_NOTES.sub(" ", item).split()).removeprefix("and ")
        if times := re.search(r"(?i)(?: x|×) ?\d{1,2}$|^\d{1,2} ?[x×] ", name):
            name, notes = name.replace(times[0], "").strip(), [*notes, times[0].strip().lower()]
        if len(name) > _MAX_NAME or _WORD_AFTER_NOTES.search(_NOTES.sub("()", item)):
            unread.append(item)
        elif found and (not name or _ONLY_MARKS.fullmatch(name)):
            _take_notes(found[-1], notes)
        elif found and found[-1].name and (version := _without_marks(name)).lower() in _VERSIONS:
            found[-1].name = title(f"{version} {found[-1].name}")
            _take_notes(found[-1], notes)
        elif open_slots := _OPEN.fullmatch(name.lower()):
            found.append(_take_notes(Listed("", _number(open_slots[1]) or 1), notes))
        elif not name or _NO_NAME.search(name := _without_marks(name)):
            unread.append(item)
        else:
            found.append(_take_notes(Listed(title(name)), notes))
    return found, unread


def title(name: str) -> str:
    """Capitals as in a book's index, whatever case the text had."""
    words = [
        word.upper() if re.fullmatch(_NUMERAL, word.upper()) else word if word in _SMALL_WORDS else word.capitalize()
        for word in name.lower().split()
    ]
    text = re.sub(r"(?<=/)[a-z]", lambda letter: letter[0].upper(), " ".join(words))
    return text[:1].upper() + text[1:]


def _without_marks(name: str) -> str:
    # Some pages split the last letter off with its superscript: "death war dD", "beast shape II ID".
    name = re.sub(r"(?<= I) (?=[IVX]D$)|(?<= II) (?=ID$)", "", name)
    marked = _MARKED.fullmatch(name)
    if marked is None:
        return name.rstrip("*†‡ ")
    bare = marked["name"]
    if bare != name and not marked["numeral"]:
        bare = re.sub(r" ([b-z])$", r"\1", bare)
    return bare + (marked["numeral"] or "")


def _take_notes(listed: Listed, notes: list[str]) -> Listed:
    """Any other note, such as an energy type, changes no figure."""
    for note in notes:
        if count := _COUNT.fullmatch(note):
            listed.copies = int(count[1] or count[2])
        elif dc := re.match(r"dc ?(\d{1,3})\b", note):
            listed.save_dc = int(dc[1])
    for note in notes:
        if cast := _CAST.fullmatch(note):
            listed.cast = _number(cast[1]) or listed.copies
            listed.copies = max(listed.copies, listed.cast)
    return listed


def _number(word: str | None) -> int | None:
    return int(word) if word and word.isdigit() else _NUMBERS.get(word or "")
