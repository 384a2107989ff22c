"""What a spell's components demand before anything is paid."""

from collections.abc import Iterator

from spellrules.caster import Caster
from spellrules.classes.situation import Situation
from spellrules.classes.spell import Spell, Tradition
from spellrules.values import Key

ANTIMAGIC = "Magic does not work in an anti-magic field."


def material_key(name: str) -> Key:
    return ("materials", name.casefold())


def obstacles(caster: Caster, spell: Spell, tradition: Tradition | None, situation: Situation) -> Iterator[str]:
    """Each reason why the spell cannot be cast, in the order that the rules check them."""
    if situation.antimagic:
        yield ANTIMAGIC
    components = spell.components or ()
    if not (components or spell.material or spell.focus):
        return
    name, gear = caster.sheet.name, caster.sheet.gear
    if "verbal" in components and (situation.gagged or situation.silenced):
        yield f"{spell.name} has a verbal component, and {name} is {'gagged' if situation.gagged else 'silenced'}."
    if "somatic" in components and (situation.bound or situation.paralysed or situation.hands_full):
        state = "is bound" if situation.bound else "is paralysed" if situation.paralysed else "has no hand free"
        yield f"{spell.name} has a somatic component, and {name} {state}."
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
    if tradition == "arcane" and "somatic" in (spell.components or ()):
        return min(5 * abs(caster.sheet.armor_check_penalty), 100)
    return 0


def provokes(action: str) -> bool:
    """Whether a spell that takes this action provokes, unless it is cast defensively."""
    return action.casefold() != "swift"
