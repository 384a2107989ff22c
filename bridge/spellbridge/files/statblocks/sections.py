"""Cuts pasted text into stat blocks, and a stat block into its lists of spells and abilities."""

import re
import unicodedata
from collections.abc import Iterator

from msgspec import Struct

_DASHES = dict.fromkeys([*range(0x2010, 0x2016), ord("−")], "-")
_INVISIBLE = dict.fromkeys(map(ord, "\u200b\u200c\u200d\u2060\ufeff"))
_QUOTES = dict.fromkeys(map(ord, "\u2018\u2019\u02bc"), "'")

# One search holds up every other thread until it ends, so no pattern here may take more than linear time.
_HEADING = re.compile(
    r"(?=[SsPpKkEe])(?P<kind>(?i:(?:spells|extracts)\s(?:prepared|known)|(?:prepared|known)\s(?:spells|extracts)"
    r"|spell[-\s]{1,2}like\sabilit(?:ies|y)|psychic\smagic)|(?:Spells|SPELLS|Extracts)(?=\s\())"
    r"\s?(?:\((?P<facts>(?i:CL(?![a-z])|caster\slevel|concentration)[^()]*)\)|:?$)",
    re.MULTILINE,
)
_LABEL = re.compile(r"(?<![^\s])(?:[A-Z][\w'-]* ){1,3}(?:\([^()\n]*\) )?\Z")
_MAX_LABEL = 80
_SPELL_LEVEL = r"(?:(?P<level>\d)(?:st|nd|rd|th)?(?:[ -]level)?|(?P<cantrips>cantrips|orisons|knacks))"
_FREQUENCY = r"(?P<frequency>at[\s-]will|constant|\d{1,3}(?:\s(?:round|minute|hour)s?)?\s?/\s?[a-z]+)"
_ROW = re.compile(
    rf"(?<![^\s*•])(?:{_SPELL_LEVEL}|{_FREQUENCY})\s*(?:\((?P<slots>[^()]*)\)\s*)?[-:]+\s*(?=[^\W\d]|\d+ [a-z])",
    re.IGNORECASE,
)
_LABELS = (
    r"tactics|statistics|ecology|special abilities|before combat|during combat|base statistics|morale|str \d|str -"
    r"|opposition schools?|prohibited schools?|opposed schools?|thassilonian specialization|d domain"
    r"|domains?|bloodlines?|patron|mystery|s spirit|m mythic|implement schools|psychic discipline|base atk|feats|skills"
    r"|special attacks|(?:kineticist )?wild talents"
)
_NEXT_PART = re.compile(rf"^(?i:{_LABELS})\b|^[*†‡]|(?<= )(?=[A-Z])(?i:{_LABELS})\b", re.MULTILINE)
_TITLE = re.compile(
    r"^(?P<name>[^\n]{1,100}?)(?:\s\(?|(?<=[a-z)]))C[Rr]:? ?(?:\d{1,2}(?:/\d| ?/ ?MR ?\d{1,2})?|-)(?![\w/])", re.M
)
# After spells in lower case, a capitalised line that no comma leads to is some other part of the stat block.
_CAPITAL_LINE = re.compile(r"(?<!,)\n[A-Z][a-z]")
_LEVEL_LINE = re.compile(r"^[1-9](?:st|nd|rd|th) ?(?:\([^()\n]*\) ?)?-.*", re.MULTILINE)
# Normalising takes quadratic time on a long run of accents, so it is done in short pieces.
_NOT_ASCII = re.compile(r"[\0-\x7f]?[^\0-\x7f]{1,30}")
_PARENTHESES = re.compile(r"\([^()]*\)")


class ListRow(Struct, frozen=True):
    """One line of a list, such as "3rd (4/day)—haste, fly"."""

    level: int | None
    frequency: str
    """For abilities: "at will", "constant" or "3/day"."""
    slots: str
    """What stands in parentheses after the level."""
    items: str


class Section(Struct, frozen=True):
    label: str
    kind: str
    facts: str
    rows: list[ListRow]
    leftover: str
    """Text in the section that belongs to no row."""


