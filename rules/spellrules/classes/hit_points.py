"""Where damage goes."""

from spellrules.caster import Caster
from spellrules.values import Key

HP: Key = ("hp",)
TEMP_HP: Key = ("temp_hp",)


def wound(caster: Caster, damage: int) -> dict[Key, int]:
    """Temporary hit points go first."""
    absorbed = min(damage, caster.left(TEMP_HP))
    return {TEMP_HP: -absorbed, HP: absorbed - damage}


def rewound(caster: Caster, damage: int, done: dict[Key, int]) -> dict[Key, int]:
    """What makes the damage that was `done` come to `damage` instead."""
    lost_hp, lost_temp = -done.get(HP, 0), -done.get(TEMP_HP, 0)
    excess = lost_hp + lost_temp - damage
    if excess < 0:
        return wound(caster, -excess)
    healed = min(excess, lost_hp)
    return {HP: healed, TEMP_HP: excess - healed}
