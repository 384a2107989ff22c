"""Actors and items as D35E stores them: with their totals."""

from tests.standins.pf1 import item

SAVES = {"fort": "con", "ref": "dex", "will": "wis"}
ACTIONS = {
    "Cure Light Wounds": ("heal", "1d8"),
    "Inflict Light Wounds": ("spellsave", "1d8"),
    "Magic Missile": ("other", "1d4+1"),
    "Scorching Ray": ("rsak", "4d6"),
    "Shocking Grasp": ("msak", "3d6"),
}
DETAILS = {
    "Flaming Sphere": {"spellDuration": "1 round/level\n", "save": {"type": "reflexnegates"}},
    "Inflict Light Wounds": {"range": {"units": "touch"}, "save": {"description": "Will half"}},
    "Mage Armor": {
        "range": {"units": "touch"},
        "save": {"description": "Will negates (harmless)"},
        "spellDuration": "1 hour/level (D)",
    },
}


def action(kind, damage):
    return {"actionType": kind, "damage": {"parts": [[damage, ""]] if damage else []}}


def spell(name, level, prepared=1, book="primary", **system):
    """It has no action unless it is in `ACTIONS`. Further keywords go into `system`."""
    usual = {
        "level": level,
        "spellbook": book,
        "activation": {"type": "standard"},
        "preparation": {"preparedAmount": prepared, "maxAmount": prepared},
        "components": {"verbal": True, "somatic": True},
    }
    return item("spell", name, **usual | action(*ACTIONS.get(name, ("other", None))) | DETAILS.get(name, {}) | system)


def feat(name, ability_type, per_day=None, cost=1):
    uses = {"per": "day", "value": per_day, "max": per_day, "chargesPerUse": cost} if per_day else {}
    return item("feat", name, abilityType=ability_type, uses=uses, **action("other", "1d6"))


def weapon(name):
    return item("attack", name, **action("mwak", "1d6"))


def book(name, slots, kind="arcane", **more):
    """`slots` go from level 0 up, with the ability's bonus and without the special slot."""
    levels = {f"spell{level}": {"max": count, "value": count} for level, count in enumerate(slots)}
    return {"name": name, "class": name.lower(), "spellcastingType": kind, "cl": {"total": 3}, "spells": levels, **more}


def actor(name, books, items):
    """Level 3, with 20 hit points, Fortitude +3, Will +3 and a base attack of +1."""
    mods = {"str": 0, "dex": 2, "con": 2, "int": 3, "wis": 0, "cha": 0}
    bases = {"fort": 1, "ref": 1, "will": 3}
    system = {
        "abilities": {key: {"value": 10 + 2 * mod, "total": 10 + 2 * mod, "mod": mod} for key, mod in mods.items()},
        "attributes": {
            "hp": {"value": 20, "max": 20},
            "hd": {"total": 3},
            "bab": {"total": 1},
            "cmb": {"total": 1},
            "init": {"total": 2},
            "savingThrows": {key: {"base": base, "total": base + mods[SAVES[key]]} for key, base in bases.items()},
            "spells": {"spellbooks": books},
        },
        "classes": {each["class"]: {"name": each["name"], "level": 3} for each in books.values()},
        "skills": {"coc": {"points": 4, "mod": 6}},
    }
    return {"name": name, "type": "character", "system": system, "items": items, "prototypeToken": {"actorLink": True}}


def wizard(name="Mira"):
    """A generalist. The class has `hasSpecialSlot` all the same."""
    spells = [
        spell("Light", 0),
        spell("Magic Missile", 1, 2),
        spell("Shocking Grasp", 1),
        spell("Alarm", 1, 0),
        spell("Scorching Ray", 2),
        spell("Invisibility", 2),
        spell("Web", 2, 0),
    ]
    return actor(name, {"primary": book("Wizard", [4, 3, 2], hasSpecialSlot=True)}, spells)


def cleric(name="Tobin"):
    spells = [
        spell("Bless", 1),
        spell("Bless", 1, specialPrepared=True),
        spell("Command", 1),
        spell("Cure Light Wounds", 1, 0, isSpellSpontaneousReplacement=True),
    ]
    return actor(name, {"primary": book("Cleric", [3, 2], "divine", hasSpecialSlot=True)}, spells)


def sorcerer(name="Sefa"):
    spells = [spell("Light", 0, 0), spell("Magic Missile", 1, 0)]
    return actor(name, {"primary": book("Sorcerer", [6, 6], spontaneous=True)}, spells)


def monster(name, description, spells, notes=""):
    """As in the bestiary, its book has no class or slots and its spells no copies. `spells` gives their levels."""
    feature = item("feat", "Spells", description={"value": f"<p>{description}</p>"})
    data = actor(name, {}, [feature, *(spell(each, level, 0) for each, level in spells.items())])
    data["system"]["details"] = {"notes": {"value": notes}}
    return data
