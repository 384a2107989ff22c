"""What a spell's components demand before anything is paid."""

from collections.abc import Iterator

from spellrules.caster import Caster
from spellrules.classes.situation import UNHINDERED, Situation
from spellrules.classes.spell import Spell, Tradition
from spellrules.values import Key

ANTIMAGIC = "Magic does not work in an anti-magic field."


def material_key(name: str) -> Key:
    return ("materials", name.casefold())


def obstacles(caster: Caster, spell: Spell, tradition: Tradition | None, situation: Situation) -> list[str]:
    """Each reason why the spell cannot be cast, in the order that the rules check them."""
    found = [ANTIMAGIC] if situation.antimagic else []
    if spell.feature:
        return found
    if situation is not UNHINDERED:
        found += _hindrances(caster.sheet.name, spell, situation)
    if spell.components or spell.material or spell.focus:
        found += _missing_gear(caster, spell, tradition)
    return found


def _hindrances(name: str, spell: Spell, situation: Situation) -> Iterator[str]:
    """Nearly every spell needs words and gestures, so one that lists no components is taken to."""
    components = ("verbal", "somatic") if spell.components is None else spell.components
    has = "lists no components, so it is taken to have" if spell.components is None else "has"
    if "verbal" in components and (situation.gagged or situation.silenced):
        yield f"{spell.name} {has} a verbal component, and {name} is {'gagged' if situation.gagged else 'silenced'}."
    if "somatic" in components and (situation.bound or situation.paralysed or situation.hands_full):
        state = "is bound" if situation.bound else "is paralysed" if situation.paralysed else "has no hand free"
        yield f"{spell.name} {has} a somatic component, and {name} {state}."


def _missing_gear(caster: Caster, spell: Spell, tradition: Tradition | None) -> Iterator[str]:
    components, name, gear = spell.components or (), caster.sheet.name, caster.sheet.gear
    if spell.needs_material(tradition):
        if spell.material is None and gear.pouch is False:
            yield f"{spell.name} has a material component, and {name} has no spell component pouch."
        if spell.material and gear.materials is not None and not caster.left(material_key(spell.material)):
            yield f"{spell.name} consumes the material {spell.material}, and {name} has none."
    if "focus" in components and spell.focus is None and gear.pouch is False:
        yield f"{spell.name} has a focus component, and {name} has no spell component pouch."
    if spell.focus and gear.foci is not None and spell.focus.casefold() not in map(str.casefold, gear.foci):
        yield f"{spell.name} needs the focus {spell.focus}, which {name} does not have."
    if "divine_focus" in components and tradition == "divine" and gear.holy_symbol is not None:
        if not gear.holy_symbol:
            yield f"{spell.name} needs a divine focus, and {name} has no holy symbol."
        elif gear.religion and gear.religion.casefold() != gear.holy_symbol.casefold():
            yield f"{spell.name} needs a holy symbol of {gear.religion}, not of {gear.holy_symbol}."


def hearing_dc(situation: Situation) -> int:
    return 5 + situation.listener_feet // 10


def failure_chance(caster: Caster, spell: Spell, tradition: Tradition | None) -> int:
    """Arcane spell failure, in percent."""
    if tradition == "arcane" and "somatic" in (spell.components or ()) and not spell.feature:
        return min(5 * abs(caster.sheet.armor_check_penalty), 100)
    return 0


def uncounted_armour(caster: Caster, spell: Spell, tradition: Tradition | None) -> str | None:
    """What the sheet must say before her armour can make this spell fail."""
    if not caster.sheet.armor_check_penalty or tradition == "divine" or spell.feature:
        return None
    if spell.components is not None and "somatic" not in spell.components:
        return None
    missing = ["whether the spellbook is arcane (its tradition)"] if tradition is None else []
    missing += [f"whether {spell.name} has a somatic component"] if spell.components is None else []
    return f"Armour is not counted, because the sheet does not say {' or '.join(missing)}." if missing else None


def provokes(action: str) -> bool:
    """Whether a spell that takes this action provokes, unless it is cast defensively."""
    return action.casefold() != "swift"
