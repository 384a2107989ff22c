"""Actors and items as pf1 stores them: with no derived values."""

from tests.standins.database import new_id

FREE = {"autoDeductChargesCost": "0"}
INSTANT = {"units": "inst"}


def lasting(text):
    return {"units": "spec", "value": text}


def action(kind="other", damage=None, **more):
    """`kind` is pf1's action type: `rsak` and `msak` are ranged and melee spell attacks, `mwak` a melee weapon's."""
    attack = {"attack": "dex" if kind.startswith("r") else "str"} if kind.endswith("ak") else {}
    parts = [{"formula": damage, "types": []}] if damage else []
    return {"_id": new_id(), "name": "Use", "actionType": kind, "ability": attack, "damage": {"parts": parts}, **more}


def touch(save, target="creature touched", duration=INSTANT, damage=None):
    """The compendium gives most touch spells a saving throw and no attack."""
    return action("spellsave", damage, range={"units": "touch"}, save=save, target={"value": target}, duration=duration)


def call_lightning():
    """The bolts cost a charge like any action. Only their activation sets them apart."""
    bolt = action("spellsave", "3d6", name="Damage", activation={"type": "nonaction"}, duration=INSTANT)
    return [action("spellsave", name="Cast", activation={"type": "round"}, duration=lasting("1 min./level")), bolt]


ACTIONS = {
    "Call Lightning": call_lightning,
    "Flaming Sphere": lambda: [action("spellsave", duration=lasting("1 round/level"), save={"type": "ref"})],
    "Inflict Light Wounds": lambda: [touch({"type": "will", "description": "Will half"}, damage="1d8")],
    "Mage Armor": lambda: [touch({"type": "will", "harmless": True}, duration=lasting("1 hour/level"))],
    "Alarm": list,
    "Burning Hands": lambda: [action("spellsave", "1d4", measureTemplate={"type": "cone", "size": "15"})],
    "Magic Missile": lambda: [action("other", "1d4+1")],
    "Ray of Frost": lambda: [action("rsak", "1d3", touch=True)],
    "Scorching Ray": lambda: [action("rsak", "4d6", touch=True, range={"units": "close"})],
    "Shocking Grasp": lambda: [action("msak", "3d6", touch=True, range={"units": "touch"})],
}


def item(kind, name, **system):
    return {"_id": new_id(), "type": kind, "name": name, "system": system}


def spell(name, level, prepared=1, book="primary", **system):
    """Further keywords go into `system`: `domain=True`, `atWill=True`, `slOffset=2`, `actions=[action(...)]`."""
    usual = {
        "level": level,
        "spellbook": book,
        "preparation": {"value": prepared, "max": prepared},
        "components": {"verbal": True, "somatic": True},
        "actions": ACTIONS[name]() if name in ACTIONS else [action()],
        "uses": dict(FREE) if level == 0 else {},
    }
    return item("spell", name, **usual | system)


def feat(name, ability_type="su", per_day=None, **system):
    uses = {"per": "day", "value": per_day, "maxFormula": str(per_day)} if per_day else {}
    usual = {"subType": "classFeat", "abilityType": ability_type, "uses": uses, "actions": [action()]}
    return item("feat", name, **usual | system)


def weapon(name):
    return item("attack", name, actions=[action("mwak", "1d6")])


def buff(name, changes, *, active=True):
    rows = [
        {"_id": new_id(), "formula": str(formula), "operator": "add", "target": target, "type": "untyped"}
        for target, formula in changes.items()
    ]
    return item("buff", name, subType="temp", active=active, changes=rows)


def character_class(name, level, hp, hit_die=6, attack="low", good_saves=("will",)):
    saves = {save: {"value": "high" if save in good_saves else "low"} for save in ("fort", "ref", "will")}
    return item("class", name, tag=name.lower(), level=level, hp=hp, hd=hit_die, bab=attack, savingThrows=saves)


