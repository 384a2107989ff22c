"""The spells that a caster's foci open to her."""

from spellrules.caster import Caster
from spellrules.errors import Refusal, RuleError
from spellrules.house_rules import HouseRules
from spellrules.metatholm.sheet import LIFE_FORCE, SPEED_DICE, FocusSpell, Speed
from spellrules.ongoing import Lasting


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


def dice_to_roll(
    caster: Caster, spell: FocusSpell, speed: Speed, rules: HouseRules, *, waive: bool
) -> tuple[int, str | None]:
    """Her dice for a cast now, and the obstacle that the GM waved through, if there is one."""
    is_busy = any(isinstance(held, Lasting) and held.kind == "slow" for held in caster.ongoing)
    obstacle = f"A slow cast has filled this round for {caster.sheet.name}." if is_busy else None
    if obstacle and not waive:
        raise Refusal(obstacle)
    count = focus_dice(caster, spell, rules) + SPEED_DICE[speed]
    if count < 1:
        raise RuleError(f"A snap cast of {spell.name} would leave {caster.sheet.name} no die to roll.")
    return count, obstacle
