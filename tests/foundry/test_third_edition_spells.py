"""How a spell's data decides whether its charge can be held and what a second click on it is.

Each case has the shape of a spell in the compendia.
"""

import pytest

from tests.foundry.pf1_driver import Pf1

FOLDER = "/modules/spellbridge/foundry/systems/third-edition"
CAST = {"id": "first", "type": "spellsave", "activation": "standard", "range": "medium", "duration": "instantaneous"}
CAST |= {"target": "", "area": "", "save": "", "rollsDice": False, "isFree": False}
TOUCH = {"range": "touch", "target": "creature touched"}
ROUNDS = {"duration": "1 round/level"}
RESISTED = {"save": "Will negates"}


def spell(first, *further, text="", unlimited=False):
    actions = [CAST | first, *(CAST | each | {"id": "further"} for each in further)]
    return {"actions": actions, "text": text, "isUnlimited": unlimited}


TOUCH_SPELLS = {
    "Shocking Grasp": spell(TOUCH | {"type": "msak"}),
    "Inflict Light Wounds": spell(TOUCH | {"save": "Will half"}),
    "Corrosive Touch": spell(TOUCH | {"type": ""}, text="A melee touch attack burns the target."),
    "Plane Shift": spell(TOUCH | {"save": "Will negates", "target": "creature touched, or willing creatures joining"}),
    "Unlock Flesh": spell(RESISTED | {"range": "touch", "area": "creature touched"}),
    "typed in": spell({"type": "msak", "range": ""}),
}
OTHER_SPELLS = {
    "Mage Armor": spell(TOUCH | {"save": "Will negates (harmless)"}),
    "Cure Light Wounds": spell(TOUCH | {"type": "heal", "save": "Will half"}),
    "Magic Weapon": spell(TOUCH | {"save": "Will negates (object)", "target": "weapon touched"}),
    "Explosive Runes": spell(TOUCH | {"save": "Reflex half", "target": "one touched object"}),
    "Awaken": spell(TOUCH | {"save": "Will negates", "activation": "hour"}),
    "Sanctuary": spell(TOUCH | RESISTED, text="Foes must save before they strike the warded creature."),
    "Pesh Vigor": spell(TOUCH | RESISTED, text="The creature gains a +2 bonus."),
    "Devil Snare": spell(RESISTED | {"range": "touch", "area": "10-ft.-radius circle"}),
    "Energy Cone": spell(TOUCH | {"save": "Reflex half"}),
    "Fire Seeds": spell(TOUCH, text="Each seed is thrown as a ranged touch attack."),
    "Spectral Hand": spell({}, text="The hand makes a melee touch attack."),
    "Clenched Fist": spell(ROUNDS, {"type": "msak", "range": "", "activation": "nonaction"}),
}
# Each has what a click on its last action is, and the seconds that it runs at caster level 5.
REPEATS = {
    "Fireball": (spell({"rollsDice": True}), None, None),
    "Shield": (spell({"range": "personal", "duration": "1 min./level"}), None, None),
    "Haste": (spell(ROUNDS | {"save": "Fortitude negates (harmless)"}), None, None),
    "Dancing Lights": (spell({"duration": "1 minute"}, unlimited=True), None, None),
    "Continual Flame": (spell({"duration": "permanent"}), None, None),
    "Fire Shield": (spell(ROUNDS | {"range": "personal"}, text="It deals 1d6 points of damage."), "suggest-cast", 30),
    "Spiritual Weapon": (spell(ROUNDS | {"type": ""}), "suggest-cast", 30),
    "Charm Person": (spell(ROUNDS | RESISTED, text="The creature becomes your friend."), None, None),
    "Summon Monster II": (spell(ROUNDS, text="The spell works like summon monster I, for 1d3 creatures."), None, None),
    "Hold Person": (spell(ROUNDS | RESISTED, text="The creature can save again each round."), "suggest-cast", 30),
    "Hold Monster": (spell(ROUNDS | RESISTED, text="The spell works like hold person."), "suggest-cast", 30),
    "Web": (spell(ROUNDS | RESISTED | {"area": "20-ft. spread"}, text="The strands are sticky."), "suggest-cast", 30),
    "in German": (spell(ROUNDS, text="Die Waffe greift jede Runde an."), "suggest-cast", 30),
    "Aid": (spell(ROUNDS | {"type": "heal", "rollsDice": True}), "suggest-cast", 30),
    "Ghoul Touch": (spell(TOUCH | ROUNDS | {"type": "msak", "rollsDice": True}), "suggest-cast", None),
    "Boneshatter": (spell({"duration": "instantaneous (see text)", "rollsDice": True}), "suggest-cast", None),
    "Flame Blade": (spell({"duration": "1 min./level (D)", "rollsDice": True}), "suggest-continue", 300),
    "Wall of Fire": (spell({"duration": "concentration + 1 round/level"}), "suggest-cast", None),
    "Call Lightning": (spell({"duration": "1 min./level"}, {"activation": "nonaction"}), "continue", 300),
    "Horrid Wilting": (spell({}, {"isFree": True}), "suggest-continue", None),
    "Dragon's Breath": (spell({}, {}), "suggest-cast", None),
    "Shocking Grasp": (TOUCH_SPELLS["Shocking Grasp"], "cast", None),
    "Chill Touch": (
        spell(TOUCH | {"save": "Fortitude partial", "target": "creature or creatures touched"}),
        "suggest-continue",
        None,
    ),
}


@pytest.fixture
def driver():
    return Pf1()


async def test_only_melee_touch_spells_hold_a_charge(game):
    script = f"""async spells => {{
        const {{touchAction}} = await import("{FOLDER}/touch.mjs");
        return Object.keys(spells).filter(name => touchAction(spells[name]));
    }}"""
    assert await game.alice.eval(script, TOUCH_SPELLS | OTHER_SPELLS) == list(TOUCH_SPELLS)


async def test_a_second_click_is_a_cast_a_continuation_or_a_question(game):
    script = f"""async spells => {{
        const {{isRepeatable, whenRunning, secondsOf}} = await import("{FOLDER}/repeats.mjs");
        return spells.map(spell => isRepeatable(spell)
            ? [whenRunning(spell, spell.actions.at(-1))({{use: "first"}}), secondsOf(spell, {{casterLevel: 5}}) ?? null]
            : [null, null]);
    }}"""
    found = await game.alice.eval(script, [facts for facts, *_ in REPEATS.values()])
    assert dict(zip(REPEATS, found, strict=True)) == {name: rest for name, (_, *rest) in REPEATS.items()}
