"""The classes and abilities system."""

from collections.abc import Iterator

from spellrules.caster import Caster, Stock
from spellrules.classes import figures
from spellrules.classes.abilities import AbilityResult, UseAbility, save_dc
from spellrules.classes.castable import castable
from spellrules.classes.components import material_key
from spellrules.classes.hit_points import HP, TEMP_HP
from spellrules.classes.uses import uses_key
from spellrules.dice import working
from spellrules.errors import RuleError, require_unique
from spellrules.house_rules import HouseRules
from spellrules.offers import Castable
from spellrules.scene import Scene
from spellrules.sheet import Sheet
from spellrules.system import System
from spellrules.values import Key, counted, signed
from spellrules.views import Line


class Classes(System):
    actions = (UseAbility,)
    results = (AbilityResult,)

    def plays(self, sheet: Sheet) -> bool:
        return sheet.hp is not None or bool(sheet.classes or sheet.special_abilities)

    def check(self, sheet: Sheet, rules: HouseRules) -> None:
        require_unique("classes", (taken.name for taken in sheet.classes))
        require_unique("special_abilities", (ability.id for ability in sheet.special_abilities))
        require_unique("materials", map(str.casefold, sheet.gear.materials or ()))
        for index, taken in enumerate(sheet.classes):
            if len(taken.hit_rolls) > (rolled := figures.levels_rolled(taken, first=index == 0)):
                message = (
                    f"`hit_rolls` of {taken.name} may hold {rolled}: one for each level but the character's first."
                )
                raise RuleError(message, "bad_request")
            if any(not 1 <= face <= taken.hit_die for face in taken.hit_rolls):
                raise RuleError(f"`hit_rolls` of {taken.name} has a face that no d{taken.hit_die} has.", "bad_request")

    def check_typed(self, sheet: Sheet) -> None:
        if sheet.hp is not None and sheet.max_hp is not None and sheet.hp > sheet.max_hp:
            message = (
                f"`hp` is {sheet.hp}, which is more than the `max_hp` of {sheet.max_hp}. Put any extra in `temp_hp`."
            )
            raise RuleError(message, "bad_request")

    def stock(self, sheet: Sheet, rules: HouseRules) -> Iterator[tuple[Key, Stock]]:
        full = sheet.max_hp
        if sheet.hp is not None:
            yield HP, Stock("Hit points", sheet.hp, full, on_sheet=True, overdraws=True)
        elif sheet.classes:
            full = sum(figures.hit_points(sheet, rules.hit_points).values()) if full is None else full
            yield HP, Stock("Hit points", full, full, overdraws=True)
        yield TEMP_HP, Stock("Temporary hit points", sheet.temp_hp, on_sheet=True, unbounded=True)
        for ability in sheet.special_abilities:
            left = ability.per_day if ability.left is None else ability.left
            if left is not None:
                stock = Stock(ability.name, left, ability.per_day, daily=True, on_sheet=ability.left is not None)
                yield uses_key(ability), stock
        for name, count in (sheet.gear.materials or {}).items():
            yield material_key(name), Stock(name, count, on_sheet=True)

    def castable(self, caster: Caster, scene: Scene) -> Castable:
        return castable(caster)

    def figures(self, caster: Caster) -> Iterator[Line]:
        sheet = caster.sheet
        if sheet.classes:
            yield "Level", ", ".join(f"{taken.name} {taken.level}" for taken in sheet.classes)
            yield "Base attack", _bonus(figures.base_attack(sheet))
            for kind in figures.ATTACK_ABILITY:
                yield kind.title(), _bonus(figures.attack(sheet, kind))
        for save in figures.known_saves(sheet):
            yield figures.save_name(sheet, save), _bonus(figures.save(sheet, save))
        if sheet.classes:
            yield "Hit points", _hit_points(sheet, caster.rules)
            skills = figures.skill_points(sheet)
            yield "Skill points", f"{sum(skills.values())} ({working(skills)})"
        for ability in sheet.special_abilities:
            key = uses_key(ability)
            limit = f"{caster.maximum(key)} a day" if key in caster.stock else ability.uses_note or "at will"
            uses = "passive" if ability.passive else limit
            terms = save_dc(caster, ability)
            yield ability.name, f"{uses}, DC {sum(terms.values())} ({working(terms)})"


def _bonus(terms: figures.Modifiers) -> str:
    return f"{signed(sum(terms.values()))} ({working(terms)})"


def _hit_points(sheet: Sheet, rules: HouseRules) -> str:
    dice = "; ".join(
        f"{taken.name} " + " + ".join(map(str, figures.hit_dice(taken, rules.hit_points, first=index == 0)))
        for index, taken in enumerate(sheet.classes)
    )
    total = sum(figures.hit_points(sheet, rules.hit_points).values())
    method: str = rules.hit_points
    wanted = sum(figures.levels_rolled(taken, first=index == 0) for index, taken in enumerate(sheet.classes))
    if method == "rolled" and (missing := wanted - sum(len(taken.hit_rolls) for taken in sheet.classes)):
        method += f", with the average for {counted(missing, 'level')} not in `hit_rolls`"
    return f"{total} ({method}: {dice}; {signed(figures.modifier(sheet, 'con'))} Con a level)"
