"""A character's special abilities, and the form for using one."""

from spellrules.caster import Caster
from spellrules.classes.sheet import SpecialAbility
from spellrules.classes.uses import has_use, uses_key
from spellrules.offers import SECRET, Castable, Field, Offer, dice_field, options_of

_FLAGS = {
    "antimagic": "Anti-magic field",
    "silenced": "Silenced",
    "gagged": "Gagged",
    "bound": "Bound",
    "paralysed": "Paralysed",
    "hands_full": "Hands full",
    "defensive": "Casting defensively",
}
SITUATION_FIELDS = [
    *(Field(("situation", flag), label, "flag", advanced=True) for flag, label in _FLAGS.items()),
    Field(("situation", "damage"), "Damage taken meanwhile", "number", min=0, advanced=True),
    Field(("situation", "grappler_cmb"), "Grappler's CMB", "number", advanced=True),
    Field(("situation", "motion"), "Motion", "choice", options_of(("vigorous", "violent")), advanced=True),
    Field(("situation", "spell_resistance"), "Target's spell resistance", "number", min=0, advanced=True),
    Field(("situation", "listener_feet"), "Feet to a listener", "number", min=0, advanced=True),
]
# Abilities have no components.
_FOR_SPELLS_ONLY = {"silenced", "gagged", "bound", "paralysed", "hands_full", "listener_feet"}
_FORM = [
    *(field for field in SITUATION_FIELDS if field.path[1] not in _FOR_SPELLS_ONLY),
    dice_field("The order is concentration, spell resistance, then the attack."),
    SECRET,
]


def castable(caster: Caster) -> Castable:
    """An ability that gives points or spells back is offered with the spells instead."""
    abilities = [one for one in caster.sheet.special_abilities if not (one.gives and caster.sheet.spellbooks)]
    offers = [
        Offer(
            id=f"ability/{ability.id}",
            name=ability.name,
            group="Abilities",
            note=uses_note(caster, ability),
            available=ability.passive or has_use(caster, ability),
            request={"type": "use_ability", "caster": caster.sheet.id, "ability": ability.id},
            form="ability",
        )
        for ability in abilities
    ]
    return Castable(offers=offers, forms={"ability": _FORM} if offers else {})


def uses_note(caster: Caster, ability: SpecialAbility) -> str:
    if ability.passive:
        return "passive"
    key = uses_key(ability)
    return f"{max(caster.left(key), 0)} left" if key in caster.stock else ability.uses_note or "at will"
