"""The daily uses of special abilities and items."""

from spellrules.classes.sheet import SpecialAbility
from spellrules.errors import RuleError
from spellrules.sheet import Sheet
from spellrules.values import Key


def uses_key(ability: SpecialAbility) -> Key:
    return ("uses", ability.id)


def find_ability(sheet: Sheet, id: str) -> SpecialAbility:
    for ability in sheet.special_abilities:
        if ability.id == id:
            return ability
    raise RuleError(f"`ability`: {sheet.name} has no ability {id!r}.")


def none_left(ability: SpecialAbility) -> str:
    return f"{ability.name} has no uses left until a rest."