def book(tag, mode, ability, kind="arcane", **more):
    return {"inUse": True, "class": tag, "spellPreparationMode": mode, "ability": ability, "kind": kind, **more}


def typed_slots(*slots):
    """Settings for a book whose slots the GM has typed in, from level 0 up."""
    return {"autoSpellLevelCalculation": False, "spells": {f"spell{n}": {"base": base} for n, base in enumerate(slots)}}


def actor(name, abilities, books, items, kind="character"):
    system = {
        "abilities": {key: {"value": score} for key, score in abilities.items()},
        "attributes": {"spells": {"spellbooks": books}},
    }
    token = {"actorLink": kind == "character", "bar1": {"attribute": "attributes.hp"}}
    return {"name": name, "type": kind, "system": system, "items": items, "prototypeToken": token}


def wizard(name="Mira"):
    items = [
        character_class("Wizard", 3, hp=14),
        spell("Ray of Frost", 0),
        spell("Light", 0),
        spell("Magic Missile", 1, 2),
        spell("Shocking Grasp", 1),
        spell("Sleep", 1, 0),
        spell("Alarm", 1, 0),
        spell("Scorching Ray", 2),
        spell("Invisibility", 2),
        spell("Web", 2, 0),
    ]
    books = {"primary": book("wizard", "prepared", "int", domainSlotValue=None)}
    return actor(name, {"dex": 14, "con": 14, "int": 16}, books, items)


def cleric_class():
    return character_class("Cleric", 1, hp=8, hit_die=8, attack="med", good_saves=("fort", "will"))


def cleric(name="Tobin"):
    items = [
        cleric_class(),
        spell("Guidance", 0),
        spell("Bless", 1),
        spell("Cure Light Wounds", 1),
        spell("Command", 1, 0),
        spell("Burning Hands", 1, domain=True),
        feat("Channel Energy", per_day=3),
    ]
    return actor(name, {"con": 12, "wis": 15}, {"primary": book("cleric", "prepared", "wis", "divine")}, items)


def sorcerer(name="Sefa"):
    spells = [
        spell("Ray of Frost", 0),
        spell("Magic Missile", 1),
        spell("Shocking Grasp", 1),
        spell("Scorching Ray", 2),
    ]
    books = {"primary": book("sorcerer", "spontaneous", "cha")}
    return actor(name, {"con": 12, "cha": 16}, books, [character_class("Sorcerer", 4, hp=18), *spells])


def arcanist(name="Orrin"):
    spells = [spell("Light", 0), spell("Magic Missile", 1), spell("Sleep", 1, 0), spell("Scorching Ray", 2)]
    books = {"primary": book("arcanist", "hybrid", "int", domainSlotValue=0)}
    return actor(name, {"int": 16}, books, [character_class("Arcanist", 4, hp=18), *spells])


def multiclass(name="Yara"):
    items = [
        character_class("Wizard", 3, hp=14),
        cleric_class(),
        spell("Magic Missile", 1, 2),
        spell("Scorching Ray", 2),
        spell("Bless", 1, book="secondary"),
        spell("Daze", 0, book="spelllike", atWill=True),
    ]
    books = {
        "primary": book("wizard", "prepared", "int"),
        "secondary": book("cleric", "prepared", "wis", "divine"),
        "spelllike": book("_hd", "prepared", "cha", **typed_slots()),
    }
    return actor(name, {"int": 14, "wis": 13}, books, items)


def npc(name="Bog Hag"):
    items = [spell("Magic Missile", 1, 2), spell("Scorching Ray", 2), spell("Invisibility", 2, book="spelllike")]
    books = {
        "primary": book("", "prepared", "int", cl={"base": 3}, **typed_slots(3, 2, 1)),
        "spelllike": book("_hd", "prepared", "cha", cl={"base": 5}, **typed_slots()),
    }
    hag = actor(name, {"con": 14, "int": 14, "wis": 12}, books, items, kind="npc")
    hag["system"]["attributes"]["hp"] = {"base": 25}
    return hag
