"""Actors and items as dnd5e stores them: with no derived values."""

from tests.standins.database import new_id

UNPREPARED, PREPARED, ALWAYS = range(3)


def item(kind, name, *activities, **system):
    held = {"activities": {new_id(): activity for activity in activities}} if activities else {}
    return {"_id": new_id(), "type": kind, "name": name, "system": system | held}


def attack(kind="rsak", **more):
    return {"type": "attack", "attack": {"kind": kind, **more}}


def spell(name, level, *activities, of="wizard", prepared=PREPARED, method="spell", tags=(), **system):
    """`of` is the class that it belongs to, and `tags` are further properties, such as `ritual`."""
    system |= {"level": level, "method": method, "prepared": prepared, "sourceItem": f"class:{of}" if of else ""}
    return item("spell", name, *activities or [{"type": "utility"}], properties=["vocal", "somatic", *tags], **system)


def lasting(name, level, *activities, concentration=False, **system):
    """A spell that lasts a minute."""
    tags = ["concentration"] if concentration else []
    return spell(name, level, *activities, tags=tags, duration={"value": 1, "units": "minute"}, **system)


def consuming(*targets, **more):
    return {"type": "utility", "consumption": {"targets": list(targets), **more}}


def uses(value="1"):
    return {"type": "itemUses", "value": value}


def slots(level, value):
    """`value` is how many are spent, at `level` plus the use's scaling."""
    return {"type": "spellSlots", "target": str(level), "value": value, "scaling": {"mode": "level"}}


def character_class(name, levels, progression="full", *, prepares=False):
    casting = {
        "progression": progression,
        "ability": "int",
        "preparation": {"formula": "@abilities.int.mod + 3" if prepares else ""},
    }
    return item("class", name, identifier=name.lower(), levels=levels, spellcasting=casting)


def actor(name, items, left, kind="character"):
    """20 hit points, Constitution save +3 and Wisdom save +2. `left` are the slots left, by dnd5e's key."""
    system = {
        "abilities": {"con": {"value": 16}, "wis": {"proficient": 1}},
        "attributes": {"hp": {"value": 20, "max": 20}},
        "spells": {key: {"value": count} for key, count in left.items()},
    }
    return {"name": name, "type": kind, "system": system, "items": items}


def wizard(name="Mira"):
    """Wizard 3: slots 4/2, so 8 mana."""
    items = [
        character_class("Wizard", 3, prepares=True),
        spell("Fire Bolt", 0, attack(), prepared=UNPREPARED),
        spell("Magic Missile", 1),
        lasting("Witch Bolt", 1, attack(), concentration=True),
        spell("Sleep", 1, prepared=UNPREPARED),
        spell("Alarm", 1, prepared=UNPREPARED, tags=["ritual"]),
        lasting("Flame Blade", 2, {"type": "utility"}, attack("msak") | {"consumption": {"spellSlot": False}}),
        item("weapon", "Dagger", attack("mwak")),
        item("weapon", "Sling", attack("rwak")),
    ]
    return actor(name, items, {"spell1": 4, "spell2": 2})


def multiclass(name="Yara"):
    """Cleric 2, sorcerer 1 and warlock 2: slots 4/2 between them, and two pact slots."""
    items = [
        character_class("Cleric", 2, prepares=True),
        character_class("Sorcerer", 1),
        character_class("Warlock", 2, "pact"),
        spell("Bless", 1, of="cleric", prepared=ALWAYS),
        spell("Command", 1, of="cleric", prepared=UNPREPARED),
        spell("Shield", 1, of="sorcerer", prepared=UNPREPARED),
        spell("Hex", 1, of="warlock", prepared=UNPREPARED, method="pact"),
    ]
    return actor(name, items, {"spell1": 4, "spell2": 2, "pact": 2})


def npc(name="Bog Hag"):
    """No class, but the slots of a level 3 caster."""
    data = actor(name, [spell("Magic Missile", 1, of=None)], {"spell1": 4, "spell2": 2}, "npc")
    data["system"]["attributes"]["spell"] = {"level": 3}
    return data | {"prototypeToken": {"actorLink": False}}


def as_stored_by(version, data):
    """Rewrites an actor's spells as an older release keeps them."""
    if version >= "5.3":
        return data
    for system in (each["system"] for each in data["items"] if each["type"] == "spell"):
        system["sourceClass"] = system.pop("sourceItem").removeprefix("class:")
        if version.startswith("5.0"):
            method, prepared = system.pop("method"), system.pop("prepared")
            mode = method if method != "spell" else "always" if prepared == ALWAYS else "prepared"
            system["preparation"] = {"mode": mode, "prepared": prepared == PREPARED}
    return data
