"""A card's HTML. It keeps to the elements and attributes that Foundry's chat allows."""

import html
import re
from functools import lru_cache

import msgspec

from spellrules.errors import Choice
from spellrules.resolution import Line, Report, Roll
from spellrules.roster import Pool, Standing
from spellrules.values import number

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


def render(
    report: Report,
    lines: list[Line],
    who: Standing | None,
    choices: list[Choice],
    entry: int | None,
    outcomes: tuple[str, ...],
) -> str:
    parts = [_head(report.tone, who["name"] if who else "", report.title, report.subtitle, report.headline)]
    if report.rolls:
        parts += ('<div class="sb-rolls">', *map(_roll, report.rolls), "</div>")
    parts += map(_line, lines)
    if who:
        parts += map(_bar, who["pools"])
    if choices:
        parts += ('<div class="sb-buttons">', *map(_choice, choices), "</div>")
    if entry is not None:
        parts.append(f'<div class="sb-buttons sb-gm"><button type="button" data-sb-undo="{entry}">Undo</button>')
        if outcomes:
            offered = " ".join(outcomes)
            parts.append(f'<button type="button" data-sb-amend="{entry}" data-sb-outcomes="{offered}">Amend</button>')
        parts.append("</div>")
    parts.append("</div>")
    return "".join(parts)


def _head(tone: str, name: str, title: str, subtitle: str, headline: str) -> str:
    return (
        f'<div class="sb-card sb-{tone}"><div class="sb-who">{text(name)}</div>'
        f'<div class="sb-title">{text(title)}</div><div class="sb-sub">{text(subtitle)}</div>'
        f'<div class="sb-verdict">{text(headline)}</div>'
    )


@lru_cache(maxsize=4096)
def _line(line: Line) -> str:
    return f'<div class="sb-line"><b>{text(line[0])}</b> <span>{text(line[1])}</span></div>'


@lru_cache(maxsize=2048)
def _bar(pool: Pool) -> str:
    """Zero sits where the deficit ends, so a deficit grows leftwards from it."""
    below = max(-pool.value, 0)
    width = 100 * min(abs(pool.value) / (max(pool.max, 0) + below or 1), 1)
    return (
        f'<div class="sb-pool{" sb-deficit" if below else ""}"><b>{text(pool.name)}</b> '
        f'<span class="sb-bar"><span style="width:{width:.0f}%"></span></span> '
        f"<span>{number(pool.value)} / {pool.max}</span></div>"
    )


def _roll(roll: Roll) -> str:
    faces = "".join([_die(roll.sides, face) for face in roll.faces])
    return f'<span class="sb-roll"><b>{text(roll.label)}</b> {faces}</span>'


@lru_cache(maxsize=256)
def _die(sides: int, face: int) -> str:
    return f'<span class="sb-die sb-d{sides}{" sb-top" if face == sides else ""}">{face}</span> '


def _choice(choice: Choice) -> str:
    request = html.escape(msgspec.json.encode(choice.request).decode())
    return f'<button type="button" data-sb-request="{request}">{text(choice.label)}</button>'
