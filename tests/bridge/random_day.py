"""Random requests of every type that changes a table. Each move takes the dice and the entries that it may follow."""

from tests.bridge.requests import mage, spell, wizard

SPELLS = [spell("Haste", 3), spell("Fly", 3), spell("Web", 2), spell("Shield", 1), spell("Light", 0)]
PREPARED = [SPELLS[0] | {"count": 1, "per_day": 1}, SPELLS[3] | {"count": 2, "per_day": 2}]


def sheets(deep=False):
    """With `deep`, nobody runs short, so that no save depends on what was cast in secret."""
    slots = dict.fromkeys("123", 300 if deep else 2)
    book = {"id": "wizard", "casting": "prepared", "slots": slots, "prepared": PREPARED, "counts_on_sheet": False}
    pearl = {"id": "pearl", "name": "Pearl", "per_day": 1000 if deep else 2}
    return [wizard(spellbooks=[book], hp=9999, special_abilities=[pearl]), mage(magic_force=4, life_force=900)]


def _recent(dice, made, *kinds):
    fitting = [entry for entry in made if not kinds or entry["kind"] in kinds]
    return dice.choice(fitting[-4:]) if fitting else {"id": "none", "seq": 0}


def _focus(dice):
    chosen = {"name": "Stone Skin", "focus": "body", "level": 2, "duration": dice.choice([{}, {"hours": 1}])}
    return {"caster": "ilka", "spell": chosen, "strength": 2, "dice": [dice.randint(1, 9) for _ in range(4)]}


def _cast(dice):
    return {"caster": "mira", "spell": dice.choice(SPELLS) | {"repeatable": True}}


MOVES = {
    "cast": lambda dice, made: _cast(dice),
    "quote": lambda dice, made: _cast(dice),
    "recall": lambda dice, made: {"caster": "mira", "spell": dice.choice(SPELLS[:4])},
    "regain": lambda dice, made: {"caster": "mira", "name": "Recovery", "levels": [dice.randint(1, 3)]},
    "continue_spell": lambda dice, made: {"caster": "mira", "cast": _recent(dice, made, "cast")["id"]},
    "use_ability": lambda dice, made: {"caster": "mira", "ability": "pearl"},
    "focus_cast": lambda dice, made: _focus(dice),
    "focus_quote": lambda dice, made: {"caster": "ilka", "spell": _focus(dice)["spell"]},
    "decide": lambda dice, made: {
        "cast": _recent(dice, made, "focus_cast")["id"],
        "pay": dice.random() < 0.8,
        "use_life_force": True,
    },
    "end_spell": lambda dice, made: {"spell": _recent(dice, made, "focus_cast")["id"]},
    "rest": lambda dice, made: {"caster": dice.choice(["mira", "ilka"])},
    "adjust": lambda dice, made: (
        {"caster": dice.choice(["mira", "ilka"])}
        | dice.choice([{"grant": 3}, {"grant": -2}, {"set": 3}, {"set": 1500}])
    ),
    "undo": lambda dice, made: {"entry": _recent(dice, made)["seq"]},
    "amend": lambda dice, made: {
        "entry": _recent(dice, made, "cast", "focus_cast")["seq"],
        "outcome": dice.choice(["cast", "abandoned", "lost"]),
    },
    "prepare": lambda dice, made: {
        "caster": "mira",
        "spellbook": "wizard",
        "prepared": [chosen | {"count": dice.randint(1, 2)} for chosen in (SPELLS[0], SPELLS[3])],
    },
    "put_caster": lambda dice, made: {"caster": sheets(deep=True)[1]["caster"]},
    "remove_caster": lambda dice, made: {"caster": "ilka", "keep": True},
    "show_caster": lambda dice, made: {
        "caster": dice.choice(["mira", "ilka"]),
        "shown": dice.random() < 0.8,
        "alias": dice.choice([None, None, "A beggar", "A baker"]),
    },
    "blank": lambda dice, made: {"on": dice.random() < 0.3},
    "clock": lambda dice, made: {"seconds": dice.choice([600, 4000, -600])},
    "set_rules": lambda dice, made: {"rules": {"stack_penalties": dice.random() < 0.5}},
}
ACTIONS = [*list(MOVES)[: list(MOVES).index("undo")]]
"""Those that a caster may do in secret."""


async def play(local, dice, made, kinds, **fields):
    """One random request. If it is booked, its entry joins `made`."""
    kind = dice.choice(kinds)
    request = {"type": kind} | MOVES[kind](dice, made) | (fields if kind in ACTIONS else {})
    if kind in ("cast", "rest", "use_ability", "regain") and dice.random() < 0.25:
        request["made"] = {"at": 0, "after": _recent(dice, made)["seq"]}
    if local.is_deep and (request.get("caster"), request.get("set")) == ("mira", 3):
        request["set"] = 1500
    answer = await local.ask(request)
    if answer["type"] == "question":
        answer = await local.ask(request | {answer["field"]: answer["options"][0]["id"]})
    if answer["type"] == "entry":
        made.append(answer)
    return answer
