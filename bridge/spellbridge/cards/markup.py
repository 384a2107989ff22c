"""A card's HTML. It keeps to the elements and attributes that Foundry's chat allows."""

import html
import re
from functools import lru_cache

import msgspec

from spellrules.errors import Choice
from spellrules.resolution import Report
from spellrules.roster import Standing
from spellrules.views import Line, Pool

# Foundry turns [[rolls]], @Links[…] and addresses into live elements after parsing, so escaping cannot stop it.
_ENRICHED = re.compile(r"\[(?=\[)|@|:(?=//)|www(?=\.)", re.IGNORECASE)
# Most text has nothing to escape or break up, and one plain scan shows that.
_SUSPECT = re.compile(r"""[&<>"'\[@/.]""")
_WORD_JOINER = "\u2060"


@lru_cache(maxsize=4096)
def text(plain: str) -> str:
    """Every string that a person wrote passes through here."""
    if not _SUSPECT.search(plain):
        return plain
    return _ENRICHED.sub(lambda found: found[0] + _WORD_JOINER, html.escape(plain))


def render(report: Report, lines: list[Line], who: Standing | None, choices: list[Choice], gm_buttons: str) -> str:
    parts = [_head(report, who["name"] if who else "")]
    if report.rolls:
        rolls = [_roll(roll.label, roll.sides, *roll.faces) for roll in report.rolls]
        parts += ('<div class="sb-rolls">', *rolls, "</div>")
    parts += map(_line, lines)
    if who:
        parts += map(_bar, who["pools"])
    if choices:
        parts += ('<div class="sb-buttons">', *map(_choice, choices), "</div>")
    parts += (gm_buttons, "</div>")
    return "".join(parts)


def gm_buttons(entry: int, *, undoable: bool, outcomes: tuple[str, ...]) -> str:
    """Players are not shown the entry's number, since a gap in the numbers would betray a secret entry."""
    buttons = f'<button type="button" data-sb-undo="{entry}">Undo</button>' if undoable else ""
    if outcomes:
        offered = " ".join(outcomes)
        buttons += f'<button type="button" data-sb-amend="{entry}" data-sb-outcomes="{offered}">Amend</button>'
    return f'<div class="sb-buttons sb-gm"><span class="sb-number">Entry {entry}</span>{buttons}</div>'


def _head(report: Report, name: str) -> str:
    return (
        f'<div class="sb-card sb-{report.tone}"><div class="sb-who">{text(name)}</div>'
        f'<div class="sb-title">{text(report.title)}</div><div class="sb-sub">{text(report.subtitle)}</div>'
        f'<div class="sb-verdict">{text(report.headline)}</div>'
    )


@lru_cache(maxsize=4096)
def _line(line: Line) -> str:
    return f'<div class="sb-line"><b>{text(line[0])}</b> <span>{text(line[1])}</span></div>'


@lru_cache(maxsize=2048)
def _bar(pool: Pool) -> str:
    return (
        f'<div class="sb-pool{" sb-deficit" if pool.negative else ""}"><b>{text(pool.name)}</b> '
        f'<span class="sb-bar"><span style="width:{pool.fill:.0%}"></span></span> '
        f"<span>{pool.text}</span></div>"
    )


@lru_cache(maxsize=1024)
def _roll(label: str, sides: int, *faces: int) -> str:
    dice = "".join([_die(sides, face) for face in faces])
    return f'<span class="sb-roll"><b>{text(label)}</b> {dice}</span>'


@lru_cache(maxsize=256)
def _die(sides: int, face: int) -> str:
    return f'<span class="sb-die sb-d{sides}{" sb-top" if face == sides else ""}">{face}</span> '


def _choice(choice: Choice) -> str:
    request = html.escape(msgspec.json.encode(choice.request).decode())
    return f'<button type="button" data-sb-request="{request}">{text(choice.label)}</button>'