def cleaned(text: str) -> str:
    """One kind of dash, space and apostrophe, no empty lines, and no words broken at a line's end."""
    # Only a true hyphen breaks a word. Long dashes, which may end a line too, are made hyphens afterwards.
    text = re.sub(
        r"\xad\s*|(?<=[a-z]{2})(?<!\d[a-z]{2})(?<!day)(?<!will)(?<!constant)-[ \t]*\r?\n\s*(?=[a-z])", _rejoined, text
    )
    text = _NOT_ASCII.sub(lambda piece: _plain(piece[0]), text)
    text = re.sub(r"\*\*(?=\w)([^*\n]+)\*\*|(?<!\w)_([^_\n]+)_", lambda marked: marked[1] or marked[2], text)
    return "\n".join(filter(None, (" ".join(line.split()) for line in text.splitlines())))


def _plain(text: str) -> str:
    plain = unicodedata.normalize("NFKC", text.translate(_INVISIBLE))
    # A ligature gives three letters at most. A few signs give a whole phrase, which would swell the text.
    return (plain if len(plain) <= 3 * len(text) else text).translate(_DASHES | _QUOTES).replace("\u2044", "/")


def _rejoined(hyphen: re.Match[str]) -> str:
    is_compound = hyphen.string.endswith(("spell", "Spell"), 0, hyphen.start()) and hyphen[0].startswith("-")
    return "-" if is_compound else ""


def blocks(text: str) -> Iterator[tuple[str | None, str]]:
    """Each stat block, with its name if it has a title such as "Lich CR 12"."""
    titles = list(_TITLE.finditer(text))
    # A title counts only if hit points follow it before the next, since prose and page headers mention CRs too.
    ends = [title.start() for title in titles[1:]] + [len(text)] * bool(titles)
    real = [t for t, end in zip(titles, ends, strict=True) if re.search(r"(?i)\bhp:? ?\d", text[t.end() : end])]
    if not real:
        yield None, text
    for title, following in zip(real, [*real[1:], None] if real else [], strict=True):
        yield title["name"], text[title.end() : following.start() if following else None]


def sections(block: str) -> Iterator[Section]:
    headings = list(_headings(block))
    ends = [start for start, _, _ in headings[1:]] + [len(block)] * bool(headings)
    for (_, label, heading), body_end in zip(headings, ends, strict=True):
        body = block[heading.end() : body_end]
        masked = _masked(body)
        if end := _NEXT_PART.search(masked):
            body, masked = body[: end.start()], masked[: end.start()]
        starts = list(_ROW.finditer(masked))
        rows = [
            _row(body, start, after) for start, after in zip(starts, [*starts[1:], None] if starts else [], strict=True)
        ]
        leftover = body[: starts[0].start() if starts else None].strip("\n :;")
        kind = " ".join(heading["kind"].lower().split())
        yield Section(label, kind, heading["facts"] or "", rows, leftover)


def _headings(block: str) -> Iterator[tuple[int, str, re.Match[str]]]:
    """Each heading with where it starts and its label, such as "Cleric" in "Cleric Spells Prepared"."""
    for heading in _HEADING.finditer(block):
        found = _LABEL.search(block, max(heading.start() - _MAX_LABEL, 0), heading.start())
        start = found.start() if found else heading.start()
        starts_line = block[start - 1 : start] in ("", "\n")
        # A sentence may end in the same words, as in "+2 vs. spells and spell-like abilities".
        if heading["facts"] or (starts_line and block[start].isupper()):
            words = _PARENTHESES.sub("", found[0]).split() if found else []
            # In the middle of a line, all but the last word before a heading may belong to something else.
            yield start, " ".join(words[0 if starts_line else -1 :]), heading


def lines_of_spells(text: str) -> list[str]:
    """The lines that begin with a spell level above 0, such as "3rd—haste"."""
    return _LEVEL_LINE.findall(text)


def _row(body: str, start: re.Match[str], following: re.Match[str] | None) -> ListRow:
    level = 0 if start["cantrips"] else int(start["level"]) if start["level"] else None
    slots = body[slice(*start.span("slots"))] if start["slots"] else ""
    frequency = " ".join((start["frequency"] or "").lower().split()).replace(" /", "/").replace("/ ", "/")
    frequency = frequency.replace("at-will", "at will")
    items = body[start.end() : following.start() if following else None]
    if following is None and items[0].islower() and (other_part := _CAPITAL_LINE.search(_masked(items))):
        items = items[: other_part.start()]
    return ListRow(level, frequency, " ".join(slots.split()), items)


def _masked(text: str) -> str:
    """The text at the same length, with nothing inside parentheses that could pass for a row or a label."""
    return _PARENTHESES.sub(lambda found: f"({'_' * (len(found[0]) - 2)})", text)
