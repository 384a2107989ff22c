"""The daily uses of special abilities and items."""

from spellrules.caster import Caster
from spellrules.classes.sheet import Gives, SpecialAbility
from spellrules.errors import RuleError
from spellrules.sheet import Sheet
from spellrules.values import Key
from spellrules.views import Line


def uses_key(ability: SpecialAbility) -> Key:
    return ("uses", ability.id)


def find_ability(sheet: Sheet, id: str) -> SpecialAbility:
    for ability in sheet.special_abilities:
        if ability.id == id:
            return ability
    raise RuleError(f"`ability`: {sheet.name} has no ability {id!r}.")


def none_left(ability: SpecialAbility) -> str:
    return f"{ability.name} has no uses left until a rest."


def has_use(caster: Caster, ability: SpecialAbility) -> bool:
    return (key := uses_key(ability)) not in caster.stock or caster.left(key) > 0


def giving_ability(caster: Caster, id: str, wanted: tuple[Gives, ...], level: int) -> SpecialAbility:
    """The item or feature that pays for something. One that says what it `gives` is held to that."""
    ability = find_ability(caster.sheet, id)
    if ability.gives and ability.gives not in wanted:
        raise RuleError(f"`ability`: {ability.name} cannot do that, as what it gives is `{ability.gives}`.")
    if ability.gives and ability.spell_level is not None and level > ability.spell_level:
        raise RuleError(f"{ability.name} reaches only as high as level {ability.spell_level}.")
    return ability


def uses_line(caster: Caster, ability: SpecialAbility) -> list[Line]:
    """What is left once she has taken one more use, if its uses are counted."""
    if (key := uses_key(ability)) not in caster.stock:
        return []
    return [(ability.name, f"{max(caster.left(key) - 1, 0)} of {caster.maximum(key)} left today")]
