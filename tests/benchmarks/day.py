"""A varied day of play: its own party for each table, with discards, deficits and rests."""

import itertools
import random

from spellrules import Cast, Dice, HouseRules, Question, Rest, Scene, Sheet, enlist

_WORDS = "Ash Bright Cinder Dusk Ember Frost Gale Hollow Iron Jade Kindled Lunar Mist Night Oak Pale".split()  # noqa: SIM905
_FORMS = "Bolt Ward Veil Lance Step Sight Chain Mantle Word Grasp Wall Storm".split()  # noqa: SIM905


def make_sheet(rng, id, spells=24):
    top = rng.randint(2, 6)
    known = [
        {"id": f"spell-{n}", "name": f"{rng.choice(_WORDS)} {rng.choice(_FORMS)}", "level": rng.randint(0, top)}
        for n in range(spells)
    ]
    book = {
        "id": rng.choice(["wizard", "cleric", "druid"]),
        "casting": rng.choice(["prepared", "prepared", "spontaneous", "hybrid"]),
        "prepares_cantrips": True,
        "slots": {str(level): max(5 - level, 1) for level in range(top + 1)},
    }
    if book["casting"] != "spontaneous":
        book["prepared"] = [spell | {"count": rng.randint(1, 2)} for spell in known[: spells * 2 // 3]]
    sheet = {
        "id": id,
        "name": f"{rng.choice(_WORDS)}{rng.choice(_FORMS).lower()} {rng.randint(1, 99)}",
        "hp": rng.randint(20, 90),
        "saves": {"fortitude": rng.randint(0, 8), "will": rng.randint(2, 12)},
        "spellbooks": [book],
    }
    return sheet, known


def play(seed, requests, casters=6):
    """The `put_caster` requests, and then so many casts and rests. Each makes an entry; none has an id yet."""
    rng = random.Random(seed)
    party = [make_sheet(rng, f"caster-{n}") for n in range(casters)]
    states = [enlist(Sheet.from_dict(sheet)) for sheet, _ in party]
    day = []
    for _ in range(requests):
        who = rng.randrange(casters)
        (sheet, known), caster = party[who], states[who]
        scene = Scene(HouseRules(), Dice(lambda sides: rng.randint(1, sides)))
        if caster.left(("mana",)) < -rng.randint(4, 16):
            request, kind = {"type": "rest", "caster": sheet["id"]}, Rest
        else:
            request, kind = {"type": "cast", "caster": sheet["id"], "spellbook": sheet["spellbooks"][0]["id"]}, Cast
            request["spell"] = rng.choice(known)
        try:
            resolution = kind.from_dict(request | {"id": "-"}).resolve(caster, scene)
        except Question as question:
            request["discard"] = rng.choice(question.options).id
            resolution = kind.from_dict(request | {"id": "-"}).resolve(caster, scene)
        states[who], _ = caster.after(resolution.delta)
        day.append(request)
    return [{"type": "put_caster", "caster": sheet} for sheet, _ in party], day


def plain(requests):
    """As `play`, for a wizard who casts what she has prepared and then rests, so that no die is rolled."""
    spells = [{"id": f"spell-{n}", "name": f"{_WORDS[n]} {_FORMS[n]}", "level": 1 + n % 3} for n in range(9)]
    book = {"id": "wizard", "casting": "prepared", "slots": {"1": 3, "2": 3, "3": 3}, "prepared": spells}
    sheet = {"id": "mira", "name": "Mira", "hp": 30, "saves": {"fortitude": 2, "will": 5}, "spellbooks": [book]}
    day = [
        *({"type": "cast", "caster": "mira", "spell": spell} for spell in spells),
        {"type": "rest", "caster": "mira"},
    ]
    return [{"type": "put_caster", "caster": sheet}], list(itertools.islice(itertools.cycle(day), requests))
