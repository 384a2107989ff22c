"""The numbers that classes and ability scores give. Each comes as named parts, which add up to it."""

from spellrules.classes.sheet import Ability, CharacterClass, HitPointMethod, Save
from spellrules.sheet import Sheet

Modifiers = dict[str, int]

SAVE_ABILITY: dict[Save, Ability] = {"fortitude": "con", "reflex": "dex", "will": "wis"}
ATTACK_ABILITY: dict[str, Ability] = {"melee": "str", "ranged": "dex"}
_FIFTH_EDITION_SAVES = {"fortitude": "Constitution", "reflex": "Dexterity", "will": "Wisdom"}
_ATTACK_QUARTERS = {"full": 4, "medium": 3, "half": 2}


def modifier(sheet: Sheet, ability: Ability) -> int:
    return (sheet.abilities.get(ability, 10) - 10) // 2


def character_level(sheet: Sheet) -> int:
    return sheet.level or sum(taken.level for taken in sheet.classes) or 1


def base_attack(sheet: Sheet) -> Modifiers:
    return {taken.name: taken.level * _ATTACK_QUARTERS[taken.attack] // 4 for taken in sheet.classes}


def attack(sheet: Sheet, kind: str) -> Modifiers:
    ability = ATTACK_ABILITY[kind]
    return {"base attack": sum(base_attack(sheet).values()), ability.title(): modifier(sheet, ability)}


def save(sheet: Sheet, which: Save) -> Modifiers:
    """The sheet's own total if it has one, else what the classes give."""
    if (total := getattr(sheet.saves, which, None)) is not None:
        return {"on the sheet": total}
    terms = {c.name: 2 + c.level // 2 if which in c.good_saves else c.level // 3 for c in sheet.classes}
    return terms | {SAVE_ABILITY[which].title(): modifier(sheet, SAVE_ABILITY[which])}


def save_total(sheet: Sheet, which: Save) -> int:
    return sum(save(sheet, which).values())


def known_saves(sheet: Sheet) -> list[Save]:
    """Those that the sheet states, or that its classes give."""
    return [which for which in SAVE_ABILITY if sheet.classes or getattr(sheet.saves, which, None) is not None]


def save_name(sheet: Sheet, which: Save) -> str:
    return _FIFTH_EDITION_SAVES[which] if sheet.fifth_edition else which.title()


def hit_points(sheet: Sheet, method: HitPointMethod) -> Modifiers:
    """The first class listed is the one that the character began with."""
    con = modifier(sheet, "con")
    return {
        taken.name: sum(max(face + con, 1) for face in hit_dice(taken, method, first=index == 0))
        for index, taken in enumerate(sheet.classes)
    }


def hit_dice(taken: CharacterClass, method: HitPointMethod, *, first: bool) -> list[int]:
    """What the hit die gives at each level. An average rounds up, and stands in for a roll not yet made."""
    faces: list[int] = [taken.hit_die] if first else []
    if method == "rolled":
        faces += taken.hit_rolls
    usual = taken.hit_die if method == "maximum" else taken.hit_die // 2 + 1
    return (faces + [usual] * taken.level)[: taken.level]


def levels_rolled(taken: CharacterClass, *, first: bool) -> int:
    """The character's very first level takes the whole die."""
    return taken.level - 1 if first else taken.level


def skill_points(sheet: Sheet) -> Modifiers:
    return {c.name: max(c.skill_points + modifier(sheet, "int"), 1) * c.level for c in sheet.classes}


def bonus_slots(ability_modifier: int, spell_level: int) -> int:
    return 1 + (ability_modifier - spell_level) // 4 if 1 <= spell_level <= ability_modifier else 0
