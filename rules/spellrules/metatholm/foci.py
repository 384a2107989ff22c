"""The spells that a caster's foci open to her."""

from spellrules.caster import Caster
from spellrules.errors import RuleError
from spellrules.house_rules import HouseRules
from spellrules.metatholm.sheet import LIFE_FORCE, FocusSpell


def require_focus(focus: str, rules: HouseRules) -> None:
    if focus.casefold() not in map(str.casefold, rules.foci):
        raise RuleError(f"There is no focus {focus!r}. This table's `foci` are {', '.join(rules.foci)}.")


def focus_dice(caster: Caster, spell: FocusSpell, rules: HouseRules) -> int:
    """The dice at normal speed. Raises `RuleError` unless the spell is open to the caster."""
    sheet = caster.sheet
    if sheet.metatholm is None:
        raise RuleError(f"{sheet.name} has no `metatholm` figures.")
    require_focus(spell.focus, rules)
    rank = next((rank for name, rank in sheet.metatholm.foci.items() if name.casefold() == spell.focus.casefold()), 0)
    if rank <= spell.level:
        raise RuleError(f"{spell.name} needs a {spell.focus} focus above {spell.level}, and {sheet.name}'s is {rank}.")
    if caster.left(LIFE_FORCE) <= 0:
        raise RuleError(f"{sheet.name} has no Life Force left.")
    return rank - spell.level
