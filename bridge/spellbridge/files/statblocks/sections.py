"""Cuts pasted text into stat blocks, and a stat block into its lists of spells and abilities."""

import re
import unicodedata
from collections.abc import Iterator

from msgspec import Struct

_DASHES = dict.fromkeys([*range(0x2010, 0x2016), ord("−")], "-")
_INVISIBLE = dict.fromkeys(map(ord, "\u200b\u200c\u200d\u2060\ufeff"))
_QUOTES = dict.fromkeys(map(ord, "\u2018\u2019\u02bc"), "'")

_HEADING = re.compile(
    r"(?P<label>(?:\b[A-Z][\w'-]* ){0,3}?)"
    r"(?i:(?P<kind>spells\sprepared|prepared\sspells|spells\sknown|known\sspells|extracts\sprepared"
    r"|spell-\s?like\sabilit(?:ies|y)|psychic\smagic))\s*(?:\((?P<facts>(?i:CL|caster\slevel)[^()]*)\)|:?$)",
    re.MULTILINE,
)
_SPELL_LEVEL = r"(?:(?P<level>\d)(?:st|nd|rd|th)?(?: level)?|(?P<cantrips>cantrips|orisons|knacks))"
_FREQUENCY = r"(?P<frequency>at\swill|constant|\d+\s?/\s?[a-z]+)"
_ROW = re.compile(
    rf"(?<![^\s*•])(?:{_SPELL_LEVEL}|{_FREQUENCY})\s*(?:\((?P<slots>[^()]*)\)\s*)?[-:]+\s*(?=[^\W\d]|\d+ [a-z])",
    re.IGNORECASE,
)
_LABELS = (
    r"tactics|statistics|ecology|special abilities|before combat|during combat|base statistics|morale|str \d|str -"
    r"|opposition schools?|prohibited schools?|opposed schools?|thassilonian specialization|d domain"
    r"|domains?|bloodlines?|patron|mystery|s spirit|m mythic|implement schools|psychic discipline|base atk|feats|skills"
)
_NEXT_PART = re.compile(rf"^(?i:{_LABELS})\b|^[*†‡]|(?<= )(?=[A-Z])(?i:{_LABELS})\b", re.MULTILINE)
_TITLE = re.compile(
    r"^(?P<name>[^\n]{1,100}?)\s+\(?CR (?:\d+(?:/\d)?|-)(?![\w/])(?!/MR)|^(?P<mythic>[^\n]{1,100}?) CR \d+/MR", re.M
)
# After spells in lower case, a capitalised line that no comma leads to is some other part of the stat block.
_CAPITAL_LINE = re.compile(r"(?<!,)\n[A-Z][a-z]")
_PARENTHESES = re.compile(r"\([^()]*\)")


class Row(Struct, frozen=True):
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
    rows: list[Row]
    leftover: str
    """Text in the section that belongs to no row."""


def cleaned(text: str) -> str:
    """One kind of dash, space and apostrophe, no empty lines, and no words broken at a line's end."""
    # Only a true hyphen breaks a word. Long dashes, which may end a line too, are made hyphens afterwards.
    text = re.sub(
        r"\xad\s*|(?<=[a-z]{2})(?<!\d[a-z]{2})(?<!day)(?<!will)(?<!constant)-[ \t]*\r?\n\s*(?=[a-z])", _rejoined, text
    )
    text = unicodedata.normalize("NFKC", text.translate(_INVISIBLE)).translate(_DASHES | _QUOTES).replace("\u2044", "/")
    text = re.sub(r"\*\*(?=\w)([^*\n]+)\*\*|(?<!\w)_([^_\n]+)_", lambda marked: marked[1] or marked[2], text)
    return "\n".join(filter(None, (" ".join(line.split()) for line in text.splitlines())))


def _rejoined(hyphen: re.Match[str]) -> str:
    is_compound = hyphen.string[: hyphen.start()].endswith(("spell", "Spell")) and hyphen[0].startswith("-")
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
        yield title["name"] or title["mythic"], text[title.end() : following.start() if following else None]


def sections(block: str) -> Iterator[Section]:
    headings = list(_HEADING.finditer(block))
    for heading, following in zip(headings, [*headings[1:], None] if headings else [], strict=True):
        body = block[heading.end() : following.start() if following else None]
        masked = _masked(body)
        if end := _NEXT_PART.search(masked):
            body, masked = body[: end.start()], masked[: end.start()]
        starts = list(_ROW.finditer(masked))
        rows = [
            _row(body, start, after) for start, after in zip(starts, [*starts[1:], None] if starts else [], strict=True)
        ]
        leftover = body[: starts[0].start() if starts else None].strip("\n :;")
        kind = " ".join(heading["kind"].lower().split())
        # In the middle of a line, all but the last word before a heading may belong to something else.
        starts_line = block[heading.start() - 1 : heading.start()] in ("", "\n")
        label = " ".join(heading["label"].split()[0 if starts_line else -1 :])
        yield Section(label, kind, heading["facts"] or "", rows, leftover)


def _row(body: str, start: re.Match[str], following: re.Match[str] | None) -> Row:
    level = 0 if start["cantrips"] else int(start["level"]) if start["level"] else None
    slots = body[slice(*start.span("slots"))] if start["slots"] else ""
    frequency = " ".join((start["frequency"] or "").lower().split()).replace(" /", "/").replace("/ ", "/")
    items = body[start.end() : following.start() if following else None]
    if following is None and items[0].islower() and (other_part := _CAPITAL_LINE.search(_masked(items))):
        items = items[: other_part.start()]
    return Row(level, frequency, " ".join(slots.split()), items)


def _masked(text: str) -> str:
    """The text at the same length, with nothing inside parentheses that could pass for a row or a label."""
    return _PARENTHESES.sub(lambda found: f"({'_' * (len(found[0]) - 2)})", text)
