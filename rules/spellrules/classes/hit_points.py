"""Where damage goes."""

from spellrules.caster import Caster
from spellrules.values import Key

HP: Key = ("hp",)
TEMP_HP: Key = ("temp_hp",)


def damage_amounts(caster: Caster, damage: int, paid: int = 0) -> dict[Key, int]:
    """Temporary hit points take damage first, but cannot cover what is `paid`. In the fifth edition she stops at 0."""
    absorbed = min(damage, caster.left(TEMP_HP))
    lost = damage - absorbed + paid
    if caster.sheet.fifth_edition:
        lost = min(lost, max(caster.left(HP), 0))
    return {TEMP_HP: -absorbed, HP: -lost}


def amended_damage(caster: Caster, done: dict[Key, int], *, before: int, after: int, paid: int) -> dict[Key, int]:
    """The amounts that change a cast's damage from `before` to `after`.

    `done` has the amounts that the cast has taken so far. They include the hit points that she `paid` as its price.
    """
    if after >= before:
        return damage_amounts(caster, after - before)
    lost_hp, lost_temp = max(-done.get(HP, 0) - paid, 0), -done.get(TEMP_HP, 0)
    excess = max(lost_hp + lost_temp - after, 0)
    healed = min(excess, lost_hp)
    return {HP: healed, TEMP_HP: excess - healed}
