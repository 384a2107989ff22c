"""What the passing of time, forwards or backwards, does to a caster's spells."""

from collections.abc import Container
from typing import TypeVar

from msgspec.structs import replace

from spellrules.caster import Caster
from spellrules.ongoing import DAY, HOUR, ROUND, Clock, Lasting, Ongoing, Pending, Running

Timed = TypeVar("Timed", Lasting, Running)

FORGOTTEN_AFTER = 30 * DAY
"""A spell that ran out this long ago no longer comes back when time is taken back."""


def pass_time(
    caster: Caster, before: Clock, now: Clock, seconds: int = 0, *, cast_since: Container[str] = ()
) -> tuple[Caster, list[Lasting]]:
    """The caster after the clock has moved and `seconds` of world time have passed, and the spells that ran out.

    The spells with an id in `cast_since` were cast after that time, so they do not age.
    """
    # Many game systems also move the world's time with each round, so a spell follows only one of the two.
    combat_seconds = (now.round - before.round) * ROUND if before.round and now.round else seconds
    spells: list[Ongoing] = []
    ran_out: list[Lasting] = []
    for spell in caster.ended + caster.ongoing:
        if isinstance(spell, Pending) or spell.id in cast_since:
            spells.append(spell)
        elif isinstance(spell, Running):
            spells.append(_aged(spell, combat_seconds))
        elif spell.kind == "slow" and not now.round:
            if spell.in_force:
                ran_out.append(spell)
        else:
            aged = _aged(spell, combat_seconds if spell.in_rounds else seconds)
            if spell.in_force and not aged.in_force:
                ran_out.append(aged)
            if max(spell.seconds, aged.seconds) > -FORGOTTEN_AFTER:
                spells.append(aged)
    return caster.holding(spells), ran_out


def ended_by_rest(caster: Caster, hours: int) -> tuple[Lasting, ...]:
    """The spells counted in rounds that a rest outlasts. They end even where nobody moves the clock for it."""
    return tuple(spell for spell in caster.ongoing if isinstance(spell, Lasting) and rest_outlasts(spell, hours))


def rest_outlasts(spell: Lasting, hours: int) -> bool:
    return spell.in_rounds and spell.seconds <= hours * HOUR


def _aged(spell: Timed, seconds: int) -> Timed:
    if spell.seconds is None or not seconds:
        return spell
    length = spell.seconds if spell.length is None else spell.length
    # A clock that is set to before the spell began says nothing of how long it has run.
    if spell.seconds - seconds > length:
        return spell
    return replace(spell, seconds=spell.seconds - seconds, length=length)
